"""Bradley-Terry ratings, on the Elo scale. Unlike Elo's own, they ignore the order of games."""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MEAN_RATING = 1500
ELO = 400 / log(10)  # Points for one unit of log-odds, so that 400 more are odds of 10 to 1.

Floats = NDArray[np.float64]


class Rating(NamedTuple):
    value: float
    low: float  # With `high`, its 95% interval.
    high: float
