"""Solves 4×4 zero-sum matrix games. The row player maximises, and the column player minimises."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import combinations, product
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena.solver.rounds import Floats

SIDE = 4
Support = tuple[tuple[int, ...], tuple[int, ...]]  # The rows in use, and as many columns.
SUPPORTS: list[Support] = [
    (rows, columns)
    for size in range(1, SIDE + 1)
    for rows, columns in product(combinations(range(SIDE), size), repeat=2)
]

_NOISE = 1e-12  # Smaller than this, a number may be nothing but rounding.
# Two mixes are an equilibrium if the values that they hold differ by this share, by precision.
_CLOSE = {4: 1e-6, 8: 1e-10}
_LEAST_PIVOT = 1e-9
_MOST_PIVOTS = 100  # Bland's rule cannot cycle in exact arithmetic; this covers the rounding.
_FEW = 3  # So many games are solved one by one sooner than a support is tried on them.


class Equilibrium(NamedTuple):
    value: float
    row_mix: Floats
    column_mix: Floats
    support: Support


def maximise(table: list[list[float]]) -> tuple[Floats, Floats, Support]:
    """The simplex method, for the point >= 0 that gains most within limits that are all >= 0.

    Each row of the table is a constraint, and ends in its limit. The last holds the gains,
    negated. The result is the point, the dual solution, and which constraints bind and which
    variables are in use. The table is overwritten.
    """
    rows, columns = len(table) - 1, len(table[0]) - 1
    # Whose variable each row and column stands for: the constraints' slacks are numbered first.
    basic, free = list(range(rows)), list(range(rows, rows + columns))
    for _ in range(_MOST_PIVOTS):
        gaining = [j for j in range(columns) if table[rows][j] < -_NOISE]
        if not gaining:
            break
        column = min(gaining, key=free.__getitem__)
        rooms = [
            (max(line[-1], 0.0) / line[column], basic[i], i)
            for i, line in enumerate(table[:rows])
            if line[column] > _LEAST_PIVOT
        ]
        if not rooms:
            break
        *_room, row = min(rooms)
        _pivot(table, row, column)
        basic[row], free[column] = free[column], basic[row]

    point = {n - rows: max(table[i][-1], 0.0) for i, n in enumerate(basic) if n >= rows}
    prices = {n: max(table[rows][j], 0.0) for j, n in enumerate(free) if n < rows}
    return (
        np.array([point.get(j, 0.0) for j in range(columns)]),
        np.array([prices.get(i, 0.0) for i in range(rows)]),
        (tuple(sorted(prices)), tuple(sorted(point))),
    )


def _pivot(table: list[list[float]], row: int, column: int) -> None:
    scale = 1.0 / table[row][column]
    table[row][column] = 1.0
    table[row] = pivots = [entry * scale for entry in table[row]]
    for i, line in enumerate(table):
        if i != row:
            factor, line[column] = line[column], 0.0
            table[i] = [entry - factor * pivot for entry, pivot in zip(line, pivots, strict=True)]


def solve(game: Floats) -> Equilibrium:
    """One game's value, and both sides' mixes.

    With payoffs rescaled to lie from 1 to 2, the columns' mix divided by the value is the
    heaviest set of weights that holds every row to 1. The rows' mix is its dual.
    """
    payoffs = game.tolist()
    low, high = min(map(min, payoffs)), max(map(max, payoffs))
    span = high - low or 1.0
    table = [[*(1.0 + (payoff - low) / span for payoff in row), 1.0] for row in payoffs]
    columns, rows, support = maximise([*table, [-1.0] * SIDE + [0.0]])
    weight = float(columns.sum())
    return Equilibrium(low + span * (1 / weight - 1), rows / rows.sum(), columns / weight, support)


class BatchSolver:
    """Finds the values of many games at once. `layout` says which payoff stands in each cell.

    Similar games mostly share a support, and five cover nearly all of a fight's. So a support is
    tried on all the games, and those that it fails go on to the next. The last batch's supports
    come first, and further ones are found by solving one of the games that are left.
    """

    def __init__(self, layout: NDArray[np.int64]) -> None:
        self._layout = layout
        self._uses: Counter[Support] = Counter()

    def values(self, payoffs: Floats) -> Floats:
        """`payoffs` has a column for each game."""
        values: Floats = np.empty_like(payoffs[0])
        unsolved = np.arange(len(values))
        likely = (support for support, _count in (+self._uses).most_common())
        self._uses = uses = Counter[Support]()
        while len(unsolved) > _FEW and len(uses) < len(SUPPORTS):
            support = next(likely, None) or solve(payoffs[self._layout, len(unsolved) // 2]).support
            if support in uses:  # Rounding has failed that game.
                support = next(other for other in SUPPORTS if other not in uses)
            games = [[payoffs[n] for n in row] for row in self._layout.tolist()]
            values[unsolved], fits = values_on(games, support)
            failed = np.flatnonzero(~fits)
            uses[support] = len(unsolved) - len(failed)
            unsolved, payoffs = unsolved[failed], payoffs.take(failed, axis=1)
        values[unsolved] = [solve(game[self._layout]).value for game in payoffs.T]
        return values


def values_on(
    games: Sequence[Sequence[Floats]], support: Support
) -> tuple[Floats, NDArray[np.bool_]]:
    """Each game's value if an equilibrium has this support, and whether one has.

    A wrong support cannot pass, as each side's mix must be seen to hold the same value against
    every reply. `games` has an array for each row and column.
    """
    rows, columns = support
    by_column = list(zip(*games, strict=True))
    with np.errstate(all="ignore"):  # A singular game gives NaN, which fails every comparison.
        row_mix, floors = _equalise([games[i] for i in rows], columns)
        column_mix, ceilings = _equalise([by_column[j] for j in columns], rows)
        floor, ceiling = reduce(np.minimum, floors), reduce(np.maximum, ceilings)
        least_share, close = reduce(np.minimum, row_mix + column_mix), _CLOSE[floor.itemsize]
        return ceiling, (least_share >= 0) & (ceiling - floor <= close * np.abs(ceiling) + _NOISE)


def _equalise(
    lines: Sequence[Sequence[Floats]], replies: Sequence[int]
) -> tuple[list[Floats], list[Floats]]:
    """The mix of these lines that leaves these replies all alike, and what every reply then gets.

    By Cramer's rule, the shares are as the cofactors of the replies' differences.
    """
    first, *others = replies
    if not others:
        return [np.ones_like(lines[0][0])], list(lines[0])
    gaps = [[line[first] - line[other] for other in others] for line in lines]
    minors = [_determinant(gaps[:n] + gaps[n + 1 :]) for n in range(len(lines))]
    scale = 1 / _alternating_sum(minors)
    scales = scale, -scale
    mix: list[Floats] = [minor * scales[n % 2] for n, minor in enumerate(minors)]
    replied = zip(*lines, strict=True)
    return mix, [reduce(add, map(np.multiply, mix, payoffs)) for payoffs in replied]


def _determinant(rows: Sequence[Sequence[Floats]]) -> Floats:
    if len(rows) == 1:
        return rows[0][0]
    rest = [row[1:] for row in rows]
    terms = [row[0] * _determinant(rest[:n] + rest[n + 1 :]) for n, row in enumerate(rows)]
    return _alternating_sum(terms)


def _alternating_sum(terms: Sequence[Floats]) -> Floats:
    return reduce(add, terms[::2]) - reduce(add, terms[1::2])
