"""What a partner did to the shared phones, for a student who finds a task already done."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lessons.course.frames import Frame
from lessons.course.steps import Attempt, Step, Try
from lessons.feeds.models import FeedSession
from lessons.rulebook.moves import Move, Replay
from lessons.rulebook.phones import SIDES, Phone
from lessons.rulebook.records import move_from_record

# No step's tasks take more than eight moves; a pair that needed this many was playing.
MOVES_READ = 40


class _Played(NamedTuple):
    seat_id: int | None  # None for a prepared move
    move: Move
    before: Phone
    phones: dict[str, Phone]  # afterwards


class Change(NamedTuple):
    side: str
    moves: list[tuple[str, str | None]]  # type and card; several changes of the rule in a row are one
    before: Phone
    after: Phone


def recap_task(frame: Frame, session: FeedSession) -> list[Change]:
    """Per phone, what did this screen's task. Empty if somebody at this screen had a hand in it."""
    played = [entry for entry in _play(session) if entry.seat_id]
    span = _spans(frame.step, played).get(frame.part)
    if not span:
        return []
    here = {student.seat.pk for student in frame.at_screen}
    sides = {entry.move.side for entry in played[span]}
    if any(entry.seat_id in here and entry.move.side in sides for entry in played[span.start :]):
        return []
    by_side = {side: [entry for entry in played[span] if entry.move.side == side] for side in SIDES}
    return [
        Change(side, _summarise(entries), entries[0].before, entries[-1].phones[side])
        for side, entries in by_side.items()
        if entries
    ]


def _summarise(entries: list[_Played]) -> list[tuple[str, str | None]]:
    return [kind for kind, _run in groupby((entry.move.type, entry.move.card) for entry in entries)]


def _play(session: FeedSession) -> Iterator[_Played]:
    game = Replay()
    for seat_id, record in session.actions.order_by("number").values_list("seat", "move")[:MOVES_READ]:
        move = move_from_record(record)
        before = game.phones[move.side]
        game.play(move)
        yield _Played(seat_id, move, before, dict(game.phones))


def _spans(step: Step, played: list[_Played]) -> dict[int, slice]:
    """For each part whose task these moves did: those from the end of the task before to its own."""
    spans, start = {}, 0
    for index, part in enumerate(step.parts):
        if isinstance(part, Try):
            ends = range(start + 1, len(played) + 1)
            if end := next((n for n in ends if part.is_done(Attempt(**played[n - 1].phones, opened={}))), 0):
                spans[index], start = slice(start, end), end
    return spans
