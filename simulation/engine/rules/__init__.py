"""The rules, one to a module. To add one, write its module and list it here."""

from simulation.engine.knobs import COMMON_KNOBS, Knob
from simulation.engine.rules import (
    epsilon,
    forgetting,
    mmr,
    narrow,
    oracle,
    popular,
    random,
    thompson,
    ucb,
    wide,
)
from simulation.engine.rules.base import Rule, do_nothing

__all__ = ["KNOBS", "RULES", "Rule", "add_rule", "do_nothing"]

RULES: dict[str, Rule] = {}
KNOBS: dict[str, Knob] = {knob.name: knob for knob in COMMON_KNOBS}


def add_rule(rule: Rule) -> None:
    """Offer a rule, and its knobs, to every request made in this process."""
    RULES[rule.name] = rule
    KNOBS.update({knob.name: knob for knob in rule.knobs})


for module in (narrow, wide, random, popular, epsilon, ucb, thompson, mmr, forgetting, oracle):
    add_rule(module.RULE)
