"""What a single cell can hold."""

import re

from django.utils.translation import gettext as _

from tournament.files.lists.sheet import shown
from tournament.names import LONGEST_NAME

# "8.0" and "8,00" are 8. "1.000" is not read: it may be a thousand.
_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2}|[.,]0{4,}|\.)?")
_ERROR = re.compile(
    r"#(REF!|BEZUG!|NAME\?|N/A|NV|VALUE!|WERT!|DIV/0!|NUM!|ZAHL!|NULL!|ERROR!|#{3,})|(Err|Fehler):5\d\d"
)
_NOTHING = re.compile(r"[-–—−?.]{0,3}|n/?a|null", re.IGNORECASE)
EMAIL = re.compile(r"[^\s@<(]{1,64}@[^\s@]{1,64}\.[a-z]{2,}", re.IGNORECASE)


def whole_number(cell: str) -> int | None:
    match = _WHOLE.fullmatch(cell)
    return int(match[1]) if match else None


def is_blank(cell: str) -> bool:
    """Empty, or a dash or question mark that stands for nothing."""
    return _NOTHING.fullmatch(cell) is not None


def one_line(cell: str) -> str:
    return cell.replace("\n", " ")


def name_problems(*names: str) -> list[str]:
    problems = []
    for name in names:
        values = {"name": shown(name), "limit": LONGEST_NAME}
        if len(name) > LONGEST_NAME:
            problems.append(_("“%(name)s” is longer than %(limit)s characters. Shorten it.") % values)
        elif _ERROR.fullmatch(name):
            problems.append(_("“%(name)s” is a spreadsheet’s error, not a name. Type the name in its place.") % values)
        elif "\ufffd" in name:
            problems.append(_("“%(name)s” has lost a letter when the file was saved. Type the name again.") % values)
    return problems
