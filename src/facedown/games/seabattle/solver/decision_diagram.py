"""A decision diagram (like a ZDD) whose paths are the ways to lay ships that may not touch.

A node is the set of cells that are still free. Its first cell is either water or the bow of a
ship, and each such choice is an edge to the set that it leaves. Very many beginnings leave the
same set, which is why 10^15 fleets need only some 10^5 nodes.

What is still to be placed, the *stock*, is not part of a node. It is an index into a vector that
each node carries (see `paths.forward`), so the diagram stays small and the inner loops vectorise.
"""

import numpy as np
from numpy.typing import NDArray

from facedown.kit.expert import kernel

Indices = NDArray[np.int32]
Sets = NDArray[np.uint64]  # One set of cells a row, in WORDS words.
Numbers = NDArray[np.float64]
Set = tuple[np.uint64, np.uint64, np.uint64, np.uint64]

WORDS = 4
END = 64 * WORDS  # The first cell of the empty set.
NONE = -1

_ONE = np.uint64(1)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
# Multiplying one bit by a de Bruijn sequence leaves a different number in the top six bits.
_DE_BRUIJN = 0x03F79D71B4CB0A89
_BIT_AT = np.argsort([(_DE_BRUIJN << bit) % 2**64 >> 58 for bit in range(64)])


@kernel(inline="always")
def _without(sets: Sets, row: int, others: Sets, other: int) -> Set:
    return (
        sets[row, 0] & ~others[other, 0],
        sets[row, 1] & ~others[other, 1],
        sets[row, 2] & ~others[other, 2],
        sets[row, 3] & ~others[other, 3],
    )


@kernel
def _first_cell(cells: Set) -> int:
    for word, bits in enumerate(cells):
        if bits != 0:
            lowest = bits & (~bits + _ONE)
            return 64 * word + int(_BIT_AT[lowest * np.uint64(_DE_BRUIJN) >> np.uint64(58)])
    return END


@kernel
def _hash(cells: Set) -> int:
    mixed = np.uint64(0)
    for bits in cells:
        mixed = (mixed ^ bits) * _SCRAMBLE
        mixed ^= mixed >> np.uint64(32)
    return int(np.int64(mixed * _SCRAMBLE >> np.uint64(40)))


@kernel
def build(
    start: Sets, choices_at: Indices, claims: Sets, kinds: Indices, after: Indices, most: int
) -> tuple[Indices, Indices]:
    """The edges (source, choice, target) in order of source, and each node's largest stock.

    The choices at a cell are `choices_at[cell]` up to `choices_at[cell + 1]`. A choice claims some
    cells, and turns a stock of at most `s` into one of at most `after[kind, s]`. Node 0 is the
    start, and the last is the empty set. There are no nodes if no path gets there, and no edges
    either if it takes more than `most`.
    """
    free = np.empty((most // 2, WORDS), np.uint64)
    stocks = np.empty(most // 2, np.int32)
    edges = np.empty((most, 3), np.int32)
    # An edge waits, in a linked list, until the scan comes to the first cell of its target. So
    # equal targets meet in a table that is small enough to stay in the processor's cache.
    # The lists are first in, first out, so that counting walks mostly forwards through memory.
    waiting = np.full(END + 1, NONE, np.int32)
    last = np.full(END + 1, NONE, np.int32)
    queued = np.zeros(END + 1, np.int32)
    for word in range(WORDS):
        free[0, word] = start[0, word]
    stocks[0] = after.shape[1] - 1
    nodes, opened, used = 1, 0, 0

    for cell in range(_first_cell((start[0, 0], start[0, 1], start[0, 2], start[0, 3])), END + 1):
        if queued[cell]:
            if nodes + queued[cell] > len(stocks):
                return edges[:0], stocks[:0]
            nodes = _merge(
                waiting[cell], queued[cell], nodes, edges, free, stocks, claims, kinds, after
            )
        if cell == END:
            break
        if used + (nodes - opened) * (choices_at[cell + 1] - choices_at[cell]) > most:
            return edges[:0], stocks[:0]
        for node in range(opened, nodes):
            for choice in range(choices_at[cell], choices_at[cell + 1]):
                if after[kinds[choice], stocks[node]] != NONE and _fits(free, node, claims, choice):
                    later = _first_cell(_without(free, node, claims, 2 * choice + 1))
                    edges[used, 0], edges[used, 1], edges[used, 2] = node, choice, NONE
                    if queued[later]:
                        edges[last[later], 2] = used
                    else:
                        waiting[later] = used
                    last[later] = used
                    queued[later] += 1
                    used += 1
        opened = nodes
    return edges[:used], stocks[: nodes if queued[END] else 0]


@kernel(inline="always")
def _fits(free: Sets, node: int, claims: Sets, choice: int) -> bool:
    taken = _without(claims, 2 * choice, free, node)
    return not taken[0] | taken[1] | taken[2] | taken[3]


@kernel(inline="always")
def _equals(sets: Sets, row: int, cells: Set) -> bool:
    low = (sets[row, 0] ^ cells[0]) | (sets[row, 1] ^ cells[1])
    return not low | (sets[row, 2] ^ cells[2]) | (sets[row, 3] ^ cells[3])


@kernel
def _merge(
    edge: int,
    queued: int,
    nodes: int,
    edges: Indices,
    free: Sets,
    stocks: Indices,
    claims: Sets,
    kinds: Indices,
    after: Indices,
) -> int:
    """Give each edge of a waiting list its target, and return how many nodes there are now."""
    slots = 4
    while slots < 2 * queued:
        slots *= 2
    table = np.full(slots, NONE, np.int32)
    while edge != NONE:
        source, choice, following = edges[edge, 0], edges[edge, 1], edges[edge, 2]
        left = _without(free, source, claims, 2 * choice + 1)
        slot = _hash(left) & slots - 1
        while table[slot] != NONE and not _equals(free, table[slot], left):
            slot = slot + 1 & slots - 1
        node = table[slot]
        if node == NONE:
            node, table[slot] = nodes, nodes
            free[node, 0], free[node, 1], free[node, 2], free[node, 3] = left
            stocks[node] = 0
            nodes += 1
        stocks[node] = max(stocks[node], after[kinds[choice], stocks[source]])
        edges[edge, 2] = node
        edge = following
    return nodes
