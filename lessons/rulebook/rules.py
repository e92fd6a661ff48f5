"""A phone's rule: how it ranks, its weight λ and its gate."""

from fractions import Fraction
from typing import NamedTuple

MATCH, MMR = KINDS = ("match", "mmr")
GATES = (12, 6)
WEIGHT_STEPS = 20


class Rule(NamedTuple):
    kind: str
    weight_steps: int = 8
    gate: int = 12

    @property
    def weight(self) -> Fraction:
        return Fraction(self.weight_steps, WEIGHT_STEPS)

    def with_other_kind(self) -> "Rule":
        return self._replace(kind=MMR if self.kind == MATCH else MATCH)

    def in_effect(self) -> "Rule":
        """The same rule as MMR: `match` ignores its own weight and puts all of it on the match."""
        return Rule(MMR, WEIGHT_STEPS, self.gate) if self.kind == MATCH else self
