"""Requests that arrive while SQLite waits for the disk share its next commit.

SQLite has one writer, and each commit waits for the disk. No answer leaves before the commit that holds it.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from django.db import Error as AnyDatabaseError
from django.db import transaction

MOST_TOGETHER = 24


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes


Job = Callable[[], Answer]


def answer_together(jobs: list[Job]) -> list[Answer]:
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


class GroupCommit:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "tap")
        self._waiting: list[tuple[Job, asyncio.Future[Answer]]] = []
        self._draining: asyncio.Task[None] | None = None

    def run(self, job: Job) -> asyncio.Future[Answer]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((job, answer))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        while self._waiting:
            jobs, futures = zip(*self._waiting[:MOST_TOGETHER], strict=True)
            del self._waiting[:MOST_TOGETHER]
            try:
                answers = await asyncio.wrap_future(self._thread.submit(answer_together, list(jobs)))
            except Exception as error:
                for future in futures:
                    if not future.done():
                        future.set_exception(error)
            else:
                for future, answer in zip(futures, answers, strict=True):
                    if not future.done():
                        future.set_result(answer)
