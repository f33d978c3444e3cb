"""Chooses a shot from the chances that counting or sampling gave."""

import numpy as np

from facedown.games.seabattle.expert import habits
from facedown.games.seabattle.known_cells import KnownCells
from facedown.games.seabattle.rules import OPEN, Sea
from facedown.games.seabattle.solver.decision_diagram import Numbers
from facedown.games.seabattle.solver.placements import flags, name_of, placements_of

_TIE = 1e-6


def best_shots(sea: Sea, marks: KnownCells, shares: Numbers) -> list[str]:
    """The cells that tie for the best chance of a hit, allowing for people's habits."""
    placements = placements_of(sea.size, sea.lengths)
    [unknown] = flags(sea.size, (marks.unknown,))
    worth = habits.allow_for(sea, marks, shares) @ placements.hulls * unknown
    best = np.flatnonzero(worth >= worth.max() * (1 - _TIE))
    return [name_of(sea.size, cell) for cell in best.tolist()]


def likeliest(target: list[str], chances: Numbers) -> str:
    is_open = np.array(list("".join(target))) == OPEN
    return name_of(len(target), int(np.where(is_open, chances.ravel(), -1).argmax()))
