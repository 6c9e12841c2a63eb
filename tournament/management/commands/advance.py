from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext_lazy

from tournament import standings
from tournament.actions.checks import team_named
from tournament.actions.rounds import let_go_on
from tournament.actions.tournaments import find_tournament
from tournament.management.base import TERMINAL, TopDogCommand


class Command(TopDogCommand):
    help = gettext_lazy("Lets a team go on from a level game in the finals.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("team")

    def handle(self, slug: str, team: str, **options: Any) -> None:
        tournament = find_tournament(slug)
        let_go_on(tournament, TERMINAL, team_named(standings.current(tournament), team).id)
