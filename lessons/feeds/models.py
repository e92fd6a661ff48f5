from functools import cached_property
from uuid import UUID, uuid4

from django.db import models
from django.http import Http404
from django.utils import timezone

from lessons.accounts.models import User
from lessons.base.models import AppendOnly
from lessons.base.prepared import Prepared
from lessons.feeds.fields import RecordField
from lessons.feeds.setups import SETUPS, Setup
from lessons.feeds.tracks import Track, track_from_record
from lessons.rooms.models import Pair, Room, Seat
from lessons.rulebook.phones import SIDES


class FeedSession(models.Model):
    """One pair's two phones for one purpose. `left` and `right` cache what its history replays to."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="sessions", db_index=False)
    purpose = models.SlugField(db_index=False)
    left = RecordField()
    right = RecordField()
    length = models.PositiveIntegerField(default=0)
    last_side = models.CharField(max_length=5, blank=True)
    moved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pair", "purpose"], name="one_session_per_purpose")]

    def __str__(self) -> str:
        return f"{self.purpose} {self.pk}"

    @property
    def setup(self) -> Setup:
        return SETUPS[self.purpose]

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {side: track_from_record(getattr(self, side)) for side in SIDES}


class Action(AppendOnly):
    """One move, with all that is needed to show it as it was."""

    session = models.ForeignKey(FeedSession, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="actions")  # none if prepared
    key = models.UUIDField()
    side = models.CharField(max_length=5)
    revision = models.PositiveIntegerField()  # of the phone that it found
    move = RecordField()
    before = RecordField()  # that phone's state, its rule included
    undoable_before = models.PositiveIntegerField(null=True)  # for an undo: the action that it cancels
    offer = RecordField(null=True)  # what a watch or skip answered, with every receipt
    rulebook_version = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="action_number_in_session"),
            models.UniqueConstraint(fields=["session", "key"], name="action_key_in_session"),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.move['type']} {self.side}"


@Prepared
def session_of(pair_id: int, purpose: str) -> models.QuerySet[FeedSession]:
    return FeedSession.objects.filter(pair=pair_id, purpose=purpose)


@Prepared
def _session_with_id(session_id: UUID) -> models.QuerySet[FeedSession]:
    return FeedSession.objects.filter(pk=session_id)


def find_session(session_id: UUID, *, seat: Seat | None, teacher: User | None) -> FeedSession:
    """A session is for its pair, unless it is concealed, and for its room's teachers. Others get a 404."""
    session = _session_with_id.first(session_id)
    if session and seat and session.pair_id == seat.pair_id and not session.setup.concealed:
        return session
    if session and teacher and Room.objects.taught_by(teacher).filter(pairs=session.pair_id).exists():
        return session
    raise Http404
