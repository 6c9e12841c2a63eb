"""Splits CSV, TSV and pasted text into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournament.errors import Refused
from tournament.files.lists.headings import is_lone_heading
from tournament.files.lists.sheet import Page, at_row, make_page

# On a tie the earlier one wins: names hold commas far more often than semicolons.
_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;,|:])"?[\t;, ]*(\r\n|\r|\n|\Z)', re.IGNORECASE)
_SAMPLE = 64 * 1024


def text_page(text: str) -> Page:
    text = text.lstrip("\ufeff")
    if stated := _SEPARATOR_LINE.match(text):
        # The line stays as an empty one, so that the rows keep their numbers.
        separator, text = stated[1], "\n" + text[stated.end() :]
    else:
        separator = _separator(text[:_SAMPLE])
    return make_page(_records(text, separator), separator=separator)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    """The one that splits the most rows."""
    lines = [line for line in sample.splitlines() if line.strip()][:200]

    def rows_split_by(separator: str) -> int:
        count = sum(len(record) > 1 for record in islice(_split(sample, separator), 200))
        # One name with a comma in it does not turn a plain list of names into a table.
        rare = 2 * count <= len(lines) and (separator == "|" or (lines and is_lone_heading(lines[0])))
        return 0 if rare and not (separator != "|" and _next_is_header(lines, separator)) else count

    return max(_SEPARATORS, key=rows_split_by)


def _next_is_header(lines: list[str], separator: str) -> bool:
    return any(separator in line and any(map(is_lone_heading, line.split(separator))) for line in lines[1:4])


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, record in enumerate(_split(text, separator), 1):
            yield number, record
    except csv.Error:
        raise Refused(at_row(number + 1, _("A quotation mark is not closed. Close it or remove it."))) from None
