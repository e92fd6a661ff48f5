"""The server's end of the writer process, which gives taps on SQLite a core of their own.

Requests go out as they arrive, so the writer finds its next group waiting when it has committed one.
"""

import asyncio
import json
import logging
import pickle
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.utils.translation import gettext as _

from feedloop_site.answers import Answer, Request
from feedloop_site.group_commit import LENGTH_BYTES, framed
from feedloop_site.supervisor import child_environment
from lessons.rooms.live.hub import hub

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 25


class Writer:
    _exchange: asyncio.Task[None] | None

    def __init__(self) -> None:
        self._start()

    async def run(self, request: Request) -> Answer:
        if self._exchange and self._exchange.done():
            logger.warning("The writer stopped with code %s; starting another.", self._process.returncode)
            self._start()
        self._exchange = self._exchange or asyncio.create_task(self._exchange_until_it_ends())
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(answer)
        self._send(framed(request))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await answer
        except TimeoutError:
            return _interrupted()

    def _start(self) -> None:
        self._line, writers_end = socket.socketpair()
        with writers_end:
            # In a process group of its own, so that it outlasts Ctrl-C until its last answer is out.
            self._process = subprocess.Popen(
                [sys.executable, "-m", "feedloop_site.group_commit"],
                stdin=writers_end.fileno(),
                env=child_environment(),
                process_group=0,
            )
        # `serve` decides these after the settings are read.
        self._line.sendall(framed((settings.ALLOWED_HOSTS, settings.PUBLIC_URL)))
        self._waiting: deque[asyncio.Future[Answer]] = deque()
        self._exchange = None
        # Holds the first requests until the line is on the event loop.
        self._early = bytearray()
        self._send: Callable[[bytes], None] = self._early.extend

    async def _exchange_until_it_ends(self) -> None:
        incoming, outgoing = await asyncio.open_unix_connection(sock=self._line, limit=2**20)
        self._send = outgoing.write
        self._send(bytes(self._early))
        with suppress(EOFError, OSError):
            while True:
                length = int.from_bytes(await incoming.readexactly(LENGTH_BYTES))
                self._hand_out(*pickle.loads(await incoming.readexactly(length)))
        outgoing.close()
        self._process.kill()
        self._process.wait()
        self._hand_out([_interrupted()] * len(self._waiting), [])

    def _hand_out(self, answers: list[Answer], notices: list[tuple[str, str]]) -> None:
        for channel, notice in notices:
            hub.deliver(channel, notice)
        for answer in answers:
            if not (waiter := self._waiting.popleft()).done():
                waiter.set_result(answer)


def _interrupted() -> Answer:
    """The request may or may not be committed. Its key makes a repeat safe either way."""
    problem = {"detail": _("The server was interrupted. Please try again."), "code": "interrupted"}
    return Answer(503, [(b"content-type", b"application/json")], json.dumps(problem).encode())
