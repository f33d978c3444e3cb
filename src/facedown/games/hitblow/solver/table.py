"""The precomputed table of how each secret answers each guess, with codes as rows of numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.rules import Code, Codes

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]

FOUND = 0  # The number of the answer that ends a game.
NO_ANSWER = 255
_BLOCK = 64  # Secrets answered at a time: few enough to stay in the processor's cache.
_SAMPLE_STEP = 7


class Table(NamedTuple):
    """Secret n is also guess n. A row is one secret's, so one pass along it serves every guess.

    Both tables end in a blank row, with which a set is padded to a multiple of four.
    """

    guesses: Bytes  # [guess, place]
    answers: Bytes  # [secret, guess]
    flags: Bytes  # [secret, answer // 8, guess], with the bit answer % 8 set.
    common: Numbers  # The answers that are given most often.


def rows(codes: Codes, candidates: Candidates, most: int | None = None, seed: int = 0) -> Bytes:
    """The candidates in dictionary order, or a sample if there are more than `most`."""
    bits = np.unpackbits(np.frombuffer(bytes(candidates), np.uint8), bitorder="little")
    numbers = np.flatnonzero(bits)
    if most is not None and len(numbers) > most:
        numbers = np.random.default_rng(seed).choice(numbers, most, replace=False)
    places = np.unravel_index(numbers, (len(codes.symbols),) * codes.length)
    return np.stack(places, axis=1).astype(np.uint8)


def spell(codes: Codes, row: Bytes) -> Code:
    return "".join(codes.symbols[symbol] for symbol in row.tolist())


def answer_list(length: int) -> list[tuple[int, int]]:
    """Hits and near, by the answer's number. With one place wrong, nothing can be near."""
    pairs = [(hits, near) for hits in range(length, -1, -1) for near in range(length - hits + 1)]
    return [pair for pair in pairs if pair != (length - 1, 1)]


def tabulate(guesses: Bytes, secrets: int) -> Table:
    """The table in which the first few guesses are the secrets."""
    count, length = guesses.shape
    kinds = len(answer_list(length))
    answers = np.full((secrets + 1, count), NO_ANSWER, np.uint8)
    flags = np.zeros((secrets + 1, -(-kinds // 8), count), np.uint8)
    places = np.ascontiguousarray(guesses.T)
    held = [(places == symbol).sum(axis=0, dtype=np.uint8) for symbol in np.unique(guesses)]
    for start in range(0, secrets, _BLOCK):
        block = slice(start, min(start + _BLOCK, secrets))
        wrong = np.zeros_like(answers[block])
        shared = np.zeros_like(wrong)
        for place in places:
            wrong += place[block, None] != place
        for times in held:
            shared += np.minimum(times[block, None], times)
        near = shared + wrong - length
        answers[block] = wrong * (wrong + 1) // 2 + near - (wrong > 1)  # As in answer_list.
        for plane in range(flags.shape[1]):
            flags[block, plane] = (answers[block] >> 3 == plane) * (1 << (answers[block] & 7))
    often = np.bincount(answers[:secrets:_SAMPLE_STEP].ravel(), minlength=kinds)[1:]
    return Table(guesses, answers, flags, 1 + np.argsort(-often, kind="stable")[: kinds // 2])


def split(table: Table, secrets: Numbers, guess: int) -> dict[int, Numbers]:
    """The secrets that the guess does not find, by their answer."""
    answers = table.answers[secrets, guess]
    return {given: secrets[answers == given] for given in sorted(set(answers.tolist()) - {FOUND})}
