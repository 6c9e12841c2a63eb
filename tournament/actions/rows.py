"""What a list says, once it is read. `row` is the number that the user sees in the file."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.result import Outcome


def at_row(row: int, problem: object) -> str:
    return _("Row %(row)d: %(problem)s") % {"row": row, "problem": problem}


@dataclass(frozen=True)
class TeamRow:
    row: int
    name: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class ResultRow:
    """`team_b` is None for a bye, and `result` for a table that is still open."""

    row: int
    round: int
    table: int | None
    team_a: str
    team_b: str | None
    result: Outcome | None
