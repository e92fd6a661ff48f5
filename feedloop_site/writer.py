"""The server's end of the writer process, which gives taps on SQLite a core of their own."""

import asyncio
import json
import logging
import pickle
import queue
import subprocess
import sys
import threading
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from feedloop_site.answers import Answer, Request
from feedloop_site.supervisor import child_environment
from lessons.rooms.live.hub import hub

logger = logging.getLogger(__name__)

MOST_TOGETHER = 32

Notices = list[tuple[str, str]]


class Writer:
    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[tuple[Request, asyncio.Future[Answer]]] = queue.SimpleQueue()
        self._start()
        threading.Thread(target=self._drain, name="writer", daemon=True).start()

    def run(self, request: Request) -> asyncio.Future[Answer]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.put((request, answer))
        return answer

    def _drain(self) -> None:
        while True:
            group = [self._waiting.get()]
            group += (self._waiting.get() for _more in range(min(self._waiting.qsize(), MOST_TOGETHER - 1)))
            requests, futures = zip(*group, strict=True)
            futures[0].get_loop().call_soon_threadsafe(_hand_out, futures, *self._exchange(requests))

    def _start(self) -> None:
        command = [sys.executable, "-m", "feedloop_site.group_commit"]
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        # In a process group of its own, so that it outlasts Ctrl-C until its last answer is out.
        self._process: Any = subprocess.Popen(command, env=child_environment(), process_group=0, **pipes)
        # `serve` decides these after the settings are read.
        self._send((settings.ALLOWED_HOSTS, settings.PUBLIC_URL))

    def _send(self, message: object) -> None:
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()

    def _exchange(self, requests: tuple[Request, ...]) -> tuple[list[Answer], Notices]:
        try:
            if self._process.poll() is not None:
                logger.warning("The writer stopped with code %s; starting another.", self._process.returncode)
                self._start()
            self._send(requests)
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._process.kill()
            self._process.wait()
            # They may or may not have been committed. Their keys make a repeat safe either way.
            problem = {"detail": _("The server was interrupted. Please try again."), "code": "interrupted"}
            answer = Answer(503, [(b"content-type", b"application/json")], json.dumps(problem).encode())
            return [answer] * len(requests), []


def _hand_out(futures: tuple[asyncio.Future[Answer], ...], answers: list[Answer], notices: Notices) -> None:
    for channel, notice in notices:
        hub.deliver(channel, notice)
    for future, answer in zip(futures, answers, strict=True):
        if not future.done():
            future.set_result(answer)
