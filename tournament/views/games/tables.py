"""How the forms of these pages name a table."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournament.actions.results import find_table, require_same_teams
from tournament.errors import Missing
from tournament.models import Tournament
from tournament.standings import TableInfo


def chosen_table(tournament: Tournament, values: QueryDict) -> TableInfo:
    """From `round`, `table` and perhaps `pairing`. A list to choose from sends all three as `place`."""
    named = values.get("place", "").split() or [values.get(name, "").strip() for name in ("round", "table", "pairing")]
    if len(named) != 3 or not all(text.isascii() and text.isdigit() and len(text) < 6 for text in named[:2]):
        raise Missing(_("Choose a table."))
    table = find_table(tournament, int(named[0]), int(named[1]))
    if named[2]:
        require_same_teams(table, named[2])
    return table
