"""The writer process: it answers groups of requests, each group in one commit.

Each SQLite commit waits for the disk, so the requests that arrive meanwhile share the next.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.db import Error as AnyDatabaseError
from django.db import close_old_connections, reset_queries, transaction

from feedloop_site.answers import Answer, answer, load_site
from lessons.rooms.live.hub import hub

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


def main() -> None:
    """Ends when the server's pipe does, however the server ended."""
    from_server, to_server = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError), to_server:
        settings.ALLOWED_HOSTS, settings.PUBLIC_URL = pickle.load(from_server)
        settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if not name.startswith(NOT_FOR_WRITES)]
        django = load_site()
        # Between groups is often enough to look at the connection, and in-memory caches need no closing.
        for receiver in (close_old_connections, reset_queries, close_caches):
            request_started.disconnect(receiver)
            request_finished.disconnect(receiver)
        while True:
            jobs: list[Callable[[], Answer]] = [partial(answer, django, r) for r in pickle.load(from_server)]
            close_old_connections()
            with hub.collecting() as notices:
                answers = answer_together(jobs)
            pickle.dump((answers, notices), to_server)
            to_server.flush()


if __name__ == "__main__":
    main()
