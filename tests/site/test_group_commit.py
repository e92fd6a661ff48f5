from contextlib import suppress

import pytest
from django.db import DatabaseError, connection, transaction

from feedloop_site.answers import Answer
from feedloop_site.group_commit import answer_together
from lessons.rooms.models import Pair, Seat

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.embedded_pass]


def store(number, heard=None):
    def job():
        try:
            Pair.objects.create(number=number)
        except DatabaseError:
            return fail()
        if heard is not None:
            heard.append(f"ran {number}")
            transaction.on_commit(lambda: heard.append(f"committed {number}"))
        return Answer(201, [], b"")

    return job


def fail():
    return Answer(500, [], b"")


def break_a_deferred_constraint():
    with suppress(DatabaseError), transaction.atomic():
        Seat.objects.create(pair_id=0)
    return Answer(400, [], b"")


def spoil_the_transaction_quietly():
    if connection.in_atomic_block:
        transaction.set_rollback(True)
    return Answer(400, [], b"")


def test_jobs_share_a_commit_and_nobody_hears_before_it():
    heard = []
    answer_together([store(1, heard), store(2, heard)])
    assert heard == ["ran 1", "ran 2", "committed 1", "committed 2"]


@pytest.mark.parametrize("spoiler", [fail, break_a_deferred_constraint, spoil_the_transaction_quietly])
def test_one_bad_job_neither_loses_nor_doubles_the_others(spoiler):
    answers = answer_together([store(1), spoiler, store(2)])
    assert [answer.status == 201 for answer in answers] == [True, False, True]
    assert sorted(Pair.objects.values_list("number", flat=True)) == [1, 2]
