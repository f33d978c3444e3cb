"""The places where one ship could lie, given the marks, as arrays for the kernels."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle import grid
from facedown.games.seabattle.grid import DOWN, Ship
from facedown.games.seabattle.rules import HIT, MISS, SUNK, Sea

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Boxes = NDArray[np.int8]  # Four rows: the top, left, bottom and right cell of each rectangle.


class Placements(NamedTuple):
    """Placements are numbered longest first. A "wound" is any cell that is hit or sunk."""

    # The placements, then the wounds, so that one overlap test finds what a ship blocks and covers.
    boxes: Boxes
    margin: int  # The water that a ship needs around it.
    ships: Ints  # For each length, how many ships the fleet has.
    first: Ints  # The placements of length n are first[n + 1] up to first[n].
    length: Ints  # For each placement.
    wounds: Ints  # For each placement, how many wounds it covers.
    covers: Ints  # The placements over wound w are covers[starts[w] : starts[w + 1]].
    starts: Ints


def read_marks(target: Sequence[str]) -> NDArray[np.str_]:
    return np.array(target).view("U1").reshape(len(target), -1)


def fitting_placements(
    sea: Sea, marks: NDArray[np.str_], allowed: Collection[Ship] | None = None
) -> Placements:
    """The placements that fit the marks. A caller that knows more passes `allowed`."""
    ships, boxes, length = _on_empty_board(sea.size, tuple(dict.fromkeys(sea.lengths)))
    wounded = (marks == HIT) | (marks == SUNK)
    misses, sunk, wounds = (_inside(m, boxes) for m in (marks == MISS, marks == SUNK, wounded))
    # A ship is sunk as a whole, and one that is afloat has a cell that was not shot at.
    fits = (sunk == length) | ((misses == 0) & (sunk == 0) & (wounds < length))
    if allowed is not None:
        fits = np.array([ship in allowed for ship in ships])
    elif not sea.touching:
        halos = np.clip(boxes + np.array([[-1], [-1], [1], [1]]), 0, sea.size - 1)
        fits &= _inside(wounded, halos) == wounds
    boxes, length = boxes[:, fits], length[fits]

    top, left, bottom, right = boxes
    row, column = np.argwhere(wounded).T[:, :, None]
    wound, covers = np.nonzero(
        (top <= row) & (row <= bottom) & (left <= column) & (column <= right)
    )
    wound_boxes = np.hstack((row, column, row, column)).T
    return Placements(
        boxes=np.ascontiguousarray(np.hstack((boxes, wound_boxes)), np.int8),
        margin=0 if sea.touching else 1,
        ships=np.bincount(sea.lengths),
        first=np.searchsorted(-length, -np.arange(sea.lengths[0] + 2), side="right"),
        length=length,
        wounds=wounds[fits],
        covers=covers.copy(),  # The kernels are compiled for arrays without gaps.
        starts=np.searchsorted(wound, np.arange(len(row) + 1)),
    )


@lru_cache(maxsize=32)
def _on_empty_board(size: int, lengths: tuple[int, ...]) -> tuple[list[Ship], Ints, Ints]:
    ships = [ship for length in lengths for ship in grid.placements(size, length)]
    boxes = [(*divmod(s.bow, DOWN), *divmod(s.cells.bit_length() - 1, DOWN)) for s in ships]
    return ships, np.array(boxes).T.copy(), np.array([ship.length for ship in ships])


def _inside(cells: NDArray[np.bool_], boxes: Ints) -> Ints:
    """How many of these cells each box holds, from a summed-area table."""
    sums = np.zeros((len(cells) + 1,) * 2, np.int64)
    sums[1:, 1:] = cells.cumsum(0).cumsum(1)
    (top, left), (below, beyond) = boxes[:2], boxes[2:] + 1
    held: Ints = sums[below, beyond] - sums[top, beyond] - sums[below, left] + sums[top, left]
    return held
