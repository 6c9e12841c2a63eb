from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from tournament import standings
from tournament.files.exports import EXPORTS, FORMATS, Separators, export
from tournament.models import Tournament
from tournament.views.access import Request, open_to

# They write 10.5, and Excel there still expects semicolons.
SEMICOLON_LANDS = ("CH", "LI")


def separators(accept_language: str) -> Separators:
    """Excel splits and reads a CSV by the computer's region. The browser's language is our best clue to that."""
    tags = [part.partition(";")[0].strip() for part in accept_language.split(",")]
    try:
        locale = Locale.parse(tags[0], sep="-")
    except (ValueError, UnknownLocaleError):
        return Separators()
    decimals = "," if get_decimal_symbol(locale) == "," else "."
    return Separators(";" if decimals == "," or locale.territory in SEMICOLON_LANDS else ",", decimals)


def _download(request: Request, source: standings.Standings, what: str, kind: str) -> HttpResponse:
    if what not in EXPORTS or kind not in FORMATS:
        raise Http404
    content = export(source, what, kind, separators(request.headers.get("Accept-Language", "")))
    name = content_disposition_header(True, f"{source.tournament.slug}-{what}.{kind}")
    return HttpResponse(content, FORMATS[kind], headers={"Content-Disposition": name})


@open_to("anyone")
def for_the_room(request: Request, tournament: Tournament, what: str, kind: str) -> HttpResponse:
    return _download(request, standings.public(tournament), what, kind)


@open_to("helper")
def for_the_desk(request: Request, tournament: Tournament, what: str, kind: str) -> HttpResponse:
    """Unlike the room's, it looks through a freeze."""
    return _download(request, standings.current(tournament), what, kind)
