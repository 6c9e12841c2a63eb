from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext_lazy

from tournament import standings
from tournament.actions.checks import team_named
from tournament.actions.presence import set_presence
from tournament.actions.tournaments import find_tournament
from tournament.management.base import TERMINAL, TopDogCommand
from tournament.models import Presence


class Command(TopDogCommand):
    help = gettext_lazy("Leaves a team out of later draws. Its games stay.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("team")

    def handle(self, slug: str, team: str, **options: Any) -> None:
        tournament = find_tournament(slug)
        leaving = team_named(standings.current(tournament), team)
        self.tell(set_presence(tournament, TERMINAL, leaving.id, Presence.WITHDRAWN))
