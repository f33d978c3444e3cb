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
GROUP = 4  # Answers counted in one pass, as reading the table is slower than comparing.
_BLOCK_BYTES = 1 << 17  # Answers worked out at a time: few enough to stay in the processor's cache.
_SAMPLED_ROWS = 32


class Table(NamedTuple):
    """Secret n is also guess n. A row is one secret's, so one pass along it serves every guess.

    The answers end in a blank row, with which a set is padded to a multiple of four.
    """

    guesses: Bytes  # [guess, place]
    answers: Bytes  # [secret, guess]
    kinds: int  # How many different answers there are.
    groups: Bytes  # The answers in fours, the commonest first. FOUND only fills the last group.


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
    answers = np.empty((secrets + 1, count), np.uint8)
    answers[secrets] = NO_ANSWER
    places = np.ascontiguousarray(guesses.T)
    symbols = np.arange(guesses.max() + 1, dtype=np.uint8)
    differs = (places[:, None] != symbols[:, None]).view(np.uint8)  # [place, symbol, guess]
    held = length - differs.sum(axis=0, dtype=np.uint8)  # [symbol, guess]
    # A secret's third 1 is shared with the guesses that have over two, and so on.
    holds_over = (held > np.arange(length, dtype=np.uint8)[:, None, None]).view(np.uint8)
    earlier = np.tril(guesses[:secrets, :, None] == guesses[:secrets, None], -1).sum(axis=2)
    step = max(_BLOCK_BYTES // count, 1)
    for start in range(0, secrets, step):
        block = slice(start, min(start + step, secrets))
        wrong, shared = np.zeros((2, *answers[block].shape), np.uint8)
        for place in range(length):
            wrong += differs[place, places[place, block]]
            shared += holds_over[earlier[block, place], places[place, block]]
        near = shared + wrong - length
        answers[block] = wrong * (wrong + 1) // 2 + near - (wrong > 1)  # As in answer_list.
    sample = answers[: secrets : max(secrets // _SAMPLED_ROWS, 1)]
    often = np.bincount(sample.ravel(), minlength=kinds)[1:]
    commonest = 1 + np.argsort(-often, kind="stable").astype(np.uint8)
    groups = np.pad(commonest, (0, -len(commonest) % GROUP), constant_values=FOUND)
    return Table(guesses, answers, kinds, groups.reshape(-1, GROUP))


def split(table: Table, secrets: Numbers, guess: int) -> dict[int, Numbers]:
    """The secrets that the guess does not find, by their answer."""
    answers = table.answers[secrets, guess]
    return {given: secrets[answers == given] for given in sorted(set(answers.tolist()) - {FOUND})}
