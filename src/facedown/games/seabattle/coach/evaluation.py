"""Each open cell's chance of a hit, if all the fleets that fit the board are equally likely."""

from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.seabattle import grid, notation
from facedown.games.seabattle.coach.knowledge import Knowledge
from facedown.games.seabattle.expert import choosing
from facedown.games.seabattle.grid import DOWN, Cell
from facedown.games.seabattle.rules import OPEN
from facedown.games.seabattle.solver import sampling
from facedown.games.seabattle.solver.decision_diagram import Numbers
from facedown.kit.coach import Cell as Square
from facedown.kit.coach import Grid
from facedown.kit.text import _, format_number

LIMITS = 0.025, 0.1, 0.3  # The least loss that is an inaccuracy, a mistake and a blunder.

_DECIMALS = 12
_TIE = 1e-9
# The highest of many noisy chances is too high, so a margin has more than the usual two of these.
_STANDARD_ERRORS = 4
_PLANNED_SHARE = 0.75  # Of the best chance. The expert's lattice gives up no more than the rest.
_CLOSER = sampling.Effort(draws=8 * sampling.ADVICE.draws, countable=0)


class Evaluation(NamedTuple):
    """The chance of a hit in each open cell, counted or estimated."""

    chances: dict[Cell, float]  # For each open cell.
    margins: dict[Cell, float]  # How far each cell's gap to the highest chance may be off.
    draws: float = inf  # How many fair draws an estimate is worth.

    @property
    def exact(self) -> bool:
        return self.draws == inf

    @property
    def top(self) -> float:
        return max(self.chances.values())

    @property
    def best(self) -> list[Cell]:
        """The cells that no other is known to beat."""
        top = self.top
        return [x for x, chance in self.chances.items() if top - chance <= self.margins[x]]

    def loss(self, cell: Cell) -> float:
        gap = self.top - self.chances[cell]
        return gap if gap > self.margins[cell] else 0.0

    def is_close(self, cell: Cell) -> bool:
        """Whether the estimate's error leaves it open if a shot there is an inaccuracy."""
        gap = self.top - self.chances[cell]
        return not self.exact and gap > _TIE and abs(gap - LIMITS[0]) < self.margins[cell]

    def is_too_rough(self, cell: Cell) -> bool:
        """Whether a shot there could be a best one, and could as well be a mistake."""
        return not self.loss(cell) and self.margins[cell] > LIMITS[1]

    def highest(self) -> list[Cell]:
        least = self.top - _TIE
        return [cell for cell, chance in self.chances.items() if chance >= least]

    def nearest_best(self, board: Knowledge, cell: Cell) -> Cell:
        """The best shot to compare a cell with: one beside a hit, and else the closest."""
        return min(self.highest(), key=lambda x: (board.wound_beside(x) is None, grid.gap(x, cell)))

    def say(self, cell: Cell, against: Cell | None = None) -> str:
        """A cell's chance, with enough digits to tell it from 0, 1 and another cell's."""
        chance = self.chances[cell]
        others = {0.0, 1.0} if against is None else {0.0, 1.0, self.chances[against]}
        for places in range(4):
            text = format_number(chance, f".{places}%")
            if all(
                other == chance or format_number(other, f".{places}%") != text for other in others
            ):
                break
        return text if self.exact else _("about {amount}").format(amount=text)


@lru_cache(maxsize=512)
def evaluate(board: Knowledge) -> Evaluation:
    """Raises BadPosition if no fleet fits."""
    if (count := choosing.quick_count(board.sea, board.target)) is None:
        return _sampled(board, sampling.ADVICE, seed=0)
    chances = _by_cell(board, count.chances)
    return Evaluation(chances, dict.fromkeys(chances, _TIE))


def for_judging(board: Knowledge, cell: Cell) -> Evaluation:
    """The evaluation, or one from more draws where the verdict on this cell is close."""
    first = evaluate(board)
    # An estimate that fell short of its draws has used all the work that one may take.
    may_improve = 2 * first.draws >= sampling.ADVICE.draws
    return _look_closer(board) if may_improve and first.is_close(cell) else first


def is_planned(board: Knowledge, found: Evaluation, cell: Cell) -> bool:
    """Whether the expert might shoot there too, as it plans a whole search and allows for habits.

    That excuses no far worse shot, since the expert does not know which ships have sunk.
    """
    is_near = found.chances[cell] >= _PLANNED_SHARE * found.top
    return is_near and grid.NAMES[cell] in _experts_shots(board)


@lru_cache(maxsize=512)
def _experts_shots(board: Knowledge) -> set[str]:
    return choosing.possible_shots(board.sea, board.target)


@lru_cache(maxsize=64)
def _look_closer(board: Knowledge) -> Evaluation:
    """It has new draws, since the first ones may have made the verdict close by chance."""
    return _sampled(board, _CLOSER, seed=1)


def _sampled(board: Knowledge, effort: sampling.Effort, seed: int) -> Evaluation:
    allowed = {*board.wrecks, *board.places, *board.doubtful}
    found = sampling.estimate(board.sea, board.target, Random(seed), effort, allowed)
    chances = _by_cell(board, found.chances)
    row, column = divmod(max(chances, key=chances.__getitem__), DOWN)
    errors = np.linalg.norm(found.deviations - found.deviations[:, row, column, None, None], axis=0)
    # A few draws may agree by chance, so no error is taken to be below one draw's share.
    errors = np.maximum(errors, 1 / max(1.0, found.worth))
    margins = _by_cell(board, np.maximum(_STANDARD_ERRORS * errors, _TIE))
    # Where no ship fits, a shot is surely worse than the best one.
    margins |= dict.fromkeys(grid.each(board.open & ~board.unknown), _TIE)
    return Evaluation(chances, margins, found.worth)


def _by_cell(board: Knowledge, numbers: Numbers) -> dict[Cell, float]:
    rows = numbers.round(_DECIMALS).tolist()
    return {cell: rows[cell // DOWN][cell % DOWN] for cell in grid.each(board.open)}


def picture(board: Knowledge, odds: Evaluation) -> Grid:
    """A heat map of the chances."""
    size = board.sea.size
    return {
        "kind": "grid",
        "caption": _("Chance of a hit, in percent")
        if odds.exact
        else _("Estimated chance of a hit, in percent"),
        "columns": notation.columns(size),
        "rows": [str(row + 1) for row in range(size)],
        "cells": [
            [_square(odds, row * DOWN + column, mark) for column, mark in enumerate(marks)]
            for row, marks in enumerate(board.target)
        ],
    }


def _square(odds: Evaluation, cell: Cell, mark: str) -> Square:
    if mark != OPEN:
        return {"share": 0.0, "text": mark, "move": None}
    chance = odds.chances[cell]
    percent = round(100 * chance)
    text = "<1" if chance and not percent else str(percent if chance == 1 else min(percent, 99))
    move = grid.NAMES[cell]
    return {"share": round(chance, 6), "text": text, "move": move, "said": notation.shown(move)}
