from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.actions.backups import restore
from tournament.backup import LARGEST_BACKUP
from tournament.errors import Refused
from tournament.management.base import TopDogCommand, read_file


class Command(TopDogCommand):
    help = gettext_lazy("Makes a tournament from a backup. It overwrites nothing.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--as", dest="slug", metavar="SLUG", help=_("its short name in addresses and commands"))
        parser.add_argument("--owner", metavar="USER", help=_("the account that organises it"))

    def handle(self, file: Path, slug: str | None, owner: str | None, **options: Any) -> None:
        owner_id = User.objects.filter(username=owner).values_list("pk", flat=True).first() if owner else None
        if owner and owner_id is None:
            raise Refused(_("There is no account “%(name)s”.") % {"name": owner})
        restored = restore(read_file(file, LARGEST_BACKUP), slug=slug, owner_id=owner_id)
        self.tell(_("“%(name)s” is restored as %(slug)s.") % {"name": restored.name, "slug": restored.slug})
