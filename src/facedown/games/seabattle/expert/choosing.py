"""Chooses a shot from the chances that counting or sampling gives."""

from collections.abc import Sequence

import numpy as np

from facedown.games.seabattle import known_cells
from facedown.games.seabattle.expert import habits
from facedown.games.seabattle.rules import OPEN, Sea
from facedown.games.seabattle.solver import openings, sampling
from facedown.games.seabattle.solver.counting import Count
from facedown.games.seabattle.solver.decision_diagram import Numbers
from facedown.games.seabattle.solver.placements import flags, name_of, placements_of

_TIE = 1e-6
# With more unknown cells than this, a game whose empty board is too large to count is sampled at
# once, as a count that is given up takes longer than the whole estimate.
_WORTH_COUNTING = 90


def quick_count(sea: Sea, target: Sequence[str]) -> Count | None:
    """None where the fleets are better sampled."""
    if sea.touching:
        return None
    unknown = known_cells.read(sea, target).unknown
    if unknown.bit_count() > _WORTH_COUNTING and not openings.is_countable(sea):
        return None
    return openings.count(sea, target)


def best_shots(sea: Sea, target: Sequence[str]) -> list[str]:
    """The cells that the expert picks from. The marks alone decide, so the coach knows them too.

    With a count, they tie for the best chance of a hit, allowing for people's habits.
    """
    if (count := quick_count(sea, target)) is None:
        return sampling.best_shots(sea, target)
    marks, placements = known_cells.read(sea, target), placements_of(sea.size, sea.lengths)
    [unknown] = flags(sea.size, (marks.unknown,))
    worth = habits.allow_for(sea, marks, count.shares) @ placements.hulls * unknown
    best = np.flatnonzero(worth >= worth.max() * (1 - _TIE))
    return [name_of(sea.size, cell) for cell in best.tolist()]


def likeliest(target: list[str], chances: Numbers) -> str:
    is_open = np.array(list("".join(target))) == OPEN
    return name_of(len(target), int(np.where(is_open, chances.ravel(), -1).argmax()))
