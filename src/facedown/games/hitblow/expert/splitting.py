"""How guesses split a set of secrets into parts, for many guesses at once.

This needs only NumPy, so that a new install has a hint before any kernel is compiled.
"""

import numpy as np

from facedown.games.hitblow.solver.table import Bytes, Numbers

_SYMBOLS = np.arange(10, dtype=np.uint8)[:, None]
_BLOCK = 1 << 17  # Answers counted at a time: few enough to stay in the processor's cache.


def found(length: int) -> int:
    """The number of the answer that ends a game, which is the highest."""
    return (length + 1) * length


def answer_table(secrets: Bytes, guesses: Bytes) -> Bytes:
    """[secret, guess]: each answer's number, which is `length * hits + shared symbols`.

    Each symbol of a secret adds to that by itself, so a secret's row is a sum of prepared rows.
    """
    length = secrets.shape[1]
    placed = guesses.T[:, None] == _SYMBOLS  # [place, symbol, guess]
    held = placed.sum(axis=0, dtype=np.uint8)
    answers = np.zeros((len(secrets), len(guesses)), np.uint8)
    for place, symbols in enumerate(secrets.T):
        # A secret's second 1 is shared only with a guess that has a second 1.
        earlier = (secrets[:, :place] == symbols[:, None]).sum(axis=1)
        shared = held > np.arange(place + 1, dtype=np.uint8)[:, None, None]
        answers += (placed[place] * np.uint8(length) + shared)[earlier, symbols]
    return answers


def part_sizes(answers: Bytes, length: int) -> Numbers:
    """[guess, answer]: how many of the secrets give it."""
    kinds, (secrets, guesses) = found(length) + 1, answers.shape
    sizes = np.empty((guesses, kinds), np.int64)
    step = max(_BLOCK // secrets, 1)
    for start in range(0, guesses, step):
        block = answers[:, start : start + step]
        bins = block + kinds * np.arange(block.shape[1])
        counts = np.bincount(bins.ravel(), minlength=kinds * block.shape[1])
        sizes[start : start + step] = counts.reshape(-1, kinds)
    return sizes
