"""The server entry: live notices on the event loop, everything else in Django on a few threads."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "feedloop_site.settings")
DJANGO_THREADS = 4
pages: Any = WSGIMiddleware(get_wsgi_application(), workers=DJANGO_THREADS)  # type: ignore[arg-type]

from lessons.rooms.live import stream  # only now are the models loaded


async def application(scope: stream.Scope, receive: stream.Receive, send: stream.Send) -> None:
    if scope["type"] == "lifespan" or scope["path"].startswith("/live/"):
        await stream.application(scope, receive, send)
    else:
        await pages(scope, receive, send)
