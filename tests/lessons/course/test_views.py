import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from lessons.course.models import Answer
from lessons.course.path import QUESTIONS, STEPS
from lessons.course.scenes import VARIETY
from lessons.course.services import answer_question, finish_step, go_to, keep_steered_places
from lessons.rooms.live.presence import PRESENT_FOR
from lessons.rooms.models import Seat
from lessons.rulebook.moves import Move
from tests.clients import play, student_browser

PARTS = [f"/lesson/{step.slug}/{index + 1}/" for step in STEPS.values() for index in range(len(step.parts))]


@pytest.fixture
def browsers(partners):
    return [student_browser(arrival.seating.token) for arrival in partners]


def page(client, path="/lesson/"):
    response = client.get(path, follow=True)
    assert response.status_code == 200
    return response.content.decode()


def send(client, question, option, **fields):
    return client.post(f"/lesson/answers/{question}/", {"option": option, **fields})


def feedback_in(html):
    return [(q.slug, o.key) for q in QUESTIONS.values() for o in q.options if o.feedback.html in html]


def test_a_visitor_sees_every_part_with_no_feedback_and_stores_nothing(db, client):
    with CaptureQueriesContext(connection) as queries:
        pages = [page(client, path) for path in ["/lesson/", "/lesson/free-play/", *PARTS]]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert feedback_in("".join(pages)) == []
    assert {"dropped after 30 idle days" in html for html in pages} == {True}


def test_a_visitors_first_answer_starts_a_place_that_is_kept(db, client):
    assert send(client, "gate", "variety").url == "/lesson/"
    assert feedback_in(page(client)) == [("gate", "variety")]
    assert Seat.objects.get().room is None


def test_the_first_page_names_both_partners_and_offers_free_play(seats, browsers):
    html = page(browsers[0])
    assert f"You are <b>{seats[0].name}</b>." in html
    assert f"You are working with <b>{seats[1].name}</b>." in html
    assert 'href="/lesson/free-play/"' in html


def test_a_predictions_feedback_waits_for_the_explanation(browsers):
    send(browsers[0], "watch-or-skip", "all")
    assert feedback_in(page(browsers[0]) + page(browsers[0], "/lesson/control/2/")) == []
    assert feedback_in(page(browsers[0], "/lesson/control/4/")) == [("watch-or-skip", "all")]
    assert feedback_in(page(browsers[1], "/lesson/control/4/")) == []


def test_a_partners_tap_is_hidden_until_one_has_predicted(seats, browsers):
    play(seats[0], Move("left", "watch", "D"), STEPS["control"].setup)
    before = page(browsers[1], "/lesson/control/3/")
    send(browsers[1], "watch-or-skip", "all")
    after = page(browsers[1])
    assert ['data-card="H"' in html for html in (before, after)] == [False, True]
    # A live update replaces by id.
    assert ['id="phone-control-left"' in html for html in (before, after)] == [False, True]


def recap_in(html):
    found = re.search(r'id="recap">(.*?)<footer', html, re.DOTALL)
    return found and " ".join(re.sub(r"<[^>]+>", " ", found[1]).split())


def test_a_slower_partner_is_shown_the_moves_that_did_each_task(seats, browsers):
    for browser in browsers:
        send(browser, "first-watch", "pool")
    for move in (Move("left", "watch", "B"), Move("left", "set_rule", rule=VARIETY)):
        play(seats[0], move, STEPS["causes"].setup)
    quick, slow = ([recap_in(page(b, f"/lesson/causes/{n}/")) for n in (2, 3, 4)] for b in browsers)
    assert quick == [None, None, None]
    assert slow == [
        "Your partner did this one. Left phone: Watched B 4 2 1 A B C became 6 2 1 A C J",
        "Your partner did this one. Left phone: Changed the rule "
        "Match A C J became Variety · λ 40% λ = 2/5 A D E",
        None,
    ]


def test_at_one_device_feedback_waits_for_both(sharing, browsers):
    host, guest = sharing
    send(browsers[0], "gate", "never", student=host.pk)
    html = page(browsers[0])
    assert (feedback_in(html), f"Your turn, <b>{guest.name}</b>" in html) == ([], True)
    send(browsers[0], "gate", "variety", student=guest.pk)
    assert feedback_in(page(browsers[0])) == [("gate", "variety"), ("gate", "never")]


def test_only_a_partner_who_is_here_is_waited_for(seats, browsers):
    go_to(seat=seats[1], step="skip")
    answer_question(seat=seats[0], question="skip", option="removes")
    assert f"Still on this step: {seats[1].name}" in page(browsers[0])
    Seat.objects.filter(pk=seats[1].pk).update(seen_at=timezone.now() - PRESENT_FOR)
    assert "Still on this step" not in page(browsers[0])


def test_free_play_keeps_the_place_and_is_cheap(seats, browsers, django_assert_num_queries):
    go_to(seat=seats[0], step="gate", part=1)
    with django_assert_num_queries(3):
        assert "Back to your step" in page(browsers[0], "/lesson/free-play/")
    assert 'data-step="gate" data-part="1"' in page(browsers[0])


def test_a_closed_step_shows_nothing_of_itself(browsers, pace):
    pace(open_steps=["welcome"])
    for path in ("/lesson/check/", "/lesson/free-play/"):
        html = page(browsers[0], path)
        assert ("has not opened this step" in html, "lesson-body" in html) == (True, False)
    assert 'href="/lesson/free-play/"' not in page(browsers[0])


@pytest.mark.parametrize("way_past", ["the exercise", "pacing", "a partner", "the set-up"])
def test_no_control_leads_past_the_exercise_before_it_is_done(seats, browsers, pace, way_past):
    def ways_on():
        return len(re.findall(r'value="control 0"(?![^>]*disabled)', page(browsers[0], "/exercise/")))

    assert ways_on() == 0
    match way_past:
        case "the exercise":
            finish_step(seat=seats[0], step="exercise")
        case "pacing":
            pace(open_steps=["gate"])
            keep_steered_places(room=seats[0].room)
            pace(open_steps=[])
        case "a partner":
            go_to(seat=seats[1], step="gate")
        case "the set-up":
            pace(steps=["welcome", "control"])
    assert ways_on() > 0


def test_an_ended_class_is_looked_through_by_links(browsers, pace):
    send(browsers[0], "parted", "offers")
    pace(archived_at=timezone.now())
    html = page(browsers[0])
    assert (feedback_in(html), 'href="/lesson/check/2/"' in html) == ([("parted", "offers")], True)


@pytest.mark.parametrize(
    ("path", "fields", "status"),
    [
        ("go/", {}, 400),
        ("run/", {"to": "gate 0"}, 400),
        ("run/", {"to": "exercise"}, 400),
        ("go/", {"to": "gate 99999999999999999999"}, 400),
        ("go/", {"to": "\0"}, 400),
        ("answers/gate/", {}, 400),
        ("answers/gate/", {"option": "never", "student": "\0"}, 404),
        ("answers/nothing/", {"option": "never"}, 404),
    ],
)
def test_nonsense_is_refused(browsers, path, fields, status):
    assert browsers[0].post(f"/lesson/{path}", fields).status_code == status
    assert not Answer.objects.exists()


@pytest.mark.parametrize("path", ["nothing/", "gate/0/", "gate/6/"])
def test_an_unknown_step_or_part_is_not_found(db, client, path):
    assert client.get(f"/lesson/{path}").status_code == 404


def test_one_partner_starts_a_run_for_both(browsers):
    assert 'id="start-run"' in page(browsers[1], "/lesson/lab-own/")
    assert browsers[0].post("/lesson/run/", {"to": "lab-own 0"}).url == "/lesson/"
    assert 'id="start-run"' not in page(browsers[1], "/lesson/lab-own/")


def test_the_outline_is_each_students_own(browsers, pace):
    send(browsers[0], "skip", "removes")
    assert [page(client, "/lesson/gate/").count(", done<") for client in browsers] == [1, 0]
    pace(open_steps=["gate"])
    assert page(browsers[1], "/lesson/gate/").count(", not open<") == len(STEPS) - 1


def test_the_four_watches_are_replayed_under_the_other_rule(seats, browsers):
    send(browsers[0], "reach", "some")
    play(seats[0], Move("left", "watch", "B"), STEPS["four-watches"].setup)
    words = re.sub(r"\s+", " ", strip_tags(page(browsers[0], "/lesson/four-watches/3/")))
    assert "2 A B C → B A D E → D" in words
