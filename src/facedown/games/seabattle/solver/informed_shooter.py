"""A shooter for testing hiding styles. It is told a list of layouts that includes the real one.

A layout is the long ships alone. The singles are taken to be uniform in the water that it leaves.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle.rules import Fleet
from facedown.games.seabattle.solver.decision_diagram import Indices, Numbers
from facedown.games.seabattle.solver.placements import flags
from facedown.kit.expert import kernel

Boards = NDArray[np.uint8]  # One board a row. A cell is one of these, or the number of a long ship.
WATER, RIM, SINGLE, FIRST_SHIP = 0, 1, 2, 3
SYMMETRIES = 8


class Hunt(NamedTuple):
    misses: int
    shots: Indices


def boards(size: int, fleets: Sequence[Fleet]) -> Boards:
    """Each fleet in its eight symmetries, one after the other."""
    drawn = np.zeros((len(fleets), size * size), np.uint8)
    for board, fleet in zip(drawn, fleets, strict=True):
        long = [ship for ship in fleet if ship.length > 1]
        singles = sum(ship.cells for ship in fleet if ship.length == 1)
        board[flags(size, (ship.halo for ship in long)).any(axis=0)] = RIM
        for mark, cells in enumerate(flags(size, (singles, *(s.cells for s in long))), SINGLE):
            board[cells > 0] = mark
    square = drawn.reshape(-1, size, size)
    turned = [
        np.rot90(side, turns, (1, 2)) for side in (square, square[:, ::-1]) for turns in range(4)
    ]
    return np.stack(turned, axis=1).reshape(-1, size * size)


class InformedShooter:
    """Keeps a Bayesian posterior over the known layouts, and shoots the likeliest cell."""

    def __init__(self, size: int, known: Boards, odds: Numbers, singles: int) -> None:
        self._size, self._singles = size, singles
        self._known = np.where(known == SINGLE, WATER, known).astype(np.uint8)
        self._water = (self._known == WATER).sum(axis=1).astype(np.float64)
        # Each way to put the singles is the less likely, the more water they have.
        self._odds = odds / np.prod([self._water - placed for placed in range(singles)], axis=0)

    def hunt(self, board: Boards) -> Hunt:
        odds, water = self._odds.copy(), self._water.copy()
        return Hunt(*_hunt(self._size, board, self._known, odds, water, self._singles))


@kernel
def _hunt(
    size: int, board: Boards, known: Boards, odds: Numbers, water: Numbers, singles: int
) -> tuple[int, Indices]:
    """Always shoot the likeliest cell, and strike off the layouts that the answer rules out."""
    unknown = np.ones(len(board), np.bool_)
    shots = np.empty(len(board), np.int32)
    fitting = np.flatnonzero(odds)
    fired, misses, unhit = 0, 0, (board >= SINGLE).sum()
    while unhit:
        cell = int((_chances(known, fitting, odds, water, singles) * unknown).argmax())
        shots[fired], unknown[cell] = cell, False
        fired += 1
        misses += board[cell] < SINGLE
        unhit -= board[cell] >= SINGLE
        singles -= board[cell] == SINGLE
        cleared = _clear_round(size, cell, unknown) if board[cell] == SINGLE else shots[:0]
        kept = 0
        for layout in fitting:
            if _agrees(known[layout], board, cell, unknown):
                water[layout] -= known[layout, cell] == WATER
                for beside in cleared:
                    water[layout] -= known[layout, beside] == WATER
                fitting[kept] = layout
                kept += 1
        fitting = fitting[:kept]
    return misses, shots[:fired]


@kernel(fastmath=True)
def _chances(
    known: Boards, fitting: NDArray[np.intp], odds: Numbers, water: Numbers, singles: int
) -> NDArray[np.float32]:
    chances = np.zeros(known.shape[1], np.float32)
    for layout in fitting:
        weight = odds[layout]
        for placed in range(singles):
            weight *= max(water[layout] - placed, 0.0)
        of_ship, of_water = np.float32(weight), np.float32(weight * singles / max(water[layout], 1))
        for cell in range(known.shape[1]):
            mark = known[layout, cell]
            chances[cell] += of_ship * np.float32(mark >= FIRST_SHIP)
            chances[cell] += of_water * np.float32(mark == WATER)
    return chances


@kernel(inline="always")
def _agrees(layout: Boards, board: Boards, cell: int, unknown: NDArray[np.bool_]) -> bool:
    """Whether a layout would have given the same answer as the board did."""
    if board[cell] == SINGLE:
        return bool(layout[cell] == WATER)
    if board[cell] < SINGLE or layout[cell] < FIRST_SHIP:
        return bool(board[cell] < SINGLE and layout[cell] < FIRST_SHIP)
    return _is_afloat(layout, cell, unknown) == _is_afloat(board, cell, unknown)


@kernel(inline="always")
def _is_afloat(board: Boards, cell: int, unknown: NDArray[np.bool_]) -> bool:
    afloat, ship = False, board[cell]
    for other in range(len(board)):
        afloat |= (board[other] == ship) & unknown[other]
    return afloat


@kernel
def _clear_round(size: int, cell: int, unknown: NDArray[np.bool_]) -> Indices:
    """Mark the unknown cells round a sunk single as empty, and return them."""
    cleared, found = np.empty(8, np.int32), 0
    for row in range(max(cell // size - 1, 0), min(cell // size + 2, size)):
        for column in range(max(cell % size - 1, 0), min(cell % size + 2, size)):
            if unknown[row * size + column]:
                unknown[row * size + column] = False
                cleared[found] = row * size + column
                found += 1
    return cleared[:found]
