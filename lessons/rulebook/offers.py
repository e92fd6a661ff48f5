"""Making an offer: the gate, then one slot after the other.

Ranking compares integers over one common denominator, which is as exact as fractions and much faster.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lessons.rulebook.deck import CARDS, TOKENS_PER_CARD, Points, overlap, weighted_sum
from lessons.rulebook.rules import WEIGHT_STEPS, Rule

SLOTS = 3

# With three topics, every Jaccard index is a whole number of sixths.
_SIXTHS = 6
_OVERLAP_SIXTHS = {(a, b): int(overlap(a, b) * _SIXTHS) for a in CARDS for b in CARDS}


class Scored(NamedTuple):
    """One candidate's figures for one slot."""

    card: str
    total: int  # points · features
    scale: int  # the largest total that any card could have
    nearest: str | None  # the placed card that it overlaps most
    gain_units: int
    penalty_units: int

    @property
    def unit(self) -> int:
        """The common denominator of gain, penalty and score."""
        return WEIGHT_STEPS * _SIXTHS * self.scale

    @property
    def match(self) -> Fraction:
        return Fraction(self.total, self.scale)

    @property
    def overlap(self) -> Fraction:
        return overlap(self.card, self.nearest) if self.nearest else Fraction(0)

    @property
    def gain(self) -> Fraction:
        return Fraction(self.gain_units, self.unit)

    @property
    def penalty(self) -> Fraction:
        return Fraction(self.penalty_units, self.unit)

    @property
    def score(self) -> Fraction:
        return Fraction(self.score_units, self.unit)

    @property
    def score_units(self) -> int:
        return self.gain_units - self.penalty_units


class Offer(NamedTuple):
    candidates: str  # best match first
    dropped: str  # by the gate, best match first
    rankings: tuple[tuple[Scored, ...], ...]  # per slot: every unplaced candidate, the winner first
    cards: str

    @property
    def placed(self) -> tuple[Scored, ...]:
        return tuple(ranking[0] for ranking in self.rankings)

    @property
    def mean_match(self) -> Fraction | None:
        placed = self.placed
        return Fraction(sum(s.total for s in placed), placed[0].scale * len(placed)) if placed else None

    @property
    def mean_overlap(self) -> Fraction | None:
        sixths = [_OVERLAP_SIXTHS[pair] for pair in combinations(self.cards, 2)]
        return Fraction(sum(sixths), _SIXTHS * len(sixths)) if sixths else None


def match_scale(points: Points) -> int:
    return TOKENS_PER_CARD * max(points)


@lru_cache(maxsize=8192)
def make_offer(points: Points, pool: str, rule: Rule) -> Offer:
    totals = {card: weighted_sum(points, card) for card in pool}
    by_match = "".join(sorted(pool, key=lambda card: (-totals[card], card)))
    candidates, dropped = by_match[: rule.gate], by_match[rule.gate :]

    scale = match_scale(points)
    weight = rule.in_effect().weight_steps
    unplaced = [Scored(c, totals[c], scale, None, weight * totals[c] * _SIXTHS, 0) for c in candidates]
    rankings: list[tuple[Scored, ...]] = []
    while unplaced and len(rankings) < SLOTS:
        winner, *others = sorted(unplaced, key=lambda s: (s.penalty_units - s.gain_units, s.card))
        rankings.append((winner, *others))
        unplaced = [_beside(scored, winner.card, weight) for scored in others]
    return Offer(candidates, dropped, tuple(rankings), "".join(ranking[0].card for ranking in rankings))


def _beside(scored: Scored, placed: str, weight: int) -> Scored:
    """A candidate's figures once another card is placed: only its largest overlap counts."""
    card, total, scale, nearest, gain, _ = scored
    sixths = _OVERLAP_SIXTHS[card, placed]
    if sixths <= (_OVERLAP_SIXTHS[card, nearest] if nearest else 0):
        return scored
    return Scored(card, total, scale, placed, gain, (WEIGHT_STEPS - weight) * sixths * scale)
