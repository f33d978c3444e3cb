"""The veteran's rule: count the ways in which each ship, taken alone, could lie over each cell."""

from collections import Counter

from facedown.games.seabattle import grid
from facedown.games.seabattle.chart import KnownCells
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell
from facedown.games.seabattle.rules import Sea

_PER_HIT = 100  # A place that explains one more hit counts this many times more.


def busiest(sea: Sea, chart: KnownCells) -> list[Cell]:
    """The unknown cells with the most ways. There is at least one, as all may tie at none."""
    ways = dict.fromkeys(grid.each(chart.unknown), 0)
    blocked = ~(chart.unknown | chart.hit)
    for length, ships in _afloat(sea, chart).items():
        for placement in grid.placements(sea.size, length):
            if placement.cells & blocked:
                continue
            if sea.touching or not placement.halo & ~placement.cells & chart.hit:
                weight = ships * _PER_HIT ** (placement.cells & chart.hit).bit_count()
                for cell in grid.each(placement.cells & chart.unknown):
                    ways[cell] += weight
    most = max(ways.values())
    return [cell for cell, count in ways.items() if count == most]


def _afloat(sea: Sea, chart: KnownCells) -> Counter[int]:
    """A straight wreck is taken for one ship. Ships in any other wreck are still looked for."""
    wrecks = (
        wreck.bit_count()
        for wreck in grid.groups(chart.sunk)
        if not (wreck & wreck << ACROSS and wreck & wreck << DOWN)
    )
    return Counter(sea.lengths) - Counter(wrecks)
