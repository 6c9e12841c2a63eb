"""The organiser's home page, and what all pages of the desk share."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament import hall_network, standings
from tournament.actions import tournaments
from tournament.models import Presence, Tournament
from tournament.standings import Standings
from tournament.standings.finalists import doubts
from tournament.standings.timetable import announcement, warnings
from tournament.views.access import Request, back, open_to

REVEAL_FROM = 10


def next_step(now: Standings) -> str:
    tournament, info = now.tournament, now.current_round
    if now.open_tables:
        waiting = info and info.clock.started_at is None and info.open_tables == info.tables != []
        return "clock" if waiting else "results"
    if now.undecided:
        return "decide"
    if tournament.finished_at or now.all_played:
        return "reveal" if tournament.frozen_at is not None else "finished" if tournament.finished_at else "finish"
    if now.draft:
        return "publish"
    if len(now.teams) < 2:
        return "teams"
    return "check in" if info is None and now.having(Presence.EXPECTED) else "draw"


def next_place(now: Standings) -> int:
    """The place that the reveal shows next."""
    worst = (now.tournament.revealed or REVEAL_FROM + 1) - 1
    return max((line.rank for line in now.ranking if line.rank <= worst), default=1)


def desk_page(request: Request, now: Standings, template: str, status: int = 200, **context: Any) -> HttpResponse:
    step, info = next_step(now), now.current_round
    shared = {
        "tournament": now.tournament,
        "standings": now,
        "step": step,
        "doubts": partial(doubts, now),
        "next_place": next_place(now) if step == "reveal" else None,
        "clock_state": info.clock.state(timezone.now()) if info else None,
        "present": len(now.having(Presence.PRESENT)),
        "expected": len(now.having(Presence.EXPECTED)),
    }
    return render(request, f"desk/{template}.html", shared | context, status=status)


@open_to("helper")
def home(request: Request, tournament: Tournament) -> HttpResponse:
    address = hall_network.address("my-team", tournament.slug)
    now = standings.current(tournament)
    cautions = [] if now.rounds else warnings(now)
    return desk_page(request, now, "home", address=address, warnings=cautions, planned_break=announcement(now))


@open_to("organiser", "POST")
def finish(request: Request, tournament: Tournament) -> HttpResponse:
    tournaments.finish(tournament, request.by)
    return redirect("desk", tournament.slug)


@open_to("organiser", "POST")
def reopen(request: Request, tournament: Tournament) -> HttpResponse:
    tournaments.reopen(tournament, request.by)
    return back(request)


@open_to("organiser", "POST")
def delete(request: Request, tournament: Tournament) -> HttpResponse:
    tournaments.delete(tournament, request.by)
    messages.success(request, _("“%(name)s” is deleted. You can bring it back below.") % {"name": tournament.name})
    return redirect("start")
