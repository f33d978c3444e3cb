"""One step of backward induction against `classic`, for every position at once.

Values lie in one flat array. Each combination of the four skills has a *sheet* in it, with a row
for each life of the Adventurer and a column for each life of the adversary. Margins hold what
lies past the ends: nothing below the first row, the prize left of the first column, and copies
of full life beyond the last of each. So any effect on a fighter is a plain shift in the array,
and its expectation is a weighted sum of shifted sheets, in loops that the compiler vectorises.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena.solver.clashes import EFFECT_PAIRS, HEALED, NONE, PAIR_OF_CLASH, PENALISED
from facedown.kit.expert import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

AT_A_TIME = 4  # Shifted sheets that one pass over memory adds up.

# Once both have chosen, their outcomes are independent. Where both lives change, the adversary's
# outcomes are applied to the result of the Adventurer's alone, so the work adds and not multiplies.
BUILDS_ON = np.array(
    [
        EFFECT_PAIRS.tolist().index([own, NONE])
        if own != NONE and theirs not in (NONE, PENALISED)
        else -1
        for own, theirs in EFFECT_PAIRS
    ]
)


class Side(NamedTuple):
    """A fighter's tables. Its *skills* are one number for its present attack and defence."""

    attack: Ints  # By skills.
    defence: Ints
    step: int  # From a sheet to that of the next skills.
    outcomes: Ints  # How many there are, by effect, skills and coins thrown.
    shifts: Ints  # By effect, skills, coins and outcome.
    chances: Floats


class FightArrays(NamedTuple):
    """A fight's layout. The *cells* of a sheet are its rows for lives from 1 to full."""

    hero: Side
    foe: Side
    width: int
    first: int  # Where the cells begin in a sheet.
    size: int  # Of a sheet with all its margins.
    full: int  # The column of the adversary's full life.
    habit: Floats  # The adversary's chance of each strategy in each cell; 0 in the margins.
    prizes: Floats  # By cell; 0 where the adversary is alive.


@kernel(fastmath={"contract"})
def _blend(out: Floats, source: Floats, starts: Ints, weights: Floats, count: int) -> None:
    """Set `out` to a weighted sum of stretches of `source`."""
    for spare in range(count, count + AT_A_TIME):
        starts[spare], weights[spare] = starts[0], 0.0
    for n in range(0, count, AT_A_TIME):
        a, b = source[starts[n] :], source[starts[n + 1] :]
        c, d = source[starts[n + 2] :], source[starts[n + 3] :]
        p, q, r, s = weights[n], weights[n + 1], weights[n + 2], weights[n + 3]
        if n == 0:
            for i in range(len(out)):
                out[i] = p * a[i] + q * b[i] + r * c[i] + s * d[i]
        else:
            for i in range(len(out)):
                out[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i]


@kernel(inline="always")
def _coins(effect: int, side: Side, skills: int, rival: Side, rivals_skills: int) -> int:
    """How many coins decide the size of an effect."""
    if effect == HEALED:
        return int(side.defence[skills])
    if effect == PENALISED:
        return int(rival.defence[rivals_skills])
    return int(rival.attack[rivals_skills])


@kernel(inline="always")
def _list_outcomes(
    arrays: FightArrays,
    own: int,
    theirs: int,
    h: int,
    f: int,
    origin: int,
    starts: Ints,
    weights: Floats,
) -> int:
    """Every way that two effects can fall on fighters with the skills `h` and `f`."""
    hero, foe = arrays.hero, arrays.foe
    own_coins, their_coins = _coins(own, hero, h, foe, f), _coins(theirs, foe, f, hero, h)
    count = 0
    for i in range(hero.outcomes[own, h, own_coins]):
        shift, chance = hero.shifts[own, h, own_coins, i], hero.chances[own, h, own_coins, i]
        for j in range(foe.outcomes[theirs, f, their_coins]):
            starts[count] = origin + shift + foe.shifts[theirs, f, their_coins, j]
            weights[count] = chance * foe.chances[theirs, f, their_coins, j]
            count += 1
    return count


@kernel(fastmath={"contract", "nnan", "nsz"})
def _keep_better(best: Floats, habit: Floats, by_pair: Floats, strategy: int) -> None:
    """Raise each cell to what this strategy is worth against the adversary's habit."""
    clashes = PAIR_OF_CLASH[strategy]
    a, b, c, d = by_pair[clashes[0]], by_pair[clashes[1]], by_pair[clashes[2]], by_pair[clashes[3]]
    p, q, r, s = habit[0], habit[1], habit[2], habit[3]
    for i in range(len(best)):
        best[i] = max(best[i], p[i] * a[i] + q[i] * b[i] + r[i] * c[i] + s[i] * d[i])


@kernel
def _copy(out: Floats, source: Floats) -> None:
    # A loop compiles in a tenth of the time of an assignment to a slice.
    for i in range(len(out)):
        out[i] = source[i]


@kernel
def _repeat_full_life(sheet: Floats, cells: int, width: int, full: int) -> None:
    """Fill the margins that healing reaches into."""
    for row in range(0, cells, width):
        margin, value = sheet[row + full + 1 : row + width], sheet[row + full]
        for i in range(len(margin)):
            margin[i] = value
    for row in range(cells, len(sheet), width):
        _copy(sheet[row : row + width], sheet[cells - width :])


@kernel
def play_round(
    arrays: FightArrays,
    after: Floats,
    before: Floats,
    heros: Ints,
    foes: Ints,
    strategies: Ints,
    recovers: bool,
) -> None:
    """Fill the sheets of these skills in `before`, choosing the best of these strategies.

    If the fighters recover after the round, only the last sheet of `after` is read.
    """
    cells, width = len(arrays.prizes), arrays.width
    # Spare rows keep a shifted stretch of one pair's values clear of the next.
    room = cells + 2 * width
    scratch = np.zeros(width + len(EFFECT_PAIRS) * room)
    by_pair = scratch[width:].reshape(len(EFFECT_PAIRS), room)
    most = arrays.hero.shifts.shape[-1] * arrays.foe.shifts.shape[-1] + AT_A_TIME
    starts, weights = np.empty(most, np.int64), np.empty(most)
    for h in heros:
        for f in foes:
            here = h * arrays.hero.step + f * arrays.foe.step
            for pair in range(len(EFFECT_PAIRS)):
                own, theirs = EFFECT_PAIRS[pair, 0], EFFECT_PAIRS[pair, 1]
                source, origin = after, here + arrays.first
                if recovers:
                    origin = len(after) - arrays.size + arrays.first
                    own = NONE if own == PENALISED else own
                    theirs = NONE if theirs == PENALISED else theirs
                if BUILDS_ON[pair] >= 0:
                    source, origin, own = scratch, width + BUILDS_ON[pair] * room, NONE
                count = _list_outcomes(arrays, own, theirs, h, f, origin, starts, weights)
                _blend(by_pair[pair][:cells], source, starts, weights, count)

            sheet = before[here + arrays.first : here + arrays.size]
            _copy(sheet[:cells], arrays.prizes)
            for strategy in strategies:
                _keep_better(sheet[:cells], arrays.habit, by_pair, strategy)
            _repeat_full_life(sheet, cells, width, arrays.full)
