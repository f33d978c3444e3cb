"""What is known about each set that has been met, shared by all threads without a lock.

A set's key is the exclusive or of a random 64-bit number for each secret. A slot holds the facts
and the key mixed with them, so a slot that two threads wrote at once matches no key.
"""

import numpy as np

from facedown.games.hitblow.solver.bounds import lean
from facedown.games.hitblow.solver.table import Numbers

UNSOLVED = -1  # In place of a guess: the total is only a lower bound.


def new_transposition_table(bits: int) -> Numbers:
    return np.zeros((1 << bits, 2), np.int64)


@lean
def recall(memory: Numbers, key: int) -> tuple[int, int]:
    """The total and the guess that reaches it. The total of a set never met is 0."""
    slot = key & (len(memory) - 1)
    facts = memory[slot, 1]
    if memory[slot, 0] ^ facts != key:
        return 0, UNSOLVED
    return facts & 0xFFFFFFFF, facts >> 32


@lean
def remember(memory: Numbers, key: int, total: int, guess: int) -> None:
    slot, facts = key & (len(memory) - 1), guess << 32 | total
    memory[slot, 0], memory[slot, 1] = key ^ facts, facts
