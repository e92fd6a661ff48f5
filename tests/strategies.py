"""Hypothesis strategies for rules and for histories that obey the rules."""

from hypothesis import strategies as st

from lessons.rulebook.moves import Move, Replay
from lessons.rulebook.rules import GATES, KINDS, Rule

rules = st.builds(Rule, st.sampled_from(KINDS), st.integers(0, 20), st.sampled_from(GATES))
sides = st.sampled_from(["left", "right"])


@st.composite
def histories(draw, longest=25):
    game, moves, undoable = Replay(), [], {"left": 0, "right": 0}
    for _ in range(draw(st.integers(0, longest))):
        side = draw(sides)
        offer = game.phones[side].offer.cards
        legal = [Move(side, kind, card) for kind in ("watch", "watch", "skip") for card in offer]
        legal += [Move(side, "set_rule", rule=draw(rules))] * 2 + [Move(side, "copy"), Move(side, "reset")]
        legal += [Move(side, "undo")] * min(undoable[side], 2)
        move = draw(st.sampled_from(legal))
        undoable[side] += -1 if move.type == "undo" else 1
        game.play(move)
        moves.append(move)
    return moves
