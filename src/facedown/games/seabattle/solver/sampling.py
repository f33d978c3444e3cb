"""Estimates each cell's chance of holding a ship, for any options, by importance sampling."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle import grid
from facedown.games.seabattle.grid import DOWN, Ship
from facedown.games.seabattle.notation import cell_name
from facedown.games.seabattle.rules import HIT, OPEN, SUNK, Sea
from facedown.games.seabattle.solver import sampling_kernels as kernels
from facedown.games.seabattle.solver.sampling_placements import (
    Floats,
    Placements,
    fitting_placements,
    read_marks,
)
from facedown.kit import BadPosition
from facedown.kit.text import _


class Estimate(NamedTuple):
    chances: Floats  # By row and column.
    layouts: int | None  # How many fleets fit, if they were counted.
    # How far each group of draws pulled each chance. The norm over the groups is a chance's
    # standard error, and likewise for a difference of two chances (the method of batch means).
    deviations: Floats
    worth: float  # How many fair draws would be as accurate. It is infinite for a count.

    @property
    def exact(self) -> bool:
        return self.layouts is not None


class Effort(NamedTuple):
    draws: int  # Draw this many fleets, and more until they are worth half as many fair ones.
    countable: int  # Count the fleets one by one if there seem to be no more than this.
    groups: int = 16  # The draws are tallied in so many groups, whose spread shows the error.


ADVICE = Effort(draws=3_000, countable=1_000_000)
SHOT = Effort(draws=600, countable=2_000, groups=1)

# Work is counted in tests of one placement, and not by the clock, so that a seed repeats a game.
_SAMPLING_WORK = 600_000_000
_COUNTING_WORK = 200_000_000
_STEP_WORK = 400  # What a step costs besides its tests.
_WOUND_WORK = 6  # Testing a placement over a wound costs this many plain tests.
# With draws worth fewer fair ones than this, the rough shares make up the difference.
_TRUSTED_DRAWS = 10

_LATTICE_BONUS = 0.25
_SURE = 0.999  # A sure hit costs nothing and may tell something, so it goes first.
# Cells and lattices within these shares of the best one tie with it, which varies the play.
_SAMPLED_TIE, _LATTICE_TIE = 0.02, 0.005
_ROUNDING = 1e-6


class _Shares(NamedTuple):
    of_placements: Floats
    deviations: Floats  # By group and placement.
    worth: float
    layouts: int | None = None


def prepare() -> None:
    """Compile every kernel, or load it from the cache."""
    estimate(Sea(5, (2,), touching=True, extra_shot=False), [OPEN * 5] * 5, Random(0))


def estimate(
    sea: Sea,
    target: Sequence[str],
    rng: Random,
    effort: Effort = ADVICE,
    allowed: Collection[Ship] | None = None,
) -> Estimate:
    """The share of the fitting fleets with a ship on each cell. Raises BadPosition."""
    marks = read_marks(target)
    placements = fitting_placements(sea, marks, allowed)
    shares, deviations, worth, layouts = _estimate_shares(placements, marks, rng, effort)
    chances = np.minimum(kernels.cell_chances(placements, shares, sea.size).sum(0), 1.0)
    chances[(marks == HIT) | (marks == SUNK)] = 1.0
    by_cell = [kernels.cell_chances(placements, x, sea.size).sum(0) for x in deviations]
    return Estimate(chances, layouts, np.reshape(by_cell, (-1, *chances.shape)), worth)


def best_shots(sea: Sea, target: Sequence[str], rng: Random) -> list[str]:
    """The likeliest cells, leaning to a lattice where ships may touch. Raises BadPosition."""
    marks = read_marks(target)
    placements = fitting_placements(sea, marks)
    shares, _deviations, _worth, layouts = _estimate_shares(placements, marks, rng, SHOT)
    merit = np.where(marks == OPEN, kernels.cell_chances(placements, shares, sea.size).sum(0), 0.0)
    if not merit.any():
        raise BadPosition(_("The game is over."))
    if sea.touching and merit.max() < _SURE:
        unfound = kernels.cell_chances(placements, shares * (placements.wounds == 0), sea.size)
        merit *= 1 + _LATTICE_BONUS * _lattice(unfound)
    least = merit.max() * (1 - (_SAMPLED_TIE if layouts is None else _ROUNDING))
    return [grid.NAMES[row * DOWN + column] for row, column in np.argwhere(merit >= least).tolist()]


def _lattice(unfound: Floats) -> Floats:
    """Parity search: every nth diagonal, which the shortest ship not yet hit cannot avoid.

    That ship is usually found last, and the likeliest cells alone leave gaps that it can hide in.
    Of the 2n such lattices, this is the one with the least left to shoot, or all that tie for that.
    """
    for length, chances in enumerate(unfound):
        if chances.sum() > length / 2 + _ROUNDING:  # One of them is probably still unfound.
            lattices = _lattices(len(chances), length)
            # An unlikely cell counts for less, as the ship may be found before its turn comes.
            costs = (lattices * np.sqrt(chances)).sum((1, 2))
            cheapest: Floats = lattices[costs <= costs.min() * (1 + _LATTICE_TIE)].max(0)
            return cheapest
    return np.zeros(unfound.shape[1:])


@lru_cache(maxsize=32)
def _lattices(size: int, length: int) -> Floats:
    row, column = np.indices((size, size))
    diagonals = (row + column, row - column)
    return np.array([d % length == shift for d in diagonals for shift in range(length)], float)


def _estimate_shares(
    placements: Placements, marks: NDArray[np.str_], rng: Random, effort: Effort
) -> _Shares:
    _require_placements(placements, marks)
    step_work = _STEP_WORK + len(placements.length) + _WOUND_WORK * len(placements.covers)
    rough = kernels.rough_shares(placements)
    tallies, no_deviations = np.zeros((effort.groups, len(rough))), np.zeros((0, len(rough)))
    weights = _draw(placements, rough, tallies, rng, effort.draws, _SAMPLING_WORK // step_work)

    if weights.mean() <= effort.countable:
        counts = np.zeros(len(rough))
        layouts = kernels.count_all(placements, _COUNTING_WORK // step_work, counts)
        if layouts == 0:
            raise BadPosition(_("The ships cannot all be placed so that they fit these marks."))
        if layouts != kernels.GAVE_UP:
            return _Shares(counts / layouts, no_deviations, np.inf, layouts)
    if not weights.any():
        return _Shares(rough, no_deviations, 0.0)
    tallies /= weights.sum()
    drawn, worth = tallies.sum(0), _effective_sample_size(weights)
    # What a group adds to the shares, less what it would add if it agreed with the whole.
    deviations = tallies - np.outer(tallies.sum(1) / drawn.sum(), drawn)
    trust = min(1.0, worth / _TRUSTED_DRAWS)
    return _Shares(trust * drawn + (1 - trust) * rough, deviations, worth)


def _require_placements(placements: Placements, marks: NDArray[np.str_]) -> None:
    if not (ways := np.diff(placements.starts)).all():
        row, column = placements.boxes[:2, len(placements.length) + ways.argmin()].tolist()
        message = (
            _("No ship of this fleet can have been sunk at {cell}.")
            if marks[row, column] == SUNK
            else _("No ship that is still afloat can lie on the hit at {cell}.")
        )
        raise BadPosition(message.format(cell=cell_name(row * DOWN + column)))
    if (short := -np.diff(placements.first) < placements.ships).any():
        message = _("These marks leave too little room for the ships of length {length}.")
        raise BadPosition(message.format(length=short.argmax()))


def _draw(
    placements: Placements, rough: Floats, tallies: Floats, rng: Random, wanted: int, steps: int
) -> Floats:
    """Draw batches of fleets until they are worth half the number wanted, or the steps run out."""
    generator = np.random.default_rng(rng.getrandbits(64))
    ships = int(placements.ships.sum())
    most = max(1, steps // ships)
    weights, batch = np.zeros(0), min(wanted, most)
    while batch and 2 * _effective_sample_size(weights) < wanted:
        sizes = np.bincount(np.arange(batch) % len(tallies))
        for tally, draws in zip(tallies, sizes, strict=False):
            uniforms = generator.random((draws, ships))
            # Stratified sampling of the first choice, which matters most. It adds no bias.
            uniforms[:, 0] = (generator.permutation(draws) + uniforms[:, 0]) / draws
            weights = np.append(weights, kernels.sample(placements, rough, uniforms, tally))
        batch = min(len(weights), most - len(weights))
    return weights


def _effective_sample_size(weights: Floats) -> float:
    """How many fair draws would be as accurate as these weighted ones (Kish's formula)."""
    if not weights.any():
        return 0.0
    scaled = weights / weights.max()
    return float(scaled.sum() ** 2 / np.square(scaled).sum())
