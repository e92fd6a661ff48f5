"""Passwords, sign-in cookies and teachers' tokens never cross a network in the clear."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from lessons.base.middleware import GetResponse
from lessons.base.refusals import Refusal
from lessons.base.throttle import client_address
from lessons.base.views import show_refusal

STAFF_PATHS = ("/teach/", "/admin/", "/accounts/")


def is_private(request: HttpRequest) -> bool:
    try:
        return request.is_secure() or ipaddress.ip_address(client_address(request)).is_loopback
    except ValueError:
        return False


def open_transport_refusal() -> Refusal:
    message = _(
        "Teachers sign in on the computer that runs Feedloop, at localhost, or over HTTPS. "
        "On this connection a password could be read by others on the network."
    )
    return Refusal(message, status=403, code="insecure")


class PrivateTransportMiddleware:
    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        for_staff = request.path.startswith(STAFF_PATHS)
        if (for_staff or settings.SESSION_COOKIE_NAME in request.COOKIES) and not is_private(request):
            request.session = type(request.session)()
            if for_staff:
                return show_refusal(request, open_transport_refusal())
        return self.get_response(request)
