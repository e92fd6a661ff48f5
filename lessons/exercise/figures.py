"""The positions that the exercise passes through, on screen and on paper, as the rulebook gives them."""

from lessons.feeds.setups import Setup
from lessons.rulebook.moves import UNDO, Move, replay
from lessons.rulebook.offers import SLOTS, Scored
from lessons.rulebook.phones import RIGHT, SIDES, START, WATCH

SETUP = Setup("exercise", concealed=True)

MIDDLE = {side: START[side].offer.cards[SLOTS // 2] for side in SIDES}
WATCHES = tuple(Move(side, WATCH, MIDDLE[side]) for side in SIDES)
AFTER = replay(WATCHES)
TAKE_BACK = Move(RIGHT, UNDO)
WATCH_AGAIN = Move(RIGHT, WATCH, MIDDLE[RIGHT])
VARIETY = START[RIGHT].rule

# The cards that are asked about: enough to meet every case, and few enough for the time.
COUNTED = "EG"
WORKED_MATCH = "A"
WHOLE_MATCHES, HALF_MATCHES = "CDE", "CDG"
RIVALS = {2: "BCD", 3: "CEH"}  # per slot of the right offer, counted from 1
WORKED_RIVAL = "C"


def placed_before(slot: int) -> str:
    return START[RIGHT].offer.cards[: slot - 1]


def rivals_for(slot: int) -> list[Scored]:
    by_card = {scored.card: scored for scored in START[RIGHT].offer.rankings[slot - 1]}
    return [by_card[card] for card in RIVALS[slot]]
