"""A whole fight as a zero-sum stochastic game, solved by value iteration (Shapley's algorithm).

The payoff is the Adventurer's chance to win. Every fifth round starts without penalties, so that
round's one plane (see `rounds`) determines all the others. A sweep works back from it through
five rounds and gives a better estimate of it. Sweeps start from zero, because a fight that never
ends has not been won.
"""

from dataclasses import dataclass, replace
from functools import partial
from math import ceil, prod
from typing import TypeVar

import numpy as np

from facedown.games.arena.rules import RECOVERY_ROUNDS, Fighter
from facedown.games.arena.solver.equilibrium import BatchSolver
from facedown.games.arena.solver.matchup import Stats, fit_in_layers
from facedown.games.arena.solver.rounds import (
    PAIR_OF_CLASH,
    PAIRS,
    Floats,
    Rounds,
    precision_for,
    unpenalised,
)

MOST_WORK = 2_000_000  # Matrix games solved for one fight.
EXACT_WITHIN = 1e-5  # Of what one more sweep would still change.

_SETTLED = {4: 5e-6, 8: 1e-7}  # By precision.
_MOST_COARSE_SWEEPS = 30
# Coarse sweeps stop when they change this share of what the last full one did, or is likely to.
_COARSE_SHARE, _FIRST_CHANGE = 0.02, 0.01
_FULL_LAYERS = 4  # The other rounds come too soon after a recovery to have many skills.
_LAYER_OVERHEAD = 4000  # What it costs to begin a layer, in matrix games.
_AT_A_TIME = 60_000  # Positions. Each batch pays for trying the rare supports.

Chance = TypeVar("Chance", float, Floats)


@dataclass(frozen=True)
class Duel:
    """A solved fight: the Adventurer's chance in every position, with best play by both."""

    hero: Stats  # As solved: scaled down if the fight was too large.
    foe: Stats
    rounds: Rounds
    layers: tuple[Floats, ...]  # By the round's number, modulo five.
    change: float  # The most that the last sweep changed a value. Infinite if scaled down.

    @property
    def exact(self) -> bool:
        return self.change <= EXACT_WITHIN

    @property
    def nbytes(self) -> int:
        return self.rounds.nbytes + sum(layer.nbytes for layer in self.layers)

    @property
    def plane(self) -> Floats:
        """That of a round which starts without penalties. `duel_from` restores all the rest."""
        plane: Floats = self.layers[0][0, 0, 0]
        return plane

    def matrix(self, hero: Fighter, foe: Fighter, round_number: int, factor: float = 1.0) -> Floats:
        """The chance to expect from each pair of strategies, with the Adventurer's as rows.

        With a `factor`, the odds in every position that may follow are first raised by it.
        """
        after = self.layers[(round_number + 1) % RECOVERY_ROUNDS]
        fighters = _within(self.hero, hero), _within(self.foe, foe)
        return self.rounds.matrix(after, *fighters, partial(raise_odds, factor=factor))


def raise_odds(chance: Chance, factor: float) -> Chance:
    raised: Chance = factor * chance / (1.0 + (factor - 1.0) * chance)
    return raised


def solve_duel(hero: Stats, foe: Stats, most_work: float = MOST_WORK) -> Duel:
    """Solve a fight, or estimate it if that would take more than so many matrix games.

    Penalties make up nearly all of the positions, but little of the value. So most sweeps are
    of a coarse model, corrected by how far it was off in the last full sweep.
    """
    small = _shrink(hero, foe, most_work)
    full, coarse = _Sweeper(*small), _Sweeper(*small, steps=2)
    plane = correction = np.zeros((small[0].life, small[1].life), precision_for(*small))
    change, work = _FIRST_CHANGE, 0
    while True:
        for _ in range(_MOST_COARSE_SWEEPS):
            plane, before = np.clip(coarse.sweep(plane).plane + correction, 0.0, 1.0), plane
            work += coarse.work
            if np.abs(plane - before).max() < change * _COARSE_SHARE:
                break
        duel = full.sweep(plane)
        work += full.work + coarse.work
        if duel.change <= _SETTLED[plane.itemsize] or work + full.work > most_work:
            return duel if small == (hero, foe) else replace(duel, change=np.inf)
        plane, correction, change = duel.plane, duel.plane - coarse.sweep(plane).plane, duel.change


def duel_from(hero: Stats, foe: Stats, plane: Floats) -> Duel:
    """A fight that was solved before, from its `plane`. One sweep gives the rest, and checks it."""
    return _Sweeper(hero, foe).sweep(plane.astype(precision_for(hero, foe)))


class _Sweeper:
    """Value iteration over five rounds, in the whole fight or in a coarse model of it."""

    def __init__(self, hero: Stats, foe: Stats, steps: int = 0) -> None:
        self._fighters, self._games = (hero, foe), BatchSolver(PAIR_OF_CLASH)
        prize = np.ones(hero.life, precision_for(hero, foe))
        # A fight that was scaled down may show a penalty of any size.
        self._rounds = rounds = Rounds(hero, foe, prize, steps, any_drop=True)
        self.work = sum(rounds.blank(count).size + _LAYER_OVERHEAD for count in rounds.counts)

    def sweep(self, plane: Floats) -> Duel:
        rounds, layers = self._rounds, [plane[None, None, None]]
        for count in reversed(rounds.counts):
            layer = rounds.blank(count)
            for part, by_pair in rounds.look_ahead(layers[0], count, _AT_A_TIME):
                values = self._games.values(by_pair.reshape(len(PAIRS), -1))
                layer[part] = values.reshape(by_pair.shape[1:])
            layers.insert(0, layer)
        rested = unpenalised(layers[0])
        change = float(np.abs(rested - plane).max())
        return Duel(*self._fighters, rounds, (rested, *layers[1:-1]), change)


def _shrink(hero: Stats, foe: Stats, most_work: float) -> tuple[Stats, Stats]:
    """The largest fight in the same proportions for which the work allows a full sweep."""
    scale = 1.0
    while True:
        one, other = (Stats(*(max(1, round(n * scale)) for n in full)) for full in (hero, foe))
        work = _FULL_LAYERS * prod(one) * prod(other)
        if max(*one, *other) == 1 or (work <= most_work and fit_in_layers(one, other)):
            return one, other
        scale *= 0.95


def _within(solved: Stats, fighter: Fighter) -> Stats:
    """A fighter's life and skills, as the same shares of full values that may have been shrunk."""
    shares = zip(Stats.of(fighter), Stats.full(fighter), solved, strict=True)
    return Stats(*(ceil(now * small / full) for now, full, small in shares))
