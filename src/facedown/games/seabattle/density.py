"""The veteran's rule: count the ways in which each ship, taken alone, could lie over each cell."""

from collections import Counter

from facedown.games.seabattle import grid
from facedown.games.seabattle.chart import Chart
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell
from facedown.games.seabattle.rules import Sea

_PER_HIT = 100  # A place that explains one more hit counts this many times more.


def busiest(sea: Sea, chart: Chart) -> list[Cell]:
    """The unknown cells with the most ways. There is at least one, as all may tie at none."""
    ways = dict.fromkeys(grid.each(chart.unknown), 0)
    blocked = ~(chart.unknown | chart.hit)
    for length, ships in _afloat(sea, chart).items():
        for berth in grid.berths(sea.size, length):
            if berth.cells & blocked:
                continue
            if sea.touching or not berth.halo & ~berth.cells & chart.hit:
                weight = ships * _PER_HIT ** (berth.cells & chart.hit).bit_count()
                for cell in grid.each(berth.cells & chart.unknown):
                    ways[cell] += weight
    most = max(ways.values())
    return [cell for cell, count in ways.items() if count == most]


def _afloat(sea: Sea, chart: Chart) -> Counter[int]:
    """A straight wreck is taken for one ship. Ships in any other wreck are still looked for."""
    wrecks = (
        wreck.bit_count()
        for wreck in grid.groups(chart.sunk)
        if not (wreck & wreck << ACROSS and wreck & wreck << DOWN)
    )
    return Counter(sea.lengths) - Counter(wrecks)
