"""The moves and phones that the lesson talks about, played out by the rulebook."""

from lessons.rulebook.moves import SET_RULE, Move, replay
from lessons.rulebook.phones import LEFT, RIGHT, SKIP, START, WATCH, Phone
from lessons.rulebook.rules import GATES, MMR, Rule

VARIETY = Rule(MMR)
NARROW_GATE = Rule(MMR, gate=min(GATES))

# A past that leaves the right phone with a card of every mark.
MIXED_PAST = (Move(RIGHT, WATCH, "D"), Move(RIGHT, SKIP, "A"), Move(RIGHT, WATCH, "C"))


def _after(*moves: Move) -> Phone:
    return replay(moves)[moves[-1].side]


SCENES = {
    "left_start": START[LEFT],
    "right_start": START[RIGHT],
    "left_watched": _after(Move(LEFT, WATCH, "B")),
    "left_skipped": _after(Move(LEFT, SKIP, "B")),
    "right_watched": _after(Move(RIGHT, WATCH, "D")),
    "right_skipped": _after(Move(RIGHT, SKIP, "D")),
    "gated": _after(Move(RIGHT, SET_RULE, rule=NARROW_GATE)),
    "mixed_past": _after(*MIXED_PAST),
}
