"""A fault in the code is a 500 that is logged without what was sent; tests/faults has the outages."""

import pytest
from django.db import connection
from django.test import Client
from django.urls import path

from feedloop_site.urls import handler500  # noqa: F401


def quoting_view(request, link):
    try:
        int(request.GET["text"])
    except ValueError as error:
        raise KeyError(link) from error


def wrong_query_view(request):
    connection.cursor().execute("SELECT nothing_of_that_name FROM rooms_seat")


urlpatterns = [path("slip/<link>/", quoting_view), path("api/query/", wrong_query_view)]
pytestmark = pytest.mark.urls(__name__)


def test_the_log_shows_where_but_not_what(caplog):
    page = Client(raise_request_exception=False).get("/slip/private-link/?text=private+words")
    assert (page.status_code, "The fault is on our side" in page.text) == (500, True)
    for wanted in ("500 /slip/<link>/", "in quoting_view", "builtins.ValueError", "builtins.KeyError"):
        assert wanted in caplog.text
    assert "private" not in caplog.text


def test_a_wrong_query_is_no_outage_for_pages_to_retry(db):
    answer = Client(raise_request_exception=False).get("/api/query/")
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
