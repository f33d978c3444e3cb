"""Reads exact values from solved decks."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.solver.layout import SCALE, DeckTable, Page, pair, pairs
from facedown.games.pigtail.solver.positions import (
    DECK,
    NO_PILE,
    OTHER,
    OWN,
    TOP,
    Positions,
    Values,
    look_ahead,
    reordered,
)


def group_equal_rows(rows: Positions) -> list[NDArray[np.intp]]:
    """The numbers of the rows, in groups of equal ones."""
    keys = rows @ 16 ** np.arange(rows.shape[1])
    order = np.argsort(keys)
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(rows) else []


class Solved:
    """Exact values for many positions at once. `read` gives a page, from memory or from disk."""

    def __init__(self, ranks: int, read: Callable[[Page], DeckTable]) -> None:
        self.ranks = ranks
        self._read = read

    def values(self, positions: Positions) -> Values:
        # Among suits with equal counts the top one goes first, as only its page is kept.
        on_top = positions[:, TOP, None] == np.arange(4)
        order = np.argsort(-2 * positions[:, DECK] - on_top, axis=1, kind="stable")
        ordered = reordered(positions, order)
        own, other = ordered[:, OWN].astype(np.int32), ordered[:, OTHER].astype(np.int32)
        counts, numbers = pairs(self.ranks - ordered[:, DECK].astype(np.int32)), pair(own, other)
        row = (numbers[:, 0] * counts[:, 1] + numbers[:, 1]) * counts[:, 2] + numbers[:, 2]
        odd = (own[:, :3] + other[:, :3]).sum(axis=1) % 2
        lane = np.where(odd, pair(other[:, 3], own[:, 3]), numbers[:, 3])

        values = np.empty(len(positions), np.float32)
        for group in group_equal_rows(np.column_stack([ordered[:, DECK], ordered[:, TOP]])):
            first = ordered[group[0]].tolist()
            page = Page(tuple(first[DECK]), first[TOP])
            where = tuple(own[group].T) if page.top == NO_PILE else (row[group], lane[group])
            values[group] = self._read(page)[where] / SCALE
        return values

    def moves(self, positions: Positions) -> Values:
        return look_ahead(positions, self.ranks, self.values)
