"""The walks of `sampling_kernels` in plain NumPy, for the time until those are compiled.

A kernel follows one fleet at a time. Here each row of an array is a fleet, and all of them get
their next ship together, so the same random numbers give the same fleets.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle.solver.sampling_placements import Floats, Ints, Placements

GAVE_UP = -1
# Added to each placement's rough share, so that a poor guess cannot starve it of draws.
LEAST_ODDS = 0.002

_ROWS = 2048  # Fleets are taken this many at a time, so that they stay in the processor's cache.

Mask = NDArray[np.bool_]


class _Choices(NamedTuple):
    """Where the next ship may lie, for fleets that choose among the same placements."""

    rows: Ints
    columns: Ints  # The placements.
    allowed: Mask
    loose: int  # The length of the ship, or 0 if it has to cover a wound.


class _Tree:
    """A node is a row of `blocked`, with a column for each box, and a row of the ships `left`."""

    def __init__(self, placements: Placements) -> None:
        self.placements, count = placements, len(placements.length)
        top, left, bottom, right = boxes = placements.boxes
        own, margin = boxes[:, :count, np.newaxis], placements.margin
        rows_meet = (top <= own[2] + margin) & (bottom >= own[0] - margin)
        self.blocks: Mask = rows_meet & (left <= own[3] + margin) & (right >= own[1] - margin)
        self._wounded = np.flatnonzero(placements.wounds)
        wound_of = np.repeat(np.arange(len(placements.starts) - 1), np.diff(placements.starts))
        covers = np.zeros((len(placements.starts) - 1, count), np.bool_)
        covers[wound_of, placements.covers] = True
        self._covers = covers[:, self._wounded]

    def root(self, rows: int) -> tuple[Mask, Ints]:
        blocked = np.zeros((rows, self.blocks.shape[1]), np.bool_)
        return blocked, np.tile(self.placements.ships, (rows, 1))

    def choices(self, blocked: Mask, left: Ints) -> Iterator[_Choices]:
        first = self.placements.first
        uncovered = ~blocked[:, len(self.blocks) :]
        is_loose = ~uncovered.any(axis=1)
        longest = left.shape[1] - 1 - (left[:, ::-1] > 0).argmax(axis=1)
        if len(rows := np.flatnonzero(~is_loose)):
            allowed = self._covering(blocked[rows], left[rows], uncovered[rows])
            yield _Choices(rows, self._wounded, allowed, 0)
        for length in np.flatnonzero(np.bincount(longest[is_loose])).tolist():
            rows = np.flatnonzero(is_loose & (longest == length))
            start, stop = first[length + 1], first[length]
            yield _Choices(rows, np.arange(start, stop), ~blocked[rows, start:stop], length)

    def _covering(self, blocked: Mask, left: Ints, uncovered: Mask) -> Mask:
        """The ways to cover the first wound that has at most one, or else the fewest."""
        length = self.placements.length[self._wounded]
        wounds = self.placements.wounds[self._wounded]
        free = ~blocked[:, self._wounded] & (left > 0)[:, length]
        ways = free.astype(np.float32) @ self._covers.T
        tightest = np.where(uncovered, np.maximum(ways, 1), np.inf).argmin(axis=1)
        unhit = left @ np.arange(left.shape[1]) - uncovered.sum(axis=1)
        allowed: Mask = free & self._covers[tightest] & (length - wounds <= unhit[:, np.newaxis])
        return allowed

    def place(self, blocked: Mask, left: Ints, chosen: Ints) -> tuple[Mask, Ints]:
        placed = self.placements.length[chosen, np.newaxis] == np.arange(left.shape[1])
        return blocked | self.blocks[chosen], left - placed


def sample(placements: Placements, shares: Floats, uniforms: Floats, tally: Floats) -> Floats:
    tree, weights = _Tree(placements), np.zeros(len(uniforms))
    for start in range(0, len(uniforms), _ROWS):
        draws, fleets, found = _walk(tree, shares, uniforms[start : start + _ROWS])
        weights[start + draws] = found
        _tally_fleets(tree, fleets, found, tally)
    return weights


def _walk(tree: _Tree, shares: Floats, uniforms: Floats) -> tuple[Ints, Ints, Floats]:
    """The draws that met no dead end, with their fleets and their weights."""
    ships, length = tree.placements.ships, tree.placements.length
    draws, weights = np.arange(len(uniforms)), np.ones(len(uniforms))
    fleets = np.full(uniforms.shape, -1)
    blocked, left = tree.root(len(uniforms))
    for ship in range(uniforms.shape[1]):
        for rows, columns, allowed, loose in tree.choices(blocked, left):
            goes_on = allowed.any(axis=1)
            rows, allowed = rows[goes_on], allowed[goes_on]
            uniform = uniforms[draws[rows], ship]
            if loose:
                counts = np.count_nonzero(allowed, axis=1)
                nth = counts.cumsum() - counts + (uniform * counts).astype(np.int64)
                picked = np.flatnonzero(allowed)[nth] % len(columns)
                weights[rows] *= counts / left[rows, loose]
            else:
                unplaced = left[rows][:, length[columns]] / ships[length[columns]]
                odds = allowed * (shares[columns] + LEAST_ODDS) * unplaced
                sums = odds.cumsum(axis=1)
                picked = (sums > (uniform * sums[:, -1])[:, np.newaxis]).argmax(axis=1)
                weights[rows] /= odds[np.arange(len(rows)), picked] / sums[:, -1]
            fleets[rows, ship] = columns[picked]
        alive = fleets[:, ship] >= 0
        draws, fleets, weights = draws[alive], fleets[alive], weights[alive]
        blocked, left = tree.place(blocked[alive], left[alive], fleets[:, ship])
    return draws, fleets, weights


def _tally_fleets(tree: _Tree, fleets: Ints, weights: Floats, tally: Floats) -> None:
    """A loose ship shares its weight among the placements that the other ships leave free."""
    placements = tree.placements
    is_loose = placements.wounds[fleets] == 0
    np.add.at(tally, fleets, weights[:, np.newaxis] * ~is_loose)
    for length in np.flatnonzero(placements.ships).tolist():
        columns = slice(placements.first[length + 1], placements.first[length])
        rows, ships = np.nonzero(is_loose & (placements.length[fleets] == length))
        free = np.ones((len(rows), columns.stop - columns.start), np.bool_)
        for others in range(1, fleets.shape[1]):
            free &= ~tree.blocks[fleets[rows, ships - others], columns]
        tally[columns] += weights[rows] / np.count_nonzero(free, axis=1) @ free


def count_all(placements: Placements, steps: int, tally: Floats) -> int:
    tree = _Tree(placements)
    steps -= 1  # Each node is a step, and the root is the first.

    def count_below(blocked: Mask, left: Ints, last: Ints) -> Ints:
        """The fleets below each node. `last` is its latest placement if that is loose, or -1."""
        nonlocal steps
        found = np.zeros(len(blocked), np.int64)
        for rows, columns, free, loose in tree.choices(blocked, left):
            # Equal loose ships take their placements in order, so that a fleet is met only once.
            allowed = free & (columns > last[rows, np.newaxis]) if loose else free
            if left[0].sum() == 1:
                found[rows] = np.count_nonzero(allowed, axis=1)
                tally[columns] += np.count_nonzero(allowed, axis=0)
                continue
            if loose:  # The last placements are for the equal ships that follow.
                allowed &= allowed[:, ::-1].cumsum(axis=1)[:, ::-1] >= left[rows, loose, np.newaxis]
            parents, picked = np.nonzero(allowed)
            steps -= len(parents)
            for start in range(0, len(parents), _ROWS):
                if steps < 0:
                    return found
                above, chosen = rows[parents[start:][:_ROWS]], columns[picked[start:][:_ROWS]]
                latest = chosen if loose else np.full(len(chosen), -1)
                below = count_below(*tree.place(blocked[above], left[above], chosen), latest)
                np.add.at(found, above, below)
                np.add.at(tally, chosen, below)
        return found

    [layouts] = count_below(*tree.root(1), np.array([-1])).tolist()
    return GAVE_UP if steps < 0 else int(layouts)
