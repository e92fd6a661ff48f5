"""Hands each request over to Django, whole.

The event loop reads the whole request first and sends the whole response afterwards, so a device on bad
wifi holds no thread, and a body over the limit never reaches one.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from feedloop_site.answers import Answer, Request, answer
from feedloop_site.writer import Writer

THREADS = 4
# Taps and joins, which no export or sign-in may hold up. They are short, and change only the database.
QUICK_WRITES = re.compile(r"/feeds/|/api/v1/sessions/|(/api/v1)?/join/")
QUICK_WRITE_BYTES = 4096


def _on_threads(django: WSGIHandler, name: str) -> Callable[[Request], asyncio.Future[Answer]]:
    threads = ThreadPoolExecutor(THREADS, name)
    return lambda request: asyncio.wrap_future(threads.submit(answer, django, request))


class Bridge:
    def __init__(self, django: WSGIHandler) -> None:
        self._pages = _on_threads(django, "page")
        # PostgreSQL groups commits by itself, and there more web processes use more cores.
        self._quick_writes = Writer().run if connection.vendor == "sqlite" else _on_threads(django, "tap")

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
        status, headers, content = await (self._quick_writes if is_quick else self._pages)(
            Request(scope, bytes(body))
        )
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})
