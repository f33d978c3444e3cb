"""The exact value of each move in many positions, picked up while the solver passes by."""

import numpy as np

from facedown.games.pigtail.solver.layout import Deck
from facedown.games.pigtail.solver.lookup import Solved, alike
from facedown.games.pigtail.solver.positions import DECK, MOVES, Positions, Values
from facedown.games.pigtail.solver.whole import Pages, solve_sizes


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
