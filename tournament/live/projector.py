"""What the projector shows, and when."""

from typing import Any

from tournament import hall_network
from tournament.models.tournaments import Scene
from tournament.standings import Standings

PODIUM = 3
MOST_MISSING_TABLES = 27


def scenes(standings: Standings, *, time_is_up: bool) -> list[Scene]:
    """They take turns. The screen gets the lists for before and after the gong, and so needs no server for it."""
    tournament, info = standings.tournament, standings.current_round
    if tournament.pinned:
        return [Scene(tournament.pinned)]
    if tournament.revealed or (tournament.finished_at and standings.final):
        return [Scene.PODIUM]
    pause = [Scene.BREAK] if tournament.announcement else []
    if info is None:
        return [*pause, Scene.WELCOME]
    if not info.open_tables:
        return [*pause, Scene.STANDINGS]
    results_in = len(info.open_tables) < len(info.tables)
    if info.clock.started_at is None:
        return [Scene.STANDINGS if results_in else Scene.SEATING]
    if time_is_up:
        return [Scene.STANDINGS]
    return [Scene.CLOCK, Scene.STANDINGS] if results_in and info.clock.ends_at is None else [Scene.CLOCK]


def context(standings: Standings) -> dict[str, Any]:
    info, revealed = standings.current_round, standings.revealed
    places = info.places if info else {}
    missing = info.open_tables if info else []
    return {
        "round": info,
        "scenes": " ".join(scenes(standings, time_is_up=False)),
        "scenes_after": " ".join(scenes(standings, time_is_up=True)),
        "seats": [(team, places[team]) for team in standings.teams.values() if team in places],
        "missing": missing[:MOST_MISSING_TABLES],
        "more_missing": len(missing[MOST_MISSING_TABLES:]),
        "lines": [(line, standings.rises.get(line.team, 0)) for line in standings.ranking],
        "podium": revealed[:PODIUM],
        "below_podium": [line for line in revealed[PODIUM:] if line],
        "revealing": standings.frozen_at is not None,
        "address": hall_network.address("my-team", standings.tournament.slug),
    }
