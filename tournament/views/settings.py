from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournament import standings
from tournament.actions.tournaments import change_settings
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.models.tournaments import MOST_MINUTES, MOST_ROUNDS
from tournament.views.access import Request, open_to
from tournament.views.desk import desk_page


@cache
def _zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(available_timezones())]


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    planned_rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    minutes = forms.IntegerField(
        label=_("Minutes a game"),
        help_text=_("Leave it empty for untimed games. A clock that has started keeps its time."),
        required=False,
        min_value=1,
        max_value=MOST_MINUTES,
    )
    time_zone = forms.ChoiceField(label=_("Time zone of the venue"), choices=_zones)
    teams_report = forms.BooleanField(
        label=_("Teams report results by phone"),
        help_text=_("Each team gets a secret link. A result counts once the other team or the desk confirms it."),
        required=False,
    )
    unlisted = forms.BooleanField(
        label=_("Unlisted"),
        help_text=_("The start page does not show it. Whoever knows its address can still watch."),
        required=False,
    )


@open_to("organiser", "GET POST")
def settings(request: Request, tournament: Tournament) -> HttpResponse:
    now = standings.current(tournament)
    initial = vars(now.stage) | vars(now.tournament)
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            change_settings(tournament, request.by, **form.cleaned_data)
        except Refused as refused:
            form.add_error(None, str(refused))
        else:
            messages.success(request, _("Saved."))
            return redirect("desk", tournament.slug)
    return desk_page(request, now, "settings", 422 if form.errors else 200, form=form)
