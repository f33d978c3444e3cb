"""Chooses a shot from the chances that counting or sampling gives."""

from collections.abc import Sequence
from random import Random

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
# A sampled shot has one of a few seeds, so that the coach can list the expert's shots. With only
# one, its search would be so regular that a person could learn where to hide.
_SEEDS = 8


def quick_count(sea: Sea, target: Sequence[str]) -> Count | None:
    """None where the fleets are better sampled."""
    if sea.touching:
        return None
    unknown = known_cells.read(sea, target).unknown
    if unknown.bit_count() > _WORTH_COUNTING and not openings.is_countable(sea):
        return None
    return openings.count(sea, target)


def shoot(sea: Sea, target: Sequence[str], rng: Random) -> str:
    if (count := quick_count(sea, target)) is None:
        return rng.choice(sampling.best_shots(sea, target, Random(rng.randrange(_SEEDS))))
    return rng.choice(_best_counted(sea, target, count))


def possible_shots(sea: Sea, target: Sequence[str]) -> set[str]:
    """Every cell that `shoot` may choose."""
    if (count := quick_count(sea, target)) is None:
        return {x for seed in range(_SEEDS) for x in sampling.best_shots(sea, target, Random(seed))}
    return set(_best_counted(sea, target, count))


def _best_counted(sea: Sea, target: Sequence[str], count: Count) -> list[str]:
    """The cells that tie for the best chance of a hit, allowing for people's habits."""
    marks, placements = known_cells.read(sea, target), placements_of(sea.size, sea.lengths)
    [unknown] = flags(sea.size, (marks.unknown,))
    worth = habits.allow_for(sea, marks, count.shares) @ placements.hulls * unknown
    best = np.flatnonzero(worth >= worth.max() * (1 - _TIE))
    return [name_of(sea.size, cell) for cell in best.tolist()]


def likeliest(target: list[str], chances: Numbers) -> str:
    is_open = np.array(list("".join(target))) == OPEN
    return name_of(len(target), int(np.where(is_open, chances.ravel(), -1).argmax()))
