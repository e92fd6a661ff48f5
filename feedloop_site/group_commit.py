"""The writer process: it answers groups of requests, each group in one commit.

Each SQLite commit waits for the disk, so the requests that arrive meanwhile share the next.
"""

import gc
import pickle
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from select import select
from typing import Any

from django.conf import settings
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.db import Error as AnyDatabaseError
from django.db import close_old_connections, reset_queries, transaction

from feedloop_site.answers import Answer, Request, answer, load_site
from lessons.rooms.live.hub import hub

MOST_TOGETHER = 32
LENGTH_BYTES = 4
NOT_FOR_WRITES = ("whitenoise.", "axes.", "lessons.base.middleware.CompressPages")


def answer_together(jobs: list[Callable[[], Answer]]) -> list[Answer]:
    """In one transaction if all goes well. Otherwise nothing of it is kept, and each job runs again alone."""
    if len(jobs) > 1:
        committed = []
        with suppress(AnyDatabaseError), transaction.atomic():
            # After some errors Django rolls back without raising, so only this hook proves a commit.
            transaction.on_commit(lambda: committed.append(True))
            answers = []
            for job in jobs:
                answers.append(job())
                if answers[-1].status >= 500:
                    transaction.set_rollback(True)
                    break
        if committed:
            return answers
    return [job() for job in jobs]


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


def _receive(line: socket.socket) -> Any:
    """Raises EOFError once the server's end is closed."""
    length = int.from_bytes(line.recv(LENGTH_BYTES, socket.MSG_WAITALL))
    return pickle.loads(line.recv(length, socket.MSG_WAITALL))


def _receive_group(line: socket.socket) -> list[Request]:
    group = [_receive(line)]
    while len(group) < MOST_TOGETHER and select([line], [], [], 0)[0]:
        group.append(_receive(line))
    return group


def _tidy_up() -> None:
    # Whatever outlives its group is in a cache. Walking those again would stall a class for 50 ms.
    gc.collect(0)
    gc.freeze()
    # Savepoints get the same names again, so SQLite has their statements ready.
    transaction.clean_savepoints()


def main() -> None:
    """Ends when the line to the server does, however the server ended."""
    with suppress(EOFError, pickle.UnpicklingError, ConnectionError), socket.socket(fileno=0) as line:
        settings.ALLOWED_HOSTS, settings.PUBLIC_URL = _receive(line)
        settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if not name.startswith(NOT_FOR_WRITES)]
        django = load_site()
        # Between groups is often enough to look at the connection, and in-memory caches need no closing.
        for receiver in (close_old_connections, reset_queries, close_caches):
            request_started.disconnect(receiver)
            request_finished.disconnect(receiver)
        while True:
            jobs: list[Callable[[], Answer]] = [partial(answer, django, r) for r in _receive_group(line)]
            close_old_connections()
            with hub.collecting() as notices:
                answers = answer_together(jobs)
            line.sendall(framed((answers, notices)))
            _tidy_up()


if __name__ == "__main__":
    main()
