"""The ranking and all games, as lists at the desk."""

from django.http import HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring import score
from tournament import standings
from tournament.files.exports import FORMATS
from tournament.models import Tournament
from tournament.names import sort_key
from tournament.standings import TableInfo
from tournament.views.access import Request, open_to
from tournament.views.desk import desk_page
from tournament.views.tables import GamesTable, RankingTable, Row, listed
from tournament.views.teams import team_row


@open_to("helper")
def ranking(request: Request, tournament: Tournament) -> HttpResponse:
    now, language = standings.current(tournament), get_language()
    rows = (
        team_row(line.team)
        | {figure: getattr(line, figure) for figure in ("rank", "points", "wins", "buchholz", "difference")}
        | {"reason": line.explain(language)}
        for line in now.ranking
    )
    downloads = [("ranking", _("Ranking")), ("teams", _("Teams")), ("results", _("Results"))]
    table = listed(RankingTable, request, rows)
    return desk_page(request, now, "ranking", table=table, downloads=downloads, kinds=FORMATS)


@open_to("helper")
def games(request: Request, tournament: Tournament) -> HttpResponse:
    now = standings.current(tournament)
    sort_keys = {team: sort_key(team.name) for team in now.teams.values()}

    def row(table: TableInfo) -> Row:
        a, b = (earned.points for earned in score(table.result, tournament.scheme)) if table.result else (None, None)
        return {
            "round": table.round,
            "number": table.number,
            "done": table.done,
            "text": f"{table.a} {table.b}",
            "a": table.a.name,
            "a_sort": sort_keys[table.a],
            "points_a": a,
            "b": table.b.name,
            "b_sort": sort_keys[table.b],
            "points_b": b,
        }

    rows = (row(table) for info in reversed(now.rounds) for table in info.tables)
    return desk_page(request, now, "games", table=listed(GamesTable, request, rows))
