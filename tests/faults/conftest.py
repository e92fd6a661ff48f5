"""One installation on the stack under test, with servers and a disk of its own for the tests to break."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.browser.pages import join
from tests.load import Class
from tests.servers import Postgres, Redis, Site


@contextmanager
def on_small_disk(server):
    """Run the server with its data on a file system that can be filled. Mounting one takes root."""
    server.disk = server.folder / "data"
    server.disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=256m,mode=700", "tmpfs", server.disk]
    mounted = os.geteuid() == 0 and subprocess.run(mount).returncode == 0
    try:
        with server:
            yield server
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", server.disk], check=True)
            shutil.rmtree(server.folder)


@pytest.fixture(scope="package")
def site():
    """With `.database` and `.broker` on PostgreSQL, and `.disk`, which holds the database."""
    with ExitStack() as stack:
        if os.environ.get("DATABASE_URL"):
            database, broker = stack.enter_context(on_small_disk(Postgres())), stack.enter_context(Redis())
            site = stack.enter_context(Site(DATABASE_URL=database.url, REDIS_URL=broker.url))
            site.database, site.broker, site.disk = database, broker, database.disk
        else:
            site = stack.enter_context(on_small_disk(Site()))
            site.database = None
        site.add_teacher()
        yield site


@pytest.fixture
def load(site):
    with Class(site).tapping() as tapping:
        yield tapping


@pytest.fixture
def open_pair(site, new_page):  # noqa: F811
    """Two partners at free play, whose pages must never be loaded again."""
    reloads = []

    def open_pages(**options):
        code = site.api("POST", "rooms/", site.teacher_token, name="In browsers").json()["code"]
        pages = [join(new_page(reduced_motion="reduce", **options), code) for _ in range(2)]
        for page in pages:
            page.goto("/lesson/free-play/")
            page.on("load", reloads.append)
        return pages

    yield open_pages
    assert reloads == []
