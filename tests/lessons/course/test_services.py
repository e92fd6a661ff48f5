from functools import partial

import pytest
from django.utils import timezone

from lessons.base.refusals import Refusal
from lessons.course.models import Answer, Completion
from lessons.course.progress import read_own_pair, read_room
from lessons.course.services import answer_question, find_at_screen, finish_step, go_to, set_hand
from lessons.dashboard.joining import join_room
from tests.clients import at_once


def places(seat):
    return [(student.step.slug, student.part) for student in read_own_pair(seat).values()]


def done(seat):
    return list(Completion.objects.filter(seat=seat).order_by("pk").values_list("step", flat=True))


def test_next_takes_along_a_partner_who_is_through(seats):
    first, second = seats
    go_to(seat=first, step="prediction")
    assert places(first) == [("prediction", 0)] * 2
    assert done(first) == done(second) == ["welcome"]


def test_a_partner_keeps_an_unanswered_question_and_blocks_nobody(seats):
    first, second = seats
    go_to(seat=first, step="prediction")
    answer_question(seat=first, question="opening", option="same")
    go_to(seat=first, step="exercise")
    assert places(first) == [("exercise", 0), ("prediction", 0)]
    assert (done(first), done(second)) == (["welcome", "prediction"], ["welcome"])


def test_a_partner_who_has_answered_but_is_still_trying_stays(seats):
    first, _ = seats
    for seat in seats:
        answer_question(seat=seat, question="watch-or-skip", option="same")
    go_to(seat=first, step="gate")
    assert places(first) == [("gate", 0), ("control", 2)]


def test_a_jump_ahead_or_going_back_moves_nobody_else(seats):
    first, second = seats
    go_to(seat=first, step="takeaway")
    assert places(first) == [("takeaway", 0), ("welcome", 0)]
    go_to(seat=second, step="takeaway")
    go_to(seat=first, step="check", part=3)
    assert places(first) == [("check", 3), ("takeaway", 0)]


@pytest.mark.django_db(transaction=True)
def test_double_and_simultaneous_nexts_move_one_step(seats):
    outcomes = at_once(*(partial(go_to, seat=seat, step="prediction") for seat in seats * 2))
    assert outcomes == [None] * 4
    assert places(seats[0]) == [("prediction", 0)] * 2
    assert [done(seat) for seat in seats] == [["welcome"]] * 2


def test_nobody_is_taken_out_of_the_exercise_until_it_is_finished(seats):
    first, second = seats
    for seat in seats:
        go_to(seat=seat, step="exercise")
    go_to(seat=first, step="control")
    assert (places(first), done(first)) == ([("control", 0), ("exercise", 0)], ["welcome"])
    go_to(seat=first, step="exercise")
    for seat in seats * 2:
        finish_step(seat=seat, step="exercise")
    go_to(seat=first, step="control")
    assert (places(first), done(second)) == ([("control", 0)] * 2, ["welcome", "exercise"])


def test_first_and_latest_answers_are_kept_and_a_repeat_is_no_new_try(seats):
    for option in ("variety", "disliked", "never", "never"):
        answer_question(seat=seats[0], question="gate", option=option)
    assert list(Answer.objects.values_list("seat", "first", "latest", "tries")) == [
        (seats[0].pk, "variety", "never", 3)
    ]


def test_two_at_one_device_move_as_one_and_answer_apart(sharing):
    host, guest = sharing
    go_to(seat=host, step="skip")
    answer_question(seat=find_at_screen(seat=host, student=guest.pk), question="skip", option="nothing")
    assert places(host) == [("skip", 1)] * 2
    assert (done(host), done(guest)) == (["welcome"], ["welcome", "skip"])


def test_nobody_answers_for_a_partner_on_another_device(seats):
    with pytest.raises(Refusal, match="not at this device"):
        find_at_screen(seat=seats[0], student=seats[1].pk)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"paused": True}, "paused"),
        ({"open_steps": ["welcome"]}, "step_closed"),
        ({"steps": ["welcome", "check"]}, "step_closed"),
        ({"archived_at": timezone.now()}, "archived"),
    ],
)
def test_pacing_refuses_moves_and_answers(seats, pace, settings, code):
    pace(**settings)
    for attempt in (partial(go_to, step="gate"), partial(answer_question, question="gate", option="never")):
        with pytest.raises(Refusal) as refusal:
            attempt(seat=seats[0])
        assert refusal.value.code == code
    assert (places(seats[0]), Answer.objects.count()) == ([("welcome", 0)] * 2, 0)


def test_pacing_steers_to_the_nearest_open_step_and_keeps_the_place(seats, pace):
    go_to(seat=seats[0], step="gate", part=1)
    seen = []
    for open_steps in (["welcome", "control"], ["welcome", "takeaway", "story"], []):
        pace(open_steps=open_steps)
        seen.append(places(seats[0])[0])
    assert seen == [("control", 0), ("takeaway", 0), ("gate", 1)]


def test_a_hand_keeps_its_place_in_the_queue_and_works_while_paused(seats, pace):
    pace(paused=True)
    seat, times = seats[0], []
    for raised in (True, True, False):
        set_hand(seat=seat, raised=raised)
        seat.refresh_from_db()
        times.append(seat.hand_raised_at)
    assert times[0] is not None
    assert times[1:] == [times[0], None]


@pytest.mark.parametrize("size", [2, 12])
def test_a_room_is_read_in_three_queries(room, size, django_assert_num_queries):
    for _ in range(size):
        answer_question(seat=join_room(room=room).seating.seat, question="skip", option="removes")
    with django_assert_num_queries(3):
        rows = [(s.step.slug, list(s.done), s.answers["skip"].first) for s in read_room(room).values()]
    assert rows == [("skip", ["skip"], "removes")] * size
