"""The changing part of each public page, rendered once for each revision, view and language."""

import re
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe

from scoring import format_points
from tournament.filters import signed
from tournament.live import projector
from tournament.models import Presence
from tournament.standings import Standings

Context = dict[str, Any]

# They go when their revision's standings do.
_rendered: WeakKeyDictionary[Standings, dict[tuple[str, str], SafeString]] = WeakKeyDictionary()


def _standings(standings: Standings, _number: int | None) -> Context:
    """Each row as ready texts: looking up and formatting in the template takes twice as long."""
    language = translation.get_language()
    rows = [
        (
            mark_safe(line.team.id),
            mark_safe(line.rank),
            line.team.name,
            line.team.withdrawn,
            # The points speak for themselves.
            line.explain(language) if line.points and not (line.ahead_by and line.ahead_by[0] == "points") else "",
            *map(
                mark_safe,
                (format_points(line.points), line.wins, format_points(line.buchholz), signed(line.difference)),
            ),
        )
        for line in standings.ranking
    ]
    return {"rows": rows}


def _round(standings: Standings, number: int | None) -> Context:
    return {"round": standings.round(number) if number else standings.current_round}


def team_context(standings: Standings, team_id: int | None) -> Context:
    team = standings.teams.get(team_id or 0)
    if team is None:
        return {}
    games = [
        {"round": info, "seated": team in info.places, "table": info.places.get(team)} for info in standings.rounds
    ]
    return {
        "team": team,
        "line": standings.lines.get(team),
        "games": games,
        "game": games[-1] if games else None,
        "away": Presence(team.presence).label if team.presence != Presence.PRESENT else "",
    }


VIEWS: dict[str, Callable[[Standings, int | None], Context]] = {
    "standings": _standings,
    "teams": lambda standings, _: {},
    "round": _round,
    "team": team_context,
    "display": lambda standings, _: projector.context(standings),
}
VIEW_NAME = re.compile(r"(standings|teams|round|display)|(round|team)-([1-9][0-9]{0,17})")


def exists(standings: Standings, view: str) -> bool:
    kind, _, number = view.partition("-")
    return not number or (int(number) in standings.teams if kind == "team" else bool(standings.round(int(number))))


def snapshot(standings: Standings, view: str, language: str) -> SafeString:
    """`view` matches VIEW_NAME, such as "standings" or "team-12"."""
    if not exists(standings, view):
        view = "gone"  # One entry for them all, so that made-up numbers cannot fill the memory.
    kept = _rendered.setdefault(standings, {})
    if (view, language) not in kept:
        kind, _, number = view.partition("-")
        with translation.override(language), timezone.override(standings.tournament.time_zone):
            context = VIEWS[kind](standings, int(number) if number else None) if kind in VIEWS else {}
            context |= {"standings": standings, "tournament": standings.tournament}
            kept[view, language] = render_to_string(f"live/{kind}.html", context)
    return kept[view, language]
