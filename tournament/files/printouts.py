"""Everything on paper. Each function gathers the texts for one source in templates/print/."""

from collections.abc import Callable
from math import ceil
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring import format_points, score
from scoring.points import bye
from tournament.actions.reports import link_secret
from tournament.errors import Missing, Refused
from tournament.files import wording
from tournament.files.letterhead import letterhead
from tournament.files.pdf import Made, later, typeset
from tournament.standings import RoundInfo, Standings, TeamInfo

SLIPS_A_PAGE = 4
Data = dict[str, Any]


class Wish(NamedTuple):
    round: int | None = None  # Default: the round in play.
    places: int | None = None  # Certificates down to this rank. Default: for all.
    site: str = ""  # Where phones reach the server, such as http://192.168.1.5:8000.


def _round(standings: Standings, wish: Wish) -> RoundInfo:
    if info := standings.round(wish.round) if wish.round else standings.current_round:
        return info
    raise Missing(later(gettext_lazy("Round %(number)d is not published yet."), number=wish.round or 1))


def _round_title(number: int) -> str:
    return _("Round %(number)s") % {"number": number}


def _team(team: TeamInfo) -> list[str]:
    """Its name, and its players unless they are its name."""
    players = " & ".join(team.players)
    return [team.name, "" if players == team.name else players]


def _slip_words(standings: Standings) -> Data:
    asks = {"distance", "steps"} & set(standings.tournament.scheme.abort_order)
    same = "steps" not in asks
    question = (
        _("Only if goal and nest are level: who was closer?")
        if same
        else _("Only if the goal is level: who had fewer steps left?")
    )
    return {
        "round": _("Round"),
        "table": _("Table"),
        "goal": _("Goal"),
        "nest": _("Nest"),
        "signature": _("Initials"),
        "question": question if asks else "",
        "level": _("level"),
    }


def slips(standings: Standings, wish: Wish) -> Data:
    info = _round(standings, wish)
    filled = [[str(info.number), str(table.number), _team(table.a), _team(table.b)] for table in info.tables]
    # The rest of the last page is of use as blank slips.
    blank = [["", "", ["", ""], ["", ""]]] * (-len(filled) % SLIPS_A_PAGE)
    return {"title": _("Score slips"), "words": _slip_words(standings), "slips": filled + blank}


def blank_slips(standings: Standings, wish: Wish) -> Data:
    blank = [["", "", ["", ""], ["", ""]]] * SLIPS_A_PAGE
    return {"title": _("Score slips"), "words": _slip_words(standings), "slips": blank}


def _listing(title: str, state: str, columns: list[tuple[str, str]], rows: list[Any], note: str = "") -> Data:
    """Each column has a heading and a style. templates/print/list.typ knows the styles."""
    return {"title": title, "state": state, "columns": columns, "rows": rows, "note": note}


def seating_by_name(standings: Standings, wish: Wish) -> Data:
    info, rows = _round(standings, wish), []
    for team in standings.teams.values():
        if table := info.places.get(team):
            rows.append([_team(team), str(table.number), (table.b if team is table.a else table.a).name])
        elif team in info.places:
            rows.append([_team(team), "–", _("Bye")])
    columns = [(_("Team"), "team"), (_("Table"), "large"), (_("Opponents"), "text")]
    return _listing(f"{_round_title(info.number)}: {_('Who sits where')}", "", columns, rows)


def seating_by_table(standings: Standings, wish: Wish) -> Data:
    info = _round(standings, wish)
    rows = [[str(table.number), _team(table.a), _team(table.b)] for table in info.tables]
    rows += [["–", _team(team), [_("Bye"), ""]] for team in info.byes]
    columns = [(_("Table"), "large"), (_("Team A"), "team"), (_("Team B"), "team")]
    return _listing(f"{_round_title(info.number)}: {_('Tables')}", "", columns, rows)


def ranking(standings: Standings, wish: Wish) -> Data:
    tiebreaks = standings.tournament.tiebreaks
    figures = wording.ranking_columns(tiebreaks)
    columns = [(_("Rank"), "strong"), (_("Team"), "team")]
    columns += [(figure.label, "strong" if figure.attribute == "points" else "number") for figure in figures]
    rows = []
    for line in standings.ranking:
        name, players = _team(line.team)
        below = " · ".join(filter(None, [players, _("withdrawn") * line.team.withdrawn]))
        rows.append([str(line.rank), [name, below], *(figure.text(line) for figure in figures)])
    state = wording.ranking_state(standings)
    return _listing(wording.ranking_title(standings), state, columns, rows, wording.tiebreak_note(tiebreaks))


def teams(standings: Standings, wish: Wish) -> Data:
    rows = [[team.name, " & ".join(team.players)] for team in standings.teams.values()]
    return _listing(_("Teams"), "", [(_("Team"), "text"), (_("Players"), "text")], rows)


def results(standings: Standings, wish: Wish) -> Data:
    scheme, rows = standings.tournament.scheme, []
    for info in standings.rounds:
        for table in info.tables:
            earned = score(table.result, scheme) if table.result else ()
            points = " : ".join(format_points(side.points) for side in earned) or _("open")
            rows.append([str(info.number), str(table.number), table.a.name, points, table.b.name])
        rows += [[str(info.number), "", team.name, format_points(bye(scheme).points), _("Bye")] for team in info.byes]
    columns = [(_("Round"), "number"), (_("Table"), "number")]
    columns += [(_("Team A"), "text"), (_("Points"), "score"), (_("Team B"), "text")]
    return _listing(_("Results"), wording.ranking_state(standings), columns, rows)


def table_numbers(standings: Standings, wish: Wish) -> Data:
    numbers = set(range(1, len(standings.teams) // 2 + 1))
    numbers |= {team.fixed_table for team in standings.teams.values() if team.fixed_table}
    numbers |= {table.number for info in standings.rounds for table in info.tables}
    if not numbers:
        raise Refused(gettext_lazy("Enter the teams first."))
    return {"title": _("Table numbers"), "table": _("Table"), "numbers": [str(number) for number in sorted(numbers)]}


def team_cards(standings: Standings, wish: Wish) -> Data:
    """Where teams do not report, the card leads to the team's public page and holds no secret."""
    import segno

    tournament, cards = standings.tournament, []
    stored = {team.pk: team for team in tournament.teams.all()}
    for team in standings.teams.values():
        if team.id in stored and not team.withdrawn:
            if tournament.teams_report:
                link = wish.site + reverse("report", args=[link_secret(stored[team.id])])
            else:
                link = f"{wish.site}{reverse('my-team', args=[tournament.slug])}?team={team.id}"
            # Choosing the best of the eight masks takes most of the time, and any of them can be read.
            picture = segno.make_qr(link, error="m", mask=2).svg_inline(omitsize=True, border=0)
            cards.append([*_team(team), link, picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)])
    if not cards:
        raise Refused(gettext_lazy("Enter the teams first."))
    secret = _("Your table, your rank, and where you report results. Keep it to yourselves.")
    advice = secret if tournament.teams_report else _("Scan it for your table and your rank.")
    return {"title": _("Team cards"), "advice": advice, "cards": cards}


def rules(standings: Standings, wish: Wish) -> Data:
    tournament = standings.tournament
    return {"title": _("How we score"), "sections": wording.scoring_summary(tournament.scheme, tournament.tiebreaks)}


def certificates(standings: Standings, wish: Wish) -> Data:
    if not standings.rounds:
        raise Refused(gettext_lazy("No round has been played yet."))
    pages = [
        [
            *_team(line.team),
            line.rank,
            _("Rank %(rank)s") % {"rank": line.rank},
            ngettext(
                "%(points)s point, among %(teams)d teams", "%(points)s points, among %(teams)d teams", ceil(line.points)
            )
            % {"points": format_points(line.points), "teams": len(standings.ranking)},
        ]
        for line in standings.ranking
        if line.rank <= (wish.places or line.rank)
    ]
    state = "" if standings.final else f"{wording.ranking_title(standings)}. {wording.ranking_state(standings)}"
    return {"title": _("Certificate"), "state": state, "signature": _("Organiser"), "pages": pages}


class Printout(NamedTuple):
    label: object
    source: str
    gather: Callable[[Standings, Wish], Data]
    of_a_round: bool = False


PRINTOUTS = {
    "slips": Printout(gettext_lazy("Score slips"), "slips", slips, of_a_round=True),
    "seating-by-name": Printout(gettext_lazy("Seating by name"), "list", seating_by_name, of_a_round=True),
    "seating-by-table": Printout(gettext_lazy("Seating by table"), "list", seating_by_table, of_a_round=True),
    "blank-slips": Printout(gettext_lazy("Blank slips"), "slips", blank_slips),
    "table-numbers": Printout(gettext_lazy("Table numbers"), "table_numbers", table_numbers),
    "team-cards": Printout(gettext_lazy("Team cards"), "team_cards", team_cards),
    "rules": Printout(gettext_lazy("How we score"), "rules", rules),
    "certificates": Printout(gettext_lazy("Certificates"), "certificates", certificates),
    "ranking": Printout(gettext_lazy("Ranking"), "list", ranking),
    "teams": Printout(gettext_lazy("Teams"), "list", teams),
    "results": Printout(gettext_lazy("Results"), "list", results),
}


def print_out(standings: Standings, what: str, wish: Wish) -> Made:
    printout, head = PRINTOUTS[what], letterhead(standings.tournament)
    data = printout.gather(standings, wish) | {"name": head.name, "occasion": head.occasion}
    return typeset(printout.source, data, bytes(head.logo.picture) if head.logo else b"")
