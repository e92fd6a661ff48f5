import ipaddress
import socket
from argparse import ArgumentParser
from typing import Any

import psutil
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connections
from django.utils.translation import gettext as _

from feedloop_site.supervisor import WorkerSupervisor
from lessons.accounts.links import first_admin_path
from lessons.rooms.live.hub import hub

# Loopback, containers, virtual machines and VPNs: no student's device can reach those.
VIRTUAL_INTERFACES = ("lo", "docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


class Server(uvicorn.Server):
    worker = WorkerSupervisor()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Event streams never end by themselves, and uvicorn waits for open responses.
        hub.close_streams()
        await super().shutdown(sockets)
        self.worker.stop()


class Command(BaseCommand):
    help = _("Migrate the database, then run the web server and a worker until Ctrl-C.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help=_("the address to listen on (default: 127.0.0.1)"))
        parser.add_argument("--port", type=int, default=8000, help=_("default: 8000"))
        parser.add_argument("--lan", action="store_true", help=_("let the devices on this network join"))

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        listener = _listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        local_url, class_url = _addresses(listener)
        if class_url and not settings.PUBLIC_URL:
            settings.PUBLIC_URL = class_url
            # A classroom machine is reached by whatever name or address the school's network gives it.
            settings.ALLOWED_HOSTS = ["*"]
        try:
            call_command("migrate", verbosity=0)
        except OperationalError as error:
            raise CommandError(_("The database cannot be opened: %s") % error) from error
        call_command("collectstatic", interactive=False, verbosity=0)
        setup_path = first_admin_path()
        connections.close_all()

        config = uvicorn.Config(
            "feedloop_site.asgi:application",
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        config.load()
        server = Server(config)
        server.worker.start()
        self._greet(local_url, class_url, setup_path)
        try:
            server.run([listener])
        except KeyboardInterrupt:
            self.stdout.write(_("Stopped."))

    def _greet(self, local_url: str, class_url: str | None, setup_path: str | None) -> None:
        self.stdout.write(_("Feedloop is running at %s/ (Ctrl-C stops it).") % local_url)
        self.stdout.write(_("Its data is in %s") % settings.DATA_DIR)
        if class_url:
            self.stdout.write(_("Students join at %s/join/") % settings.PUBLIC_URL)
        if setup_path:
            private_url = settings.PUBLIC_URL if settings.SESSION_COOKIE_SECURE else local_url
            self.stdout.write(_("Set up the first account with this one-time link:"))
            self.stdout.write(f"  {private_url}{setup_path}")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        message = _(
            "Cannot listen on %(host)s port %(port)s: %(cause)s. Choose another with --port or --host."
        )
        raise CommandError(message % {"host": host, "port": port, "cause": cause}) from error


def _addresses(listener: socket.socket) -> tuple[str, str | None]:
    """The server's URL on this machine, and for the class if it listens beyond loopback."""
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    url = f"http://[{host}]:{port}" if address.version == 6 else f"http://{host}:{port}"
    if address.is_unspecified:
        return f"http://localhost:{port}", f"http://{_lan_address()}:{port}"
    if address.is_loopback:
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
        return url, None
    return url, url


def _lan_address() -> str:
    """This machine's address on its network, read from its interfaces."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and not name.startswith(VIRTUAL_INTERFACES)
    ]
    return found[0] if found else socket.gethostname()
