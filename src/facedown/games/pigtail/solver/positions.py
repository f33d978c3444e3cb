"""The rules in vectorised form: NumPy arrays that hold many positions, one in each row.

A row is the deck, the mover's hand and the other hand, by suit, and then the top suit. The pile
is whatever is left. Values are the mover's: 1 for a sure win, 0 for a tie, -1 for a sure loss.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.game import Position
from facedown.games.pigtail.rules import SUITS, count_suits, suit_of

Positions = NDArray[np.int8]
Values = NDArray[np.float32]
ValueFunction = Callable[[Positions], Values]

DECK, OWN, OTHER, TOP = slice(0, 4), slice(4, 8), slice(8, 12), 12
NO_PILE = 4
DRAW = 0  # The moves are the draw, then a play of each suit.
MOVES = ("draw", *SUITS)
NO_MOVE = np.float32(-2)  # The value of playing a suit that is not held.

_SUIT = np.arange(4, dtype=np.int8)
_ONE_OF = np.eye(4, dtype=np.int8)


def opening(ranks: int) -> Positions:
    return np.array([[ranks] * 4 + [0] * 8 + [NO_PILE]], np.int8)


def position_of(view: Position, ranks: int) -> Positions:
    own, other, pile = (count_suits(cards) for cards in (view["hand"], view["other"], view["pile"]))
    deck = [ranks - own[suit] - other[suit] - pile[suit] for suit in SUITS]
    top = SUITS.index(suit_of(view["pile"][-1])) if view["pile"] else NO_PILE
    return np.array([[*deck, *own.values(), *other.values(), top]], np.int8)


def reordered(positions: Positions, order: NDArray[np.intp]) -> Positions:
    """The same positions with their suits renamed: the new suit k is the old `order[:, k]`."""
    columns = np.concatenate([order, order + 4, order + 8], axis=1)
    top = positions[:, TOP]
    new_top = np.where(top == NO_PILE, NO_PILE, (order == top[:, None]).argmax(axis=1))
    counts = np.take_along_axis(positions, columns, axis=1)
    return np.column_stack([counts, new_top.astype(np.int8)])


def successors(positions: Positions, ranks: int) -> tuple[Positions, NDArray[np.bool_]]:
    """What follows a draw of each suit, then a play of each, and which of the eight can happen."""
    deck, own, other = (positions[:, None, part] for part in (DECK, OWN, OTHER))
    after = np.empty((len(positions), 8, 13), np.int8)
    after[:, :4, DECK], after[:, 4:, DECK] = deck - _ONE_OF, deck
    after[:, :, OWN] = other  # The turn passes.
    after[:, :4, OTHER], after[:, 4:, OTHER] = own, own - _ONE_OF
    after[:, :, TOP] = np.tile(_SUIT, 2)

    matches = after[:, :, TOP] == positions[:, None, TOP]
    taken = after[matches]
    taken[:, OTHER], taken[:, TOP] = ranks - taken[:, DECK] - taken[:, OWN], NO_PILE
    after[matches] = taken
    return after, positions[:, :8] > 0


def is_over(positions: Positions) -> NDArray[np.bool_]:
    return np.asarray(~positions[..., DECK].any(axis=-1))


def results(positions: Positions) -> Values:
    lead = positions[..., OTHER].sum(axis=-1) - positions[..., OWN].sum(axis=-1)
    return np.asarray(np.sign(lead), np.float32)


def by_move(positions: Positions, outcomes: Values) -> Values:
    """From a number for each of the eight successors, what each of the five moves can expect."""
    deck = positions[:, DECK]
    draw = (outcomes[:, :4] * deck).sum(axis=1) / deck.sum(axis=1)
    return np.column_stack([draw, outcomes[:, 4:]]).astype(np.float32)


def only_legal(positions: Positions, values: Values) -> Values:
    values[:, 1:][positions[:, OWN] == 0] = NO_MOVE
    return values


def look_ahead(positions: Positions, ranks: int, evaluate: ValueFunction) -> Values:
    """The value of each move, by one ply of expectimax. `evaluate` values unfinished positions."""
    after, possible = successors(positions, ranks)
    values = results(after)
    open_ones = possible & ~is_over(after)
    values[open_ones] = evaluate(after[open_ones])
    return only_legal(positions, by_move(positions, -values))
