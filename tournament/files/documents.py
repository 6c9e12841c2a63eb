"""The files that are handed out. Unlike CSV and JSON, they are in the tournament's language."""

from tournament.files.letterhead import its_language
from tournament.files.pdf import Made
from tournament.files.printouts import Wish, print_out
from tournament.files.web_page import web_page
from tournament.files.workbook import workbook
from tournament.standings import Standings

DOCUMENTS = ("xlsx", "pdf", "html")


def document(standings: Standings, what: str, kind: str, wish: Wish = Wish()) -> Made:  # noqa: B008
    """The workbook and the web page each hold ranking, results and teams."""
    with its_language(standings.tournament):
        if kind == "pdf":
            return print_out(standings, what, wish)
        return Made(workbook(standings, in_front=what) if kind == "xlsx" else web_page(standings))
