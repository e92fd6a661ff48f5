"""What surrounds every step: the bar, the partners, the pause, and the ways back and on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from lessons.course.content.core import EXERCISE, PREDICTION
from lessons.course.content.extras import PLAY
from lessons.course.path import (
    PERIOD_OF,
    PERIODS,
    POSITION,
    STEPS,
    current_step,
    is_open,
    open_steps,
    step_after,
    steps_of,
)
from lessons.course.progress import Progress, read_own_pair
from lessons.course.steps import Period, Step
from lessons.rooms.devices import IDLE_LIMIT, current_seat
from lessons.rooms.models import Room, Seat
from lessons.rooms.pacing import may_work


class Spot(NamedTuple):
    step: Step
    part: int = 0

    def __str__(self) -> str:
        return f"{self.step.slug} {self.part}"

    @property
    def url(self) -> str:
        return (
            reverse("course:step", args=[self.step.slug, self.part + 1]) if self.part else str(self.step.url)
        )


class Stop(NamedTuple):
    """A step in the outline."""

    step: Step
    is_done: bool
    is_open: bool


def _follows_exercise(slug: str) -> bool:
    return POSITION[slug] > POSITION[EXERCISE.slug]


@dataclass
class Frame:
    seat: Seat | None
    pair: dict[int, Progress]
    step: Step
    part: int = 0

    idle_days = IDLE_LIMIT.days

    @property
    def room(self) -> Room | None:
        return self.seat.room if self.seat else None

    @property
    def own(self) -> Progress | None:
        return self.pair[self.seat.pk] if self.seat else None

    @property
    def spot(self) -> Spot:
        return Spot(self.step, self.part)

    @property
    def place(self) -> Step:
        """The step that /lesson/ shows, which need not be the one on this page."""
        return self.own.step if self.own else current_step(self.room, None)

    @cached_property
    def at_screen(self) -> list[Progress]:
        return [student for student in self.pair.values() if self.own and student.device == self.own.device]

    @cached_property
    def partners(self) -> list[Progress]:
        """The rest of the pair, on other devices."""
        return [student for student in self.pair.values() if student not in self.at_screen]

    @property
    def company(self) -> list[Seat]:
        return [student.seat for student in self.pair.values() if student is not self.own]

    @property
    def partner_ahead(self) -> Progress | None:
        ahead = (p for p in self.partners if POSITION[p.step.slug] > POSITION[self.step.slug])
        return next(ahead, None)

    @cached_property
    def still_working(self) -> list[Seat]:
        """Partners who are here, and whom Next would leave behind."""
        here = (partner for partner in self.partners if partner.is_present and partner.step == self.step)
        return [partner.seat for partner in here if not partner.is_through]

    @cached_property
    def still_predicting(self) -> list[Seat]:
        asked = {question.slug for question in self.step.questions if question.is_prediction}
        return [seat for seat in self.still_working if asked - self.pair[seat.pk].answers.keys()]

    @property
    def is_paused(self) -> bool:
        return bool(self.room and self.room.paused) and not self.only_looks

    @property
    def is_open(self) -> bool:
        return is_open(self.room, self.step)

    @cached_property
    def may_work(self) -> bool:
        return not self.seat or may_work(self.seat, self.step.slug)

    @property
    def only_looks(self) -> bool:
        """A visitor, or a student of a class that has ended, moves by links, which store nothing."""
        return not self.seat or bool(self.room and self.room.archived_at)

    @property
    def hand_is_up(self) -> bool:
        return any(student.seat.hand_raised_at for student in self.at_screen)

    @property
    def offers_free_play(self) -> bool:
        # Beside the opening prediction or the exercise, the free phones would give the answer away.
        return self.step not in (PLAY, PREDICTION, EXERCISE) and is_open(self.room, PLAY)

    @cached_property
    def exercise_comes_first(self) -> bool:
        """Later steps show its answers, so no control leads there until the teacher or a partner does."""
        if not self.room or not self.own or self.only_looks or not is_open(self.room, EXERCISE):
            return False
        reached = [*(student.step.slug for student in self.pair.values()), *self.own.done]
        return EXERCISE.slug not in self.own.done and not any(map(_follows_exercise, reached))

    def _may_enter(self, step: Step) -> bool:
        return is_open(self.room, step) and not (self.exercise_comes_first and _follows_exercise(step.slug))

    @property
    def period(self) -> Period:
        return PERIOD_OF[self.step.slug]

    @cached_property
    def outline(self) -> dict[Period, list[Stop]]:
        done = self.own.done if self.own else {}
        stops: dict[Period, list[Stop]] = {period: [] for period in PERIODS}
        for step in steps_of(self.room):
            stops[PERIOD_OF[step.slug]].append(Stop(step, step.slug in done, self._may_enter(step)))
        return {period: found for period, found in stops.items() if found}

    @cached_property
    def outline_key(self) -> str:
        """All that the outline's markup depends on."""
        pacing = self.room and (self.room.steps, self.room.open_steps)
        done = sorted(self.own.done) if self.own else []
        return repr(
            (self.step.slug, self.only_looks, self.is_paused, pacing, done, self.exercise_comes_first)
        )

    @property
    def stops(self) -> list[Stop]:
        return self.outline.get(self.period, [])

    @property
    def number(self) -> int:
        return sum(POSITION[stop.step.slug] <= POSITION[self.step.slug] for stop in self.stops)

    @cached_property
    def back(self) -> Spot | None:
        if self.part:
            return Spot(self.step, self.part - 1)
        earlier = [step for step in open_steps(self.room) if POSITION[step.slug] < POSITION[self.step.slug]]
        return Spot(earlier[-1], earlier[-1].last_part) if earlier else None

    @cached_property
    def onward(self) -> Spot | None:
        if self.part < self.step.last_part:
            return Spot(self.step, self.part + 1)
        following = step_after(self.room, self.step)
        is_held = self.step is EXERCISE and self.exercise_comes_first
        return Spot(following) if following and not is_held else None

    @property
    def next_period(self) -> Period | None:
        period = PERIOD_OF[self.onward.step.slug] if self.onward else self.period
        return None if period == self.period else period

    @property
    def is_last_step(self) -> bool:
        return steps_of(self.room)[-1:] == [self.step]


def open_frame(request: HttpRequest, step: str | None = None, part: int = 0) -> Frame:
    """The frame around a step, or around the student's own place. Stores nothing."""
    seat = current_seat(request)
    pair = read_own_pair(seat) if seat else {}
    if step:
        return Frame(seat, pair, STEPS[step], part)
    if not seat:
        return Frame(None, pair, current_step(None, None))
    return Frame(seat, pair, pair[seat.pk].step, pair[seat.pk].part)
