"""Every write to an entry. `seen` is the entry's count of changes on the page that the user answered."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.base.refusals import Refusal
from lessons.sources.loading import load_standings, no_such_entry
from lessons.sources.models import Entry, Flag, Publication, Review, Revision
from lessons.sources.standing import Standing

MAX_OPEN_FLAGS = 5


@transaction.atomic
def add_entry(*, user: User | None, slug: str, kind: str, content: Mapping[str, Any]) -> Revision:
    """The entry stays off the public page until its first revision is published."""
    try:
        with transaction.atomic():
            Entry.objects.create(slug=slug, kind=kind)
    except IntegrityError as error:
        raise Refusal(_("There is already an entry named “%s”.") % slug, status=409) from error
    return revise(user=user, slug=slug, content=content)


@transaction.atomic
def revise(
    *, user: User | None, slug: str, content: Mapping[str, Any], note: str = "", seen: int | None = None
) -> Revision:
    """Appends a draft, or shipped text if there is no user."""
    standing = _lock(slug, seen)
    revision = Revision(number=len(standing.revisions) + 1, note=note, **content)
    if user and standing.revisions and revision.content == standing.current.content:
        raise Refusal(_("Nothing has changed, so no revision was saved."))
    _append(revision, standing, user)
    return revision


@transaction.atomic
def publish(*, user: User | None, slug: str, number: int, seen: int | None = None) -> None:
    """Puts any revision in force, and sets aside any other draft."""
    standing = _lock(slug, seen)
    _append(
        Publication(revision=_find(standing, number), newest_number=len(standing.revisions)), standing, user
    )


@transaction.atomic
def review(*, user: User, slug: str, number: int, seen: int | None = None, **findings: Any) -> Review:
    """Records a verdict on the revision that was read, which also answers the entry's open flags."""
    standing = _lock(slug, seen)
    revision = _find(standing, number)
    record = Review(
        revision=revision,
        own_edit=standing.edited_by(user, up_to=revision),
        model_version=standing.model_version,
        **findings,
    )
    _append(record, standing, user)
    return record


@transaction.atomic
def flag(*, teacher: User, slug: str, note: str) -> None:
    """Puts the entry in the queue. The same note, sent again, is stored once."""
    standing = _lock(slug)
    if not standing.published:
        raise no_such_entry()
    own_notes = [earlier.note for earlier in standing.open_flags if earlier.user_id == teacher.pk]
    if note in own_notes:
        return
    if len(own_notes) >= MAX_OPEN_FLAGS:
        raise Refusal(_("Your earlier flags on this entry are still waiting for a reviewer."), status=429)
    _append(Flag(revision=standing.published, note=note), standing, teacher)


def _lock(slug: str, seen: int | None = None) -> Standing:
    # The update holds the entry's row, so two writers cannot take the same revision number.
    if not Entry.objects.filter(slug=slug).update(changes=F("changes") + 1):
        raise no_such_entry()
    [standing] = load_standings(slug=slug)
    if seen not in (None, standing.entry.changes - 1):
        message = _("This entry changed while you had it open. Read what is new, then send this again.")
        raise Refusal(message, status=409, code="stale")
    return standing


def _find(standing: Standing, number: int) -> Revision:
    if not (revision := standing.find_revision(number)):
        raise Refusal(_("This entry has no such revision."), status=404, code="not_found")
    return revision


def _append(record: Revision | Publication | Review | Flag, standing: Standing, user: User | None) -> None:
    record.entry, record.user, record.username = standing.entry, user, user.username if user else ""
    try:
        record.clean_fields(exclude=["entry", "user", "revision"])
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    record.save()
