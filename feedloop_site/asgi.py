"""The server entry: live notices on the event loop, everything else in Django on a few threads."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "feedloop_site.settings")
django_application = get_wsgi_application()

from feedloop_site.bridge import Bridge
from lessons.rooms.live import stream

pages = Bridge(django_application)

# Import every view now, not during the first request, then spare the collector from ever walking them again.
get_resolver().check()
gc.freeze()
gc.set_threshold(20_000)
# A tap gives up the interpreter at each query. By default a rendering page keeps it for 5 ms each time.
sys.setswitchinterval(0.0005)


async def application(scope: stream.Scope, receive: stream.Receive, send: stream.Send) -> None:
    if scope["type"] == "lifespan" or scope["path"].startswith("/live/"):
        await stream.application(scope, receive, send)
    else:
        await pages(scope, receive, send)
