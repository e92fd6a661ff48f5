from uuid import UUID

import pytest

from lessons.rooms.codes import ALPHABET, clean_code, new_code, new_seat_code, pair_code, spaced
from lessons.rooms.names import seat_name


@pytest.mark.parametrize("alike", ["0ODQ", "1IL", "2Z", "5S", "6G", "8B", "UV", "AEIOU"])
def test_the_alphabet_has_no_look_alikes_and_no_vowels(alike):
    assert set(alike) & set(ALPHABET) == set()


def test_room_and_seat_codes_differ_in_length():
    codes = new_code(), new_seat_code()
    assert [len(code) for code in codes] == [8, 9]
    assert set("".join(codes)) <= set(ALPHABET)


@pytest.mark.parametrize(
    "typed", ["cfhj k347", " CFHJ-K347\n", "Cfhj\xa0k347", "ｃｆｈｊｋ３４７", "c f h j k 3 4 7."]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert clean_code(typed) == "CFHJK347"


def test_codes_are_shown_in_even_groups():
    assert [spaced("CFHJK347"), spaced("CFHJK3479")] == ["CFHJ K347", "CFH JK3 479"]


@pytest.mark.parametrize("room", [UUID(int=0), UUID(int=17**9), UUID("5d2c1c1e-77aa-4c0b-9a55-0b6f0e3f9d21")])
def test_no_two_pairs_of_a_room_share_a_code(room):
    assert len({pair_code(room.int, number) for number in range(5000)}) == 5000


def test_no_two_seats_share_a_name_and_partners_share_no_word():
    names = [seat_name(number) for number in range(2000)]
    assert len(set(names)) == 2000
    assert [n for n in range(0, 500, 2) if set(names[n].split()) & set(names[n + 1].split())] == []
