"""Backups: download one, restore one, have them copied."""

import os
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.actions import backups
from tournament.actions.accounts import may_create
from tournament.backup import LARGEST_BACKUP, keeping
from tournament.errors import Missing, Refused
from tournament.models import Tournament
from tournament.views.access import Request, open_to
from tournament.views.files.jobs import attachment


def listed_backups(request: Request, tournament: Tournament) -> dict[str, Any]:
    """Only whoever runs the computer learns of its folders."""
    folder = keeping.copy_folder() if request.user.is_superuser else None
    try:
        copies = set(os.listdir(folder)) if folder else set()  # noqa: PTH208
    except OSError:
        copies = None
    kept = tournament.backups.defer("packed").order_by("-pk")
    return {
        "backups": [(backup, keeping.filename_of(backup) in (copies or ())) for backup in kept],
        "folder": folder,
        "folder_gone": copies is None,
    }


@open_to("organiser")
def download(request: Request, tournament: Tournament, backup_id: int | None = None) -> HttpResponse:
    if backup_id is not None:
        backup = get_object_or_404(tournament.backups, pk=backup_id)
        return attachment(keeping.filename_of(backup), keeping.content_of(backup))
    try:
        content = backups.backup_file(tournament)
    except Refused as refused:
        messages.error(request, str(refused))
        return redirect("desk-files", tournament.slug)
    return attachment(f"{tournament.slug}-{timezone.localtime():%Y-%m-%d-%H%M}.topdog", content)


def _restored(request: Request, content: bytes) -> HttpResponse:
    restored = backups.restore_beside(content, request.by, owner_id=request.user.pk)
    said = _(
        "“%(name)s” is restored, as a tournament of its own. "
        "Open its projector, invite its helpers and print its team cards anew."
    )
    messages.success(request, said % {"name": restored.name})
    return redirect("desk", restored.slug)


@open_to("organiser", "POST")
def restore_kept(request: Request, tournament: Tournament, backup_id: int) -> HttpResponse:
    backup = tournament.backups.filter(pk=backup_id).first()
    if backup is None:
        raise Missing(_("Newer backups have taken this one's place."))
    return _restored(request, keeping.content_of(backup))


@open_to("signed in", "POST")
def restore_upload(request: Request) -> HttpResponse:
    if not may_create(request.user):
        raise PermissionDenied
    upload = request.FILES.get("backup")
    if upload is None:
        raise Refused(_("Choose the backup's file."))
    return _restored(request, upload.read(LARGEST_BACKUP + 1))


@open_to("organiser", "POST")
def copy_folder(request: Request, tournament: Tournament) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if folder := backups.choose_copy_folder(tournament, request.POST.get("folder", "")):
        messages.success(request, _("Backups are copied to %(folder)s.") % {"folder": folder})
    else:
        messages.success(request, _("Backups are no longer copied."))
    return redirect("desk-files", tournament.slug)
