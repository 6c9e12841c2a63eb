"""What every format is given, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Protocol


@dataclass(frozen=True)
class Entrant:
    """A team that plays the round being drawn."""

    id: int
    rank: int  # 1 leads. Level teams share a rank.
    points: Decimal  # A multiple of ½.
    opponents: tuple[int, ...]  # One id for each meeting. It may name teams that have left.
    byes: int


@dataclass(frozen=True)
class Draw:
    """One round, by the entrants' ids. Table 1 comes first, and at each table the better-placed team."""

    tables: tuple[tuple[int, int], ...]
    bye: int | None


class Format(Protocol):
    def __call__(self, entrants: Sequence[Entrant], rounds_left: int, rng: Random) -> Draw:
        """Draw the next round, which `rounds_left` includes."""
