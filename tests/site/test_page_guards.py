"""The content security policy and CSRF protection hold on every route."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.clients import student_browser, teacher_browser

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def all_routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from all_routes(entry, f"{prefix}{entry.pattern}")
        else:
            yield f"{prefix}{entry.pattern}", entry.callback


@pytest.mark.parametrize(
    "path", ["/", "/lab/", "/accounts/sign-in/", "/admin/", "/nowhere/", "/api/v1/rooms/"]
)
def test_the_policy_is_strict(db, client, path):
    assert client.get(path, follow=True).headers["Content-Security-Policy"] == POLICY


def test_only_the_api_is_exempt_from_csrf_and_it_ignores_cookies(teacher, partners):
    exempt = [route for route, view in all_routes(get_resolver()) if getattr(view, "csrf_exempt", False)]
    assert {route.partition("/")[0] for route in exempt} == {"api"}
    assert teacher_browser(teacher).post("/api/v1/rooms/", {"name": "Forged"}).status_code == 401
    assert student_browser(partners[0].seating.token).delete("/api/v1/seat/").status_code == 401


@pytest.mark.parametrize(
    ("with_token", "origin", "status"),
    [
        (True, "http://testserver", 302),
        (False, "http://testserver", 403),
        (True, "http://other.example", 403),
    ],
)
def test_a_form_needs_its_token_and_our_origin(room, with_token, origin, status):
    client = Client(enforce_csrf_checks=True)
    client.get("/join/")
    token = client.cookies["csrftoken"].value if with_token else ""
    answer = client.post("/join/", {"code": room.code, "csrfmiddlewaretoken": token}, HTTP_ORIGIN=origin)
    assert (answer.status_code, room.seats.exists()) == (status, status == 302)
