"""Who meets whom. Plain functions: no Django, no I/O, no clock, and chance only from the generator passed in."""

from tournament.draw import by_lot, groups, mixed, round_robin, swiss
from tournament.draw.interface import Draw, Entrant, Format

FORMATS: dict[str, Format] = {
    "swiss": swiss.FORMAT,
    "random": by_lot.FORMAT,
    "round-robin": round_robin.FORMAT,
    "groups": groups.FORMAT,
    "mixed": mixed.FORMAT,
}

__all__ = ["FORMATS", "Draw", "Entrant", "Format"]
