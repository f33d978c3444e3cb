"""What a series proves. It counts rounds and not games, as a round's two games share their luck."""

from collections import Counter
from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import NormalDist, fmean, stdev

_RISK = 0.05
_Z = NormalDist().inv_cdf(1 - _RISK / 2)
_STAKES = (0.05, 0.1, 0.2, 0.4, 0.7, 0.95)  # Small ones find a small edge, and large ones a rout.
_STEPS = 1000

Interval = tuple[float, float]


class SeriesStats:
    """The first player's scores, game by game. A round that is not over yet proves nothing."""

    def __init__(self) -> None:
        self._rounds: Counter[float] = Counter()
        self._first_half: float | None = None

    def add(self, score: float) -> None:
        if self._first_half is None:
            self._first_half = score
        else:
            self._rounds[(self._first_half + score) / 2] += 1
            self._first_half = None

    def interval(self) -> Interval:
        """A 95% interval for the true score, if the number of games was fixed beforehand."""
        # Two games each way, after Agresti and Coull, keep a clean sweep from looking certain.
        return _clipped(*mean_and_margin([*self._rounds.elements(), 0, 1]))

    def is_decided(self) -> bool:
        """Between equal players this ever comes true in at most 1 series of 20, however long."""
        return self._refutes(0.5)

    def interval_at_any_time(self) -> Interval:
        """A wider 95% interval, which holds even though the series was stopped when it suited."""
        left = [x / _STEPS for x in range(1, _STEPS) if not self._refutes(x / _STEPS)]
        if not left:  # So long a sweep that even a score of 1 in `_STEPS` against it is refuted.
            left = [fmean(self._rounds.elements())]
        return max(left[0] - 1 / _STEPS, 0), min(left[-1] + 1 / _STEPS, 1)

    def _refutes(self, score: float) -> bool:
        """Gamblers bet on every round that the true score is higher, or that it is lower.

        If it is neither, their bets are fair, and by Ville's inequality their mean fortune
        reaches 1 / risk with a chance of at most the risk.
        """
        bets = [bet for stake in _STAKES for bet in (stake / score, -stake / (1 - score))]
        growths = (
            sum(count * log(1 + bet * (seen - score)) for seen, count in self._rounds.items())
            for bet in bets
        )
        enough = log(len(bets) / _RISK) + 1  # One such fortune decides, and more would overflow.
        return fmean(exp(min(growth, enough)) for growth in growths) >= 1 / _RISK


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """With half the width of its 95% interval. It needs two values."""
    return fmean(values), _Z * stdev(values) / sqrt(len(values))


def _clipped(middle: float, margin: float) -> Interval:
    return max(middle - margin, 0), min(middle + margin, 1)
