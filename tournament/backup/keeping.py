"""The backups that are made by themselves, and their copies in a folder such as a USB stick."""

import logging
import threading
import zlib
from collections.abc import Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from tournament.backup.writing import dump
from tournament.data_folder import write_whole
from tournament.models import Event, Result, Table, Tournament
from tournament.models.jobs import Backup

Reason = Backup.Reason
# For each reason, so that removing many teams cannot push out the rounds.
MOST_KEPT = 20
_copying = threading.Lock()


def keep(tournament: Tournament, reason: Reason, about: object) -> None:
    """An action calls it before it writes. The backup is then committed with the change, or not at all."""
    packed = zlib.compress(dump(tournament), 1)
    tournament.backups.create(revision=tournament.revision, reason=reason, about=str(about), packed=packed)
    older = tournament.backups.filter(reason=reason).order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:]
    tournament.backups.filter(pk__in=list(older)).delete()
    if folder := copy_folder():
        # On a thread, as a slow stick must not hold up the desk. A command waits for it before it ends.
        transaction.on_commit(threading.Thread(target=_copy_quietly, args=[tournament, folder]).start)


def keep_finished_rounds(tournament: Tournament, events: Iterable[Event]) -> None:
    """Makes a backup if these lines of history gave a round its last result."""
    filled = {e.details["round"] for e in events if e.kind == "result" and not e.details["before"]}
    if not filled:
        return
    tables = Table.objects.filter(round__tournament=tournament, round__number__in=filled)
    standing = Result.objects.filter(table__in=tables, superseded_in=None).values("table")
    if finished := filled - set(tables.exclude(pk__in=standing).values_list("round__number", flat=True)):
        keep(tournament, Reason.ROUND, max(finished))


def content_of(backup: Backup) -> bytes:
    return zlib.decompress(backup.packed)


def filename_of(backup: Backup) -> str:
    made_at = backup.made_at.astimezone(ZoneInfo(backup.tournament.time_zone))
    return f"{backup.tournament.slug}-{made_at:%Y-%m-%d-%H%M%S}-{backup.revision}.topdog"


def copy_folder() -> Path | None:
    """It is a setting of this computer, so it is not in the database."""
    note = settings.DATA / "backup-folder"
    chosen = note.read_text(encoding="utf-8") if note.exists() else ""
    return Path(chosen) if chosen else None


def set_copy_folder(folder: Path | None) -> None:
    write_whole(settings.DATA / "backup-folder", str(folder or "").encode())


def copy_to(folder: Path, tournament: Tournament) -> None:
    """Copies all that the folder lacks, so a stick that was pulled out catches up. Raises OSError."""
    with _copying:
        for backup in tournament.backups.defer("packed").order_by("-pk"):
            if not (path := folder / filename_of(backup)).exists():
                write_whole(path, content_of(backup))


def _copy_quietly(tournament: Tournament, folder: Path) -> None:
    try:
        copy_to(folder, tournament)
    except (OSError, DatabaseError, Backup.DoesNotExist) as error:
        # The desk's list of backups shows it too, from what the folder holds.
        logging.getLogger(__name__).error("A backup was not copied to %s: %s", folder, error)
    finally:
        connection.close()
