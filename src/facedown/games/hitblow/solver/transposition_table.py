"""A transposition table: what is known about each set, shared by all threads without a lock.

A set's key is its Zobrist hash: the XOR of a random 64-bit number for each secret. A slot holds the
data, and the key XORed with it, so a slot that two threads wrote at once matches no key.
"""

import numpy as np

from facedown.games.hitblow.solver.bounds import inner_kernel
from facedown.games.hitblow.solver.table import Numbers

UNSOLVED = -1  # In place of a guess: the total is only a lower bound.


def new_transposition_table(bits: int) -> Numbers:
    return np.zeros((1 << bits, 2), np.int64)


@inner_kernel
def probe(transpositions: Numbers, key: int) -> tuple[int, int]:
    """The total and the guess that reaches it. The total of a set that is not stored is 0."""
    slot = key & (len(transpositions) - 1)
    facts = transpositions[slot, 1]
    if transpositions[slot, 0] ^ facts != key:
        return 0, UNSOLVED
    return facts & 0xFFFFFFFF, facts >> 32


@inner_kernel
def store(transpositions: Numbers, key: int, total: int, guess: int) -> None:
    slot, facts = key & (len(transpositions) - 1), guess << 32 | total
    transpositions[slot, 0], transpositions[slot, 1] = key ^ facts, facts
