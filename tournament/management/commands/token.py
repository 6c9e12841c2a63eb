from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.actions.people import make_script_key
from tournament.actions.tournaments import find_tournament
from tournament.management.base import TERMINAL, TopDogCommand


class Command(TopDogCommand):
    help = gettext_lazy("Prints a new key with which a script may enter results.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--name", default="", help=_("what the history calls the script"))

    def handle(self, slug: str, name: str, **options: Any) -> None:
        self.stdout.write(make_script_key(find_tournament(slug), TERMINAL, name))
