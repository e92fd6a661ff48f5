from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models, transaction


class AppendOnly(models.Model):
    """The database refuses to change these rows, and deletes them only inside `permit_purge`."""

    append_only = True

    class Meta:
        abstract = True


class PurgePermit(models.Model):
    """The delete triggers look for a row here. None is ever committed, so no other transaction sees it."""

    def __str__(self) -> str:
        return f"purge permit {self.pk}"


@contextmanager
def permit_purge() -> Iterator[None]:
    """A transaction in which append-only rows may be deleted."""
    with transaction.atomic():
        permit = PurgePermit.objects.create()
        yield
        permit.delete()
