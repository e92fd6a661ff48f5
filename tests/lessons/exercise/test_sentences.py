import pytest

from lessons.course.models import Completion
from lessons.exercise.models import Sentence
from lessons.exercise.sentences import comment_on_sentence, finish_exercise, write_sentence
from tests.clients import at_once
from tests.exercise import bring_to
from tests.seating import refused


def test_the_sentence_comes_last(solo):
    with refused("not_reached"):
        write_sentence(seat=solo, values={"changed": "early"})


@pytest.mark.django_db(transaction=True)
def test_two_partners_typing_at_once_lose_nothing(amber, coral):
    bring_to(amber, "sentence")

    at_once(
        lambda: write_sentence(seat=amber, values={"changed": "of the points "}),
        lambda: write_sentence(seat=amber, values={"not_proved": "it was liked."}),
        lambda: write_sentence(seat=coral, values={"changed": "B left"}),
    )

    assert [sentence.text for sentence in Sentence.objects.order_by("seat")] == [
        "The feed changed because of the points. That does not prove that it was liked.",
        "The feed changed because B left. That does not prove that ….",
    ]


def test_finishing_needs_both_blanks_and_leaves_the_partner_to_write_on(amber, coral):
    bring_to(amber, "sentence")
    write_sentence(seat=amber, values={"changed": "B left", "not_proved": " "})
    with refused("unfinished"):
        finish_exercise(seat=amber)

    write_sentence(seat=amber, values={"not_proved": "B was liked"})

    assert finish_exercise(seat=amber).finished_at == finish_exercise(seat=amber).finished_at is not None
    assert list(Completion.objects.values_list("seat", "step")) == [(amber.pk, "exercise")]


def test_a_comment_and_further_typing_keep_each_other(amber):
    bring_to(amber, "sentence")
    as_the_teacher_saw_it = write_sentence(seat=amber, values={"changed": "B"})
    write_sentence(seat=amber, values={"changed": "B left"})

    comment_on_sentence(sentence=as_the_teacher_saw_it, text=" And the points? ")
    write_sentence(seat=amber, values={"not_proved": "B was liked"})

    stored = Sentence.objects.values_list("changed", "not_proved", "comment").get()
    assert stored == ("B left", "B was liked", "And the points?")
    with refused("too_long"):
        comment_on_sentence(sentence=as_the_teacher_saw_it, text="x" * 201)
