import pytest
from hypothesis import given

from lessons.rulebook.errors import RuleError
from lessons.rulebook.moves import Move, replay
from lessons.rulebook.phones import START, other_side
from lessons.rulebook.reading import read_move
from lessons.rulebook.records import (
    move_from_record,
    move_record,
    phone_from_record,
    phone_record,
    state_record,
)
from tests.golden import HISTORIES
from tests.strategies import histories, rules, sides


@pytest.mark.parametrize("history", HISTORIES, ids=lambda history: history["name"])
def test_golden_history(history):
    phones = replay(map(read_move, history["actions"]))
    assert {side: phone_record(phone) for side, phone in phones.items()} == history["phones"]


@given(histories(), sides, rules)
def test_undo_cancels_any_move(moves, side, rule):
    before = replay(moves)
    answers = [Move(side, kind, card) for kind in ("watch", "skip") for card in before[side].offer.cards]
    for move in [*answers, Move(side, "set_rule", rule=rule), Move(side, "copy"), Move(side, "reset")]:
        assert replay([*moves, move, Move(side, "undo")]) == before


@given(histories(), sides)
def test_undoing_everything_gives_the_start_and_then_is_refused(moves, side):
    open_moves = sum(-1 if move.type == "undo" else 1 for move in moves if move.side == side)
    undos = [Move(side, "undo")] * open_moves
    assert replay(moves + undos)[side] == START[side]
    with pytest.raises(RuleError, match="nothing to undo"):
        replay([*moves, *undos, Move(side, "undo")])


@given(histories(), sides)
def test_copy_takes_the_other_phone_and_leaves_it_alone(moves, side):
    other = replay(moves)[other_side(side)]
    assert replay([*moves, Move(side, "copy")]) == {"left": other, "right": other}


@given(histories(), sides, rules)
def test_a_new_rule_leaves_earlier_watches_alone(moves, side, rule):
    assert replay([*moves, Move(side, "set_rule", rule=rule)])[side].watched == replay(moves)[side].watched


@given(histories())
def test_stored_forms_round_trip(moves):
    assert [move_from_record(move_record(move)) for move in moves] == moves
    assert [read_move(move_record(move)) for move in moves] == moves
    for phone in replay(moves).values():
        assert phone_from_record(state_record(phone)) == phone


def test_a_card_outside_the_offer_is_refused():
    with pytest.raises(RuleError, match="Card D is not in this phone's current offer"):
        replay([Move("left", "watch", "D")])
