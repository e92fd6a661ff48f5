"""Making a backup while the site goes on."""

import json
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _

from feedloop_site.backups.tables import columns_of, read_rows, tables_after
from lessons.base.refusals import Refusal

FORMAT = 1
MANIFEST = "feedloop-backup.json"
SECRET_KEY = "secret-key"


def save_backup(path: Path) -> int:
    """Write a new file that only its owner can read. It appears whole or not at all. Gives the row count."""
    if path.exists():
        raise Refusal(_("%s exists already. Choose another name.") % path)
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".feedloop-", delete=False) as draft:
        try:
            rows = write_backup(draft)
            draft.flush()
            os.fsync(draft.fileno())
            os.replace(draft.name, path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return rows


def write_backup(target: IO[bytes]) -> int:
    with _snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise Refusal(_("This database is empty. Check FEEDLOOP_DATA_DIR and DATABASE_URL."))
        if set(applied) - set(loader.graph.nodes):
            raise Refusal(_("This database is from a newer Feedloop. Back it up with that version."))
        tables = tables_after(applied, loader)
        counts = dict.fromkeys(tables, 0)
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for name, table in tables.items():
                with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
                    for line in read_rows(table):
                        member.write(line)
                        counts[name] += 1
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            manifest = {
                "format": FORMAT,
                "made_at": timezone.now().isoformat(),
                "migrations": applied,
                "columns": {name: columns_of(table) for name, table in tables.items()},
                "rows": counts,
            }
            # Last, so that a backup that broke off is none.
            archive.writestr(MANIFEST, json.dumps(manifest))
    return sum(counts.values())


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read everything as of one moment. `atomic` would take SQLite's write lock and stop the class."""
    if connection.in_atomic_block:
        yield  # A restore is saving what it replaces, and has stopped all writers.
        return
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
