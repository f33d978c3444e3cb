"""Bradley-Terry ratings, on the Elo scale. Unlike Elo's own, they ignore the order of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log, sqrt
from typing import NamedTuple

import choix
import numpy as np
from numpy.typing import NDArray

from facedown.tournaments.results import Outcome

MEAN_RATING = 1500
_ELO = 400 / log(10)  # 400 points more are odds of 10 to 1.
_RESAMPLES = 400
# Each bot is credited with this much of a win and of a loss, spread over its opponents. Without
# it, nothing would bound the rating of a bot that never lost.
_BENEFIT_OF_DOUBT = 0.5

Floats = NDArray[np.float64]


class Rating(NamedTuple):
    value: float
    low: float  # With `high`, its 95% interval.
    high: float


def rate(names: Sequence[str], outcomes: Iterable[Outcome]) -> dict[str, Rating]:
    """The same games always give the same ratings and intervals."""
    size, rng = len(names), np.random.default_rng(0)
    kinds = _rounds(names, outcomes)
    first, second, won, lost = np.array(list(kinds)).T
    pairs = (first.astype(int), second.astype(int))
    counts = np.array(list(kinds.values()), float)
    doubt = (1 - np.eye(size)) * _BENEFIT_OF_DOUBT / (size - 1)

    def fit(weights: Floats, prior: Floats, start: Floats | None) -> Floats:
        wins = prior.copy()
        np.add.at(wins, pairs, weights * won)
        np.add.at(wins, pairs[::-1], weights * lost)
        found = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=100_000, tol=1e-5)
        return np.asarray(found)

    best = fit(counts, doubt, None)
    # The Bayesian bootstrap: each round gets a random weight. So does most of the doubt, or an
    # unbeaten bot's rating would look certain.
    resamples = [
        fit(rng.gamma(counts), 0.1 * doubt + 0.9 * rng.gamma(doubt), best)
        for _ in range(_RESAMPLES)
    ]
    below, above = (np.percentile(resamples, [2.5, 97.5], axis=0) - best) * _caution(size, counts)
    table = MEAN_RATING + _ELO * np.array([best, best + below.clip(max=0), best + above.clip(0)])
    return {name: Rating(*row) for name, row in zip(names, table.T.tolist(), strict=True)}


def _caution(bots: int, counts: Floats) -> float:
    """A bootstrap is too sure of itself when there are few rounds for each rating."""
    rounds = float(counts.sum())
    freedom = max(rounds - (bots - 1), 1)
    return sqrt((rounds + 1) / freedom) * (1 + 1.3 / freedom)  # The second is Student's t over z.


def _rounds(names: Sequence[str], outcomes: Iterable[Outcome]) -> Counter[tuple[float, ...]]:
    """How often each pair's round ended each way. Two games that share luck are one trial."""
    places = {name: place for place, name in enumerate(names)}
    points: defaultdict[tuple[int, int, int], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for outcome in outcomes:
        seats = [places[name] for name in outcome.players]
        round_ = points[min(seats), max(seats), outcome.number // 2]
        for seat, place in enumerate(seats):
            round_[place == max(seats)] += outcome.score(seat)
    return Counter((*key[:2], *scored) for key, scored in sorted(points.items()))
