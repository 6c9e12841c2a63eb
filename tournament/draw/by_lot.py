"""Opponents by lot: the Swiss draw, with everyone level."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from random import Random

from tournament.draw import swiss
from tournament.draw.interface import Draw, Entrant, Format


def draw(entrants: Sequence[Entrant], rounds_left: int, rng: Random) -> Draw:
    return swiss.draw([replace(team, rank=1, points=Decimal(0)) for team in entrants], rounds_left, rng)


FORMAT = Format(
    title={"en": "By lot", "de": "Nach Los"},
    purpose={
        "en": "New opponents each round, with no regard to points. For a sociable evening.",
        "de": "Jede Runde neue Gegner, ohne Blick auf die Punkte. Für einen geselligen Abend.",
    },
    draw=draw,
)
