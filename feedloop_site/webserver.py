"""The web server that `serve` and `web` run."""

import resource
import socket
from argparse import ArgumentParser
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.cache import caches
from django.core.management import CommandError
from django.utils.translation import gettext as _
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from feedloop_site.backups.marker import restored_at
from feedloop_site.supervisor import WorkerSupervisor
from lessons.rooms.live.hub import hub

MAX_HEAD_BYTES = 64 * 1024
OPEN_FILES = 65_536


class BoundedProtocol(HttpToolsProtocol):
    """By itself, httptools keeps an address or a header of any length in memory."""

    _head_bytes = 0

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's address and headers are too large.")

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)


class WebServer(uvicorn.Server):
    def __init__(self, worker: WorkerSupervisor | None = None) -> None:
        config = uvicorn.Config(
            "feedloop_site.asgi:application",
            http=BoundedProtocol,
            ws="none",
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            log_config=None,
            # Addresses hold tickets, seat links and one-time links.
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        config.load()
        super().__init__(config)
        self._worker, self._restored_at = worker, restored_at()
        _allow_many_connections()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._worker:
            self._worker.start()

    async def on_tick(self, counter: int) -> bool:
        """Uvicorn calls this ten times a second."""
        if (latest := restored_at()) != self._restored_at:
            self._restored_at = latest
            # Their keys count changes, and a restore has turned those counts back.
            caches["template_fragments"].clear()
            hub.reload_pages()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Event streams never end by themselves, and uvicorn waits for open responses.
        hub.close_streams()
        await super().shutdown(sockets)
        if self._worker:
            self._worker.stop()


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=settings.HOST, help=_("where to listen (default: 127.0.0.1)"))
    parser.add_argument("--port", type=int, default=settings.PORT, help=_("default: 8000"))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        message = _(
            "Cannot listen on %(host)s port %(port)s: %(cause)s. Choose another with --port or --host."
        )
        raise CommandError(message % {"host": host, "port": port, "cause": cause}) from error


def _allow_many_connections() -> None:
    """Each student holds two or three, and a shell usually allows 256 or 1,024 open files."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
