"""Best play in one fight against a fixed mix, by backward induction over the rounds.

Healing lets positions come back, but the round's number does not, so working backwards from the
tie after the last round is exact. Penalties end every fifth round, which makes that round's one
sheet all that need be kept of a *cycle* of five.
"""

from functools import lru_cache

import numpy as np

from facedown.games.arena.rules import LAST_ROUND, RECOVERY_ROUNDS, Strategy, next_recovery
from facedown.games.arena.solver.fight_arrays import (
    Matchup,
    Stats,
    lay_out,
    skills_of,
    skills_within,
)
from facedown.games.arena.solver.rounds import Floats, play_round

CYCLES = LAST_ROUND // RECOVERY_ROUNDS
_ANY_STRATEGY = np.arange(len(Strategy))


class Fight:
    """A solved fight. A defeat and a tie are worth nothing, and a victory `prize[life - 1]`.

    No value is too high, and none is more than `slack` too low. The work stops when that is
    within `tolerance`, or after so many `cycles`.
    """

    def __init__(
        self, matchup: Matchup, prize: Floats, tolerance: float = 0.0, cycles: int = CYCLES
    ) -> None:
        hero, foe, _habit = self.matchup = matchup
        self._arrays = arrays = lay_out(matchup, prize)
        # A fighter takes at most one penalty a round, so early in a cycle few sheets are needed.
        self._skills = [
            (skills_within(penalties, hero, foe), skills_within(penalties, foe, hero))
            for penalties in range(RECOVERY_ROUNDS)
        ]
        # After the last round only a victory is worth anything, with the margin for healing too.
        tie = np.zeros(arrays.size).reshape(-1, arrays.width)
        tie[arrays.first // arrays.width :] = arrays.prizes[-arrays.width :]
        tie.ravel()[arrays.first : arrays.first + len(arrays.prizes)] = arrays.prizes
        self._tie = tie.ravel()

        after, before = self._blank(), self._blank()
        play_round(arrays, self._tie, after, *self._skills[0], _ANY_STRATEGY, True)
        self._rested = [after[-arrays.size :].copy()]  # Rounds 500, 495, 490...
        self.slack = float(prize.max())
        while self.cycles < min(cycles, CYCLES) and self.slack > tolerance:
            for phase in reversed(range(RECOVERY_ROUNDS)):
                self._play(phase, after, before)
                after, before = before, after
            self._rested.append(after[-arrays.size :].copy())
            # Averages and maxima widen no difference, so no further cycle gains more than this.
            gain = float((self._rested[-1] - self._rested[-2]).max())
            self.slack = min(self.slack, gain * (CYCLES - self.cycles))

    @property
    def cycles(self) -> int:
        return len(self._rested)

    def opening(self) -> Floats:
        """The value of the first round, for each life that the Adventurer may bring."""
        arrays = self._arrays
        sheet = self.work_back(self.cycles - 1)[0][-arrays.size :]
        return sheet[arrays.first + arrays.full :: arrays.width][: self.matchup.hero.life].copy()

    def strategies(
        self, round_number: int, hero: Stats, foe: Stats, against: Strategy | None = None
    ) -> Floats:
        """What each strategy is worth to fighters in this state, with best play after it.

        `against` is what the adversary plays in this one round, in place of its habit.
        """
        arrays, phase = self._arrays, round_number % RECOVERY_ROUNDS
        if against is not None:
            certain = [strategy is against for strategy in Strategy]
            arrays = arrays._replace(habit=np.outer(certain, arrays.habit.sum(axis=0)))
        h, f = skills_of(hero, self.matchup.hero), skills_of(foe, self.matchup.foe)
        if round_number == LAST_ROUND:
            after = self._tie
        else:
            # The earliest cycle that was worked out stands for all before it.
            cycle = (LAST_ROUND - next_recovery(round_number)) // RECOVERY_ROUNDS
            usual = h in self._skills[phase][0] and f in self._skills[phase][1]
            after = _recent_cycle(self, min(cycle, self.cycles - 1), not usual)[phase]
        recovers = round_number == LAST_ROUND or phase == RECOVERY_ROUNDS - 1
        row, column = hero.life - 1, arrays.full - (self.matchup.foe.life - foe.life)
        cell = (
            h * arrays.hero.step + f * arrays.foe.step + arrays.first + row * arrays.width + column
        )
        before, values = np.empty(self.matchup.sheets * arrays.size), np.empty(len(Strategy))
        heros, foes = np.array([h]), np.array([f])
        for n in range(len(Strategy)):
            play_round(arrays, after, before, heros, foes, _ANY_STRATEGY[n : n + 1], recovers)
            values[n] = before[cell]
        return values

    def extrapolate(self) -> None:
        """Estimate the cycles that were not run, as a geometric series (Aitken extrapolation).

        The values are then nearer the truth, but may be too high.
        """
        if not 3 <= self.cycles < CYCLES:
            return
        earlier, latest = np.diff(self._rested[-3:], axis=0)
        if 0 < latest.sum() < earlier.sum():
            rest = latest * latest.sum() / (earlier.sum() - latest.sum())
            self._rested.append(np.minimum(self._rested[-1] + rest, self._tie.max()))

    def work_back(self, cycle: int, any_skills: bool = False) -> list[Floats]:
        """The values after each round of a cycle."""
        layers = [self._rested[cycle]]
        for phase in reversed(range(1, RECOVERY_ROUNDS)):
            layers.insert(0, self._blank())
            self._play(phase, layers[1], layers[0], any_skills)
        return layers

    def _play(self, phase: int, after: Floats, before: Floats, any_skills: bool = False) -> None:
        arrays, (heros, foes) = self._arrays, self._skills[phase]
        if any_skills:
            heros, foes = np.arange(len(arrays.hero.attack)), np.arange(len(arrays.foe.attack))
        play_round(arrays, after, before, heros, foes, _ANY_STRATEGY, phase == RECOVERY_ROUNDS - 1)

    def _blank(self) -> Floats:
        return np.zeros(self.matchup.sheets * self._arrays.size)


# Whole cycles are large, and one is soon worked out again.
_recent_cycle = lru_cache(maxsize=2)(Fight.work_back)
