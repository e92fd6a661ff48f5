"""The twelve cards, and how alike two of them are."""

from fractions import Fraction

Points = tuple[int, int, int]

TOPICS = ("space", "making", "body")
TOKENS_PER_CARD = 2
START_POINTS: Points = (4, 2, 1)

FEATURES: dict[str, Points] = {
    "A": (2, 0, 0),
    "B": (2, 0, 0),
    "C": (1, 1, 0),
    "D": (0, 2, 0),
    "E": (0, 0, 2),
    "F": (0, 1, 1),
    "G": (1, 0, 1),
    "H": (0, 2, 0),
    "I": (0, 0, 2),
    "J": (1, 1, 0),
    "K": (0, 1, 1),
    "L": (1, 0, 1),
}
CARDS = "".join(FEATURES)


def topics_of(card: str) -> frozenset[str]:
    return frozenset(topic for topic, tokens in zip(TOPICS, FEATURES[card], strict=True) if tokens)


def overlap(first: str, second: str) -> Fraction:
    """The Jaccard index of two cards' topics."""
    return Fraction(len(topics_of(first) & topics_of(second)), len(topics_of(first) | topics_of(second)))


def weighted_sum(points: Points, card: str) -> int:
    space, making, body = FEATURES[card]
    return points[0] * space + points[1] * making + points[2] * body


def raw_match(points: Points, card: str) -> Fraction:
    """The paper exercise's match: it sorts like the real one and needs no large division."""
    return Fraction(weighted_sum(points, card), TOKENS_PER_CARD)


def add_card(points: Points, card: str) -> Points:
    space, making, body = FEATURES[card]
    return points[0] + space, points[1] + making, points[2] + body
