"""Fleets that are hard to find, drawn from a mixture of styles by Gibbs sampling.

Ships are dealt at random and then moved about, each to a place that its style favours. Single
cells give nothing away until they are hit, so they come last, anywhere in the water that is left.
"""

import json
from functools import cache, lru_cache
from math import exp
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.seabattle import grid, random_fleets, rules
from facedown.games.seabattle.grid import Ship
from facedown.games.seabattle.rules import Fleet, Sea
from facedown.games.seabattle.solver.placements import placements_of

MIXTURE = Path(__file__).with_name("mixture.json")

_SWEEPS = 8  # How often each ship is moved.
_ATTEMPTS = 2000
_LEVELLING_ROUNDS = 30


class Style(NamedTuple):
    """How much a ship favours a place, in natural logarithms of its odds."""

    huddle: float  # For each cell of open water that it saves by sharing its halo or losing it.
    shore: float  # For lying along an edge, beyond the water that this saves.


@cache
def mixture() -> dict[Style, float]:
    rows = json.loads(MIXTURE.read_text("utf-8"))
    return {Style(row["huddle"], row["shore"]): row["share"] for row in rows}


def hide(sea: Sea, rng: Random) -> Fleet:
    if sea.touching or sea.lengths[-1] > 1:
        return _spread(sea, rng)
    [style] = rng.choices(list(mixture()), list(mixture().values()))
    return in_style(sea, style, rng)


def in_style(sea: Sea, style: Style, rng: Random) -> Fleet:
    """A fleet in this style, or as it was dealt if the style leaves the singles no room."""
    dealt = random_fleets.shuffled_packing(sea, rng)
    ships = [ship for ship in dealt if ship.length > 1]
    board, shore = grid.square(sea.size), style.shore
    inland = grid.square(sea.size - 2) << grid.DOWN + grid.ACROSS
    for sweep in range(1, _SWEEPS + 1):
        # Simulated annealing: a gradual rise keeps ships from sticking where they were dealt.
        huddle = style.huddle * min(1, 2 * sweep / _SWEEPS)
        rng.shuffle(ships)
        for _ in range(len(ships)):
            length = ships.pop(0).length
            taken = rules.claimed(sea, ships)
            water = board & ~taken
            places = [ship for ship in grid.placements(sea.size, length) if not ship.cells & taken]
            odds = [
                exp(shore * (not ship.cells & inland) - huddle * (ship.halo & water).bit_count())
                for ship in places
            ]
            ships += rng.choices(places, odds)
    singles = _sample_singles(sea, tuple(ships), rng)
    return dealt if singles is None else (*ships, *singles)


def _sample_singles(sea: Sea, ships: Fleet, rng: Random) -> Fleet | None:
    places = rules.free_placements(sea, ships, 1)
    for _ in range(_ATTEMPTS if places else 0):
        singles = rng.choices(places, k=sea.lengths.count(1))
        if _lie_apart(singles):
            return tuple(singles)
    return None


def _lie_apart(ships: list[Ship]) -> bool:
    taken = 0
    for ship in ships:
        if ship.cells & taken:
            return False
        taken |= ship.halo
    return True


def _spread(sea: Sea, rng: Random) -> Fleet:
    """A fleet with no likely cell, which is best if there are no singles or ships may touch."""
    ships = list(random_fleets.shuffled_packing(sea, rng))
    odds = _level_odds(sea)
    for _ in range(_SWEEPS * len(ships)):
        length = ships.pop(0).length
        places = rules.free_placements(sea, ships, length)
        # Shooting round one ship finds any that lies beside it.
        near = grid.beside(sum(ship.cells for ship in ships))
        places = [ship for ship in places if not ship.cells & near] or places
        ships += rng.choices(places, [odds[ship.name] for ship in places])
    return tuple(ships)


@lru_cache(maxsize=16)
def _level_odds(sea: Sea) -> dict[str, float]:
    """Odds under which a ship covers all cells about equally, by iterative scaling."""
    placements = placements_of(sea.size, sea.lengths)
    odds = np.ones(len(placements.ships))
    for length in set(sea.lengths):
        hulls = placements.hulls[own := placements.lengths == length]
        for _ in range(_LEVELLING_ROUNDS):
            odds[own] /= np.exp(hulls @ np.log(odds[own] @ hulls) / length)
    return {ship.name: float(chance) for ship, chance in zip(placements.ships, odds, strict=True)}
