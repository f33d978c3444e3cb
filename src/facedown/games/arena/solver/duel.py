"""A whole fight as a zero-sum stochastic game, solved by value iteration (Shapley's algorithm).

The payoff is the Adventurer's chance to win. Every fifth round starts without penalties, so that
round's one plane (see `rounds`) determines all the others. A sweep works back from it through
five rounds and gives a better estimate of it. Sweeps start from zero, because a fight that never
ends has not been won.
"""

from functools import partial
from math import ceil, prod
from typing import TypeVar

import numpy as np

from facedown.games.arena.rules import RECOVERY_ROUNDS, Fighter
from facedown.games.arena.solver.equilibrium import BatchSolver
from facedown.games.arena.solver.matchup import Stats, fit_in_layers
from facedown.games.arena.solver.rounds import PAIR_OF_CLASH, PAIRS, Floats, Rounds, precision_for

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


class Duel:
    """The Adventurer's chance in every position of a fight, with best play by both.

    `plane` is that of a round which starts without penalties. The other rounds follow from it,
    and are worked out when they are first needed.
    """

    def __init__(self, rounds: Rounds, plane: Floats, *, exact: bool = False) -> None:
        self.rounds, self.plane, self.exact = rounds, plane, exact
        self._layers: dict[tuple[int, int], Floats] = {}

    @property
    def nbytes(self) -> int:
        """With all of its layers worked out."""
        positions = prod(self.rounds.hero) * prod(self.rounds.foe)
        return self.rounds.nbytes + _FULL_LAYERS * positions * self.plane.itemsize

    def matrix(self, hero: Fighter, foe: Fighter, round_number: int, factor: float = 1.0) -> Floats:
        """The chance to expect from each pair of strategies, with the Adventurer's as rows.

        With a `factor`, the odds in every position that may follow are first raised by it.
        """
        rounds, phase = self.rounds, round_number % RECOVERY_ROUNDS
        if phase == 1 and Stats.of(hero)[1:] == Stats.full(hero)[1:]:
            # A fight starts so. One penalty reaches few skills, which makes its first advice quick.
            after = self._layer(2, rounds.counts[1])
        else:
            after = self.layer((phase + 1) % RECOVERY_ROUNDS)
        fighters = _within(rounds.hero, hero), _within(rounds.foe, foe)
        return rounds.matrix(after, *fighters, partial(raise_odds, factor=factor))

    def layer(self, phase: int) -> Floats:
        """That of the rounds with this number, modulo five."""
        if phase == 0:
            return self.plane[None, None, None]
        return self._layer(phase, self.rounds.counts[phase])

    def sweep(self, games: BatchSolver | None = None) -> Floats:
        """Work out all five rounds, and give the plane that they start from."""
        layer = self.layer(0)
        for phase, count in reversed(list(enumerate(self.rounds.counts))):
            layer = self._layers[phase, count] = self._play(layer, count, games)
        plane: Floats = layer[0, 0, 0]
        return plane

    def _layer(self, phase: int, count: int) -> Floats:
        if (phase, count) not in self._layers:
            after = self.layer((phase + 1) % RECOVERY_ROUNDS)
            self._layers[phase, count] = self._play(after, count)
        return self._layers[phase, count]

    def _play(self, after: Floats, count: int, games: BatchSolver | None = None) -> Floats:
        """The layer of the round before `after`, with each position's matrix game solved."""
        # With a solver of its own, a layer's rounding does not depend on what was asked before.
        layer, games = self.rounds.blank(count), games or BatchSolver(PAIR_OF_CLASH)
        for part, by_pair in self.rounds.look_ahead(after, count, _AT_A_TIME):
            layer[part] = games.values(by_pair.reshape(len(PAIRS), -1)).reshape(by_pair.shape[1:])
        return layer


def raise_odds(chance: Chance, factor: float) -> Chance:
    raised: Chance = factor * chance / (1.0 + (factor - 1.0) * chance)
    return raised


def solve_duel(hero: Stats, foe: Stats, most_work: float = MOST_WORK) -> Duel:
    """Solve a fight, or estimate it if that would take more than so many matrix games.

    Penalties make up nearly all of the positions, but little of the value. So most sweeps are
    of a coarse model, corrected by how far it was off in the last full sweep.
    """
    small = _shrink(hero, foe, most_work)
    full, coarse = _rounds(*small), _rounds(*small, steps=2)
    plane = correction = np.zeros((small[0].life, small[1].life), precision_for(*small))
    games, change, work = BatchSolver(PAIR_OF_CLASH), _FIRST_CHANGE, 0
    while True:
        for _ in range(_MOST_COARSE_SWEEPS):
            plane, before = (Duel(coarse, plane).sweep(games) + correction).clip(0.0, 1.0), plane
            work += _work(coarse)
            if np.abs(plane - before).max() < change * _COARSE_SHARE:
                break
        duel = Duel(full, plane)
        swept = duel.sweep(games)
        change = float(np.abs(swept - plane).max())
        work += _work(full) + _work(coarse)
        if change <= _SETTLED[plane.itemsize] or work + _work(full) > most_work:
            duel.plane, duel.exact = swept, change <= EXACT_WITHIN and small == (hero, foe)
            return duel
        plane, correction = swept, swept - Duel(coarse, plane).sweep(games)


def duel_from(hero: Stats, foe: Stats, plane: Floats) -> Duel:
    """A fight that was solved exactly before, from its `plane`."""
    return Duel(_rounds(hero, foe), plane.astype(precision_for(hero, foe)), exact=True)


def _rounds(hero: Stats, foe: Stats, steps: int = 0) -> Rounds:
    # A fight that was scaled down may show a penalty of any size.
    return Rounds(hero, foe, np.ones(hero.life, precision_for(hero, foe)), steps, any_drop=True)


def _work(rounds: Rounds) -> int:
    """Of one sweep, in matrix games."""
    return sum(rounds.blank(count).size + _LAYER_OVERHEAD for count in rounds.counts)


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
