from fractions import Fraction

from hypothesis import given

from lessons.rulebook.deck import CARDS, FEATURES, overlap
from lessons.rulebook.moves import Move, replay
from lessons.rulebook.phones import START, Phone
from lessons.rulebook.records import offer_record
from lessons.rulebook.rules import Rule
from tests.strategies import histories, sides


def offer_in_fractions(phone):
    """The rules word for word, to check the integer ranking against."""
    points, weight = phone.points, phone.rule.weight
    match = {
        card: Fraction(sum(p * f for p, f in zip(points, FEATURES[card], strict=True)), 2 * max(points))
        for card in phone.pool
    }
    candidates = sorted(sorted(match, key=match.get, reverse=True)[: phone.rule.gate])
    placed = []
    while candidates and len(placed) < 3:
        overlaps = {c: max((overlap(c, other) for other, *_ in placed), default=0) for c in candidates}
        mmr = {c: weight * match[c] - (1 - weight) * overlaps[c] for c in candidates}
        scores = mmr if phone.rule.kind == "mmr" else match
        best = max(candidates, key=scores.get)
        candidates.remove(best)
        placed.append((best, match[best], overlaps[best], scores[best]))
    return placed


@given(histories(), sides)
def test_integer_ranking_equals_fractions(moves, side):
    phone = replay(moves)[side]
    assert [(s.card, s.match, s.overlap, s.score) for s in phone.offer.placed] == offer_in_fractions(phone)


@given(histories(), sides)
def test_receipts_account_for_every_card_once(moves, side):
    record = offer_record(replay(moves)[side])
    assert sorted([*(slot["card"] for slot in record["slots"]), *record["absent"]]) == list(CARDS)


def test_overlaps():
    assert [str(overlap(*pair)) for pair in ("AB", "AC", "CG", "AD")] == ["1", "1/2", "1/3", "0"]


def test_receipt_shows_why_d_beats_b():
    second = offer_record(START["right"])["slots"][1]
    assert (second["card"], second["sum"], second["score"]) == ("D", 4, "1/5")
    assert second["runners_up"][-1] == {
        "card": "B",
        "sum": 8,
        "match": "1",
        "overlap": "1",
        "nearest": "A",
        "gain": "2/5",
        "penalty": "3/5",
        "score": "-1/5",
    }


def test_an_exact_tie_goes_to_the_earlier_letter():
    record = offer_record(replay([Move("right", "watch", "D")])["right"])
    last = record["slots"][2]
    assert (last["card"], last["score"], last["tied_with"]) == ("C", "1/10", ["E", "I", "J"])
    assert record["absent"]["E"] == {"reason": "beaten", "by": "C", "margin": "0"}
    assert record["absent"]["D"] == {"reason": "watch"}


def test_the_gate_names_the_last_card_that_got_through():
    record = offer_record(Phone(Rule("mmr", gate=6)))
    assert record["absent"]["D"] == {"reason": "gated", "by": "L", "margin": "1/8"}
