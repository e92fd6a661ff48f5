"""Opening a feed session, and moving its phones."""

from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal, translate
from lessons.feeds.models import Action, FeedSession
from lessons.feeds.phone_markup import render_phone
from lessons.feeds.setups import Setup
from lessons.feeds.tracks import LastMove, Track, track_record
from lessons.rooms.live.notices import notify_pair
from lessons.rooms.models import Pair, Seat
from lessons.rooms.pacing import check_may_work
from lessons.rulebook import RULEBOOK_VERSION
from lessons.rulebook.errors import RuleError
from lessons.rulebook.moves import UNDO, Move, Replay, advance
from lessons.rulebook.phones import Phone
from lessons.rulebook.records import move_record, offer_record, phone_from_record, state_record

MAX_HISTORY = 10_000


class Outcome(NamedTuple):
    session: FeedSession
    stored: bool  # False for a repeat of a move that is already in the history
    markup: str  # the moved phone, as the partner's screen gets it


@transaction.atomic
def open_session(*, pair: Pair, setup: Setup) -> FeedSession:
    """The pair's session for this setup, made with its prepared moves if it is new."""
    opening = {side: track_record(track) for side, track in setup.opening.items()}
    session, is_new = FeedSession.objects.get_or_create(
        pair=pair, purpose=setup.slug, defaults={**opening, "length": len(setup.prepared)}
    )
    if is_new:
        game = Replay()
        for number, move in enumerate(setup.prepared, 1):
            revision = sum(earlier.side == move.side for earlier in setup.prepared[: number - 1])
            _entry(session, number, move, Track(game.phones[move.side], revision), key=uuid4()).save()
            game.play(move)
    return session


@transaction.atomic
def make_move(*, seat: Seat, setup: Setup, move: Move, key: UUID, revision: int) -> Outcome:
    """Append a move to the history of the seat's pair; partner and teachers hear after the commit."""
    # The lock orders two partners' taps; revisions are per phone, so only taps on one phone collide.
    own = FeedSession.objects.select_for_update().filter(pair=seat.pair_id, purpose=setup.slug)
    session = own.first() or own.get(pk=open_session(pair=seat.pair, setup=setup).pk)
    track = session.tracks[move.side]

    if earlier := session.actions.filter(key=key).values("move", "revision").first():
        if earlier != {"move": move_record(move), "revision": revision}:
            raise Refusal(_("This key was already used for a different action."), code="key_reused")
        return Outcome(session, False, _markup(setup, move.side, track))
    check_may_work(seat, setup.slug)
    if revision != track.revision:
        message = _("Your partner just moved on this phone. Have a look, then choose again.")
        raise Refusal(message, status=409, code="stale")
    if session.length >= MAX_HISTORY:
        raise Refusal(_("This history is full: it holds %s moves.") % MAX_HISTORY, code="history_full")
    setup.check_allows(track.phone, move)

    number = session.length + 1
    phone, undoable = _after(session, move, number)
    moved = Track(phone, revision + 1, undoable, LastMove(move, track.phone.inputs))
    action = _entry(session, number, move, track, key=key, seat=seat)
    action.save()
    session.tracks[move.side] = moved
    setattr(session, move.side, track_record(moved))
    session.length, session.last_side, session.moved_at = number, move.side, action.created_at
    session.save(update_fields=[move.side, "length", "last_side", "moved_at"])

    markup = _markup(setup, move.side, moved)
    notify_pair(seat.pair, "feed", markup)
    return Outcome(session, True, markup)


def _after(session: FeedSession, move: Move, number: int) -> tuple[Phone, int | None]:
    """The moved phone, and the action that an undo would then cancel."""
    undo_to, undoable = None, session.tracks[move.side].undoable
    if move.type == UNDO and undoable:
        before, undoable = session.actions.values_list("before", "undoable_before").get(number=undoable)
        undo_to = phone_from_record(before)
    else:
        undoable = number
    try:
        return advance({side: track.phone for side, track in session.tracks.items()}, move, undo_to), undoable
    except RuleError as error:
        raise Refusal(translate(error), code="against_rules") from error


def _entry(
    session: FeedSession, number: int, move: Move, found: Track, *, key: UUID, seat: Seat | None = None
) -> Action:
    return Action(
        session=session,
        number=number,
        seat=seat,
        key=key,
        side=move.side,
        revision=found.revision,
        move=move_record(move),
        before=state_record(found.phone),
        undoable_before=found.undoable,
        offer=offer_record(found.phone) if move.card else None,
        rulebook_version=RULEBOOK_VERSION,
    )


def _markup(setup: Setup, side: str, track: Track) -> str:
    return "" if setup.concealed else render_phone(setup, side, track)
