"""A tree in sequence form, where a pass over the tree is a few operations on vectors.

Every vector has an entry for each sequence of one seat. In a *strategy* it is the chance of the
sequence's last move, and in a *plan* the chance of all its moves. Seat 0's expected payoff is
`plan0 @ payoffs @ plan1`, with one sparse matrix.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from facedown.engine.turn import SEATS, Seat, other
from facedown.solver.tree import InformationSet, Tree

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]
Profile = Sequence[Vector]  # A strategy for each seat.

_TINY = 1e-100  # Added to weights, so that no sum of them is zero.


def sums(groups: Indices, values: Vector, count: int = 0) -> Vector:
    """The sum of the values in each group. The groups are numbered from 0."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


class _Level(NamedTuple):
    """The sequences of one length. They lie side by side in every vector."""

    span: slice
    above: slice  # The span of the sequences that are one move shorter.
    parents: Indices  # Of each sequence, within `above`.
    starts: Indices  # Of each information set, within `span`.


class Decisions:
    """One seat's information sets, with their sequences numbered again, shortest first."""

    def __init__(self, sets: list[InformationSet]) -> None:
        lengths = [0]
        for found in sets:
            lengths += [lengths[found.parent] + 1] * len(found.moves)
        self.size = len(lengths)
        self.sets = sorted(sets, key=lambda found: lengths[found.first])
        self.renumbered = np.argsort(np.argsort(lengths, kind="stable"))

        # The empty sequence counts as an information set with one move.
        counts = np.array([1, *(len(found.moves) for found in self.sets)])
        self.starts = np.cumsum(counts) - counts
        self.set_of = np.repeat(np.arange(len(counts)), counts)
        self.uniform: Vector = 1 / counts[self.set_of]
        parents = self.renumbered[[0, *(found.parent for found in self.sets)]][self.set_of]

        self.levels: list[_Level] = []
        edges = [0, *np.cumsum(np.bincount(lengths)).tolist()]
        for above, span in pairwise(slice(*pair) for pair in pairwise(edges)):
            starts = self.starts[np.unique(self.set_of[span])] - span.start
            self.levels.append(_Level(span, above, parents[span] - above.start, starts))

        # Sequences that are the same move at the same view share a number.
        firsts: dict[str, int] = {}
        pairs = zip(self.sets, self.starts[1:].tolist(), strict=True)
        twins = np.array([0, *(firsts.setdefault(found.view, start) for found, start in pairs)])
        self._view_move: Indices = (twins - self.starts)[self.set_of] + np.arange(self.size)

    def per_set(self, values: Vector) -> Vector:
        """For each sequence, the sum over its information set."""
        return sums(self.set_of, values).take(self.set_of)

    def per_view(self, values: Vector) -> Vector:
        """For each sequence, the sum over its move in all information sets with the same view."""
        return sums(self._view_move, values).take(self._view_move)

    def normalised(self, weights: Vector) -> Vector:
        """The strategy that follows these weights. Where they are all zero, it is uniform."""
        weights = weights + _TINY
        return weights / self.per_set(weights)

    def plan(self, strategy: Vector) -> Vector:
        plan = strategy.copy()
        for span, above, parents, _starts in self.levels:
            plan[span] *= plan[above].take(parents)
        return plan

    def values(self, gains: Vector, strategy: Vector) -> Vector:
        """Each sequence's own gain plus those of later ones, as the strategy would play them."""
        values = gains.copy()
        for span, above, parents, _starts in reversed(self.levels):
            values[above] += sums(parents, values[span] * strategy[span], above.stop - above.start)
        return values

    def best_values(self, gains: Vector) -> Vector:
        """The same, with the best move at each later information set: a best response."""
        values = gains.copy()
        for span, above, parents, starts in reversed(self.levels):
            best = np.maximum.reduceat(values[span], starts)
            values[above] += sums(parents[starts], best, above.stop - above.start)
        return values


class SequenceForm:
    def __init__(self, tree: Tree) -> None:
        self.seats = Decisions(tree.sets[0]), Decisions(tree.sets[1])
        ends = np.frombuffer(tree.ends).reshape(-1, 4)
        where = tuple(self.seats[seat].renumbered[ends[:, seat].astype(np.intp)] for seat in SEATS)
        chances, payoffs = ends[:, 2], ends[:, 3]
        shape = self.seats[0].size, self.seats[1].size
        self.payoffs = float(payoffs.min()), float(payoffs.max())
        matrix = csr_array((chances * payoffs, where), shape)
        self._gains = matrix, -matrix.T.tocsr()
        matrix = csr_array((chances, where), shape)
        self._chances = matrix, matrix.T
        # About how long an iteration takes, in units of one sequence.
        self.iteration_size = len(ends) // 4 + sum(x.size + 500 * len(x.levels) for x in self.seats)

    def gains(self, seat: Seat, other_plan: Vector) -> Vector:
        """What each sequence wins in games that end with no more moves by the seat."""
        gains: Vector = self._gains[seat] @ other_plan
        return gains

    def reach(self, seat: Seat, other_plan: Vector) -> Vector:
        """For each sequence, how likely chance and the other seat are to let it be played."""
        own = self.seats[seat]
        return own.values(self._chances[seat] @ other_plan, own.uniform)

    def value(self, profile: Profile) -> float:
        plans = [self.seats[seat].plan(profile[seat]) for seat in SEATS]
        return float(np.sum(plans[0] * self.gains(0, plans[1])))

    def best_response(self, seat: Seat, other_strategy: Vector) -> float:
        """The most that a seat can expect to win against a strategy."""
        gains = self.gains(seat, self.seats[other(seat)].plan(other_strategy))
        return float(self.seats[seat].best_values(gains)[0])

    def exploitability(self, profile: Profile) -> float:
        """The mean of what the two seats gain by a best response. It is 0 at an equilibrium."""
        return max(0.0, sum(self.best_response(seat, profile[other(seat)]) for seat in SEATS) / 2)
