"""One whole request through Django, and its whole answer."""

import gc
from io import BytesIO
from typing import Any, NamedTuple

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver


class Request(NamedTuple):
    scope: Any
    body: bytes


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes


def answer(django: Any, request: Request) -> Answer:
    if not request.scope["query_string"].isascii():
        return Answer(400, [], b"")
    environ = build_environ(request.scope, BytesIO(request.body))  # type: ignore[arg-type]
    environ["CONTENT_LENGTH"] = str(len(request.body))
    started: list[Any] = []
    response = django(environ, lambda *status_and_headers: started.extend(status_and_headers))
    try:
        content = b"".join(response)
    finally:
        response.close()
    status, headers = started
    encoded = [(name.encode(), value.strip().encode("latin1")) for name, value in headers]
    return Answer(int(status[:3]), encoded, content)


def load_site() -> WSGIHandler:
    django = get_wsgi_application()
    # Import every view now, not during the first request, then spare the collector from walking them again.
    get_resolver().check()
    gc.freeze()
    gc.set_threshold(20_000)
    return django
