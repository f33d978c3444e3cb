"""`decision_diagram` and `paths` in plain NumPy, for the time until their kernels are compiled.

It takes all the nodes of one cell at once. Cells that no ship can use are left out, and a node is
the set of claimed cells among the next 64. That is enough for boards of the usual size, and past
its limits it raises NotCompiled. Within them every count is an exact float, as in the kernels.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle.solver.decision_diagram import NONE, Indices, Numbers, Sets
from facedown.games.seabattle.solver.paths import Stocks
from facedown.kit.expert import NotCompiled

EXACT_FLOATS = 2**53

# These are below the kernels' limits, so no position is counted here that they would give up.
_MOST_EDGES = 600_000
_MOST_ENTRIES = 12_000_000
_REACH = 63  # The last bit of a node stays free, so that every node has a first free cell.
_ONE = np.uint64(1)

Nodes = NDArray[np.intp]


class _Edges(NamedTuple):
    """The edges that make one choice, from nodes whose vectors have about the same length."""

    choice: int
    width: int  # Only this many stocks can reach the targets.
    sources: Nodes
    targets: Nodes  # A view of an array that is filled in as the scan comes to them.


def count_paths(
    usable: Sets, bows: Indices, claims: Sets, kinds: Indices, stocks: Stocks
) -> tuple[int, Numbers]:
    """The number of paths that use the whole stock, and how many of them make each choice."""
    groups, nodes = _build(*_relative(usable, bows, claims), kinds, stocks.after)
    size = stocks.after.shape[1]
    if nodes * size > _MOST_ENTRIES:
        raise NotCompiled
    ways = np.zeros((nodes, size))
    _forward(ways, groups, kinds, stocks)
    layouts = int(ways[-1, 0])
    if layouts >= EXACT_FLOATS:
        raise NotCompiled
    return layouts, _backward(ways, groups, kinds, stocks)


def _forward(ways: Numbers, groups: list[list[_Edges]], kinds: Indices, stocks: Stocks) -> None:
    ways[0, -1] = 1
    source_of = np.zeros(len(ways), np.intp)
    for edges in chain.from_iterable(groups):
        choice, width, sources, targets = edges
        stride, spare = stocks.strides[kinds[choice]], stocks.spare[kinds[choice], :width]
        # `+=` needs different targets, so each round takes one of the edges to each. That is
        # still faster than `np.add.at`.
        while len(sources):
            source_of[targets] = sources
            now = source_of[targets] == sources
            moved = ways[sources[now], stride : stride + width]
            moved *= spare
            ways[targets[now], :width] += moved
            sources, targets = sources[~now], targets[~now]


def _backward(ways: Numbers, groups: list[list[_Edges]], kinds: Indices, stocks: Stocks) -> Numbers:
    """The ways to go on from a cell's nodes take the place of the ways to reach them."""
    through = np.zeros(len(kinds))
    ways[-1] = np.arange(ways.shape[1]) == 0
    end = len(ways) - 1
    for cell in reversed(groups):
        if not cell:
            continue
        first = min(edges.sources[0] for edges in cell)
        reaching = ways[first:end].copy()
        ways[first:end], end = 0, first
        for choice, width, sources, targets in cell:
            stride = stocks.strides[kinds[choice]]
            rest = ways[targets, :width]
            rest *= stocks.spare[kinds[choice], :width]
            before = slice(stride, stride + width)
            through[choice] += np.einsum("ij,ij", rest, reaching[sources - first, before])
            ways[sources, before] += rest
    return through


def _relative(usable: Sets, bows: Indices, claims: Sets) -> tuple[Nodes, Sets, Sets]:
    """Each usable cell's range of choices, and their hulls and halos as seen from their bows."""
    cells = np.flatnonzero(np.unpackbits(usable.view(np.uint8), bitorder="little"))
    bits = np.unpackbits(claims.view(np.uint8), axis=-1, bitorder="little")[..., cells]
    ahead = np.arange(len(cells)) - np.searchsorted(cells, bows)[:, np.newaxis, np.newaxis]
    if bits[np.broadcast_to(ahead >= _REACH, bits.shape)].any():
        raise NotCompiled
    values = (bits * (ahead >= 0)).astype(np.uint64) << ahead.clip(0, _REACH).astype(np.uint64)
    hulls, halos = values.sum(axis=-1).T
    return np.searchsorted(bows, [cells, cells + 1]).T, hulls, halos


def _build(
    choices_at: Nodes, hulls: Sets, halos: Sets, kinds: Indices, after: Indices
) -> tuple[list[list[_Edges]], int]:
    """The edges from each cell, and the number of nodes. The last node is the end."""
    # For each edge: the claimed cells and the largest stock that it leaves, and its target.
    claimed, largest = np.zeros(_MOST_EDGES, np.uint64), np.zeros(_MOST_EDGES, np.intp)
    targets = np.zeros(_MOST_EDGES, np.intp)
    largest[0] = after.shape[1] - 1
    # An edge waits until the scan comes to the first free cell of its target. Edge 0 is the start.
    waiting: list[list[Nodes]] = [[np.zeros(1, np.intp)], *([] for _ in choices_at)]
    groups: list[list[_Edges]] = []
    nodes, used = 0, 1
    for cell, (start, stop) in enumerate(choices_at.tolist()):
        if not waiting[cell]:
            continue
        arriving = np.concatenate(waiting[cell])
        sets, which = np.unique(claimed[arriving], return_inverse=True)
        targets[arriving] = nodes + which
        stock = np.zeros(len(sets), np.intp)
        np.maximum.at(stock, which, largest[arriving])
        if used + len(sets) * (stop - start) > _MOST_EDGES:
            raise NotCompiled

        groups.append([])
        opened = used
        is_wide = stock >= after.shape[1] // 2
        for choice in range(start, stop):
            left = after[kinds[choice], stock]
            fits = (sets & hulls[choice] == 0) & (left != NONE)
            for sources in (np.flatnonzero(fits & is_wide), np.flatnonzero(fits & ~is_wide)):
                if len(sources):
                    new = slice(used, used := used + len(sources))
                    claimed[new], largest[new] = sets[sources] | halos[choice], left[sources]
                    width = int(largest[new].max()) + 1
                    groups[-1].append(_Edges(choice, width, nodes + sources, targets[new]))
        new_sets = claimed[opened:used]
        steps = np.frexp(~new_sets & (new_sets + _ONE))[1] - 1  # To the lowest bit that is not set.
        new_sets >>= steps.astype(np.uint64)
        for step in np.flatnonzero(np.bincount(steps)).tolist():
            waiting[cell + step].append(opened + np.flatnonzero(steps == step))
        nodes += len(sets)
    for arriving in waiting[-1]:
        targets[arriving] = nodes
    return groups, nodes + 1
