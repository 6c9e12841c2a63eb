"""A round's way: drawn as a draft, published, perhaps taken back."""

import hashlib
from collections import Counter
from random import Random

from django.utils.translation import gettext as _

from scoring import NoShow
from tournament import backup
from tournament.actions.change import Change, changes_tournament
from tournament.actions.checks import require_all_results
from tournament.actions.seating import numbered, require_unchanged, seat_teams
from tournament.draw import FORMATS, Entrant
from tournament.errors import Refused
from tournament.models import Presence, Result, Round
from tournament.models.results import facts_of
from tournament.standings import RoundInfo, Standings


@changes_tournament
def draw_round(change: Change, number: int, *, instead_of: int | None = None) -> None:
    """Makes a draft. A double click, or a second desk, finds it made. `instead_of` is the draft to draw again."""
    draft = change.before.draft
    if number != change.before.next_number or (draft and draft.seated_in != instead_of):
        return
    _draw(change, attempt=draft.attempt + 1 if draft else 0)


@changes_tournament
def publish_round(change: Change, number: int, *, seen: int) -> None:
    before, draft = change.before, change.before.draft
    if before.round(number):
        return
    if draft is None or draft.number != number:
        raise Refused(_("Round %(number)d has no draft. Draw it first.") % {"number": number})
    require_unchanged(draft, seen)
    require_all_results(before)
    if not fits_the_field(draft, before):
        raise Refused(_("Teams have come or gone since this draft was made. Draw again."))
    _publish(change, number)


@changes_tournament
def draw_and_publish(change: Change) -> int:
    """Keeps a draft from the desk, with its swaps, unless it is out of date. Returns the round's number."""
    before, draft = change.before, change.before.draft
    require_all_results(before)
    if draft is None or not fits_the_field(draft, before) or draft.basis != basis(before):
        _draw(change, attempt=0)
    _publish(change, before.next_number)
    return before.next_number


@changes_tournament
def take_back_round(change: Change, number: int, *, seen: int) -> None:
    """Removes the last round. `seen` is the revision at which the organiser was shown what goes."""
    info = change.before.round(number)
    if info is None:
        return
    if info is not change.before.current_round:
        raise Refused(_("Only the last round can be taken back."))
    results = [
        {"table": table.number, "a": table.a.name, "b": table.b.name, "result": facts_of(table.result)}
        for table in info.tables
        if table.result
    ]
    if info.seated_in > seen or Result.objects.filter(table__round=info.id, entered_in__gt=seen).exists():
        raise Refused(_("The round has changed since you were asked. Look at it again."))
    backup.keep(change.tournament, backup.Reason.TAKE_BACK, number)
    change.tournament.rounds.filter(number__gte=number).delete()
    change.tournament.revealed = None
    change.log("round taken back", round=number, results=results)


def entrants(standings: Standings) -> list[Entrant]:
    """A game against a stand-by team goes round like a bye."""
    return [
        Entrant(
            line.team.id,
            line.rank,
            line.points,
            tuple(opponent.id for opponent, _points in line.meetings),
            line.byes + sum(opponent.stand_by for opponent, _points in line.meetings),
        )
        for line in standings.ranking
        if line.team.presence == Presence.PRESENT
    ]


def basis(standings: Standings) -> str:
    """Differs once a correction has changed what the draw goes by."""
    facts = [(team.id, team.rank, int(2 * team.points), team.opponents, team.byes) for team in entrants(standings)]
    return hashlib.sha256(repr(sorted(facts)).encode()).hexdigest()


def fits_the_field(draft: RoundInfo, standings: Standings) -> bool:
    present = set(standings.having(Presence.PRESENT))
    return {team for team in present if not team.stand_by} <= set(draft.places) <= present


def repeats(info: RoundInfo, standings: Standings) -> list[str]:
    """What the organiser must be told of a round: its rematches and second byes."""
    met, had_bye = {}, set()
    for earlier in standings.rounds[: info.number - 1]:
        had_bye |= set(earlier.byes)
        for table in earlier.tables:
            if not isinstance(table.result, NoShow):
                met[frozenset((table.a, table.b))] = earlier.number
            elif table.result.absent != "both":
                had_bye.add(table.b if table.result.absent == "a" else table.a)
    rematch = _("Rematch at table %(table)d: %(a)s and %(b)s already met in round %(round)d.")
    return [
        rematch % {"table": table.number, "a": table.a, "b": table.b, "round": number}
        for table in info.tables
        if (number := met.get(frozenset((table.a, table.b))))
    ] + [_("%(team)s has had a bye before.") % {"team": team} for team in info.byes if team in had_bye]


def _draw(change: Change, *, attempt: int) -> None:
    before, number = change.before, change.before.next_number
    require_all_results(before)
    if number > before.stage.planned_rounds:
        message = _("Round %(number)d was the last. For one more, raise the number of rounds in the settings.")
        raise Refused(message % {"number": number - 1})
    field = entrants(before)
    if len(field) < 2:
        raise Refused(_("A draw needs at least two teams that are here."))
    rng = Random(f"{change.tournament.seed} {number} {attempt}")
    draw = FORMATS[before.stage.format](field, before.stage.planned_rounds - number + 1, rng)
    pairs = [(before.teams[a], before.teams[b]) for a, b in draw.tables]
    byes = [] if draw.bye is None else [before.teams[draw.bye]]
    stand_bys = [team for team in before.having(Presence.PRESENT) if team.stand_by]
    if byes and stand_bys:
        games = Counter(team for info in before.rounds for team in info.places)
        pairs.append((byes.pop(), min(stand_bys, key=games.__getitem__)))

    change.tournament.rounds.filter(number=number).delete()
    draft = Round.objects.create(
        tournament=change.tournament,
        stage=before.stage,
        number=number,
        seated_in=change.revision,
        attempt=attempt,
        basis=basis(before),
    )
    seat_teams(change, draft.pk, numbered(pairs, number), byes)
    change.log("round drawn", round=number)


def _publish(change: Change, number: int) -> None:
    change.tournament.rounds.filter(number=number).update(published_in=change.revision)
    change.tournament.revealed = None
    change.log("round published", round=number)
