"""Bringing a backup back, and choosing where the automatic ones are copied to."""

import secrets
from itertools import count
from pathlib import Path

from django.utils.translation import gettext as _

from tournament import backup, standings
from tournament.actions.change import Change, changes_even_if_finished
from tournament.actions.tournaments import require_slug
from tournament.backup import keeping
from tournament.backup.checks import MISSHAPEN, Rows
from tournament.data_folder import write_whole
from tournament.database import writing
from tournament.errors import Refused
from tournament.models import Actor, Membership, Role, Tournament
from tournament.models.tournaments import LONGEST_SLUG
from tournament.names import LONGEST_NAME
from tournament.standings.finalists import doubts
from tournament.standings.schedule import whole_schedule


def backup_file(tournament: Tournament) -> bytes:
    """Never a file that `restore` would refuse."""
    content = backup.dump(tournament)
    if len(content) > backup.LARGEST_BACKUP:
        message = _("This tournament is larger than %(most)d MB, the limit for a backup. Back up the database instead.")
        raise Refused(message % {"most": backup.LARGEST_BACKUP >> 20})
    return content


def restore(content: bytes, *, slug: str | None = None, owner_id: int | None = None) -> Tournament:
    """Makes a new tournament that is the old one in everything, and so adds no line of history."""
    require_slug(slug)
    rows = backup.read(content)
    unsaved = rows[Tournament][0]
    unsaved.slug = slug or unsaved.slug
    with writing():
        if Tournament.objects.filter(slug=unsaved.slug).exists():
            message = _("There already is a tournament “%(slug)s”, and it stays. Choose another short name with --as.")
            raise Refused(message % {"slug": unsaved.slug})
        return _stored(rows, owner_id)


def restore_beside(content: bytes, by: Actor, *, owner_id: int | None) -> Tournament:
    """Where the original is still there, the restored one gets an address and a name that tell the two apart."""
    rows = backup.read(content)
    unsaved = rows[Tournament][0]
    stem = unsaved.slug[: LONGEST_SLUG - 6]
    with writing():
        taken = set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        if unsaved.slug not in taken:
            return _stored(rows, owner_id)
        number = next(number for number in count(2) if f"{stem}-{number}" not in taken)
        unsaved.slug = f"{stem}-{number}"
        restored = _stored(rows, owner_id)
        _add_to_name(restored, by, f" ({number})")
        return restored


def _stored(rows: Rows, owner_id: int | None) -> Tournament:
    """Pairs, groups and finals can be wrong in more ways than a list of checks would find, so they are tried out."""
    tournament = backup.store(rows)
    try:
        now = standings.read(tournament)
        _tried = now.ranking, now.tables, doubts(now), now.format.schedule and whole_schedule(now)
    except MISSHAPEN:
        raise Refused(_("The backup is faulty: its rounds do not fit its teams and its format.")) from None
    if owner_id is not None:
        Membership.objects.create(tournament=tournament, user_id=owner_id, role=Role.ORGANISER)
    return tournament


@changes_even_if_finished
def _add_to_name(change: Change, ending: str) -> None:
    before = change.tournament.name
    change.tournament.name = before[: LONGEST_NAME - len(ending)].rstrip() + ending
    change.log("setting changed", setting="name", before=before, after=change.tournament.name)


def choose_copy_folder(tournament: Tournament, typed: str) -> Path | None:
    """Tries the folder at once, and copies what there is. An empty text ends the copying."""
    # Windows puts quotes around a path that is copied.
    typed = typed.strip().strip('"')
    if not typed:
        keeping.set_copy_folder(None)
        return None
    try:
        folder = Path(typed).expanduser()
        if not (folder.is_absolute() and folder.is_dir()):
            raise ValueError
        trial = folder / f".topdog-{secrets.token_hex(6)}"
        write_whole(trial, b"")
        trial.unlink()
        keeping.copy_to(folder, tournament)
    except (ValueError, RuntimeError):
        message = _("There is no folder “%(folder)s” on this computer. Give its whole path.")
        raise Refused(message % {"folder": typed}) from None
    except OSError as error:
        raise Refused(_("%(file)s cannot be written: %(cause)s") % {"file": typed, "cause": error.strerror}) from None
    keeping.set_copy_folder(folder)
    return folder
