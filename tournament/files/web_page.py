"""The ranking as one HTML file that needs nothing else, with each team's games and its way through the ranks."""

import base64
from dataclasses import replace
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from scoring import GameResult, format_points, score
from scoring.points import bye
from tournament.files import wording
from tournament.files.letterhead import letterhead
from tournament.standings import RoundInfo, Standings, TeamInfo

# Of the plot, in its own units. The template's viewBox adds a margin.
WIDTH, HEIGHT = 100, 28


def web_page(standings: Standings) -> bytes:
    head, tiebreaks = letterhead(standings.tournament), standings.tournament.tiebreaks
    rounds, figures = standings.counted_rounds, wording.ranking_columns(tiebreaks)
    after = [
        {line.team: line.rank for line in replace(standings, rounds=rounds[:count]).ranking}
        for count in range(1, len(rounds) + 1)
    ]
    lines = []
    for line in standings.ranking:
        ranks = [ranking[line.team] for ranking in after]
        lines.append(
            {
                "rank": line.rank,
                "team": line.team,
                "figures": [(figure.attribute, figure.text(line)) for figure in figures],
                "ranks": ", ".join(map(str, ranks)),
                "plot": _plot(ranks, len(standings.ranking)),
                "games": [
                    (info.number, *_game(standings, info, line.team), rank)
                    for info, rank in zip(rounds, ranks, strict=True)
                ],
            }
        )
    context = {
        "head": head,
        "logo": head.logo and base64.b64encode(head.logo.picture).decode(),
        "title": wording.ranking_title(standings),
        "state": wording.ranking_state(standings),
        "figures": figures,
        "lines": lines,
        "note": wording.tiebreak_note(tiebreaks),
    }
    return render_to_string("files/ranking.html", context).encode()


def _plot(ranks: list[int], teams: int) -> list[Any]:
    """The first rank is at the top. As text, or German would write the decimals with commas."""
    across, down = WIDTH / max(len(ranks) - 1, 1), HEIGHT / max(teams - 1, 1)
    return [(f"{index * across:.1f}", f"{(rank - 1) * down:.1f}") for index, rank in enumerate(ranks)]


def _game(standings: Standings, info: RoundInfo, team: TeamInfo) -> tuple[str, str, str]:
    """The opponent, the figures in the goal, and the points. The team's own come first."""
    scheme, table = standings.tournament.scheme, info.places.get(team)
    if table is None:
        return (_("Bye"), "", format_points(bye(scheme).points)) if team in info.places else (_("Did not play"), "", "")
    opponent = table.b if team is table.a else table.a
    if table.result is None:
        return opponent.name, "", _("open")
    result = table.result if team is table.a else table.result.swapped()
    goal = f"{result.a.goal} : {result.b.goal}" if isinstance(result, GameResult) else _("No-show")
    return opponent.name, goal, " : ".join(format_points(earned.points) for earned in score(result, scheme))
