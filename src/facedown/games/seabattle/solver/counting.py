"""The exact count of the fleets that fit a board, where ships may not touch."""

from collections import Counter
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle import grid
from facedown.games.seabattle.known_cells import KnownCells, read
from facedown.games.seabattle.rules import MISS, OPEN, Lengths, Sea
from facedown.games.seabattle.solver import counting_fallback, decision_diagram, paths
from facedown.games.seabattle.solver.counting_fallback import EXACT_FLOATS
from facedown.games.seabattle.solver.decision_diagram import (
    END,
    NONE,
    WORDS,
    Indices,
    Numbers,
    Sets,
)
from facedown.games.seabattle.solver.paths import Stocks
from facedown.games.seabattle.solver.placements import Flags, flags, name_of, placements_of
from facedown.kit import BadPosition
from facedown.kit.expert import may_compile
from facedown.kit.text import _

# Past any of these a position is too large to count within a second, or within 300 MB.
MOST_EDGES = 2_000_000
MOST_ENTRIES = 24_000_000
MOST_STOCKS = 4096

_WRAP = 2**64
# Rounding errors stay far below half of _WRAP up to here, so a float settles the high digits.
MOST_LAYOUTS = 2**100
_GROWTH = 1.13  # About how much one more ship that can cross a line widens the diagram there.


class Count(NamedTuple):
    """How many fleets fit, and the chances that follow if all are equally likely."""

    layouts: int
    shares: Numbers  # For each placement, the share of those fleets with a ship afloat there.
    chances: Numbers  # By row and column.


class _Scan(NamedTuple):
    """The choices on an empty board, in the order of one scan: by rows, or by columns."""

    places: Indices  # When the scan comes to each cell.
    order: Indices  # Each choice's placement. After the placements come the cells, as water.
    bows: Indices
    lengths: Indices
    claims: Sets  # For each choice, the cells that must be free, then those that it takes away.
    crossings: Flags  # For each line between two rows of the scan, the placements that cross it.


def prepare() -> None:
    """Compile every kernel, or load it from the cache."""
    # Thin channels full of singles are quick to count, but have too many layouts for a float.
    channels = [(MISS if row % 2 else OPEN) * grid.LARGEST for row in range(grid.LARGEST)]
    sea = Sea(grid.LARGEST, (1,) * 20, touching=False, extra_shot=True)
    count(sea, read(sea, channels))


@lru_cache(maxsize=1024)
def count(sea: Sea, known: KnownCells) -> Count | None:
    """None if the position is too large. Raises BadPosition if no fleet fits."""
    afloat = _afloat(sea, known)
    if prod(ships + 1 for ships in Counter(afloat).values()) > MOST_STOCKS:
        return None
    stocks, placements = _stocks(afloat), placements_of(sea.size, sea.lengths)
    unknown, hit = flags(sea.size, (known.unknown, known.hit))
    hits = placements.hulls @ hit
    possible = (
        (stocks.kinds[placements.lengths] != NONE)
        & (placements.hulls @ unknown + hits == placements.lengths)
        & (hits < placements.lengths)  # Or it would have sunk.
        & (placements.rims @ hit == 0)
    )
    usable = possible.astype(np.float32) @ placements.hulls > 0
    if (stranded := hit * ~usable).any():
        message = _("No ship that is still afloat can lie on the hit at {cell}.")
        raise BadPosition(message.format(cell=name_of(sea.size, int(stranded.argmax()))))
    if unplaceable := set(afloat) - set(placements.lengths[possible].tolist()):
        message = _("These marks leave too little room for the ships of length {length}.")
        raise BadPosition(message.format(length=max(unplaceable)))

    scan = min(_scans(sea), key=lambda scan: (_GROWTH ** (scan.crossings @ possible)).sum())
    chosen = np.flatnonzero(np.concatenate((possible, hit == 0))[scan.order])
    kinds = stocks.kinds[scan.lengths[chosen]]
    count_paths = _count_paths if may_compile() else counting_fallback.count_paths
    start = _sets(usable[np.newaxis], scan.places)
    if (found := count_paths(start, scan.bows[chosen], scan.claims[chosen], kinds, stocks)) is None:
        return None
    layouts, through = found
    if not layouts:
        raise BadPosition(_("The ships cannot all be placed so that they fit these marks."))
    shares = np.zeros(len(scan.order))
    shares[scan.order[chosen]] = through / float(layouts)
    return from_shares(sea, known, layouts, shares[: len(possible)])


def from_shares(sea: Sea, known: KnownCells, layouts: int, shares: Numbers) -> Count:
    [shot] = flags(sea.size, (known.hit | known.sunk,))
    chances = np.minimum(shares @ placements_of(sea.size, sea.lengths).hulls + shot, 1)
    return Count(layouts, shares, chances.reshape(sea.size, sea.size))


def _count_paths(
    usable: Sets, bows: Indices, claims: Sets, kinds: Indices, stocks: Stocks
) -> tuple[int, Numbers] | None:
    choices_at = np.searchsorted(bows, np.arange(END + 1)).astype(np.int32)
    edges, largest = decision_diagram.build(
        usable, choices_at, claims.reshape(-1, WORDS), kinds, stocks.after, MOST_EDGES
    )
    if not len(edges):
        return None
    if not len(largest):
        return 0, np.zeros(len(kinds))
    starts = np.zeros(len(largest) + 1, np.int64)
    np.cumsum(largest + 1, out=starts[1:])
    if starts[-1] > MOST_ENTRIES:
        return None
    ways, graph = np.zeros(starts[-1]), (starts, edges, kinds, stocks.after, stocks.strides)
    paths.forward(ways, *graph, stocks.spare)
    layouts = int(ways[starts[-2]])
    if layouts > MOST_LAYOUTS:
        return None
    through = paths.backward(ways, *graph, stocks.spare)
    if layouts >= EXACT_FLOATS:
        # Floats have the high digits right, and integers that wrap around have the low ones.
        residues = ways.view(np.uint64)
        residues.fill(0)
        paths.forward(residues, *graph, stocks.spare.astype(np.uint64))
        layouts += (int(residues[starts[-2]]) - layouts + _WRAP // 2) % _WRAP - _WRAP // 2
    return layouts, through


def _afloat(sea: Sea, known: KnownCells) -> Lengths:
    afloat = Counter(sea.lengths)
    afloat.subtract(wreck.bit_count() for wreck in grid.groups(known.sunk))
    if min(afloat.values()) < 0 or not afloat.total():
        raise BadPosition(_("No fleet that is still afloat fits these marks."))
    return tuple(afloat.elements())


@lru_cache(maxsize=256)
def _stocks(afloat: Lengths) -> Stocks:
    ships = Counter(sorted(afloat))
    stocks = np.arange(prod(number + 1 for number in ships.values()))
    kinds = np.full(grid.LARGEST + 1, NONE, np.int32)
    kinds[0] = 0
    after, strides, spare = [stocks], [0], [stocks >= 0]
    stride = 1
    for length, number in ships.items():
        digits = stocks // stride % (number + 1)
        kinds[length] = len(strides)
        after.append(np.maximum.accumulate(np.where(digits > 0, stocks - stride, NONE)))
        strides.append(stride)
        spare.append(digits < number)
        stride *= number + 1
    return Stocks(
        kinds, np.array(after, np.int32), np.array(strides, np.int32), np.array(spare, np.float64)
    )


@lru_cache(maxsize=16)
def _scans(sea: Sea) -> tuple[_Scan, _Scan]:
    cells = np.arange(sea.size**2, dtype=np.int32).reshape(sea.size, sea.size)
    return _scan(sea, cells.ravel()), _scan(sea, cells.T.ravel())


def _scan(sea: Sea, places: Indices) -> _Scan:
    placements = placements_of(sea.size, sea.lengths)
    water = np.eye(sea.size**2, dtype=np.float32)
    hulls = np.vstack((placements.hulls, water)) > 0
    halos = np.vstack((placements.hulls + placements.rims, water)) > 0
    bows, sterns = np.where(hulls, places, END).min(axis=1), (hulls * places).max(axis=1)
    order = np.argsort(bows, kind="stable").astype(np.int32)
    lines = sea.size * np.arange(1, sea.size)[:, np.newaxis]
    return _Scan(
        places,
        order,
        bows[order],
        np.pad(placements.lengths, (0, len(water)))[order],
        np.stack((_sets(hulls, places), _sets(halos, places)), axis=1)[order],
        ((bows < lines) & (lines <= sterns))[:, : len(placements.ships)].astype(np.float32),
    )


def _sets(rows: NDArray[np.bool_], places: Indices) -> Sets:
    bits = np.zeros((len(rows), END), np.bool_)
    bits[:, places] = rows
    return np.packbits(bits, axis=1, bitorder="little").view(np.uint64)
