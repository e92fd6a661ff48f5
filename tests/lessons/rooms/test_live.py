import asyncio
import json
import time
from datetime import timedelta

import pytest
import requests
from django.db import transaction
from django.utils import timezone

from lessons.rooms.live.channels import pair_channel
from lessons.rooms.live.hub import MAX_BACKLOG, Hub, hub
from lessons.rooms.live.presence import store_present
from lessons.rooms.models import Seat
from lessons.rulebook.moves import Move
from tests.clients import play


@pytest.fixture
def heard(monkeypatch, partners):
    """The notices that reach the pair's channel, on a real event loop."""
    loop = asyncio.new_event_loop()
    monkeypatch.setattr(hub, "loop", loop)
    with hub.listen([pair_channel(partners[0].session.pair_id)]) as inbox:

        def so_far():
            loop.run_until_complete(asyncio.sleep(0))
            return [json.loads(inbox.get_nowait()) for _ in range(inbox.qsize())]

        yield so_far
    loop.close()


def test_nobody_hears_of_a_move_before_its_commit_or_after_its_rollback(transactional_db, partners, heard):
    seat = partners[0].seating.seat
    with transaction.atomic():
        play(seat, Move("left", "watch", "A"))
        transaction.set_rollback(True)
    with transaction.atomic():
        play(seat, Move("left", "watch", "B"))
        assert heard() == []
    (notice,) = heard()
    assert notice["topic"] == "feed"
    assert "Watched B" in notice["html"]


def test_a_page_is_stale_only_if_its_channel_changed_or_the_hub_was_deaf():
    own = Hub()
    rendered_at = time.time() + 1e-6
    own.deliver("pair.2", "{}")
    assert not own.changed_since(["pair.1"], rendered_at)
    assert own.changed_since(["pair.1", "pair.2"], rendered_at - 1e-6)
    own.mark_deaf()
    assert own.changed_since(["pair.1"], rendered_at)


def test_a_stream_that_is_not_read_is_ended_instead_of_growing():
    own = Hub()
    with own.listen(["pair.1"]) as inbox:
        for _ in range(2 * MAX_BACKLOG):
            own.deliver("pair.1", "{}")
    assert [inbox.get_nowait() for _ in range(inbox.qsize())] == [*["{}"] * MAX_BACKLOG, None]


@pytest.mark.parametrize("path", ["stream", "poll"])
def test_a_forged_ticket_is_refused(site, path):
    assert requests.get(f"{site.url}/live/{path}?ticket=x:y:z&since=0", timeout=30).status_code == 403


def test_presence_is_stored_for_those_present_only(transactional_db, partners):
    yesterday = timezone.now() - timedelta(days=1)
    Seat.objects.update(seen_at=yesterday)
    store_present([partners[0].seating.seat.pk])
    assert list(Seat.objects.filter(seen_at__gt=yesterday)) == [partners[0].seating.seat]
