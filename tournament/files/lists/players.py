"""Takes apart a cell that holds several players."""

import re

from tournament.files.lists.cells import is_blank, one_line

_BETWEEN = re.compile(r"[/&+;|\n]| (?:und|and|et|u\.|mit|with|-|–) ", re.IGNORECASE)
_PARTICLES = {"von", "van", "de", "di", "da", "del", "della", "der", "le", "la"}


def split_players(cell: str) -> list[str]:
    """A comma parts "Jürg Müller, Zoë Favre", but not "Müller, Jürg"."""
    parts = _BETWEEN.split(cell)
    if len(parts) == 1 and all(_is_full_name(part) for part in cell.split(",")):
        parts = cell.split(",")
    return [one_line(name) for part in parts if not is_blank(name := part.strip(" ,"))]


def _is_full_name(text: str) -> bool:
    return sum(word.casefold() not in _PARTICLES for word in text.split()) > 1
