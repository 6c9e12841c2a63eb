"""The values that pages, exports and actions work from.

Threads share them, so nobody changes one once it is read. They compare by identity: across two reads, go by `id`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from scoring import Game, Standing, rank
from scoring.result import Outcome
from tournament.clock import Clock
from tournament.models import Presence, Stage, Tournament
from tournament.names import name_key


@dataclass(eq=False, slots=True)
class TeamInfo:
    id: int
    name: str
    presence: str
    stand_by: bool
    fixed_table: int | None
    players: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name

    @property
    def withdrawn(self) -> bool:
        return self.presence == Presence.WITHDRAWN


@dataclass(eq=False, slots=True)
class TableInfo:
    id: int
    round: int
    number: int
    a: TeamInfo
    b: TeamInfo
    # During a freeze the public knows that a table is done, and not its result.
    done: bool = False
    result: Outcome | None = None
    result_id: int | None = None
    # Where it was read alone: the revision that it is at least as new as.
    read_at: int | None = None

    @property
    def pairing(self) -> str:
        """A form sends this back, so that a result cannot land on other teams after a swap or a new draw."""
        return f"{self.a.id}-{self.b.id}"


@dataclass(eq=False)
class RoundInfo:
    id: int
    number: int
    seated_in: int
    published_in: int | None
    attempt: int
    basis: str
    clock: Clock
    tables: list[TableInfo] = field(default_factory=list)
    byes: list[TeamInfo] = field(default_factory=list)

    @cached_property
    def open_tables(self) -> list[TableInfo]:
        return [table for table in self.tables if not table.done]

    @property
    def pairings(self) -> set[frozenset[int]]:
        return {frozenset((table.a.id, table.b.id)) for table in self.tables}

    @cached_property
    def places(self) -> dict[TeamInfo, TableInfo | None]:
        """Every team in the round, with its table or None for a bye."""
        return {team: table for table in self.tables for team in (table.a, table.b)} | dict.fromkeys(self.byes)


@dataclass(eq=False)
class Standings:
    tournament: Tournament
    stage: Stage
    teams: dict[int, TeamInfo]  # In the order of their names.
    rounds: list[RoundInfo]  # The published ones.
    draft: RoundInfo | None
    frozen_at: int | None = None
    # During a freeze: the true ranking, with None for each line that the projector may not show yet.
    revealed_so_far: list[Standing[TeamInfo] | None] = field(default_factory=list)

    @property
    def current_round(self) -> RoundInfo | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    def round(self, number: int) -> RoundInfo | None:
        return next((info for info in self.rounds if info.number == number), None)

    @cached_property
    def open_tables(self) -> list[TableInfo]:
        return [table for info in self.rounds for table in info.open_tables]

    @property
    def all_played(self) -> bool:
        return len(self.rounds) >= self.stage.planned_rounds and not self.open_tables

    @property
    def final(self) -> bool:
        return self.frozen_at is None and (self.all_played or self.tournament.finished_at is not None)

    def having(self, presence: str) -> list[TeamInfo]:
        return [team for team in self.teams.values() if team.presence == presence]

    @cached_property
    def by_key(self) -> dict[str, TeamInfo]:
        return {name_key(team.name): team for team in self.teams.values()}

    @cached_property
    def counted_rounds(self) -> list[RoundInfo]:
        """A round that is published during a freeze adds nothing, not even its bye."""
        return [info for info in self.rounds if self.frozen_at is None or (info.published_in or 0) <= self.frozen_at]

    @cached_property
    def ranking(self) -> list[Standing[TeamInfo]]:
        return self._ranked(self.counted_rounds)

    @property
    def revealed(self) -> Sequence[Standing[TeamInfo] | None]:
        return self.ranking if self.frozen_at is None else self.revealed_so_far

    @cached_property
    def lines(self) -> dict[TeamInfo, Standing[TeamInfo]]:
        return {line.team: line for line in self.ranking}

    @cached_property
    def rises(self) -> dict[TeamInfo, int]:
        """The places gained in the latest round that has results."""
        played = [info for info in self.counted_rounds if any(table.result for table in info.tables)]
        if len(played) < 2:
            return {}
        before = self._ranked(info for info in self.counted_rounds if info.number < played[-1].number)
        return {line.team: line.rank - self.lines[line.team].rank for line in before}

    def _ranked(self, rounds: Iterable[RoundInfo]) -> list[Standing[TeamInfo]]:
        games: list[Game[TeamInfo]] = []
        for info in rounds:
            games += [Game(table.a, table.b, table.result) for table in info.tables]
            games += map(Game, info.byes)
        teams = self.teams.values()
        stand_bys = {team for team in teams if team.stand_by}
        return rank(teams, games, self.tournament.scheme, self.tournament.tiebreaks, unranked=stand_bys)
