"""Runs Django on threads, one hand-over for each request.

The event loop reads the whole request first and sends the whole response afterwards, so a device on bad
wifi holds no thread, and a body over the limit never reaches one.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from feedloop_site.group_commit import Answer, GroupCommit, Job

THREADS = 4
# Taps and joins, which no export or sign-in may hold up. They are short, and change only the database.
QUICK_WRITES = re.compile(r"/feeds/|/api/v1/sessions/|(/api/v1)?/join/")
QUICK_WRITE_BYTES = 4096


def _on_threads(name: str) -> Callable[[Job], asyncio.Future[Answer]]:
    threads = ThreadPoolExecutor(THREADS, name)
    return lambda job: asyncio.wrap_future(threads.submit(job))


class Bridge:
    def __init__(self, django: WSGIHandler) -> None:
        self._django: Any = django
        self._pages = _on_threads("page")
        # PostgreSQL groups the commits of several connections by itself.
        self._quick_writes = GroupCommit().run if connection.vendor == "sqlite" else _on_threads("tap")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = bytearray()
        # One byte over the limit is enough for Django to refuse the request in its own words.
        while len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if not message.get("more_body"):
                break

        is_quick = (
            scope["method"] == "POST" and len(body) < QUICK_WRITE_BYTES and QUICK_WRITES.match(scope["path"])
        )
        answer = await (self._quick_writes if is_quick else self._pages)(partial(self._answer, scope, body))
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
        await send({"type": "http.response.body", "body": answer.content})

    def _answer(self, scope: Any, body: bytearray) -> Answer:
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(len(body))
        started: list[Any] = []
        response = self._django(environ, lambda *status_and_headers: started.extend(status_and_headers))
        try:
            content = b"".join(response)
        finally:
            response.close()
        status, headers = started
        return Answer(
            int(status[:3]),
            [(name.encode(), value.strip().encode("latin1")) for name, value in headers],
            content,
        )
