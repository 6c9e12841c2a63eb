"""Who meets whom. Plain functions: no Django, no I/O, no clock, and chance only from the generator passed in."""

from tournament.draw import swiss
from tournament.draw.interface import Draw, Entrant, Format

FORMATS: dict[str, Format] = {"swiss": swiss.draw}

__all__ = ["FORMATS", "Draw", "Entrant", "Format"]
