"""Recorded games on the projector and on phones.

A turn makes no revision, as every screen in the hall would then be read and sent anew. It raises `Tournament.turns`,
which only the views here heed.
"""

from typing import Any

from tournament.games.seated import Seated, shown
from tournament.models import Tournament
from tournament.models.games import GameLog
from tournament.standings import Standings


def turns_for(tournament: Tournament, view: str) -> int:
    """What a view's events add to the revision."""
    return tournament.turns if view == "display" or view.startswith("game-") else 0


def moves_on(standings: Standings, view: str) -> bool:
    """Whether the view can change within a revision."""
    return view.startswith("game-") or (view == "display" and on_the_wall(standings) is not None)


def has_table(standings: Standings, table_id: int) -> bool:
    return any(table.id == table_id for info in standings.rounds for table in info.tables)


def on_the_wall(standings: Standings) -> Seated | None:
    """The recording at the round's top-most table. It stays when its game is over, so that the room sees the end."""
    games, info = shown(standings), standings.current_round
    found = (games.get(table.id) for table in info.tables) if info and games else ()
    return next((game for game in found if game and game.log.recorded), None)


def context(standings: Standings, table_id: int | None) -> dict[str, Any]:
    return now_playing(shown(standings).get(table_id or 0))


def now_playing(game: Seated | None) -> dict[str, Any]:
    if game is None or (log := GameLog.objects.filter(pk=game.log.pk).first()) is None:
        return {}
    from tournament.games import scenes

    return {
        "game": Seated(log, game.table, game.scheme),
        "now": scenes.latest(scenes.verdict_of(bytes(log.content)), game.scheme),
    }
