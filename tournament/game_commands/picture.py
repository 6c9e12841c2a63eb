"""The board as text: one row for each seat's sixteen fields, with its goal and nest."""

from collections.abc import Collection

from engine import SEATS, Position
from tournament.game_commands.words import say

_TRACK, _GOAL = range(16), range(1, 5)


def picture(position: Position, marked: Collection[str], language: str) -> list[str]:
    standing = {figure.field: figure.seat.upper() + "*" * figure.fresh for figure in position.figures}

    def cell(field: str) -> str:
        figure = standing.get(field, ".")
        # A fresh figure is always first in its row, where a wider cell has room.
        return f"[{figure}]" if field in marked else f" {figure:2}"

    head = "".join(f"{number:^3}" if number < 10 else f"{number:<3}" for number in _TRACK)
    rows = [f"  {head[:3]} {head[3:]}  {say('goal', language):10}{say('nest', language)}"]
    for seat in SEATS:
        start, *rest = (cell(f"{seat}{number}") for number in _TRACK)
        goal = " ".join(standing.get(f"{seat}g{number}", ".") for number in _GOAL)
        nest = 4 - sum(figure.seat == seat for figure in position.figures)
        rows.append(f"{seat} {start:4}{''.join(rest)}  {goal}   {nest}")
    return [*rows, say("legend", language)]
