"""Splits CSV, TSV and pasted text into cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournament.errors import Refused
from tournament.files.lists.encoding import not_a_list
from tournament.files.lists.headings import is_lone_heading
from tournament.files.lists.sheet import Page, at_row, make_page

# On a tie the earlier one wins: names hold commas far more often than semicolons.
_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;,|:])"?[\t;, ]*(\r\n|\r|\n|\Z)', re.IGNORECASE)
_DOCUMENT = re.compile(r'\s*(<(\?xml|!doctype|html|table|meta|head)\b|\{\\rtf|%PDF-|(\[\s*)?\{\s*"|\[\s*[\["])', re.I)
_SAMPLE = 64 * 1024
_SAMPLE_ROWS = 200


def text_page(text: str) -> Page:
    text = text.lstrip("\ufeff")
    if _DOCUMENT.match(text):
        raise not_a_list()
    if stated := _SEPARATOR_LINE.match(text):
        # The line stays as an empty one, so that the rows keep their numbers.
        separator, text = stated[1], "\n" + text[stated.end() :]
    else:
        separator = _separator(text.lstrip("\r\n")[:_SAMPLE])
    return make_page(_records(text, separator), separator=separator)


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(sample: str) -> str:
    """The one that splits the most rows."""
    lines = [line for line in io.StringIO(sample, newline="") if line.strip()][:_SAMPLE_ROWS]
    names_only = bool(lines) and is_lone_heading(lines[0])

    def rows_split_by(separator: str) -> int:
        split = [record for record in islice(_split(lines, separator), _SAMPLE_ROWS) if len(record) > 1]
        has_header = any(is_lone_heading(cell) for record in split[:3] for cell in record[:20])
        # A few names with a comma in them do not turn a list of names into a table.
        rare = 2 * len(split) <= len(lines) and (names_only or separator == "|")
        return 0 if rare and not has_header else len(split)

    return max(_SEPARATORS, key=rows_split_by)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet shows them: a cell with a line break does not begin a new row."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text + "\n", newline=""):
            taken.append(line)
            yield line

    number = 1
    try:
        for record in _split(lines(), separator):
            # The lenient reader forgives a space after a quotation mark, but also lets an open one swallow rows.
            if len(taken) > 1 or (record and record[-1].endswith("\n")):
                list(_split([re.sub(r'" +', '"', line) for line in taken], separator, strict=True))
            taken.clear()
            yield number, record
            number += 1
    except csv.Error:
        problem = _("A quotation mark is not closed, or a cell is far too long. Close the mark or remove it.")
        raise Refused(at_row(number, problem)) from None
