"""Symmetry reduction: of the guesses that differ only by a renaming, one is searched.

A renaming counts only if it leaves every earlier guess unchanged.

A renaming is a row: the place that each place takes its symbol from, then the new name of each
symbol. Symbols that no guess has used are all alike, so they are UNNAMED until one does.
"""

from itertools import permutations

import numpy as np

from facedown.games.hitblow.solver.bounds import inner_kernel
from facedown.games.hitblow.solver.table import Bytes

SYMBOLS = 10
UNNAMED = 255


def all_renamings(length: int) -> Bytes:
    orders = permutations(range(length))
    return np.array([[*order, *[UNNAMED] * SYMBOLS] for order in orders], np.uint8)


@inner_kernel
def keep_renamings(renamings: Bytes, guess: Bytes, kept: Bytes) -> int:
    """Copy to `kept` those that can be extended to leave the guess as it is, and count them."""
    length, count = len(guess), 0
    for index in range(len(renamings)):
        for item in range(renamings.shape[1]):
            kept[count, item] = renamings[index, item]
        names, fits = kept[count, length:], True
        for place in range(length):
            old, new = guess[renamings[index, place]], guess[place]
            if names[old] == UNNAMED and not _is_taken(names, new):
                names[old] = new
            fits &= names[old] == new
        count += fits
    return count


@inner_kernel
def is_first_of_its_kind(renamings: Bytes, guess: Bytes) -> bool:
    """Whether no renaming turns the guess into one that is earlier in dictionary order."""
    length = len(guess)
    for index in range(len(renamings)):
        names = renamings[index, length:]
        # Earlier places matched, so a fresh symbol's new name can be read from the guess itself.
        fresh = -1
        for place in range(length):
            old = guess[renamings[index, place]]
            new = np.int64(names[old])
            if new == UNNAMED:
                first = 0
                while guess[renamings[index, first]] != old:
                    first += 1
                if first == place:
                    fresh += 1
                    while names[fresh] != UNNAMED:
                        fresh += 1
                new = np.int64(fresh if first == place else np.int64(guess[first]))
            if new < guess[place]:
                return False
            if new > guess[place]:
                break
    return True


@inner_kernel
def _is_taken(names: Bytes, name: int) -> bool:
    taken = False
    for symbol in range(len(names)):
        taken |= names[symbol] == name
    return taken
