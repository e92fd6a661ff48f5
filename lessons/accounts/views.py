"""The ways into an account."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from lessons.accounts import services
from lessons.accounts.authentication import current_account
from lessons.accounts.forms import NewAccountForm
from lessons.accounts.invitations import accept_invitation, find_invitation
from lessons.accounts.links import first_admin_path
from lessons.accounts.models import User
from lessons.base.refusals import Refusal
from lessons.base.throttle import client_address

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignInView(LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_sign_up=settings.OPEN_SIGN_UP, **kwargs)


class SetPasswordView(PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("accounts:start")


@login_required
def start(request: HttpRequest) -> HttpResponse:
    """Where each kind of account begins after signing in."""
    user = current_account(request)
    if user.is_teacher:
        return redirect("dashboard:rooms")
    return redirect("admin:index" if user.is_staff else "accounts:account")


def set_up_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, first_admin_path() or ""):
        raise Refusal(_("This link has been used, or is not this site's. Sign in instead."), status=404)
    return _new_account(request, partial(services.add_teacher, admin=True), "accounts/setup.html")


def use_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = find_invitation(secret)
    accept = partial(accept_invitation, invitation=invitation)
    return _new_account(request, accept, "accounts/new_account.html", role=invitation.get_role_display())


def sign_up(request: HttpRequest) -> HttpResponse:
    services.check_sign_up_is_open()
    make = partial(services.sign_up, address=client_address(request))
    return _new_account(request, make, "accounts/new_account.html")


def _new_account(
    request: HttpRequest, make: Callable[..., User], template: str, **context: str
) -> HttpResponse:
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        user = make(name=form.cleaned_data["username"], password=form.cleaned_data["password1"])
        login(request, user, PASSWORD_BACKEND)
        return redirect("accounts:start")
    return render(request, template, {"form": form, **context})
