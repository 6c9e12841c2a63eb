"""Who sits at which table, and the organiser's changes to it."""

from collections.abc import Sequence
from itertools import count

from django.utils.translation import gettext as _

from tournament.actions.change import Change, changes_tournament
from tournament.actions.checks import round_in_play, team_with_id
from tournament.actions.presence import move_to
from tournament.errors import Refused
from tournament.models import Presence, Report, Round, Seat, Table
from tournament.standings import RoundInfo, TableInfo, TeamInfo

Pair = tuple[TeamInfo, TeamInfo]


def numbered(pairs: Sequence[Pair], round_number: int, taken: Sequence[int] = ()) -> list[TableInfo]:
    """In order from table 1, around the tables that teams keep."""
    kept = [next((t.fixed_table for t in pair if t.fixed_table and t.fixed_table not in taken), None) for pair in pairs]
    used = {*kept, *taken}
    free = (number for number in count(1) if number not in used)
    return [TableInfo(0, round_number, number or next(free), *pair) for pair, number in zip(pairs, kept, strict=True)]


def seat_teams(change: Change, round_id: int, tables: Sequence[TableInfo], byes: Sequence[TeamInfo]) -> None:
    """Adds to a round, and gives each of the tables its id."""
    rows = Table.objects.bulk_create(Table(round_id=round_id, number=table.number) for table in tables)
    seats = [Seat(round_id=round_id, team_id=team.id) for team in byes]
    for table, row in zip(tables, rows, strict=True):
        table.id = row.pk
        seats.append(Seat(round_id=round_id, table_id=row.pk, team_id=table.a.id, side="a"))
        seats.append(Seat(round_id=round_id, table_id=row.pk, team_id=table.b.id, side="b"))
    Seat.objects.bulk_create(seats)
    Round.objects.filter(pk=round_id).update(seated_in=change.revision)


def require_unchanged(info: RoundInfo, seen: int) -> None:
    if info.seated_in != seen:
        raise Refused(_("The seating has changed since you opened this page. Look at it again."))


@changes_tournament
def swap_teams(change: Change, number: int, first_id: int, second_id: int, *, seen: int) -> None:
    """In a draft, or in the round in play while the two tables have no result."""
    draft = change.before.draft
    info = draft if draft and draft.number == number else round_in_play(change.before, number)
    require_unchanged(info, seen)
    first, second = team_with_id(change.before, first_id), team_with_id(change.before, second_id)
    if first not in info.places or second not in info.places or info.places[first] is info.places[second]:
        raise Refused(_("Choose two teams of this round that sit at different tables."))
    touched = [table for team in (first, second) if (table := info.places[team])]
    if done := next((table for table in touched if table.done), None):
        raise Refused(_("Table %(table)d already has a result. Clear it first.") % {"table": done.number})

    other = {first: second, second: first}
    if info is draft:
        pairs = [(other.get(table.a, table.a), other.get(table.b, table.b)) for table in info.tables]
        Table.objects.filter(round=info.id).delete()
        Seat.objects.filter(round=info.id).delete()
        seat_teams(change, info.id, numbered(pairs, number), [other.get(team, team) for team in info.byes])
    else:
        _exchange_seats(change, info, first, second)
    change.log("teams swapped", round=number, a=first.name, b=second.name)


def _exchange_seats(change: Change, info: RoundInfo, first: TeamInfo, second: TeamInfo) -> None:

    one, two = seats = Seat.objects.filter(round=info.id, team__in=[first.id, second.id])
    one.team_id, two.team_id = two.team_id, one.team_id
    seats.delete()  # One update after the other would seat a team twice in between.
    Seat.objects.bulk_create([one, two])
    Report.objects.filter(table__in=[one.table_id, two.table_id]).delete()
    Round.objects.filter(pk=info.id).update(seated_in=change.revision)


@changes_tournament
def seat_late_team(change: Change, number: int, team_id: int, opponent_id: int) -> TableInfo:
    """Adds a table for two teams that have none: a late one, and the team with the bye or another late one."""
    info = round_in_play(change.before, number)
    team, opponent = team_with_id(change.before, team_id), team_with_id(change.before, opponent_id)
    if (table := info.places.get(team)) and table is info.places.get(opponent):
        return table
    if team is opponent or table or info.places.get(opponent):
        raise Refused(_("Choose two teams that have no table in this round."))
    Seat.objects.filter(round=info.id, team__in=[team.id, opponent.id]).delete()
    (table,) = numbered([(opponent, team)], number, taken=[table.number for table in info.tables])
    seat_teams(change, info.id, [table], [])
    for late in (team, opponent):
        if late not in info.places:
            move_to(change, late, Presence.PRESENT)
    change.log("table added", round=number, table=table.number, a=opponent.name, b=team.name)
    return table
