"""The `topdog` command."""

import io
import sys

# These start neither Django nor a database.
GAME_COMMANDS = ("check-logs", "moves", "simulate")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.argv[1:2] and sys.argv[1] in GAME_COMMANDS:
        from tournament.game_commands import run

        sys.exit(run(sys.argv[1:]))
