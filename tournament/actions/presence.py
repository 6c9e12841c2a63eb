"""Who is in the hall: checked in, pausing, withdrawn, back."""

from django.utils.translation import gettext as _

from scoring import NoShow
from tournament.actions.change import Change, changes_tournament
from tournament.actions.checks import team_with_id
from tournament.actions.results import Entry, write_results
from tournament.errors import Refused
from tournament.models import Presence, Team
from tournament.standings import TeamInfo


@changes_tournament
def open_check_in(change: Change) -> None:
    """Until a team has checked in, it is left out of the draw."""
    if change.before.rounds:
        raise Refused(_("The check-in is for the time before the first round."))
    if not change.before.having(Presence.EXPECTED):
        change.tournament.teams.filter(presence=Presence.PRESENT, only_round=None).update(presence=Presence.EXPECTED)
        change.log("check-in opened")


@changes_tournament
def check_in_everyone(change: Change) -> None:
    if change.tournament.teams.filter(presence=Presence.EXPECTED).update(presence=Presence.PRESENT):
        change.log("all checked in")


@changes_tournament
def check_in(change: Change, team_id: int, *, here: bool) -> None:
    """What a helper may do. It never undoes a pause or a withdrawal."""
    team = team_with_id(change.before, team_id)
    if team.presence in (Presence.EXPECTED, Presence.PRESENT):
        move_to(change, team, Presence.PRESENT if here else Presence.EXPECTED)


@changes_tournament
def set_presence(change: Change, team_id: int, presence: Presence) -> str:
    """A team that withdraws does not show up at its open table. Returns what happened, in words."""
    team = team_with_id(change.before, team_id)
    move_to(change, team, presence)
    forfeits = [
        Entry(table, NoShow(table.side_of(team)))
        for table in change.before.open_tables
        if presence == Presence.WITHDRAWN and team in (*table.a.entrants, *table.b.entrants)
    ]
    write_results(change, forfeits)
    forfeited = _("Round %(round)d, table %(table)d counts as a no-show.")
    said = [forfeited % {"round": table.round, "table": table.number} for table, _outcome in forfeits]
    return " ".join([f"{team}: {presence.label}.", *said])


def move_to(change: Change, team: TeamInfo, presence: Presence) -> None:
    if team.presence != presence:
        paused_round = change.before.next_number if presence == Presence.PAUSING else None
        Team.objects.filter(pk=team.id).update(presence=presence, paused_round=paused_round)
        change.log("team changed", team=team.name, setting="presence", before=team.presence, after=presence)
