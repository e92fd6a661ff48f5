import ipaddress
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import psutil
from django.conf import settings
from django.core.management import BaseCommand
from django.db import connections
from django.utils.translation import gettext as _

from feedloop_site.preparation import first_admin_lines, prepare_installation
from feedloop_site.supervisor import WorkerSupervisor
from feedloop_site.webserver import WebServer, add_address_options, listen

# Loopback, containers, virtual machines and VPNs: no student's device can reach those.
VIRTUAL_INTERFACES = ("lo", "docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


class Command(BaseCommand):
    help = _("Migrate the database, then run the web server and a worker until Ctrl-C.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)
        parser.add_argument("--lan", action="store_true", help=_("let the devices on this network join"))

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        listener = listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        local_url, class_url = _addresses(listener)
        if class_url and not settings.PUBLIC_URL:
            settings.PUBLIC_URL = class_url
            # A classroom machine is reached by whatever name or address the school's network gives it.
            settings.ALLOWED_HOSTS = ["*"]
        prepare_installation()
        server = WebServer(WorkerSupervisor())
        self._greet(local_url, class_url)
        connections.close_all()
        with suppress(KeyboardInterrupt):
            server.run([listener])
        self.stdout.write(_("Stopped."))

    def _greet(self, local_url: str, class_url: str | None) -> None:
        self.stdout.write(_("Feedloop is running at %s/ (Ctrl-C stops it).") % local_url)
        self.stdout.write(_("Its data is in %s") % settings.DATA_DIR)
        if class_url:
            self.stdout.write(_("Students join at %s/join/") % settings.PUBLIC_URL)
        for line in first_admin_lines(local_url):
            self.stdout.write(line)
        self.stdout.flush()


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
