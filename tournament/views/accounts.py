"""Signing in and out, by link, invitation or password."""

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournament.actions import people
from tournament.models import Actor, Key
from tournament.views.access import Request, guessing, open_to, safe_address, wrong_guess

_password_form = auth_views.LoginView.as_view(
    template_name="sign_in.html", extra_context={"laptop_user": people.LAPTOP_USER}
)


def _sign_in_as(request: Request, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


@open_to("anyone", "GET POST")
def sign_in(request: Request) -> HttpResponse:
    return _password_form(request)  # type: ignore[return-value]


@open_to("anyone", "POST")
def sign_out(request: Request) -> HttpResponse:
    auth.logout(request)
    return redirect("start")


@open_to("secret")
def sign_in_link(request: Request, secret: str) -> HttpResponse:
    if locked_out := guessing(request):
        return locked_out
    if user := people.use_sign_in_link(secret):
        _sign_in_as(request, user)
    elif not request.user.is_authenticated:
        return wrong_guess(request, _("Start Top Dog again for a new link, or sign in with your password."))
    return redirect(safe_address(request, request.GET.get("next")))


@open_to("signed in", "GET POST")
def password(request: Request) -> HttpResponse:
    form = SetPasswordForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, _("The password is set. Your user name is %(name)s.") % {"name": request.user})
        return redirect("start")
    return render(request, "password.html", {"form": form})


@open_to("secret", "GET POST")
def invitation(request: Request, secret: str) -> HttpResponse:
    """Joining takes a press of a button, as messengers open every link that they carry."""
    if locked_out := guessing(request):
        return locked_out
    key = people.find_key(Key.Kind.INVITATION, secret)
    if key is None or key.tournament is None:
        return wrong_guess(request, _("Ask the organiser for a new invitation."))
    if request.method != "POST":
        return render(request, "invitation.html", {"key": key})
    known = request.user if request.user.is_authenticated else None
    _sign_in_as(request, people.accept_invitation(key.tournament, Actor("user", key.label), key, known))
    return redirect("desk-results", key.tournament.slug)
