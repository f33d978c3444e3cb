"""Lower bounds and estimates of a set's total, for all guesses at once.

A guess that makes p parts of n secrets finds at most one now and one in each other part next, so
its total is at least 3n less its *merit*: p, and one more if it may be the secret. If no guess
makes more than w parts, no part yields more than w secrets in two guesses, or w * w in three, and
each secret beyond those takes one from the merit.

Every inner loop runs along the table's rows, so that SIMD instructions do many guesses at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.hitblow.solver.table import GROUP, Bytes, Numbers, Table
from facedown.kit.expert import kernel

Scores = NDArray[np.int32]
Sizes = NDArray[np.uint16]

# For kernels that only other kernels call. Without wrappers for Python, they compile sooner.
inner_kernel = kernel(no_cpython_wrapper=True, no_cfunc_wrapper=True)

_BYTE_HOLDS = 252  # The largest multiple of four that a byte can count to.


class Scratch(NamedTuple):
    """Rows with an item for each guess."""

    tallies: Bytes  # One row for each answer of a group,
    sizes: Sizes  # and the same for sets that a byte cannot count.
    estimates: Scores


@inner_kernel
def least_total(size: int, widest: int) -> int:
    """A bound for any set of this size that no guess splits into more than `widest` parts."""
    total, found = size, 1
    while found < size:
        total += size - found
        found *= widest
    return total


@inner_kernel
def count_parts(answers: Bytes, secrets: Numbers, merits: Scores) -> int:
    """Fill in each guess's merit, and return the most parts that any guess makes."""
    for guess in range(len(merits)):
        merits[guess] = 0
    # At first each item is a set of answers, with a bit for each.
    for start in range(0, len(secrets), 4):
        i, j, k, m = _four(secrets, start, secrets[start])
        a, b, c, d = answers[i], answers[j], answers[k], answers[m]
        for guess in range(len(merits)):
            merits[guess] |= _bit(a[guess]) | _bit(b[guess]) | _bit(c[guess]) | _bit(d[guess])
    widest = np.int32(0)
    for guess in range(len(merits)):
        parts = _count_bits(np.uint32(merits[guess]))
        merits[guess], widest = parts, max(widest, parts)
    for secret in secrets:
        merits[secret] += 1
    return np.int64(widest)  # type: ignore[return-value]


@inner_kernel
def charge_surplus(
    table: Table, secrets: Numbers, widest: int, scratch: Scratch, merits: Scores
) -> None:
    """Lower the merits for large parts. Rare answers would add little, and are left out."""
    sizes, two, three = scratch.sizes, np.int32(widest), np.int32(widest * widest)
    for group in range((len(table.groups) + 1) // 2):
        _count_answers(table.answers, table.groups[group], secrets, scratch.tallies, sizes)
        for row in range(GROUP):
            for guess in range(len(merits)):
                size = np.int32(sizes[row, guess])
                merits[guess] -= max(size, two) - two + max(size, three) - three


@inner_kernel
def estimate_guesses(table: Table, secrets: Numbers, likely: Scores, scratch: Scratch) -> None:
    """For each guess, add up the likely totals of its parts."""
    sizes, estimates = scratch.sizes, scratch.estimates
    for guess in range(len(estimates)):
        estimates[guess] = 0
    for group in range(len(table.groups)):
        _count_answers(table.answers, table.groups[group], secrets, scratch.tallies, sizes)
        for row in range(GROUP):
            totals = likely[table.groups[group, row]]
            for guess in range(len(estimates)):
                estimates[guess] += totals[sizes[row, guess]]


@inner_kernel
def best_merit(merits: Scores) -> int:
    best = merits[0]
    for guess in range(len(merits)):
        best = max(best, merits[guess])
    return np.int64(best)  # type: ignore[return-value]


@inner_kernel
def _count_answers(
    answers: Bytes, group: Bytes, secrets: Numbers, tallies: Bytes, sizes: Sizes
) -> None:
    """For each guess, count the secrets that give each answer of the group."""
    wanted = group[0], group[1], group[2], group[3]
    for batch in range(0, len(secrets), _BYTE_HOLDS):
        for row in range(GROUP):
            for guess in range(tallies.shape[1]):
                tallies[row, guess] = 0
        for start in range(batch, min(batch + _BYTE_HOLDS, len(secrets)), 4):
            i, j, k, m = _four(secrets, start, len(answers) - 1)
            first, second, third, fourth = answers[i], answers[j], answers[k], answers[m]
            for guess in range(len(first)):
                a, b, c, d = first[guess], second[guess], third[guess], fourth[guess]
                for row in range(GROUP):
                    answer = wanted[row]
                    tallies[row, guess] += (
                        (a == answer) + (b == answer) + (c == answer) + (d == answer)
                    )
        for row in range(GROUP):
            for guess in range(tallies.shape[1]):
                before = sizes[row, guess] if batch else np.uint16(0)
                sizes[row, guess] = before + tallies[row, guess]


@inner_kernel
def _four(secrets: Numbers, start: int, filler: int) -> tuple[int, int, int, int]:
    """Rows are read four at a time, as writing the result is slower than reading them."""
    left = len(secrets) - start
    return (
        secrets[start],
        secrets[start + 1] if left > 1 else filler,
        secrets[start + 2] if left > 2 else filler,
        secrets[start + 3] if left > 3 else filler,
    )


@inner_kernel
def _bit(answer: np.uint8) -> np.uint32:
    """The mask tells the compiler that 32 bits are enough, which doubles the speed."""
    return np.uint32(1 << (answer & 31))


@inner_kernel
def _count_bits(word: np.uint32) -> np.int32:
    """The compiler knows this loop, and makes it a population count."""
    count = 0
    while word:
        word = np.uint32(word & np.uint32(word - 1))
        count += 1
    return np.int32(count)
