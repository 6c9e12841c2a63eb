"""What the desk's forms share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.utils.translation import gettext as _

from tournament.errors import Refused
from tournament.views.access import Request


def number_field(
    label: Any, least: int, most: int, help_text: Any = "", *, required: bool = False
) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=required, min_value=least, max_value=most)


def posted(request: Request) -> Any:
    return request.POST if request.method == "POST" else None


def saved(request: Request, form: forms.Form, save: Callable[[dict[str, Any]], object]) -> bool:
    """What the action refuses goes into the form, so that nothing typed is lost."""
    if not form.is_valid():
        return False
    try:
        save(form.cleaned_data)
    except Refused as refused:
        form.add_error(None, str(refused))
        return False
    messages.success(request, _("Saved."))
    return True
