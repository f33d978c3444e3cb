"""Counts the paths that use the whole stock of ships, by the forward-backward algorithm.

Each node has a vector in `ways`, from `starts[node]`, with one entry for each stock. Taking a ship
of some kind moves an entry down by `strides[kind]`, and `spare[kind, s]` is 1 if there is a stock
that this turns into `s`. Indices are unsigned, as the check for negative ones stops vectorising.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from facedown.games.seabattle.solver.decision_diagram import Indices, Numbers
from facedown.kit.expert import kernel

Ways = NDArray[Any]  # Floats, or integers that wrap around.
Offsets = NDArray[np.int64]


class Stocks(NamedTuple):
    """A stock is the ships still to be placed, as a mixed-radix number: a digit for each length.

    The longest ship is the highest digit, so a node that lies after it has a short vector.
    """

    kinds: Indices  # By length. Water is a kind too, of length 0, and never runs out.
    after: Indices
    strides: Indices
    spare: Numbers


@kernel(fastmath=True)
def forward(
    ways: Ways,
    starts: Offsets,
    edges: Indices,
    kinds: Indices,
    after: Indices,
    strides: Indices,
    spare: Ways,
) -> None:
    """Fill in how many ways there are to reach each node with each stock."""
    ways[starts[1] - 1] = 1
    for edge in range(len(edges)):
        source, kind, target = edges[edge, 0], kinds[edges[edge, 1]], edges[edge, 2]
        here, there = uint64(starts[source] + strides[kind]), uint64(starts[target])
        for stock in range(uint64(after[kind, starts[source + 1] - starts[source] - 1] + 1)):
            ways[there + stock] += ways[here + stock] * spare[uint64(kind), stock]


@kernel(fastmath=True)
def backward(
    ways: Ways,
    starts: Offsets,
    edges: Indices,
    kinds: Indices,
    after: Indices,
    strides: Indices,
    spare: Ways,
) -> Numbers:
    """How many whole paths make each choice: the ways to reach it, times the ways to go on.

    The ways to go on from a node take the place of the ways to reach it, which halves the memory.
    """
    through = np.zeros(len(kinds))
    onward = np.zeros(after.shape[1])
    last = len(starts) - 2
    for entry in range(starts[last], starts[last + 1]):
        ways[entry] = entry == starts[last]
    edge = len(edges) - 1
    for node in range(last - 1, -1, -1):
        here, width = uint64(starts[node]), starts[node + 1] - starts[node]
        while edge >= 0 and edges[edge, 0] == node:
            choice, there = edges[edge, 1], uint64(starts[edges[edge, 2]])
            kind = uint64(kinds[choice])
            stride, paths = uint64(strides[kind]), 0.0
            for stock in range(uint64(after[kind, width - 1] + 1)):
                rest = ways[there + stock] * spare[kind, stock]
                onward[stride + stock] += rest
                paths += rest * ways[here + stride + stock]
            through[choice] += paths
            edge -= 1
        for stock in range(uint64(width)):
            ways[here + stock], onward[stock] = onward[stock], 0
    return through
