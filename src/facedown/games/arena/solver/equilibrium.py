"""Solves 4×4 zero-sum matrix games. The row player maximises, and the column player minimises."""

import numpy as np
from numpy.typing import NDArray

from facedown.kit.expert import kernel

Floats = NDArray[np.float64]
Triple = tuple[float, float, float]

SIDE = 4
NO_SUPPORT = 0  # A support has a bit for each row in use, and above those one for each column.

_NOISE = 1e-12  # Smaller than this, a number may be nothing but rounding.
_LEAST_PIVOT = 1e-9
_MOST_PIVOTS = 100  # Bland's rule cannot cycle in exact arithmetic; this covers the rounding.

_IN_USE = [[n for n in range(SIDE) if bits >> n & 1] for bits in range(1 << SIDE)]
_COUNTS = np.array([len(used) for used in _IN_USE])
_MEMBERS = np.array([[*used, 0, 0, 0][:3] for used in _IN_USE])


@kernel(error_model="numpy")
def maximise(table: Floats, point: Floats, prices: Floats) -> int:
    """The simplex method, for the `point` >= 0 that gains most within limits that are all >= 0.

    Each row of the table is a constraint, and ends in its limit. The last holds the gains,
    negated. `prices` gets the dual solution. The result has a bit for each constraint that binds,
    and above those one for each variable in use.
    """
    rows, columns = len(prices), len(point)
    names = np.arange(rows + columns)  # Whose variable each row stands for, then each column.
    for _ in range(_MOST_PIVOTS):
        column = -1
        for j in range(columns):
            if table[rows, j] < -_NOISE and (column < 0 or names[rows + j] < names[rows + column]):
                column = j
        if column < 0:
            break
        row, least = -1, np.inf
        for i in range(rows):
            if table[i, column] > _LEAST_PIVOT:
                room = max(table[i, columns], 0.0) / table[i, column]
                if room < least or (room == least and names[i] < names[row]):
                    row, least = i, room
        if row < 0:
            break
        _pivot(table, row, column)
        names[row], names[rows + column] = names[rows + column], names[row]

    support = 0
    for i in range(rows):
        prices[i] = 0.0
    for j in range(columns):
        point[j] = 0.0
        if names[rows + j] < rows:
            prices[names[rows + j]] = max(table[rows, j], 0.0)
            support |= 1 << names[rows + j]
    for i in range(rows):
        if names[i] >= rows:
            point[names[i] - rows] = max(table[i, columns], 0.0)
            support |= 1 << names[i]
    return support


@kernel(inline="always")
def _pivot(table: Floats, row: int, column: int) -> None:
    scale = 1.0 / table[row, column]
    table[row, column] = 1.0
    for j in range(table.shape[1]):
        table[row, j] *= scale
    for i in range(table.shape[0]):
        if i != row:
            factor, table[i, column] = table[i, column], 0.0
            for j in range(table.shape[1]):
                table[i, j] -= factor * table[row, j]


@kernel(error_model="numpy")
def solve(game: Floats, row_mix: Floats, column_mix: Floats) -> tuple[float, int]:
    """Fill in both sides' equilibrium mixes, and return the game's value and their support.

    With payoffs rescaled to lie from 1 to 2, the columns' mix divided by the value is the
    heaviest set of weights that holds every row to 1. The rows' mix is its dual.
    """
    low, high = np.inf, -np.inf
    for i in range(SIDE):
        for j in range(SIDE):
            low, high = min(low, game[i, j]), max(high, game[i, j])
    span = high - low if high > low else 1.0
    table = np.empty((SIDE + 1, SIDE + 1))
    for i in range(SIDE):
        for j in range(SIDE):
            table[i, j] = 1.0 + (game[i, j] - low) / span
        table[i, SIDE], table[SIDE, i] = 1.0, -1.0
    table[SIDE, SIDE] = 0.0
    support = maximise(table, column_mix, row_mix)
    row_weight = column_weight = 0.0
    for n in range(SIDE):
        row_weight, column_weight = row_weight + row_mix[n], column_weight + column_mix[n]
    for n in range(SIDE):
        row_mix[n] /= row_weight
        column_mix[n] /= column_weight
    return low + span * (1.0 / column_weight - 1.0), support


@kernel(inline="always")
def value_on(game: Floats, support: int) -> float:
    """The value, if an equilibrium has this support of up to three a side, and otherwise NaN.

    Similar games mostly share a support, and trying one is far quicker than `solve`. A wrong one
    cannot pass, as each side's mix must be seen to hold the same value against every reply.
    """
    rows, columns = support % (1 << SIDE), support >> SIDE
    size = _COUNTS[rows]
    if size == 0 or size == SIDE:
        return np.nan
    r, s, t = _MEMBERS[rows, 0], _MEMBERS[rows, 1], _MEMBERS[rows, 2]
    c, d, e = _MEMBERS[columns, 0], _MEMBERS[columns, 1], _MEMBERS[columns, 2]
    rc, rd, re = game[r, c], game[r, d], game[r, e]
    sc, sd, se = game[s, c], game[s, d], game[s, e]
    tc, td, te = game[t, c], game[t, d], game[t, e]
    x = _balance(size, (rc - rd, sc - sd, tc - td), (rc - re, sc - se, tc - te))
    y = _balance(size, (rc - sc, rd - sd, re - se), (rc - tc, rd - td, re - te))
    if not (x[0] >= 0 and x[1] >= 0 and x[2] >= 0 and y[0] >= 0 and y[1] >= 0 and y[2] >= 0):
        return np.nan
    floor, ceiling = np.inf, -np.inf
    for n in range(SIDE):
        floor = min(floor, x[0] * game[r, n] + x[1] * game[s, n] + x[2] * game[t, n])
        ceiling = max(ceiling, y[0] * game[n, c] + y[1] * game[n, d] + y[2] * game[n, e])
    return ceiling if ceiling - floor <= _NOISE else np.nan


@kernel(error_model="numpy")
def _balance(size: int, u: Triple, v: Triple) -> Triple:
    """The `size` shares under which the first `size - 1` of these differences come to nothing."""
    if size == 1:
        return 1.0, 0.0, 0.0
    if size == 2:
        p, q, r = u[1], -u[0], 0.0
    else:
        p, q, r = u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
    total = p + q + r
    scale = 1.0 / total if total != 0 else np.nan
    return p * scale, q * scale, r * scale
