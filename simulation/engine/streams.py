"""Random streams. A stream is named by an integer key, and its whole state is one 32-bit integer."""

import numpy as np

from simulation.engine.compiler import kernel
from simulation.engine.knobs import MAX_VIEWERS
from simulation.engine.scenario import FIRST_VIEWER_ID

WORD = 2**32
MASK = WORD - 1

# Up to here the reference keys of two turns always differ; viewers 1,301 apart would share theirs.
REFERENCE_KEY_VIEWERS = 1301


@kernel
def start(key: int) -> int:
    x = key & MASK
    x = (x ^ x >> 16) * 2246822507 & MASK
    x = (x ^ x >> 13) * 3266489909 & MASK
    return x ^ x >> 16


@kernel
def advance(state: int) -> int:
    return (1664525 * state + 1013904223) & MASK


@kernel
def draw(state: int) -> tuple[int, float]:
    """The next state and its uniform number in [0, 1)."""
    state = advance(state)
    return state, state / WORD


@kernel
def viewer_key(seed: int, viewer: int) -> int:
    return seed + 7919 * viewer


@kernel
def response_key(seed: int, viewers: int, viewer: int, period: int) -> int:
    if viewers <= REFERENCE_KEY_VIEWERS:
        return seed + 660000 + 53 * (FIRST_VIEWER_ID + viewer) + 1301 * period
    # One key per turn, in a range above every viewer's key and below the rule's.
    return seed + 2**30 + MAX_VIEWERS * period + viewer


def rule_key(seed: int) -> int:
    return seed + 2**31


def world_seeds(seed: int, worlds: int) -> list[int]:
    """The seed itself, then well-mixed ones: neighbouring seeds would share most of their keys."""
    return [seed, *np.random.SeedSequence(seed).generate_state(worlds - 1).tolist()]
