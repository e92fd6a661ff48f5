from functools import partial

from lessons.rooms.pairing import pair_the_rest
from lessons.rooms.reservations import import_labels, plan_import, seat_reservations
from lessons.rooms.seating import open_seat
from tests.clients import at_once
from tests.seating import crowd, groups, refused


def labels(room):
    return [reservation.label for reservation in room.reservations.all()]


def test_an_import_only_adds_and_keeps_namesakes_apart(room):
    ann, sam, _ = import_labels(room=room, labels=["Ann", "Sam Lee", "Bo"])
    open_seat(place=ann)
    longer = ["ANN", "Sam Lee", "", "Sam  Lee", "Cy"]
    assert plan_import(room=room, labels=longer) == (["Sam Lee", "Cy"], ["ANN", "Sam Lee"])
    import_labels(room=room, labels=longer)
    assert (labels(room), room.reservations.first().code) == (["Sam Lee", "Bo", "Sam Lee", "Cy"], sam.code)


def test_a_double_click_imports_once(room, transactional_db):
    at_once(*[partial(import_labels, room=room, labels=["Ann", "Ann"])] * 3)
    assert labels(room) == ["Ann", "Ann"]


def test_an_import_is_all_or_nothing(room):
    crowd(room, 498)
    for names, why in [
        (["A", "B", "C"], "full"),
        (["A", "x" * 101], "label_too_long"),
        ([" "], "empty_list"),
    ]:
        with refused(why):
            import_labels(room=room, labels=names)
    assert labels(room) == []


def test_pairs_made_ahead_hold_when_the_students_come(room):
    slips = import_labels(room=room, labels=["Ann", "Bo", "Cy", "Di"])
    seat_reservations(room=room)
    pair_the_rest(room=room)
    for slip in (slips[3], slips[0]):
        open_seat(place=slip)
    assert [[seat.label for seat in group] for group in groups(room)] == [["Ann", "Bo"], ["Cy", "Di"]]
    assert labels(room) == []
