"""The Adventurer's best moves by plain value iteration, with nothing from the game's code.

It tries every adversary before every fight, so it is quick only with three fights left or fewer,
or where the victory brings a level.
"""

from functools import cache
from math import comb

import numpy as np

STRATEGIES = ("attack", "defend", "feint", "maneuver")
USUAL, WOUNDED = (0.3, 0.3, 0.2, 0.2), (0.1, 0.5, 0.2, 0.2)
# What happens to a fighter: a row for its strategy, and a column for the other's.
EFFECTS = (
    ("hurt", "none", "none", "none"),
    ("heal", "heal", "double", "weaken"),
    ("hurt", "none", "hurt", "weaken"),
    ("hurt", "none", "none", "weaken"),
)
SETTLED = 1e-4  # The gain in five rounds at which the iteration stops.
TIE = 5e-3


def right_moves(puzzle):
    worths = move_worths(puzzle.context.game, puzzle.context.view)
    top = max(worths.values())
    return {move for move, worth in worths.items() if worth >= top * (1 - TIE)}


def move_worths(game, view):
    """The chance to survive after each move. After a new level, only this fight is counted."""
    foes, hero, foe = game.bestiary.adversaries, view["adventurer"], view["adversary"]
    left = game.options["fights"] - view["fight"] + 1
    standing = foes, left, full(hero), hero["level"], hero["points"]
    if foe is None:
        calls = {f"fight {x.name}": [x] for x in foes if x.name in view["met"]}
        calls["fight"] = [x for x in foes if abs(x.level - hero["level"]) <= 1]
        return {
            call: np.mean([opening(*standing, x)[hero["life"]] for x in comers])
            for call, comers in calls.items()
        }
    rival = game.bestiary[foe["name"]]
    rises = hero["points"] + reward(hero["level"], rival) >= 100 * hero["level"]
    won = (1.0,) * hero["max_life"] if rises else prize(*standing, rival)
    rounds = solve(full(hero), full(foe), tuple(x / max(won) for x in won))
    at = [x[key] - (key != "life") for x in (hero, foe) for key in ("attack", "defence", "life")]
    return dict(zip(STRATEGIES, max(won) * rounds[view["round"] % 5][:, *at], strict=True))


def full(fighter):
    return fighter["max_attack"], fighter["max_defence"], fighter["max_life"]


def reward(level, foe):
    return int(foe.points * max(0, 1 + (foe.level - level) / 2) + 0.5)


def prize(foes, left, body, level, points, foe):
    """The chance to survive after a victory, with 1, 2, 3... life."""
    attack, defence, life = body
    points += reward(level, foe)
    if left == 1:
        return (1.0,) * life
    if points < 100 * level:
        return tuple(best_call(foes, left - 1, body, level, points)[1:])
    risen = (attack + 1, defence, life + 2), (attack, defence + 1, life + 2)
    return (np.mean([best_call(foes, left - 1, x, level + 1, points)[-1] for x in risen]),) * life


def best_call(foes, *standing):
    return np.max([opening(foes, *standing, foe) for foe in foes], axis=0)


@cache
def opening(foes, left, body, level, points, foe):
    won = prize(foes, left, body, level, points, foe)
    rounds = solve(body, (foe.attack, foe.defence, foe.life), tuple(x / max(won) for x in won))
    return max(won) * rounds[1][:, -1, -1, :, -1, -1, -1].max(axis=0)


@cache
def solve(hero, foe, won):
    """Worths by the round modulo 5, the strategy, and each fighter's attack, defence and life."""
    shape = hero[0], hero[1], hero[2] + 1, foe[0], foe[1], foe[2] + 1
    habit = np.array([WOUNDED if life == 1 else USUAL for life in range(foe[2] + 1)]).T
    values, rounds, before = np.zeros(shape), {}, -1.0
    while np.abs(values - before).max() > SETTLED:
        before = values
        for number in (4, 3, 2, 1, 0):
            if number == 4:  # The next round begins with no penalties.
                values = np.broadcast_to(values[-1:, -1:, :, -1:, -1:], shape)
            values = values.copy()
            values[..., 0] = np.array([0.0, *won])[:, None, None]
            values[:, :, 0] = 0.0
            rounds[number] = one_round(values, habit)
            values = rounds[number].max(axis=0)
    return rounds


def one_round(after, habit):
    @cache
    def to_foe(effect):
        return swap(expected(swap(after), effect))

    @cache
    def clash(own, theirs):
        if own == theirs == "weaken":
            return both_weakened(after)
        return expected(to_foe(theirs), own)

    choices = range(len(STRATEGIES))
    return np.array(
        [sum(habit[b] * clash(EFFECTS[a][b], EFFECTS[b][a]) for b in choices) for a in choices]
    )


def swap(values):
    return values.transpose(3, 4, 5, 0, 1, 2)


def expected(values, effect):
    """The mean over an effect on the fighter whose axes come first."""
    if effect == "none":
        return values
    mean, lives = np.empty(values.shape), values.shape[2]
    if effect == "heal":
        for n in range(values.shape[1]):
            mean[:, n] = along(steps(lives, n + 1, 1), values[:, n], 1)
    elif effect == "weaken":
        for n in range(values.shape[4]):
            mean[:, :, :, :, n] = weakened(values[:, :, :, :, n], n + 1)
    else:
        for n in range(values.shape[3]):
            blow = steps(lives, n + 1, -2 if effect == "double" else -1)
            mean[:, :, :, n] = along(blow, values[:, :, :, n], 2)
    return mean


def both_weakened(values):
    """Each throws the defence that it had before either penalty."""
    mean = np.empty(values.shape)
    for n in range(values.shape[4]):
        first = swap(weakened(values, n + 1))
        for m in range(values.shape[1]):
            swap(mean)[:, n, :, :, m] = weakened(first[:, :, :, :, m], m + 1)[:, n]
    return mean


def weakened(values, coins):
    return sum(along(steps(values.shape[axis], coins, -1), values, axis) for axis in (0, 1)) / 2


def along(matrix, values, axis):
    size = values.shape[axis]
    rows = values.reshape(np.prod(values.shape[:axis], dtype=int), size, -1)
    return (matrix @ rows).reshape(values.shape)


@cache
def steps(size, coins, step):
    """The chance to go from each index to each other, by one step for each head."""
    matrix = np.zeros((size, size))
    for start in range(size):
        for heads in range(coins + 1):
            matrix[start, min(size - 1, max(0, start + step * heads))] += comb(coins, heads)
    return matrix / 2**coins
