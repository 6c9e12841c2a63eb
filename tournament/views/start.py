"""The start page: the tournaments, and a new one."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournament.actions import tournaments
from tournament.models import Membership, Role, Tournament
from tournament.views.access import Request, came_from, open_to, role_in, safe_address

A_YEAR = 365 * 24 * 3600


def _may_create(request: Request) -> bool:
    """Helpers are guests of one tournament."""
    user = request.user
    return user.is_authenticated and (user.is_superuser or user.memberships.filter(role=Role.ORGANISER).exists())


@open_to("anyone")
def start(request: Request) -> HttpResponse:
    roles = dict(Membership.objects.filter(user=request.user.pk or 0).values_list("tournament", "role"))
    visible = Tournament.objects.all()
    if not request.user.is_superuser:
        visible = visible.filter(Q(unlisted=False) | Q(pk__in=roles))
    listed = [
        (tournament, Role.ORGANISER if request.user.is_superuser else roles.get(tournament.pk))
        for tournament in visible.annotate(team_count=Count("teams")).order_by("-created_at")
    ]
    context = {
        "tournaments": [(tournament, role) for tournament, role in listed if not tournament.deleted_at],
        "deleted": [tournament for tournament, role in listed if tournament.deleted_at and role == Role.ORGANISER],
        "may_create": _may_create(request),
    }
    return render(request, "start.html", context)


@open_to("signed in", "POST")
def create(request: Request) -> HttpResponse:
    if not _may_create(request):
        raise PermissionDenied
    tournament = tournaments.create_tournament(request.by, request.POST.get("name", ""), owner_id=request.user.pk)
    return redirect("desk-teams", tournament.slug)


@open_to("signed in", "POST")
def bring_back(request: Request, deleted: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=deleted)
    if role_in(tournament, request.user) != Role.ORGANISER:
        raise PermissionDenied
    tournaments.bring_back(tournament, request.by)
    messages.success(request, _("“%(name)s” is back.") % {"name": tournament.name})
    return redirect("desk", tournament.slug)


@open_to("anyone")
def language(request: Request, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = redirect(safe_address(request, request.GET.get("next") or came_from(request)))
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=A_YEAR, samesite="Lax")
    return response
