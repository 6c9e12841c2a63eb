"""Reads a whole tournament in a fixed number of queries."""

import threading
from collections import OrderedDict

from django.db.models import Case, Q, Value, When

from tournament.clock import Clock
from tournament.database import locked
from tournament.models import Member, Presence, Result, Seat, Stage, Tournament
from tournament.models.results import FACTS, outcome_of
from tournament.names import sort_key
from tournament.standings.values import RoundInfo, Standings, TableInfo, TeamInfo

MOST_KEPT = 32
_kept: OrderedDict[object, Standings] = OrderedDict()
_keeping = threading.Lock()


def current(tournament: Tournament) -> Standings:
    """What the desk sees. It is read once for each revision."""
    return _cached(tournament, for_public=False)


def public(tournament: Tournament) -> Standings:
    """What the room sees: the same, but for a freeze."""
    return _cached(tournament, for_public=True)


def _cached(tournament: Tournament, *, for_public: bool) -> Standings:
    def key(of: Tournament) -> object:
        return of.pk, of.created_at, for_public and of.frozen_at is not None

    kept = _kept.get(key(tournament))
    if kept and kept.tournament.revision == tournament.revision:
        return kept
    with locked(tournament) as fresh:
        kept = _kept.get(key(fresh))
        if not kept or kept.tournament.revision != fresh.revision:
            kept = _read_frozen(fresh) if for_public and fresh.frozen_at is not None else read(fresh)
            with _keeping:
                _kept[key(fresh)] = kept
                _kept.move_to_end(key(fresh))
                if len(_kept) > MOST_KEPT:
                    _kept.popitem(last=False)
    return kept


def _read_frozen(tournament: Tournament) -> Standings:
    frozen = read(tournament, frozen_at=tournament.frozen_at)
    if tournament.revealed is None:
        frozen.revealed_so_far = [None] * len(frozen.ranking)
    else:
        frozen.revealed_so_far = [
            line if line.rank >= tournament.revealed else None for line in read(tournament).ranking
        ]
    return frozen


def read(tournament: Tournament, *, frozen_at: int | None = None) -> Standings:
    """The caller holds the tournament's lock."""
    rounds = {
        row.pk: RoundInfo(
            row.pk,
            row.number,
            row.seated_in,
            row.published_in,
            row.attempt,
            row.basis,
            Clock(row.started_at, row.ends_at, row.paused_at),
        )
        for row in tournament.rounds.order_by("number")
    }
    published = [info for info in rounds.values() if info.published_in is not None]
    teams = _teams(tournament, next_round=len(published) + 1)
    _fill_in_results(tournament, _seat(tournament, rounds, teams), frozen_at)
    return Standings(
        tournament,
        tournament.stages.get(kind=Stage.Kind.QUALIFYING),
        teams,
        rounds=published,
        draft=next((info for info in rounds.values() if info.published_in is None), None),
        frozen_at=frozen_at,
    )


def read_table(tournament: Tournament, round_number: int, number: int) -> TableInfo | None:
    """One table of a published round, without its teams' players. Saving a result needs no more."""
    seats = Seat.objects.filter(
        round__tournament=tournament, round__number=round_number, round__published_in__gt=0, table__number=number
    )
    columns = "table_id", "team_id", "team__name", "team__presence", "team__stand_by", "team__fixed_table"
    rows = seats.order_by("side").values_list(*columns)
    if not rows:
        return None
    a, b = (TeamInfo(*row[1:]) for row in rows)
    table = TableInfo(rows[0][0], round_number, number, a, b, read_at=tournament.revision)
    for row in Result.objects.filter(table=table.id, superseded_in=None).values_list("id", *FACTS):
        table.done, table.result_id, table.result = True, row[0], outcome_of(*row[1:])
    return table


def _teams(tournament: Tournament, next_round: int) -> dict[int, TeamInfo]:
    back = When(presence=Presence.PAUSING, paused_round__lt=next_round, then=Value(Presence.PRESENT))
    rows = tournament.teams.values_list("id", "name", Case(back, default="presence"), "stand_by", "fixed_table")
    teams = {row[0]: TeamInfo(*row) for row in sorted(rows, key=lambda row: sort_key(row[1]))}
    members = Member.objects.filter(team__tournament=tournament).order_by("position")
    for team, player in members.values_list("team_id", "player__name"):
        teams[team].players.append(player)
    return teams


def _seat(tournament: Tournament, rounds: dict[int, RoundInfo], teams: dict[int, TeamInfo]) -> dict[int, TableInfo]:
    tables: dict[int, TableInfo] = {}
    seats = Seat.objects.filter(round__tournament=tournament).order_by("table__number", "side", "id")
    for round_id, table, number, team_id in seats.values_list("round_id", "table_id", "table__number", "team_id"):
        info, team = rounds[round_id], teams[team_id]
        if table is None:
            info.byes.append(team)
        elif table in tables:
            tables[table].b = team
        else:
            tables[table] = TableInfo(table, info.number, number, team, team)
            info.tables.append(tables[table])
    return tables


def _fill_in_results(tournament: Tournament, tables: dict[int, TableInfo], frozen_at: int | None) -> None:
    results = Result.objects.filter(table__round__tournament=tournament)
    shown = results.filter(superseded_in=None)
    if frozen_at is not None:
        for table_id in shown.values_list("table_id", flat=True):
            tables[table_id].done = True
        shown = results.filter(Q(superseded_in=None) | Q(superseded_in__gt=frozen_at), entered_in__lte=frozen_at)
    for row in shown.values_list("table_id", "id", *FACTS):
        table = tables[row[0]]
        table.done, table.result_id, table.result = True, row[1], outcome_of(*row[2:])
