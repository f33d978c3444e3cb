"""Positions to train the network on, and the exact value of each move in them."""

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.solver.layout import Deck
from facedown.games.pigtail.solver.lookup import Solved, group_equal_rows
from facedown.games.pigtail.solver.positions import (
    DECK,
    MOVES,
    NO_PILE,
    OTHER,
    OWN,
    TOP,
    Positions,
    Values,
    is_over,
    opening,
    successors,
)
from facedown.games.pigtail.solver.solve_all import Pages, solve_sizes

_GAMES_AT_ONCE = 20_000
_LONGEST_GAME = 300  # Two players who never draw would go on for ever.


def label(positions: Positions, ranks: int, workers: int) -> Values:
    """The exact value of each move. Pages are dropped after use, so this needs no disk."""
    decks = -np.sort(-positions[:, DECK], axis=1)
    groups = {tuple(decks[group[0]].tolist()): group for group in group_equal_rows(decks)}
    values = np.empty((len(positions), len(MOVES)), np.float32)

    def visit(deck: Deck, pages: Pages) -> None:
        if (group := groups.get(deck)) is not None:
            values[group] = Solved(ranks, pages.__getitem__).moves(positions[group])

    for _size in solve_sizes(ranks, {}, workers=workers, visit=visit):
        pass
    return values


def sample(ranks: int, count: int, rng: np.random.Generator) -> Positions:
    """So many positions from simulated games, with the frequencies that they have in play."""
    found: list[Positions] = []
    while sum(map(len, found)) < 4 * count:  # Keep a quarter, as neighbours are correlated.
        found.extend(_games(ranks, min(_GAMES_AT_ONCE, count), rng))
    everything = np.concatenate(found)
    return everything[rng.choice(len(everything), count, replace=False)]


def _games(ranks: int, games: int, rng: np.random.Generator) -> list[Positions]:
    positions = np.repeat(opening(ranks), games, axis=0)
    # For each seat: its bias to draw, to take the pile, and to react to who is ahead.
    biases = rng.normal([0.0, -2.0, 1.0], [1.5, 2.0, 1.5], (games, 2, 3)).astype(np.float32)
    seen: list[Positions] = []
    while len(positions) and len(seen) < _LONGEST_GAME:
        seen.append(positions)
        after, _possible = successors(positions, ranks)
        choice = _choose(positions, biases[:, len(seen) % 2], rng)
        positions = after[np.arange(len(after)), choice]
        going = ~is_over(positions)
        positions, biases = positions[going], biases[going]
    return seen


def _choose(
    positions: Positions, biases: NDArray[np.float32], rng: np.random.Generator
) -> NDArray[np.intp]:
    """One of the eight successors of each position."""
    deck, own, top = positions[:, DECK], positions[:, OWN], positions[:, TOP, None]
    drawing, taking, caring = biases.T[:, :, None]
    on_top = top == np.arange(4)
    share = deck / deck.sum(axis=1, keepdims=True, dtype=np.float32)
    risk = (share * on_top).sum(axis=1, keepdims=True)
    ahead = np.sign(positions[:, OTHER].sum(axis=1) - own.sum(axis=1))[:, None]
    draw = share * np.exp(drawing + caring * (ahead - 2 * risk + (top == NO_PILE) / 2))
    plays = np.sqrt(own, dtype=np.float32) / 2 * np.exp(taking * on_top)
    odds = np.cumsum(np.concatenate([draw, plays], axis=1), axis=1)
    return np.asarray((odds <= rng.random((len(odds), 1)) * odds[:, -1:]).sum(axis=1))
