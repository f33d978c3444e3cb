"""What the solvers ask of a game at one state, with the answers that they cannot use refused."""

import math
from collections.abc import Collection
from typing import Any

from facedown.engine.automaton import State
from facedown.engine.game import AnyGame
from facedown.engine.turn import Chance
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.solver.policy import view_key
from facedown.text import printable

AnyState = State[Any]


def moves_at(game: AnyGame, view: Any) -> list[str]:
    moves = game.legal(view)
    if moves is None:
        raise BadInput(_("This game cannot be solved, since its `legal` does not list the moves."))
    if not moves:
        message = _("A seat is to move, but `legal` gives it no move at the view {view}.")
        raise BadInput(message.format(view=printable(view_key(view))))
    return _texts(moves)


def outcomes_of(turn: Chance) -> dict[str, float]:
    outcomes = turn.probabilities() if turn.weights is None or sum(turn.weights) > 0 else {}
    if not _texts(outcomes) or min(outcomes.values()) < 0:
        raise BadInput(
            _("A chance event needs an outcome that can happen, and no negative weight.")
        )
    return outcomes


def payoff_at(game: AnyGame, state: AnyState) -> float:
    payoff = game.payoff(state.data)
    if not (hasattr(payoff, "__float__") and math.isfinite(payoff)):
        raise BadInput(_("The game's `payoff` must be a finite number."))
    return float(payoff)


def _texts(given: Collection[object]) -> list[str]:
    """Each one once."""
    texts: dict[str, None] = {}
    for text in given:
        if not isinstance(text, str):
            message = _("Moves and chance outcomes must be text, and {value} is not.")
            raise BadInput(message.format(value=printable(repr(text))))
        texts[text] = None
    return list(texts)
