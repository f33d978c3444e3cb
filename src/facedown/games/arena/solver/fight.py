"""Best play in one fight against a fixed mix, by backward induction over the rounds.

Healing lets positions come back, but the round's number does not, so working backwards from the
tie after the last round is exact. Penalties end every fifth round, which makes that round's one
plane (see `rounds`) all that need be kept of a *cycle* of five.
"""

from functools import cache, lru_cache

import numpy as np

from facedown.games.arena.rules import LAST_ROUND, RECOVERY_ROUNDS, Strategy, next_recovery
from facedown.games.arena.solver.matchup import Matchup, Stats
from facedown.games.arena.solver.rounds import PAIR_OF_CLASH, PAIRS, Floats, Rounds, unpenalised

CYCLES = LAST_ROUND // RECOVERY_ROUNDS
_AT_A_TIME = 30_000  # Positions. Their arrays stay in the processor's cache.
_MIXED_AT_A_TIME = 5900  # For more, BLAS would start threads.


class Fight:
    """A solved fight. A defeat and a tie are worth nothing, and a victory `prize[life - 1]`.

    No value is too high, and none is more than `slack` too low. The work stops when that is
    within `tolerance`, or after so many `cycles`. With `steps`, those bounds hold only for a
    coarse model (see `Rounds`), which stands for the fight from the next recovery on.
    """

    def __init__(
        self,
        matchup: Matchup,
        prize: Floats,
        tolerance: float = 0.0,
        cycles: int = CYCLES,
        steps: int = 0,
    ) -> None:
        hero, foe, _habit = self.matchup = matchup
        self.steps, self._prize = steps, prize
        rounds = Rounds(hero, foe, prize, steps)
        self._tie = np.zeros_like(unpenalised(rounds.blank(1)))
        self._rested = [unpenalised(self._play(rounds, self._tie, 1))]  # Rounds 500, 495, 490...
        self.slack = float(prize.max())
        while self.cycles < min(cycles, CYCLES) and self.slack > tolerance:
            second_round = self._work_back(rounds, self._rested[-1], rounds.counts)[0]
            self._rested.append(unpenalised(self._play(rounds, second_round, 1)))
            # Averages and maxima widen no difference, so no further cycle gains more than this.
            gain = float((self._rested[-1] - self._rested[-2]).max())
            self.slack = min(self.slack, max(gain, 0.0) * (CYCLES - self.cycles))

    @property
    def cycles(self) -> int:
        return len(self._rested)

    def opening(self) -> Floats:
        """The value of the first round, for each life that the Adventurer may bring."""
        rounds = Rounds(self.matchup.hero, self.matchup.foe, self._prize, self.steps)
        first_round = self._work_back(rounds, self._rested[-1], rounds.counts)[0]
        return first_round[0, 0, 0, :, -1].astype(np.float64)

    def strategies(
        self, round_number: int, hero: Stats, foe: Stats, against: Strategy | None = None
    ) -> Floats:
        """What each strategy is worth to fighters in this state, with best play after it.

        `against` is what the adversary plays in this one round, in place of its habit.
        """
        rounds, phase, after = _recent_rounds(self), round_number % RECOVERY_ROUNDS, self._tie
        if round_number < LAST_ROUND:
            # The earliest cycle that was worked out stands for all before it.
            cycle = (LAST_ROUND - next_recovery(round_number)) // RECOVERY_ROUNDS
            usual = hero[1:] in rounds.skills[: rounds.counts[phase]]
            after = _recent_layers(self, min(cycle, self.cycles - 1), not usual)[phase]
        habit = self.matchup.habit
        mix = habit.wounded if foe.life < habit.wounded_below else habit.usual
        if against is not None:
            mix = tuple(int(strategy is against) for strategy in Strategy)
        values: Floats = rounds.matrix(after, hero, foe) @ mix / sum(mix)
        return values

    def rounds(self) -> Rounds:
        return Rounds(self.matchup.hero, self.matchup.foe, self._prize)

    def layers(self, cycle: int, any_skills: bool) -> list[Floats]:
        """The values after each round of a cycle."""
        rounds = _recent_rounds(self)
        counts = [len(rounds.skills)] * RECOVERY_ROUNDS if any_skills else rounds.counts
        return self._work_back(rounds, self._rested[cycle], counts)

    def _work_back(self, rounds: Rounds, rested: Floats, counts: list[int]) -> list[Floats]:
        layers = [rested]
        for count in reversed(counts[1:]):
            layers.insert(0, self._play(rounds, layers[0], count))
        return layers

    def _play(self, rounds: Rounds, after: Floats, count: int) -> Floats:
        """The layer of the round before `after`, with the best strategy in each position."""
        habit, layer = self.matchup.habit, rounds.blank(count)
        wounded = slice(habit.wounded_below - 1)
        for part, by_pair in rounds.look_ahead(after, count, _AT_A_TIME):
            _keep_best(layer[part], habit.usual, by_pair)
            _keep_best(layer[part, ..., wounded], habit.wounded, by_pair[..., wounded])
        return layer


def _keep_best(out: Floats, mix: tuple[int, ...], by_pair: Floats) -> None:
    """Fill `out` with the worth of the best strategy against this mix."""
    weights, flat = _weights(mix, out.dtype.char), by_pair.reshape(len(PAIRS), -1)
    best = np.empty(out.size, out.dtype)
    for start in range(0, out.size, _MIXED_AT_A_TIME):
        part = slice(start, start + _MIXED_AT_A_TIME)
        np.maximum.reduce(weights @ flat[:, part], out=best[part])
    # Whole weights are exact. Rounded shares would err the same way in each of 500 rounds.
    np.divide(best.reshape(out.shape), sum(mix), out=out)


@cache
def _weights(mix: tuple[int, ...], precision: str) -> Floats:
    """How often each strategy meets with each pair of effects."""
    weights: Floats = np.array(mix) @ np.eye(len(PAIRS))[PAIR_OF_CLASH]
    return weights.astype(precision)


# These are large and soon worked out again, so only the fights in play keep them.
_recent_rounds = lru_cache(maxsize=8)(Fight.rounds)
_recent_layers = lru_cache(maxsize=8)(Fight.layers)
