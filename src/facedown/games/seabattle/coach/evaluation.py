"""Each open cell's chance of a hit, if all the fleets that fit the board are equally likely."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from facedown.games.seabattle import grid, known_cells, notation
from facedown.games.seabattle.coach.knowledge import Knowledge
from facedown.games.seabattle.grid import DOWN, Cell
from facedown.games.seabattle.rules import OPEN, Sea
from facedown.games.seabattle.solver import openings, sampling
from facedown.games.seabattle.solver.decision_diagram import Numbers
from facedown.kit.coach import Cell as Square
from facedown.kit.coach import Grid
from facedown.kit.text import _, format_number

_DECIMALS = 12
_TIE = 1e-9
# Sampled chances are told apart only if they differ by this share of the best, or this much.
_NOISE_SHARE, _NOISE = 0.08, 0.015
# With more unknown cells than this, a game whose empty board is too large to count is sampled at
# once, as a count that is given up takes longer than the whole estimate.
_WORTH_COUNTING = 90


class Evaluation(NamedTuple):
    """The chance of a hit in each open cell, counted or estimated."""

    chances: dict[Cell, float]  # For each open cell.
    best: tuple[Cell, ...]  # Those that no cell is known to beat.
    exact: bool

    @property
    def top(self) -> float:
        return max(self.chances.values())

    def loss(self, cell: Cell) -> float:
        return 0.0 if cell in self.best else self.top - self.chances[cell]

    def highest(self) -> list[Cell]:
        least = self.top - _TIE
        return [cell for cell in self.best if self.chances[cell] >= least]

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
    found, exact = _counted(board.sea, board.target), True
    if found is None:
        allowed = {*board.wrecks, *board.places, *board.doubtful}
        found, _layouts, exact = sampling.estimate(
            board.sea, board.target, Random(0), allowed=allowed
        )
    rows = found.round(_DECIMALS).tolist()
    chances = {cell: rows[cell // DOWN][cell % DOWN] for cell in grid.each(board.open)}
    top = max(chances.values())
    least = top - (_TIE if exact else min(_NOISE, _NOISE_SHARE * top))
    return Evaluation(chances, tuple(cell for cell in chances if chances[cell] >= least), exact)


def picture(board: Knowledge) -> Grid:
    """A heat map of the chances."""
    odds, size = evaluate(board), board.sea.size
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


def _counted(sea: Sea, target: Sequence[str]) -> Numbers | None:
    if sea.touching:
        return None
    unknown = known_cells.read(sea, target).unknown
    if unknown.bit_count() > _WORTH_COUNTING and not openings.is_countable(sea):
        return None
    count = openings.count(sea, target)
    return None if count is None else count.chances
