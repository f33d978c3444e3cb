"""What one round's coins do, as matrices, so that both solvers work on many positions at once.

A *plane* holds a value for each life of the Adventurer (rows) and of the adversary (columns), from
1 up. A *layer* holds the planes of one round. Its axes are the Adventurer's skills, the defence
that the adversary has lost, and the attack that it has lost. The plane without penalties comes
first, and a layer of that plane alone is a round that starts without penalties.

Once both have chosen, each fighter's result depends on separate coins. So an expected plane is a
product of three matrices: the Adventurer's transitions, the next plane, and the adversary's.
Each product is kept small, because BLAS would start threads for a large one, and lose by it.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from facedown.games.arena.rules import EFFECTS, LIFE_PER_HEAD, RECOVERY_ROUNDS, Effect, Strategy
from facedown.games.arena.solver.matchup import Stats

Floats = NDArray[np.floating]
Skills = tuple[int, int]  # Attack and defence.
Pair = tuple[Effect, Effect]  # On the Adventurer, and on the adversary.

_CLASHES = [[(EFFECTS[own, other], EFFECTS[other, own]) for other in Strategy] for own in Strategy]
# The sixteen clashes give only eleven distinct pairs of effects.
PAIRS = sorted({pair for row in _CLASHES for pair in row})
PAIR_OF_CLASH = np.array([[PAIRS.index(pair) for pair in row] for row in _CLASHES])

NONE, HEALED, PENALISED = Effect.NONE, Effect.HEALED, Effect.PENALISED

_COARSE_DROP = 0.7  # How far a coarse model's skills reach down, for each of the rival's coins.
_MOST_IN_DOUBLE = 20_000  # Positions.


class Rounds:
    """The transitions of one fight. A victory is worth `prize[life - 1]`, and a defeat nothing.

    All arithmetic is in the precision of `prize`. With `steps`, it is a coarse model in which each
    skill takes at most so many values, so 1 leaves penalties out. With `any_drop`, the layers have
    room for a penalty of any size.
    """

    def __init__(
        self, hero: Stats, foe: Stats, prize: Floats, steps: int = 0, *, any_drop: bool = False
    ) -> None:
        self.hero, self.foe, self._dtype = hero, foe, prize.dtype
        own, theirs = _weakened(hero, foe, steps), _weakened(foe, hero, steps)
        reach = max(hero) if steps or any_drop else foe.defence

        def penalties_behind(skills: Skills) -> int:
            drops = hero.attack - skills[0], hero.defence - skills[1]
            return sum(-(-drop // reach) for drop in drops)

        # In this order a penalty never leads to earlier skills. A fighter takes at most one a
        # round, so `counts` says how many of them each round since a recovery needs.
        self.skills = own = sorted(own, key=penalties_behind)
        behind = list(map(penalties_behind, own))
        self.counts = [sum(n <= phase for n in behind) for phase in range(RECOVERY_ROUNDS)]

        # These are the coins, laid along the axes of a layer.
        attack, defence = np.array(own).T[..., None, None]
        foe_attack, foe_defence = (np.unique(skill)[::-1] for skill in np.array(theirs).T)
        foe_defence = foe_defence[:, None]
        self._shape = len(own), len(foe_defence), len(foe_attack), hero.life, foe.life

        self._own_life: dict[Effect, Floats] = {}
        self._foe_life: dict[Effect, Floats] = {}
        falls = {}
        for effect in (effect for effect in Effect if LIFE_PER_HEAD[effect]):
            down = _life_changes(hero.life, effect, defence if effect is HEALED else foe_attack)
            across = _life_changes(foe.life, effect, foe_defence if effect is HEALED else attack)
            self._own_life[effect] = self._by_plane(down[..., 1:])
            self._foe_life[effect] = self._by_plane(across[..., 1:].mT)
            falls[effect] = across[..., None, :, 0]
        # What each pair of effects earns by ending the fight at once.
        prizes = {effect: matrix[:1] @ prize[:, None] for effect, matrix in self._own_life.items()}
        self._victories = {
            (effect, other): self._by_plane(prizes.get(effect, prize[:, None]) * falls[other])
            for effect, other in PAIRS
            if LIFE_PER_HEAD[other] < 0
        }

        by_coins = [_penalties(own, coins) for coins in foe_defence.ravel().tolist()]
        self._own_skills = np.stack(by_coins, axis=1, dtype=self._dtype)
        by_coins = [_penalties(theirs, coins) for coins in range(hero.defence + 1)]
        self._foe_skills = np.array(by_coins, self._dtype)[defence.ravel()]

    @property
    def nbytes(self) -> int:
        by_plane = *self._own_life.values(), *self._foe_life.values(), *self._victories.values()
        stored = [one.base for one in by_plane], [self._own_skills, self._foe_skills]
        return sum(np.asarray(one).nbytes for group in stored for one in group)

    def blank(self, count: int) -> Floats:
        """A layer for the first so many of the Adventurer's skills, yet to be filled."""
        return np.empty((count, *self._shape[1:]), self._dtype)

    def look_ahead(
        self, after: Floats, count: int, positions: int
    ) -> Iterator[tuple[slice, Floats]]:
        """What each pair of effects is worth in the round before the layer `after`.

        The first `count` skills come in parts of about so many positions, all in the same array.
        """
        step = min(count, max(1, positions // prod(self._shape[1:])))
        scratch = np.empty((len(PAIRS), step, *self._shape[1:]), self._dtype)
        for start in range(0, count, step):
            part = slice(start, min(start + step, count))
            by_pair = scratch[:, : part.stop - start]
            out = dict(zip(PAIRS, by_pair, strict=True))
            if _is_rested(after):
                self._change_lives(after, part, out)
                for pair in PAIRS:
                    if PENALISED in pair:
                        out[pair][...] = after
            else:
                self._change_lives(after[part], part, out)
                self._change_skills(after, part, out)
            yield part, by_pair

    def matrix(
        self, after: Floats, hero: Stats, foe: Stats, read: Callable[[Floats], Floats] = np.asarray
    ) -> Floats:
        """What each clash is worth in one position, with the Adventurer's strategies as rows.

        The values in `after` go through `read` first.
        """
        skills, row, column = self.skills.index(hero[1:]), hero.life - 1, foe.life - 1
        at = skills, self.foe.defence - foe.defence, self.foe.attack - foe.attack
        plane = read(after[0, 0, 0] if _is_rested(after) else after[at])
        lines = {effect: matrix[at][row] @ plane for effect, matrix in self._own_life.items()}
        worths = {}
        for effect, other in PAIRS:
            line, across = lines.get(effect, plane[row]), self._foe_life.get(other)
            worths[effect, other] = line[column] if across is None else line @ across[at][:, column]
        for pair, victories in self._victories.items():
            worths[pair] += victories[at][row, column]
        if not _is_rested(after):
            by_skills = read(after[..., row, column]).reshape(len(after), -1)
            weakened = self._own_skills[skills, at[1], : len(after)] @ by_skills
            foe_skills = at[1] * self._shape[2] + at[2]
            theirs = self._foe_skills[skills, foe_skills]
            worths[PENALISED, NONE] = weakened[foe_skills]
            worths[NONE, PENALISED] = theirs @ by_skills[skills]
            worths[PENALISED, PENALISED] = theirs @ weakened
        game: Floats = np.array([worths[pair] for pair in PAIRS], np.float64)[PAIR_OF_CLASH]
        return game

    def _change_lives(self, planes: Floats, part: slice, out: dict[Pair, Floats]) -> None:
        for effect, matrix in self._own_life.items():
            np.matmul(matrix[part], planes, out=out[effect, NONE])
        for effect, other in PAIRS:
            if other in self._foe_life:
                source = planes if effect is NONE else out[effect, NONE]
                np.matmul(source, self._foe_life[other][part], out=out[effect, other])
        for pair, victories in self._victories.items():
            out[pair] += victories[part]

    def _change_skills(self, after: Floats, part: slice, out: dict[Pair, Floats]) -> None:
        """No clash both penalises and changes a life, so this mixes whole planes."""
        _own, defences, attacks, *_lives = self._shape
        flat = after.reshape(len(after), defences * attacks, -1)
        # The Adventurer's penalty for every number of coins, and every skills of the adversary's.
        own = self._own_skills[part, None, :, part.start : len(after)]
        weakened = (own @ flat[part.start :].swapaxes(0, 1)).swapaxes(1, 2)
        shape = len(weakened), defences, attacks, -1
        # Alone, it takes the coins of the adversary's present defence: the diagonal.
        square = weakened.reshape(len(weakened), defences, defences, attacks, -1)
        out[PENALISED, NONE].reshape(shape)[...] = np.einsum("sddap->sdap", square)
        theirs = self._foe_skills[part].reshape(shape)
        np.matmul(theirs, flat[part, None], out=out[NONE, PENALISED].reshape(shape))
        np.matmul(theirs, weakened, out=out[PENALISED, PENALISED].reshape(shape))

    def _by_plane(self, matrices: Floats) -> Floats:
        matrices = np.ascontiguousarray(matrices, self._dtype)
        return np.broadcast_to(matrices, (*self._shape[:3], *matrices.shape[-2:]))


def precision_for(hero: Stats, foe: Stats) -> type[np.floating]:
    """A large fight takes half the time in single precision, and is then right to six places."""
    return np.float64 if prod(hero) * prod(foe) <= _MOST_IN_DOUBLE else np.float32


def unpenalised(layer: Floats) -> Floats:
    """The layer's first plane, as a layer."""
    return layer[:1, :1, :1].copy()


def _is_rested(layer: Floats) -> bool:
    return layer.shape[:3] == (1, 1, 1)


def _weakened(full: Stats, rival: Stats, steps: int) -> list[Skills]:
    """The skills that a fighter may have, by the defence lost and then by the attack lost."""

    def values(skill: int) -> list[int]:
        if not 0 < steps < skill:
            return list(range(skill, 0, -1))
        lowest = max(1, skill - max(steps - 1, round(rival.defence * _COARSE_DROP)))
        return [round(value) for value in np.linspace(skill, lowest, steps)]

    return [pair[::-1] for pair in product(values(full.defence), values(full.attack))]


@lru_cache(maxsize=256)
def throws(coins: int) -> tuple[tuple[int, float], ...]:
    """Each number of heads, and its chance."""
    return tuple((heads, comb(coins, heads) / 2**coins) for heads in range(coins + 1))


def _life_changes(full: int, effect: Effect, coins: NDArray[np.int64]) -> Floats:
    """For each of these numbers of coins, the chance to go from a life (from 1) to one (from 0)."""
    lives = np.arange(1, full + 1)
    chances = np.zeros((coins.max() + 1, full, full + 1))
    for count in set(coins.ravel().tolist()):
        heads, odds = (np.array(column)[:, None] for column in zip(*throws(count), strict=True))
        left = (lives + LIFE_PER_HEAD[effect] * heads).clip(0, full)
        np.add.at(chances[count], (lives - 1, left), odds)
    return chances[coins]


def _penalties(skills: list[Skills], coins: int) -> Floats:
    """The chance that a penalty leads from each of these skills to each."""
    heads, odds = np.array(throws(coins)).T
    moves, stays = [], []
    for now in np.array(skills).T:
        values, places = np.unique(now, return_inverse=True)
        # A value between two of a coarse model's is shared between them, which keeps its mean.
        shares = [np.interp(values[:, None] - heads, values, one) for one in np.eye(len(values))]
        moves.append((np.array(shares) @ odds).T[places[:, None], places])
        stays.append(now[:, None] == now)
    chances: Floats = (moves[0] * stays[1] + stays[0] * moves[1]) / 2
    return chances
