"""What happens on SQLite while a process that writes is suspended."""

import asyncio
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction

from feedloop_site import writer
from feedloop_site.answers import Request
from feedloop_site.outages import find_outage
from lessons.rooms.models import Pair

pytestmark = pytest.mark.embedded_pass


def ask(method):
    """Needs no database, and its answer names the method."""
    scope = {"method": method, "path": "/api/v1/join/", "query_string": b"", "http_version": "1.1"}
    return Request({**scope, "headers": [(b"host", b"localhost")]}, b"")


def test_a_suspended_writer_is_given_up_on_and_its_late_answer_goes_to_nobody_else(monkeypatch):
    async def suspend_and_resume(line):
        line._process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as impatient:
            impatient.setattr(writer, "PATIENCE_SECONDS", 0.1)
            first = await line.run(ask("PUT"))
        line._process.send_signal(signal.SIGCONT)
        return first, *await asyncio.gather(line.run(ask("PATCH")), line.run(ask("DELETE")))

    line = writer.Writer()
    try:
        answers = asyncio.run(suspend_and_resume(line))
    finally:
        line._process.kill()
        line._process.wait()
    assert [(answer.status, json.loads(answer.content)["detail"]) for answer in answers] == [
        (503, "The server was interrupted. Please try again."),
        (405, 'Method "PATCH" not allowed.'),
        (405, 'Method "DELETE" not allowed.'),
    ]


@pytest.mark.django_db(transaction=True)
def test_a_transaction_that_never_ends_is_an_outage_for_others(monkeypatch):
    def store(number):
        try:
            with transaction.atomic():
                Pair.objects.create(number=number)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other:
        with monkeypatch.context() as impatient, transaction.atomic():
            impatient.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.1)
            refused = other.submit(store, 1).exception(30)
        other.submit(store, 2).result(5)
    assert isinstance(refused, OperationalError)
    assert find_outage(refused).code == "database_down"
    assert list(Pair.objects.values_list("number", flat=True)) == [2]
