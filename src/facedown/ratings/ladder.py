"""A ladder's ratings, and its choice of the next rounds.

The strengths have a Gaussian posterior, fitted by variational inference. The next round is the
one expected to put the most pairs of bots into their right order, for the time that it takes.

Bots are numbered from 0, and a matrix has a cell for each ordered pair of them.
"""

from math import pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from facedown.ratings import ELO, MEAN_RATING, Floats, Rating

Mask = NDArray[np.bool_]

FEWEST_ROUNDS, MOST_ROUNDS = 5, 200  # Between them, a bot plays until its place is settled.
_SETTLED = 0.02  # The share of the others that a settled bot may be on the wrong side of.

# Standard deviations, in log-odds.
_SPREAD = 500 / ELO  # Of the bots' strengths, until the games show it.
_SPREAD_WEIGHT = 5  # How many bots that guess counts for.
_REVISED = 300 / ELO  # Of a new version, around its predecessor.
# Of one pair's odds around what their strengths predict, since a style can suit an opponent.
_STYLE = 40 / ELO

_FEWEST_STEPS, _MOST_STEPS = 3, 100
_LONGEST_STEP, _TOLERANCE = 1.5, 0.5 / ELO
_REPEAT = 0.5  # What a bot's next round is taken to be worth, after each that is planned already.


class Evidence:
    """What is known about the bots. A round is two games, and its score is from 0 to 1."""

    def __init__(self, bots: int, anchor: int) -> None:
        self.anchor = anchor  # The bot whose rating is always the mean rating.
        self.points = np.zeros((bots, bots))  # The row's, against the column.
        self.previous = np.full(bots, np.nan)  # The rating of each bot's predecessor.
        # The sum of s(1 - s) over the rounds' scores, which shows how often points are shared.
        self.shared = 0.0
        self.watched = np.zeros((bots, bots))  # The rounds that this sum is over.

    def add(
        self,
        first: ArrayLike,
        second: ArrayLike,
        rounds: ArrayLike,
        points: ArrayLike,
        shared: float | None = None,
    ) -> None:
        """Rounds of one pair or many, with the points of `first`, and `shared` if it is known."""
        cells = np.asarray(first), np.asarray(second)
        np.add.at(self.points, cells, points)
        np.add.at(self.points.T, cells, np.subtract(rounds, points))
        if shared is not None:
            self.shared += shared
            np.add.at(self.watched, cells, rounds)

    def known(self) -> Mask:
        """The bots about which there is any evidence."""
        known: Mask = (self.points + self.points.T).any(axis=1) | ~np.isnan(self.previous)
        return known


class Posterior(NamedTuple):
    """What the evidence says about the strengths, in log-odds."""

    anchor: int
    mean: Floats
    covariance: Floats
    information: Floats  # The precision that one more round would add to each pair's difference.

    def ratings(self) -> list[Rating]:
        values = MEAN_RATING + ELO * (self.mean - self.mean[self.anchor])
        margins = 1.96 * ELO * np.sqrt(_of_differences(self.covariance)[self.anchor])
        return list(map(Rating, *np.array([values, values - margins, values + margins]).tolist()))

    def unsettled(self, rounds: Floats) -> Mask:
        """Which bots need more than the rounds that they have played."""
        gaps, _deviations = self._gaps()
        misordered = _logistic(-1.702 * gaps)  # Within 0.01 of the normal distribution.
        np.fill_diagonal(misordered, 0)
        in_doubt: Mask = misordered.sum(axis=1) > _SETTLED * (len(rounds) - 1)
        return (rounds < FEWEST_ROUNDS) | (in_doubt & (rounds < MOST_ROUNDS))

    def gains(self) -> Floats:
        """For each pair, a figure proportional to the disorder that a round would remove.

        A round shrinks the variance of every difference that is correlated with its own. That
        matters in proportion to the difference's density at 0, where the order would flip.
        """
        gaps, deviations = self._gaps()
        density = np.exp(-(gaps**2) / 2) / deviations
        np.fill_diagonal(density, 0)
        # Where bots are crowded, the same error in strength is an error of more places.
        crowding = density.sum(axis=1)
        weights = density * np.add.outer(crowding, crowding)
        reach = _of_differences(self.covariance @ _laplacian(weights) @ self.covariance)
        return reach * self.information / (1 + self.information * deviations**2)

    def _gaps(self) -> tuple[Floats, Floats]:
        """Each difference in standard deviations, and those deviations."""
        deviations = np.sqrt(_of_differences(self.covariance) + np.eye(len(self.mean)))
        return np.abs(np.subtract.outer(self.mean, self.mean)) / deviations, deviations


def fit(evidence: Evidence) -> Posterior:
    """Newton's method, on the likelihood averaged over the posterior so far."""
    is_new, spread = np.isnan(evidence.previous), _SPREAD
    prior_mean = np.where(is_new, 0, (evidence.previous - MEAN_RATING) / ELO)
    # A predecessor's rating is a difference from the anchor.
    to_anchor = np.zeros_like(evidence.points)
    to_anchor[evidence.anchor] = ~is_new / _REVISED**2
    inherited = _laplacian(to_anchor + to_anchor.T)
    points, rounds = evidence.points, evidence.points + evidence.points.T
    mean, flattening = prior_mean, np.ones_like(inherited)
    for count in range(_MOST_STEPS):
        chance = _logistic(flattening * np.subtract.outer(mean, mean))
        variance = chance * (1 - chance)
        trials = _trials(evidence.shared, float((evidence.watched * variance).sum()))
        information = trials * flattening * variance
        # Many rounds of one pair measure their styles as much as their strengths.
        weight = 1 / (1 + rounds * information * _STYLE**2)
        prior_precision = inherited + np.diag(is_new / spread**2)
        covariance = np.linalg.inv(prior_precision + _laplacian(weight * rounds * information))
        surplus = (weight * trials * (points - rounds * chance)).sum(axis=1)
        step = covariance @ (surplus - prior_precision @ (mean - prior_mean))
        longest = np.abs(step).max()
        mean = mean + step / max(1, longest / _LONGEST_STEP)
        if count >= _FEWEST_STEPS and longest < _TOLERANCE:
            break
        # MacKay's approximation: doubt about a difference flattens the logistic curve. It goes only
        # half of the way, or an unbeaten bot's figures would swing for ever.
        flattening = (flattening + (1 + pi / 8 * _of_differences(covariance)) ** -0.5) / 2
        spread = _spread(is_new, mean, covariance, spread)
    return Posterior(evidence.anchor, mean, covariance, information * weight**2)


def batch_size(bots: int) -> int:
    """How many rounds to play between two fits, which take longer with more bots."""
    return max(4, bots // 16)


def choose(
    posterior: Posterior, rounds: Floats, seconds: Floats, may_ask: Mask, count: int
) -> list[tuple[int, int]]:
    """Up to `count` different pairs, the best first. There are none once the order is settled.

    A pair starts with an unsettled bot that `may_ask` for a round. One that has played no `rounds`
    goes first. `seconds` is each bot's share of a round's time, or infinite if it cannot play.
    """
    asking = may_ask & posterior.unsettled(rounds)
    # A round between bots that are far apart teaches next to nothing, but it may be the only one.
    gains = np.maximum(posterior.gains(), 1e-12)
    worth = asking[:, None] * gains / np.add.outer(seconds, seconds)
    np.fill_diagonal(worth, 0)
    waiting = rounds == 0
    pairs: list[tuple[int, int]] = []
    while len(pairs) < count and worth.any():
        offered = worth * waiting[:, None] if worth[waiting].any() else worth
        pair = divmod(int(offered.argmax()), len(worth))
        pairs.append(pair)
        both = list(pair)
        worth[both] *= _REPEAT
        worth[:, both] *= _REPEAT
        worth[pair] = worth[pair[::-1]] = 0
        waiting[both] = False
    return pairs


def _spread(is_new: Mask, mean: Floats, covariance: Floats, before: float) -> float:
    """MacKay's estimate of how far apart the bots are, which differs much between games."""
    measured = (1 - covariance.diagonal()[is_new] / before**2).sum()
    squares = (mean[is_new] ** 2).sum() + _SPREAD_WEIGHT * _SPREAD**2
    # Without a limit, an unbeaten bot and the spread would drive each other up.
    return min(_SPREAD, sqrt(squares / (measured + _SPREAD_WEIGHT)))


def _trials(shared: float, variance: float) -> float:
    """How many independent games a round is worth: one if it has a single winner, or up to two.

    For a score s with mean p, the mean of s(1 - s) is what its variance lacks of p(1 - p).
    """
    return 1 / max(0.5, 1 - shared / (variance + 1))


def _laplacian(weights: Floats) -> Floats:
    """The matrix of the quadratic form that sums each pair's weighted squared difference."""
    laplacian: Floats = np.diag(weights.sum(axis=1)) - weights
    return laplacian


def _of_differences(covariance: Floats) -> Floats:
    """The variance of x[i] - x[j], for each pair."""
    own = covariance.diagonal()
    return np.maximum(np.add.outer(own, own) - (covariance + covariance.T), 0)


def _logistic(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
