"""What a shooter can tell from the marks on the enemy's board, and nothing else."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from facedown.games.seabattle import grid
from facedown.games.seabattle.grid import Cells
from facedown.games.seabattle.rules import HIT, OPEN, SUNK, Sea


class KnownCells(NamedTuple):
    """The marks on the enemy's board, as bitboards."""

    unknown: Cells  # Not shot at, and not known to be empty.
    hit: Cells
    sunk: Cells


def read(sea: Sea, target: Sequence[str]) -> KnownCells:
    unknown, hit, sunk = (grid.marked(target, mark) for mark in (OPEN, HIT, SUNK))
    if not sea.touching:
        unknown &= ~(grid.around(sunk) | grid.corners(hit))
    return KnownCells(unknown, hit, sunk)


def is_plausible(sea: Sea, known: KnownCells) -> bool:
    """False for marks that no fleet explains. It makes quick checks, and searches no layouts."""
    unknown, hit, sunk = known
    unhit = sum(sea.lengths) - (hit | sunk).bit_count()
    wounds = list(grid.groups(hit))
    if not 0 < unhit <= unknown.bit_count() or any(not grid.beside(w) & unknown for w in wounds):
        return False
    if sea.touching:
        totals = 1  # A bit for each number of cells that some of the ships add up to.
        for length in sea.lengths:
            totals |= totals << length
        return bool(totals >> sunk.bit_count() & 1)

    afloat = Counter(sea.lengths)
    afloat.subtract(wreck.bit_count() for wreck in grid.groups(sunk))
    longest = max(afloat.elements(), default=0)
    return (
        not grid.corners(hit | sunk) & (hit | sunk)
        and not grid.beside(sunk) & hit
        and min(afloat.values()) >= 0
        and all(wound.bit_count() < longest for wound in wounds)
    )
