"""Reading entries with their histories, as they stand now or stood at some moment."""

from datetime import datetime
from typing import TypeVar

from django.db import models
from django.utils.translation import gettext

from lessons.base.prepared import Prepared
from lessons.base.refusals import Refusal
from lessons.sources.models import Entry, Flag, ModelVersion, Publication, Record, Review, Revision
from lessons.sources.standing import MODEL_VERSIONS, Standing

R = TypeVar("R", bound=Record)


def installed_versions(at: datetime) -> dict[str, str]:
    return dict(ModelVersion.objects.filter(created_at__lte=at).values_list("kind", "version"))


def load_standings(*, at: datetime | None = None, **filters: object) -> list[Standing]:
    """Five queries, for any number of entries. With `at`, one more, and as things stood then."""
    versions = MODEL_VERSIONS | (installed_versions(at) if at else {})
    entries = Entry.objects.filter(**filters)
    standings = {entry.pk: Standing(entry, versions[entry.kind], [], [], [], []) for entry in entries}

    def history(model: type[R]) -> list[R]:
        rows = model._default_manager.filter(entry__in=standings)
        return list(rows.filter(created_at__lte=at) if at else rows)

    # Revisions come last, so that every row finds its own even while somebody is writing.
    records: dict[str, list[Publication] | list[Review] | list[Flag]] = {
        "publications": history(Publication),
        "reviews": history(Review),
        "flags": history(Flag),
    }
    revisions = {revision.pk: revision for revision in history(Revision)}
    for revision in revisions.values():
        revision.entry = standings[revision.entry_id].entry
        standings[revision.entry_id].revisions.append(revision)
    for name, rows in records.items():
        for row in rows:
            row.revision = revisions[row.revision_id]
            getattr(standings[row.entry_id], name).append(row)
    return list(standings.values())


def in_force(*, at: datetime | None = None, **filters: object) -> list[Standing]:
    """The entries that the public sees now, or saw then."""
    return [standing for standing in load_standings(at=at, **filters) if standing.published]


def find_public(slug: str) -> Standing:
    for standing in in_force(slug=slug):
        return standing
    raise no_such_entry()


def no_such_entry() -> Refusal:
    return Refusal(gettext("There is no such source or assumption."), status=404, code="not_found")


@Prepared
def _change_counts() -> models.QuerySet[Entry, tuple[int]]:
    return Entry.objects.order_by().values_list("changes")


def change_stamp() -> int:
    """Differs after any write to any entry, by any process."""
    return sum(count for (count,) in _change_counts())
