"""The signs of life, and of trouble, in a room's answers and exercises."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from lessons.base.prepared import Prepared
from lessons.course.models import Answer
from lessons.course.path import QUESTIONS, STEP_OF
from lessons.exercise.models import Exercise, Sentence
from lessons.exercise.tasks import step_at
from lessons.rooms.models import Room

EXERCISE = "exercise"
WRONG_TRIES = 3


class Work(NamedTuple):
    active: set[int]  # the pairs that have answered or typed lately
    erring: set[tuple[int, str]]  # pair and step, where try after try is wrong
    exercise_steps: dict[int, int]


@Prepared
def _typing(room_id: UUID, lately: datetime) -> QuerySet[Sentence, tuple[int]]:
    return Sentence.objects.filter(pair__room=room_id, updated_at__gt=lately).values_list("pair")


@Prepared
def _answers(room_id: UUID, lately: datetime) -> QuerySet[Answer, tuple[int, str, str, int]]:
    recent = Answer.objects.filter(seat__room=room_id, latest_at__gt=lately)
    return recent.values_list("seat__pair", "question", "latest", "tries")


@Prepared
def _exercises(room_id: UUID) -> QuerySet[Exercise, tuple[int, int, int, datetime]]:
    unfinished = Exercise.objects.filter(pair__room=room_id, finished_at=None)
    return unfinished.values_list("pair", "position", "tries", "progressed_at")


def read_work(room: Room, lately: datetime) -> Work:
    work = Work({pair_id for (pair_id,) in _typing(room.pk, lately)}, set(), {})
    for pair_id, question, latest, tries in _answers(room.pk, lately):
        work.active.add(pair_id)
        if tries >= WRONG_TRIES and question in QUESTIONS and latest != QUESTIONS[question].right.key:
            work.erring.add((pair_id, STEP_OF[question].slug))
    for pair_id, position, tries, progressed_at in _exercises(room.pk):
        work.exercise_steps[pair_id] = step_at(position)
        if progressed_at > lately:
            work.active.add(pair_id)
        if tries >= WRONG_TRIES:
            work.erring.add((pair_id, EXERCISE))
    return work
