"""How django-axes counts and answers failed sign-ins."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.base.views import show_refusal


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    # Names match in any letter case, so each spelling must not get its own count.
    return str((credentials or request.POST).get("username") or "").lower()


def refuse_locked_out(request: HttpRequest, *ignored: object) -> HttpResponse:
    message = _("Too many wrong passwords for this name. Try again in five minutes.")
    return show_refusal(request, Refusal(message, status=429, code="throttled"))
