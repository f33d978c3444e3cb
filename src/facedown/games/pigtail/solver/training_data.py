"""Positions to train the network on, and the exact value of each move in them."""

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.solver.layout import Deck
from facedown.games.pigtail.solver.lookup import Solved, alike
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


def label(positions: Positions, ranks: int, workers: int) -> Values:
    """No table is kept, so this needs no disk."""
    decks = -np.sort(-positions[:, DECK], axis=1)
    groups = {tuple(decks[group[0]].tolist()): group for group in alike(decks)}
    values = np.empty((len(positions), len(MOVES)), np.float32)

    def visit(deck: Deck, pages: Pages) -> None:
        if (group := groups.get(deck)) is not None:
            values[group] = Solved(ranks, pages.__getitem__).moves(positions[group])

    for _size in solve_sizes(ranks, {}, workers=workers, visit=visit):
        pass
    return values


_GAMES_AT_ONCE = 20_000
_LONGEST_GAME = 300  # Two players who never draw would go on for ever.


def sample(ranks: int, count: int, rng: np.random.Generator) -> Positions:
    """That many positions, as often as the games bring them."""
    found: list[Positions] = []
    while sum(map(len, found)) < 4 * count:  # Few from each game, as neighbours teach the same.
        found.extend(_games(ranks, min(_GAMES_AT_ONCE, count), rng))
    everything = np.concatenate(found)
    return everything[rng.choice(len(everything), count, replace=False)]


def _games(ranks: int, games: int, rng: np.random.Generator) -> list[Positions]:
    positions = np.repeat(opening(ranks), games, axis=0)
    # For each seat: how it leans to drawing, to taking the pile, and to caring who is ahead.
    tastes = rng.normal([0.0, -2.0, 1.0], [1.5, 2.0, 1.5], (games, 2, 3)).astype(np.float32)
    seen: list[Positions] = []
    while len(positions) and len(seen) < _LONGEST_GAME:
        seen.append(positions)
        after, _possible = successors(positions, ranks)
        choice = _choose(positions, tastes[:, len(seen) % 2], rng)
        positions = after[np.arange(len(after)), choice]
        going = ~is_over(positions)
        positions, tastes = positions[going], tastes[going]
    return seen


def _choose(
    positions: Positions, tastes: NDArray[np.float32], rng: np.random.Generator
) -> NDArray[np.intp]:
    """One of the eight successors of each position."""
    deck, own, top = positions[:, DECK], positions[:, OWN], positions[:, TOP, None]
    drawing, taking, caring = tastes.T[:, :, None]
    on_top = top == np.arange(4)
    share = deck / deck.sum(axis=1, keepdims=True, dtype=np.float32)
    risk = (share * on_top).sum(axis=1, keepdims=True)
    ahead = np.sign(positions[:, OTHER].sum(axis=1) - own.sum(axis=1))[:, None]
    draw = share * np.exp(drawing + caring * (ahead - 2 * risk + (top == NO_PILE) / 2))
    plays = np.sqrt(own, dtype=np.float32) / 2 * np.exp(taking * on_top)
    odds = np.cumsum(np.concatenate([draw, plays], axis=1), axis=1)
    return np.asarray((odds <= rng.random((len(odds), 1)) * odds[:, -1:]).sum(axis=1))
