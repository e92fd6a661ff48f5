"""The eight steps, and the tasks in them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from lessons.exercise import blanks, figures
from lessons.exercise.marking import Blank
from lessons.rooms.models import Depth
from lessons.rulebook.deck import START_POINTS, TOKENS_PER_CARD
from lessons.rulebook.moves import Move
from lessons.rulebook.offers import match_scale
from lessons.rulebook.phones import LEFT, RIGHT


class Step(NamedTuple):
    title: Promise
    minutes: int


STEPS = {
    1: Step(_("Lay out the cards"), 1),
    2: Step(_("Work out the matches"), 2),
    3: Step(_("Build the left offer"), 1),
    4: Step(_("Build the right offer"), 4),
    5: Step(_("Watch and update"), 2),
    6: Step(_("Predict, check, undo"), 4),
    7: Step(_("One watch, two reasons"), 2),
    8: Step(_("Finish the sentence"), 2),
}
MINUTES = sum(step.minutes for step in STEPS.values())

_FIGURES = {
    "points": ", ".join(map(str, START_POINTS)),
    "tokens": TOKENS_PER_CARD,
    "weight": figures.VARIETY.weight,
    "rest": 1 - figures.VARIETY.weight,
    "best_raw": match_scale(START_POINTS) // TOKENS_PER_CARD,
    "watched": figures.MIDDLE[RIGHT],
}


@dataclass(frozen=True)
class Task:
    slug: str
    step: int
    title: Promise
    make_blanks: Callable[[bool], list[Blank]]  # given whether it is asked in depth
    explore: Promise
    check: Promise  # what the checker looks for
    in_depth: Promise | None = None
    is_prediction: bool = False
    moves: tuple[Move, ...] = ()  # made on the pair's feed session once it is done

    def blanks(self, depth: str) -> list[Blank]:
        return self.make_blanks(depth == Depth.IN_DEPTH)

    def instruction(self, depth: str) -> str:
        return str(depth == Depth.IN_DEPTH and self.in_depth or self.explore) % _FIGURES

    @property
    def checking_tip(self) -> str:
        return str(self.check) % _FIGURES


TASKS = (
    Task(
        "cards",
        1,
        _("Lay out the cards"),
        lambda in_depth: blanks.token_counts(),
        _(
            "Each card is a made-up video. Its three numbers count its tokens. Fill in the two that are blank."
        ),
        _("The three numbers of a card must add up to %(tokens)s."),
        _(
            "A card's features are three numbers: its Space, Making and Body tokens. Fill in the two blank cards."
        ),
    ),
    Task(
        "matches",
        2,
        _("Work out the matches"),
        blanks.raw_matches,
        _("Both phones start with the same points. Each token earns its topic's points. Add up, then halve."),
        _("Was the sum halved? No raw match is more than %(best_raw)s."),
        _("Both phones start with the points %(points)s. Raw match = (points · features) ÷ %(tokens)s."),
    ),
    Task(
        "left-offer",
        3,
        _("Build the left offer"),
        lambda in_depth: blanks.left_offer(),
        _("The left phone offers its three best matches, best first. In a tie, the earlier letter wins."),
        _("Is a card with a higher number still lying on the table?"),
    ),
    Task(
        "right-slot-2",
        4,
        _("The right offer: slot 2"),
        partial(blanks.right_slot, 2),
        _(
            "The right phone likes variety: a card loses score if it shares a topic with one that is placed. "
            "Check the overlaps on the receipts, then pick the best score."
        ),
        _("No shared topic must mean overlap 0. Does the chosen card have the highest score?"),
        _(
            "Score = %(weight)s × match − %(rest)s × overlap. Match is raw match ÷ %(best_raw)s. "
            "Overlap is shared topics ÷ all topics of the two cards. Finish the receipts, and pick the winner."
        ),
    ),
    Task(
        "right-slot-3",
        4,
        _("The right offer: slot 3"),
        partial(blanks.right_slot, 3),
        _(
            "Two cards are placed now, so there are new receipts. Check the overlaps, then pick the best score."
        ),
        _("Was each card compared with both placed cards?"),
        _(
            "Two cards are placed now, and a card's overlap is the larger of the two. Finish the receipts, and pick."
        ),
    ),
    Task(
        "watch",
        5,
        _("Watch and update"),
        lambda in_depth: blanks.watches(),
        _(
            "Both made-up viewers watch the middle card. Tap it on each phone, then add its tokens to the points."
        ),
        _("On each phone, the points must grow by %(tokens)s in all."),
        moves=figures.WATCHES,
    ),
    Task(
        "predict-left",
        6,
        _("Predict the left offer"),
        lambda in_depth: blanks.prediction(LEFT),
        _("The watched card is gone, and the points are new. What will the left phone offer next?"),
        _("Ask for a reason for each card. Once it is locked, nobody can change it."),
        is_prediction=True,
    ),
    Task(
        "predict-right",
        6,
        _("Predict the right offer"),
        lambda in_depth: blanks.prediction(RIGHT),
        _("Now the right phone, which likes variety. Lock your guess, and both real offers are turned over."),
        _("Ask for a reason for each card. Once it is locked, nobody can change it."),
        is_prediction=True,
    ),
    Task(
        "undo",
        6,
        _("Undo one watch"),
        lambda in_depth: blanks.points_after_undo(),
        _("Take back the watch of %(watched)s on the right phone. What are its points then?"),
        _("The points must shrink by %(tokens)s in all."),
        moves=(figures.TAKE_BACK,),
    ),
    Task(
        "reasons",
        7,
        _("One watch, two reasons"),
        lambda in_depth: blanks.reasons(),
        _(
            "The made-up viewer watches %(watched)s again. Choose two different reasons, and predict the update."
        ),
        _("Are the two reasons really different? Do you expect the same as your partner?"),
        is_prediction=True,
        moves=(figures.WATCH_AGAIN,),
    ),
)
SENTENCE = "sentence"
# Every screen in order. A pair's position is an index into this.
POSITIONS = {slug: position for position, slug in enumerate([*(task.slug for task in TASKS), SENTENCE])}


def step_at(position: int) -> int:
    return TASKS[position].step if position < len(TASKS) else len(STEPS)
