"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), on whole vectors.

Each information set adds up how much better each move would have done than its mix, and plays in
proportion to the positive sums. The average of these strategies approaches an equilibrium.
"""

import numpy as np

from facedown.engine.turn import SEATS, Seat, other
from facedown.solver.sequence_form import Profile, SequenceForm, Vector

# Old regrets fade, the negative ones fast, and late strategies count for more in the average.
_POSITIVE_POWER = 1.5
_NEGATIVE_FACTOR = 0.5
_AVERAGE_POWER = 4
# At first each seat meets a half-random opponent. Otherwise it would stop learning wherever the
# other stops going, and never find out how to punish a blunder.
_EXPLORING_ITERATIONS = 20
_EXPLORATION_DECAY = 0.7
_NEGLIGIBLE = 1e-12
_STALE = 1e-9  # An information set reached less often than this takes its latest mix.


class Cfr:
    """With `by_view`, information sets with the same view share one mix.

    If views forget, there is then no proof that the average approaches an equilibrium.
    """

    def __init__(self, form: SequenceForm, *, by_view: bool = False) -> None:
        self.form = form
        self.iterations = 0
        self._by_view = by_view
        self._strategies = [own.uniform for own in form.seats]
        self._random_plans = [own.plan(own.uniform) for own in form.seats]
        self._plans = list(self._random_plans)
        self._regrets = [np.zeros(own.size) for own in form.seats]
        self._plan_sums = [np.zeros(own.size) for own in form.seats]

    @property
    def has_explored(self) -> bool:
        """Before that, a strategy may be unbeatable and still miss the wins that it is offered."""
        return self.iterations > 2 * _EXPLORING_ITERATIONS

    def iterate(self) -> None:
        """The seats learn in turn, which converges much faster than both at once."""
        self.iterations += 1
        for seat in SEATS:
            self._update(seat)

    def average(self) -> Profile:
        """Where a seat's own moves no longer lead, the average is stale, so the latest is used."""
        profile = []
        for own, total, latest in zip(
            self.form.seats, self._plan_sums, self._strategies, strict=True
        ):
            weights = own.per_view(total) if self._by_view else total
            profile.append(own.normalised(weights + latest * (total[0] * _STALE)))
        return profile

    def _update(self, seat: Seat) -> None:
        own, strategy, regrets = self.form.seats[seat], self._strategies[seat], self._regrets[seat]
        values = own.values(self.form.gains(seat, self._opponent(other(seat))), strategy)
        values -= own.per_set(values * strategy)
        regrets += own.per_view(values) if self._by_view else values

        positive = np.maximum(regrets, 0)
        weight = self.iterations**_POSITIVE_POWER
        regrets *= _NEGATIVE_FACTOR
        regrets += positive * (weight / (weight + 1) - _NEGATIVE_FACTOR)

        self._strategies[seat] = own.normalised(positive)
        self._plans[seat] = own.plan(self._strategies[seat])
        self._plan_sums[seat] += self._plans[seat] * float(self.iterations**_AVERAGE_POWER)

    def _opponent(self, seat: Seat) -> Vector:
        share = _EXPLORATION_DECAY ** max(0, self.iterations - _EXPLORING_ITERATIONS) / 2
        if share < _NEGLIGIBLE:
            return self._plans[seat]
        return (1 - share) * self._plans[seat] + share * self._random_plans[seat]
