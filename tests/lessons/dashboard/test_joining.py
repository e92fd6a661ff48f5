import pytest
from django.test import Client

from lessons.rooms.devices import SEAT_COOKIE
from lessons.rooms.reservations import import_labels
from lessons.rooms.roster import remove_seats
from lessons.rooms.seating import open_seat, take_seat
from lessons.rooms.services import create_room, set_admission
from tests.clients import api_client, student_browser
from tests.seating import arrive, crowd, fresh, groups, ids, waiting


def join(**body):
    return api_client().post("/api/v1/join/", body)


def test_partners_get_one_session_and_a_retry_the_same_answer(room):
    first, retry, second, third = (join(code=room.spaced_code.lower(), key=key).json() for key in "aabc")
    assert retry == first
    assert first["session"] == second["session"] != third["session"]
    back = join(code=first["seat_code"]).json()
    assert back == {**first, "token": back["token"]}
    assert [api_client(one["token"]).get("/api/v1/seat/").status_code for one in (first, back)] == [401, 200]


@pytest.mark.parametrize(
    ("body", "status"),
    [({}, 400), ({"code": "x" * 41}, 400), ({"code": "\x00"}, 400), ({"code": "CCCCCCCC"}, 404)],
)
def test_a_bad_join_is_refused(room, body, status):
    assert (join(**body).status_code, room.seats.count()) == (status, 0)


def test_a_whole_school_joins_from_one_address(room):
    assert {join(code=room.code).status_code for _ in range(70)} == {201}


@pytest.mark.parametrize("already_there", [2, 400])
def test_a_join_takes_few_queries_in_a_room_of_any_size(room, already_there, django_assert_max_num_queries):
    crowd(room, already_there)
    for key in "ab":
        with django_assert_max_num_queries(18):
            join(code=room.code, key=key)


def test_a_seat_pairs_shares_and_leaves_through_the_api(room):
    set_admission(room=room, pairing="neighbour")
    one, other = (api_client(join(code=room.code).json()["token"]) for _ in range(2))
    before = one.get("/api/v1/seat/").json()
    after = other.post("/api/v1/seat/neighbour/", {"code": before["pair_code"]}).json()
    assert (after["session"], after["partners"]) == (before["session"], [before["name"]])
    [guest] = one.post("/api/v1/seat/guest/", {}).json()["guests"]
    assert one.delete("/api/v1/seat/guest/").status_code == 204
    assert other.get("/api/v1/seat/").json()["partners"] == [before["name"], guest["name"]]
    assert [one.delete("/api/v1/seat/").status_code for _ in range(2)] == [204, 401]


def test_joining_again_on_one_device_keeps_the_seat(client, room):
    assert [client.post("/join/", {"code": room.code}).url for _ in range(2)] == ["/lesson/", "/seat/"]
    assert room.seats.count() == 1


def test_a_device_that_goes_to_another_room_leaves_the_first(room, teacher):
    browser = student_browser(take_seat(room=room).token)
    browser.post("/join/", {"code": create_room(teacher=teacher, name="Period 4").code})
    assert ("Period 4" in browser.get("/seat/").text, waiting(room)) == (True, [])


def test_a_guest_who_types_their_code_on_the_shared_device_takes_it_over(room):
    host, token = take_seat(room=room, shared=True)
    browser, guest = student_browser(token), host.guests.get()
    browser.post("/join/", {"code": guest.code})
    assert f"You are {guest.name}" in browser.get("/seat/").text


def test_a_refusal_is_shown_beside_the_code(client, room):
    set_admission(room=room, locked=True)
    page = client.post("/join/", {"code": room.code})
    assert (page.status_code, "closed to new students" in page.text, room.code in page.text) == (
        403,
        True,
        True,
    )


def test_a_scanned_slip_asks_first_and_stops_working_once_its_owner_has_left(client, room):
    [slip] = import_labels(room=room, labels=["Ann"])
    link = f"/join/{slip.link}/"
    assert (client.get(link).status_code, groups(room)) == (200, [])
    assert client.post(link).url == "/lesson/"
    client.post("/leave/")
    assert client.cookies[SEAT_COOKIE].value == ""
    assert "QR code no longer works" in client.post(link, follow=True).text
    assert client.post("/join/", {"code": slip.code}).url == "/lesson/"


@pytest.mark.parametrize("path", ["/seat/", "/lesson/", "/exercise/"])
def test_a_device_that_lost_its_seat_is_told_once(room, path):
    seat, token = take_seat(room=room)
    open_seat(place=seat)
    browser = student_browser(token)
    assert browser.post("/lesson/go/", {"to": "gate 0"}).url == "/join/"
    assert ["no longer holds" in browser.get(path, follow=True).text for _ in range(2)] == [True, False]


def test_the_seat_page_shows_no_partners_code(room):
    (seat, token), [partner] = take_seat(room=room), arrive(room, 1)
    page = student_browser(token).get("/seat/").text
    assert [text in page for text in (seat.spaced_code, partner.name, partner.spaced_code)] == [
        True,
        True,
        False,
    ]


def test_a_removed_student_is_told_so_and_can_do_nothing(room):
    seat, token = take_seat(room=room)
    remove_seats(room=room, seat_ids=ids(seat))
    browser = student_browser(token)
    assert "taken you out" in browser.get("/seat/").text
    assert (
        browser.post("/seat/guest/").status_code
        == Client().post("/join/", {"code": seat.code}).status_code
        == 403
    )
    browser.post("/join/", {"code": room.code})
    assert (room.seats.count(), fresh(seat).removed) == (1, True)


def test_the_next_student_at_a_computer_is_not_paired_with_the_one_who_held_it(room, client):
    client.post("/join/", {"code": room.code})
    client.post("/join/", {"code": room.reservations.create(label="Noor").code})
    seats = room.seats.order_by("pk").values_list("label", "pair__number", "pair__awaits_partner")
    assert list(seats) == [("", 1, False), ("Noor", 2, True)]
