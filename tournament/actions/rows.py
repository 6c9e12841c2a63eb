"""What a list says, once it is read. `row` is the number that the user sees in the file."""

from dataclasses import dataclass

from scoring.result import Outcome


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
