"""Reading a session's history."""

from typing import NamedTuple

from lessons.feeds.models import Action, FeedSession
from lessons.rulebook.moves import UNDO
from lessons.rulebook.phones import Phone, other_side
from lessons.rulebook.records import Record, phone_from_record

PAGE_SIZE = 30


class Entry(NamedTuple):
    action: Action
    undone: bool


def all_moves(session: FeedSession) -> list[Record]:
    """Whole and in order: input for `replay`."""
    return list(session.actions.order_by("number").values_list("move", flat=True))


def timeline(session: FeedSession, *, up_to: int) -> list[Entry]:
    """One page of entries, newest first."""
    numbers = (up_to - PAGE_SIZE + 1, up_to)
    undos = session.actions.filter(number__gt=numbers[0], undoable_before__range=numbers, move__type=UNDO)
    undone = set(undos.values_list("undoable_before", flat=True))
    actions = session.actions.filter(number__range=numbers).select_related("seat").defer("offer")
    return [Entry(action, action.number in undone) for action in actions.order_by("-number")]


def phones_before(session: FeedSession, action: Action) -> dict[str, Phone]:
    """Both phones at the moment just before an action."""
    other = other_side(action.side)
    later = session.actions.filter(side=other, number__gt=action.number).order_by("number")
    record = later.values_list("before", flat=True).first()
    phones = {
        action.side: phone_from_record(action.before),
        other: phone_from_record(record) if record else session.tracks[other].phone,
    }
    return dict(sorted(phones.items()))
