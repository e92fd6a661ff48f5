"""Opening a feed session, and moving its phones."""

from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lessons.base.prepared import Prepared, insert, update
from lessons.base.refusals import Refusal, translate
from lessons.feeds.models import Action, FeedSession, session_of
from lessons.feeds.phone_markup import render_phone
from lessons.feeds.setups import Setup
from lessons.feeds.tracks import LastMove, Track, track_record
from lessons.rooms.live.notices import notify_pair
from lessons.rooms.models import Pair, Seat
from lessons.rooms.pacing import check_may_work
from lessons.rooms.pairs import work_deleted
from lessons.rulebook import RULEBOOK_VERSION
from lessons.rulebook.errors import RuleError
from lessons.rulebook.moves import UNDO, Move, Replay, advance
from lessons.rulebook.records import Record, move_record, offer_record, phone_from_record, state_record

MAX_HISTORY = 10_000


class Outcome(NamedTuple):
    session: FeedSession
    stored: bool  # False for a repeat of a move that is already in the history
    markup: str  # the moved phone, as the partner's screen gets it


def open_session(*, pair: Pair, setup: Setup) -> FeedSession:
    """The pair's session for this setup, made with its prepared moves if it is new."""
    if session := session_of.first(pair.pk, setup.slug):
        return session
    opening = {side: track_record(track) for side, track in setup.opening.items()}
    session = FeedSession(pair=pair, purpose=setup.slug, length=len(setup.prepared), **opening)
    try:
        with transaction.atomic():
            insert(session)
            game = Replay()
            for number, move in enumerate(setup.prepared, 1):
                revision = sum(earlier.side == move.side for earlier in setup.prepared[: number - 1])
                insert(_entry(session, number, move, Track(game.phones[move.side], revision), uuid4()))
                game.play(move)
    except IntegrityError:
        # The partner's first tap came at the same moment, or the room's deletion did.
        if stored := session_of.first(pair.pk, setup.slug):
            return stored
        raise work_deleted() from None
    return session


def make_move(*, seat: Seat, setup: Setup, move: Move, key: UUID, revision: int) -> Outcome:
    """Append a move to the history of the seat's pair; partner and teachers hear after the commit."""
    while True:
        session = open_session(pair=seat.pair, setup=setup)
        found = session.tracks[move.side]
        try:
            _check(seat, session, move, revision)
            moved = _moved_track(session, move)
            if _append(session, _entry(session, session.length + 1, move, found, key, seat), moved):
                return Outcome(session, True, _announce(seat.pair, session, move.side))
        except (Refusal, IntegrityError) as failure:
            # A used key always ends here, as a stale revision or a duplicate, so other taps skip the look-up.
            earlier = session.actions.filter(key=key).values_list("move", "revision").first()
            if not earlier:
                raise
            if earlier != (move_record(move), revision):
                raise Refusal(
                    _("This key was already used for a different action."), code="key_reused"
                ) from failure
            session = open_session(pair=seat.pair, setup=setup)
            # The server may have died between the first try's commit and its notice.
            return Outcome(session, False, _announce(seat.pair, session, move.side))


def _check(seat: Seat, session: FeedSession, move: Move, revision: int) -> None:
    check_may_work(seat, session.purpose)
    track = session.tracks[move.side]
    if revision != track.revision:
        message = _("Your partner just moved on this phone. Have a look, then choose again.")
        raise Refusal(message, status=409, code="stale")
    if session.length >= MAX_HISTORY:
        raise Refusal(_("This history is full: it holds %s moves.") % MAX_HISTORY, code="history_full")
    session.setup.check_allows(track.phone, move)


@Prepared
def _before_action(session_id: UUID, number: int) -> QuerySet[Action, tuple[Record, int | None]]:
    return Action.objects.filter(session=session_id, number=number).values_list("before", "undoable_before")


def _moved_track(session: FeedSession, move: Move) -> Track:
    found = session.tracks[move.side]
    undo_to = None
    undoable: int | None = session.length + 1
    if move.type == UNDO and found.undoable:
        if not (cancelled := _before_action.first(session.pk, found.undoable)):
            raise work_deleted()
        before, undoable = cancelled
        undo_to = phone_from_record(before)
    try:
        phone = advance({side: track.phone for side, track in session.tracks.items()}, move, undo_to)
    except RuleError as error:
        raise Refusal(translate(error), code="against_rules") from error
    return Track(phone, found.revision + 1, undoable, LastMove(move, found.phone.inputs))


def _append(session: FeedSession, action: Action, moved: Track) -> bool:
    """False if the history grew since it was read."""
    session.tracks[action.side] = moved
    setattr(session, action.side, track_record(moved))
    session.length, session.last_side, session.moved_at = action.number, action.side, action.created_at
    with transaction.atomic():
        if not update(session, action.side, "length", "last_side", "moved_at", length=action.number - 1):
            return False
        insert(action)
    return True


def _entry(
    session: FeedSession, number: int, move: Move, found: Track, key: UUID, seat: Seat | None = None
) -> Action:
    return Action(
        session_id=session.pk,
        number=number,
        seat_id=seat.pk if seat else None,
        key=key,
        side=move.side,
        revision=found.revision,
        move=move_record(move),
        before=state_record(found.phone),
        undoable_before=found.undoable,
        offer=offer_record(found.phone) if move.card else None,
        rulebook_version=RULEBOOK_VERSION,
    )


def _announce(pair: Pair, session: FeedSession, side: str) -> str:
    """Tell the pair's pages; gives the phone's markup, which a concealed session never has."""
    setup = session.setup
    markup = "" if setup.concealed else render_phone(setup, side, session.tracks[side])
    notify_pair(pair, "feed", markup)
    return markup
