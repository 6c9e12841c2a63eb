"""Single games as values to show: the board, replays, a recorder's choices, and what a log means for its table.

`geometry`, `placing` and `seated` do without the engine. The others are imported on use, so that the server starts
without it.
"""
