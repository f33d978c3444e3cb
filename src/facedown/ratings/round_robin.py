"""Ratings for a finished round robin, with intervals from a bootstrap over its rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Protocol

import choix
import numpy as np

from facedown.ratings import ELO, MEAN_RATING, Floats, Rating

_RESAMPLES = 400
# The prior: each bot is credited with this much of a win and of a loss, spread over its opponents.
# Without it, a bot that never lost would have an infinite rating.
_PRIOR_WINS = 0.5


class RatedGame(Protocol):
    """What `rate` needs to know about one finished game."""

    @property
    def players(self) -> tuple[str, str]:
        """In seat order."""

    @property
    def number(self) -> int:
        """Counted from 0 within the pair. Games 2k and 2k + 1 are a round, with the same luck."""

    def score(self, seat: int) -> float:
        """From 1 for a whole win, through 0.5 for a tie, to 0."""


def rate(names: Sequence[str], outcomes: Iterable[RatedGame]) -> dict[str, Rating]:
    """Each player's rating and 95% interval. The same games always give the same figures."""
    size, rng = len(names), np.random.default_rng(0)
    kinds = _rounds(names, outcomes)
    first, second, won, lost = np.array(list(kinds)).T
    pairs = (first.astype(int), second.astype(int))
    counts = np.array(list(kinds.values()), float)
    prior = (1 - np.eye(size)) * _PRIOR_WINS / (size - 1)

    def fit(weights: Floats, prior_wins: Floats, start: Floats | None) -> Floats:
        wins = prior_wins.copy()
        np.add.at(wins, pairs, weights * won)
        np.add.at(wins, pairs[::-1], weights * lost)
        found = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=100_000, tol=1e-5)
        return np.asarray(found)

    best = fit(counts, prior, None)
    # The Bayesian bootstrap: each round gets a random weight. So does most of the prior, or an
    # unbeaten bot's rating would look certain.
    resamples = [
        fit(rng.gamma(counts), 0.1 * prior + 0.9 * rng.gamma(prior), best)
        for _ in range(_RESAMPLES)
    ]
    below, above = (np.percentile(resamples, [2.5, 97.5], axis=0) - best) * _small_sample_factor(
        size, counts
    )
    table = MEAN_RATING + ELO * np.array([best, best + below.clip(max=0), best + above.clip(0)])
    return {name: Rating(*row) for name, row in zip(names, table.T.tolist(), strict=True)}


def _small_sample_factor(bots: int, counts: Floats) -> float:
    """Widens the intervals, which a bootstrap makes too narrow with few rounds for each rating."""
    rounds = float(counts.sum())
    freedom = max(rounds - (bots - 1), 1)
    return sqrt((rounds + 1) / freedom) * (1 + 1.3 / freedom)  # The second is Student's t over z.


def _rounds(names: Sequence[str], outcomes: Iterable[RatedGame]) -> Counter[tuple[float, ...]]:
    """How often each pair's round ended each way. Two games that share luck are one trial."""
    places = {name: place for place, name in enumerate(names)}
    points: defaultdict[tuple[int, int, int], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for outcome in outcomes:
        seats = [places[name] for name in outcome.players]
        round_ = points[min(seats), max(seats), outcome.number // 2]
        for seat, place in enumerate(seats):
            round_[place == max(seats)] += outcome.score(seat)
    return Counter((*key[:2], *scored) for key, scored in sorted(points.items()))
