"""An opponent model of how people place long ships: along an edge, to one side, or all one way.

The hider is taken to have no habit, or one of these. The board so far says how likely each is, by
Bayes' rule. Ships are weighed as if they were independent, so one count serves every habit.
"""

from functools import lru_cache

import numpy as np

from facedown.games.seabattle.grid import ACROSS
from facedown.games.seabattle.known_cells import KnownCells
from facedown.games.seabattle.rules import OPEN, Sea
from facedown.games.seabattle.solver import openings
from facedown.games.seabattle.solver.decision_diagram import Numbers
from facedown.games.seabattle.solver.placements import flags, placements_of

# How many hiders are thought to have each kind of habit. The rest have none.
_SHORE_HIDERS, _SIDE_HIDERS, _HEADING_HIDERS = 0.04, 0.08, 0.02
_SHORE_ODDS = 10.0  # For a ship along an edge, against one elsewhere.
_HEADING_ODDS = 8.0
_SIDE_REACH = 0.17  # The odds fall by e over this share of the board, going away from the side.


def allow_for(sea: Sea, marks: KnownCells, shares: Numbers) -> Numbers:
    """Each placement's chance, from its share of the fitting fleets."""
    placements = placements_of(sea.size, sea.lengths)
    belief, odds = _habits(sea)
    [sunk] = flags(sea.size, (marks.sunk,))
    wrecks = (placements.hulls @ sunk == placements.lengths) & (placements.rims @ sunk == 0)
    of_length = _of_length(sea)
    afloat = np.rint(shares @ of_length)
    fit = np.where(afloat, (odds * shares) @ of_length / np.maximum(afloat, 1), 1)
    evidence = np.log(belief) + np.log(odds[:, wrecks]).sum(axis=1) + np.log(fit) @ afloat
    belief = np.exp(evidence - evidence.max())
    tilt: Numbers = belief / belief.sum() @ (odds / (fit @ of_length.T))
    return shares * tilt


@lru_cache(maxsize=16)
def _of_length(sea: Sea) -> Numbers:
    """A row for each placement, with a 1 in the column of its length."""
    lengths = placements_of(sea.size, sea.lengths).lengths
    return np.equal.outer(lengths, np.unique(lengths)).astype(np.float64)


@lru_cache(maxsize=16)
def _habits(sea: Sea) -> tuple[Numbers, Numbers]:
    """The prior of each habit, and how many times likelier it makes each placement."""
    placements = placements_of(sea.size, sea.lengths)
    rows, columns = np.indices((sea.size, sea.size)).reshape(2, -1) / (sea.size - 1)
    from_sides = [
        placements.hulls @ way / placements.lengths
        for way in (rows, 1 - rows, columns, 1 - columns)
    ]
    across = np.array([ship.heading == ACROSS for ship in placements.ships])
    habits = [
        (_SHORE_HIDERS, _SHORE_ODDS ** (np.min(from_sides, axis=0) == 0)),
        *((_SIDE_HIDERS / 4, np.exp(-far / _SIDE_REACH)) for far in from_sides),
        *((_HEADING_HIDERS / 2, _HEADING_ODDS**way) for way in (across, ~across)),
    ]
    habits.append((1 - sum(belief for belief, _ in habits), np.ones(len(across))))
    odds = np.where(placements.lengths > 1, [odds for _, odds in habits], 1.0)

    opening = openings.remembered(sea, OPEN * sea.size**2)
    shares = np.ones(len(across)) if opening is None else opening.shares
    of_length = _of_length(sea)
    usual = (odds * shares) @ of_length / (shares @ of_length)
    return np.array([belief for belief, _ in habits]), odds / (usual @ of_length.T)
