"""A phone together with its place in the stored history."""

from typing import NamedTuple

from lessons.rulebook.moves import Move
from lessons.rulebook.phones import Inputs, Phone
from lessons.rulebook.records import (
    Record,
    move_from_record,
    move_record,
    phone_from_record,
    rule_from_record,
    rule_record,
    state_record,
)


class LastMove(NamedTuple):
    move: Move
    before: Inputs


class Track(NamedTuple):
    phone: Phone
    revision: int = 0
    # The number of the action that an undo would cancel. Each action remembers the one before it,
    # so the undo stack is a chain through the history and a tap costs the same however long that is.
    undoable: int | None = None
    last: LastMove | None = None


def track_record(track: Track) -> Record:
    record = {"phone": state_record(track.phone), "revision": track.revision, "undoable": track.undoable}
    if track.last:
        move, (points, pool, rule) = track.last
        record["last"] = {
            "move": move_record(move),
            "points": points,
            "pool": pool,
            "rule": rule_record(rule),
        }
    return record


def track_from_record(record: Record) -> Track:
    last_move = None
    if last := record.get("last"):
        before = Inputs(tuple(last["points"]), last["pool"], rule_from_record(last["rule"]))
        last_move = LastMove(move_from_record(last["move"]), before)
    return Track(phone_from_record(record["phone"]), record["revision"], record["undoable"], last_move)
