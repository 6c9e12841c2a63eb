"""Single games: logs, replay, the abort board and the recorder."""
