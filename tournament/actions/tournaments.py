"""A tournament's own life: created, set up, finished, deleted."""

import re
import secrets
from itertools import count
from typing import Any

from django.db import IntegrityError
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring import DEFAULT_TIEBREAKS, PRESETS
from tournament.actions.change import Change, changes_even_if_finished, changes_tournament
from tournament.actions.checks import checked_name, require_all_results
from tournament.database import writing
from tournament.errors import Missing, Refused
from tournament.models import Actor, Membership, Role, Stage, Tournament
from tournament.models.tournaments import LONGEST_SLUG, MOST_ROUNDS
from tournament.names import plain

DEFAULT_ROUNDS = 5
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def find_tournament(slug: str) -> Tournament:
    tournament = Tournament.objects.filter(slug=slug).first() if _is_slug(slug) else None
    if tournament is None:
        raise Missing(_("There is no tournament “%(slug)s”.") % {"slug": slug})
    if tournament.deleted_at:
        raise Missing(_("The tournament “%(slug)s” is deleted. Bring it back on the start page.") % {"slug": slug})
    return tournament


def create_tournament(
    by: Actor,
    name: str,
    *,
    slug: str | None = None,
    format: str = "swiss",  # noqa: A002
    scoring: str = "dog-and-dine",
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    owner_id: int | None = None,
) -> Tournament:
    if slug is not None and not _is_slug(slug):
        message = _("“%(slug)s” cannot be an address. Use up to %(most)d of a–z, 0–9, - and _.")
        raise Refused(message % {"slug": slug, "most": LONGEST_SLUG})
    if seed is not None and abs(seed) >= 2**63:
        raise Refused(_("A seed has at most 18 digits."))
    name = checked_name(name)
    _check_rounds(rounds, played=0)
    with writing():
        try:
            tournament = Tournament.objects.create(
                slug=slug or _free_slug(name),
                name=name,
                seed=secrets.randbelow(10**9) if seed is None else seed,
                scoring=PRESETS[scoring].to_json(),
                tiebreaks=list(DEFAULT_TIEBREAKS),
                time_zone=_local_zone(),
                language=get_language(),
            )
        except IntegrityError:
            raise Refused(_("There already is a tournament “%(slug)s”.") % {"slug": slug or name}) from None
        Stage.objects.create(tournament=tournament, format=format, planned_rounds=rounds)
        if owner_id is not None:
            Membership.objects.create(tournament=tournament, user_id=owner_id, role=Role.ORGANISER)
        _note_creation(tournament, by)
    return tournament


@changes_tournament
def _note_creation(change: Change) -> None:
    change.log("created", name=change.tournament.name)


def _is_slug(slug: str) -> bool:
    return re.fullmatch(rf"[-\w]{{1,{LONGEST_SLUG}}}", slug, re.ASCII) is not None


def _free_slug(name: str) -> str:
    stem = slugify(plain(name.lower().translate(_UMLAUTS)))[: LONGEST_SLUG - 6].strip("-") or "dog"
    taken = set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)


def _local_zone() -> str:
    import tzlocal

    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):  # A machine's zone settings may be unknown or contradict each other.
        return "UTC"


def _check_rounds(rounds: int, *, played: int) -> None:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refused(_("A tournament has from 1 to %(most)d rounds.") % {"most": MOST_ROUNDS})
    if rounds < played:
        raise Refused(_("Round %(number)d is already drawn. Take it back to play fewer rounds.") % {"number": played})


@changes_tournament
def change_settings(change: Change, /, **settings: Any) -> None:
    """Takes fields of the tournament and of its stage."""
    stage, before = change.before.stage, change.before
    if "name" in settings:
        settings["name"] = checked_name(settings["name"])
    if "planned_rounds" in settings:
        _check_rounds(settings["planned_rounds"], played=len(before.rounds))
    for setting, value in settings.items():
        owner = stage if setting in ("planned_rounds", "minutes") else change.tournament
        if getattr(owner, setting) != value:
            change.log("setting changed", setting=setting, before=getattr(owner, setting), after=value)
            setattr(owner, setting, value)
    stage.save()
    stage.rounds.filter(number__gt=stage.planned_rounds).delete()


@changes_even_if_finished
def finish(change: Change) -> None:
    if change.tournament.finished_at is None:
        require_all_results(change.before)
        if not change.before.rounds:
            raise Refused(_("No round has been played yet."))
        change.tournament.rounds.filter(published_in=None).delete()
        change.tournament.finished_at = change.now
        change.log("finished")


@changes_even_if_finished
def reopen(change: Change) -> None:
    if change.tournament.finished_at:
        change.tournament.finished_at = None
        change.log("reopened")


@changes_even_if_finished
def delete(change: Change) -> None:
    """Hides the tournament from everyone. Nothing is erased."""
    if change.tournament.deleted_at is None:
        change.tournament.deleted_at = change.now
        change.log("deleted")


@changes_even_if_finished
def bring_back(change: Change) -> None:
    if change.tournament.deleted_at:
        change.tournament.deleted_at = None
        change.log("brought back")
