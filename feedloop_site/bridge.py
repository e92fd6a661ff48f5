"""Runs Django on threads, one hand-over for each request.

The event loop reads the whole request first and sends the whole response afterwards, so a device on bad
wifi holds no thread, and a body over the limit never reaches one.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]

PAGE_THREADS = 4
# Taps have threads of their own, so that no export or sign-in stands in front of them.
TAP_THREADS = 2
TAP_PATHS = ("/feeds/", "/api/v1/sessions/")


class Bridge:
    def __init__(self, django: WSGIHandler) -> None:
        self._django = django
        self._pages = ThreadPoolExecutor(PAGE_THREADS, "page")
        self._taps = ThreadPoolExecutor(TAP_THREADS, "tap")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, size = BytesIO(), 0
        # One byte over the limit is enough for Django to refuse the request in its own words.
        while size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            size += body.write(message.get("body", b""))
            if not message.get("more_body"):
                break
        body.seek(0)
        environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(size)

        is_tap = scope["method"] == "POST" and scope["path"].startswith(TAP_PATHS)
        threads = self._taps if is_tap else self._pages
        status, headers, content = await asyncio.get_running_loop().run_in_executor(
            threads, self._answer, environ
        )
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _answer(self, environ: Any) -> Answer:
        started: list[Any] = []
        response: Any = self._django(environ, lambda *status_and_headers: started.extend(status_and_headers))  # type: ignore[arg-type]
        try:
            content = b"".join(response)
        finally:
            response.close()
        status, headers = started
        return (
            int(status[:3]),
            [(name.encode(), value.strip().encode("latin1")) for name, value in headers],
            content,
        )
