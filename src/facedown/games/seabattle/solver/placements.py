"""Every place for a ship on a board, as arrays. Here a cell is `row * size + column`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle import grid
from facedown.games.seabattle.grid import DOWN, Cells, Ship
from facedown.games.seabattle.rules import Lengths
from facedown.games.seabattle.solver.decision_diagram import Indices

Flags = NDArray[np.float32]  # Zeros and ones, as floats for the speed of matrix products.

_BYTES = grid.LARGEST * DOWN // 8 + 1


class Placements(NamedTuple):
    """One row for each placement."""

    ships: tuple[Ship, ...]
    lengths: Indices
    hulls: Flags
    rims: Flags  # The cells that touch the ship.


@lru_cache(maxsize=16)
def placements_of(size: int, fleet: Lengths) -> Placements:
    ships = tuple(ship for length in sorted(set(fleet)) for ship in grid.placements(size, length))
    hulls = flags(size, (ship.cells for ship in ships))
    rims = flags(size, (ship.halo & ~ship.cells for ship in ships))
    return Placements(ships, np.array([ship.length for ship in ships], np.int32), hulls, rims)


def flags(size: int, sets: Iterable[Cells]) -> Flags:
    """One row for each set, with a 1 for each of its cells."""
    board = grid.square(size)
    packed = b"".join((cells & board).to_bytes(_BYTES, "little") for cells in sets)
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    rows = bits.reshape(-1, 8 * _BYTES)[:, : size * DOWN].reshape(-1, size, DOWN)
    return rows[:, :, :size].reshape(-1, size * size).astype(np.float32)


def name_of(size: int, cell: int) -> str:
    return grid.NAMES[cell // size * DOWN + cell % size]
