"""One part of a step, as the students at one device see it."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest

from lessons.course.figures import figures
from lessons.course.frames import Frame
from lessons.course.questions import Option, Question
from lessons.course.recaps import recap_task
from lessons.course.scenes import SCENES
from lessons.course.steps import Ask, Attempt, Experiment, Explain, Try
from lessons.feeds.boards import Board, student_board
from lessons.feeds.looks import LOOK_BY_NAME
from lessons.feeds.setups import Controls, Setup
from lessons.lab import route
from lessons.rooms.models import Seat
from lessons.rulebook.phones import START


class Reply(NamedTuple):
    """One student's latest answer to a question."""

    seat: Seat | None  # None for a visitor
    option: Option | None = None
    tries: int = 0


def replies_to(question: Question, frame: Frame) -> list[Reply]:
    replies = []
    for student in frame.at_screen:
        answer = student.answers.get(question.slug)
        chosen = (question.option(answer.latest), answer.tries) if answer else ()
        replies.append(Reply(student.seat, *chosen))
    return replies or [Reply(None)]


def _whose_turn(question: Question, frame: Frame) -> Reply | None:
    return next((reply for reply in replies_to(question, frame) if not reply.option), None)


@cache
def _frozen(setup: Setup) -> Setup:
    """The prepared start with no controls, under a slug of its own: no partner's tap is drawn into it."""
    left, right = (Controls() if side in setup.controls else None for side in ("left", "right"))
    return replace(setup, slug=f"{setup.slug}-start", left=left, right=right, looks=())


def describe_screen(request: HttpRequest, frame: Frame) -> dict[str, Any]:
    """The context of course/step.html. Nobody gets past a prediction that they have yet to make."""
    step = frame.step
    unmade = [step.asked_in[q.slug] for q in step.questions if q.is_prediction and _whose_turn(q, frame)]
    frame.part = min([frame.part, *unmade])
    part = step.parts[frame.part]
    context: dict[str, Any] = {
        "frame": frame,
        "part": part,
        "starts": START,
        "scenes": SCENES,
        "figures": figures(),
    }

    if step.setup:
        is_still = isinstance(part, Ask) and part.question.is_prediction
        board = Board(_frozen(step.setup), None) if is_still else student_board(frame.seat, step.setup)
        context |= {
            "board": board,
            "side": list(step.setup.controls)[-1],
            "inset": LOOK_BY_NAME.get(part.look),
        }
    if part.run:
        context["run"] = run = route.find(frame.seat, part.run)
        context["unfinished"] = isinstance(part, Experiment) and not (run and run.done)
    if isinstance(part, Try):
        phones = board.phones if step.setup else START
        context["unfinished"] = not part.is_done(Attempt(**phones, opened=request.GET))
        if step.setup and board.session and frame.partners and not context["unfinished"]:
            context["recap"] = recap_task(frame, board.session)
    elif isinstance(part, Ask):
        # Feedback waits until everybody at this screen has answered.
        turn = _whose_turn(part.question, frame)
        context |= {"turn": turn, "unfinished": bool(turn)}
        context["replies"] = [] if turn else replies_to(part.question, frame)
    elif isinstance(part, Explain) and part.recalls:
        context["replies"] = [reply for reply in replies_to(part.recalls, frame) if reply.option]
    return context
