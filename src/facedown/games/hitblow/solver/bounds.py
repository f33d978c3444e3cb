"""Lower bounds on a set's total, for all guesses at once.

A guess that makes p parts of n secrets finds at most one now and one in each other part next, so
its total is at least 3n less its *merit*: p, and one more if it may be the secret. If no guess
makes more than w parts, no part yields more than w secrets in two guesses, or w * w in three, and
each secret beyond those takes one from the merit.

Every inner loop runs along rows of bytes, so that SIMD instructions do 32 guesses at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.hitblow.solver.table import Bytes, Numbers, Table
from facedown.kit.expert import kernel

Merits = NDArray[np.int16]

# For kernels that only other kernels call. Without wrappers for Python, they compile sooner.
inner_kernel = kernel(no_cpython_wrapper=True, no_cfunc_wrapper=True)

_BYTE_HOLDS = 252  # The largest multiple of four that a byte can count to.


class Scratch(NamedTuple):
    """Rows with an item for each guess."""

    tally: Bytes
    parts: Bytes
    sizes: Merits


@inner_kernel
def least_total(size: int, widest: int) -> int:
    """A bound for any set of this size that no guess splits into more than `widest` parts."""
    total, found = size, 1
    while found < size:
        total += size - found
        found *= widest
    return total


@inner_kernel
def rate_guesses(table: Table, secrets: Numbers, scratch: Scratch, merits: Merits) -> int:
    """Fill in each guess's merit, and return the most parts that any guess makes."""
    tally, parts = scratch.tally, scratch.parts
    for plane in range(table.flags.shape[1]):
        _gather_flags(table.flags, plane, secrets, tally)
        for guess in range(len(parts)):
            parts[guess] = _bits(tally[guess]) + (parts[guess] if plane else np.uint8(0))
    most = np.uint8(0)
    for guess in range(len(parts)):
        merits[guess] = parts[guess]
        most = max(most, parts[guess])
    for secret in secrets:
        merits[secret] += 1
    widest = np.int64(most)
    # Leaving out small sets and rare answers loosens the bound a little, and saves much time.
    if len(secrets) > 3 * widest:
        for answer in table.common:
            _count_answer(table.answers, np.uint8(answer), secrets, scratch)
            _charge_surplus(scratch.sizes, np.int16(widest), merits)
    return widest  # type: ignore[return-value]


@inner_kernel
def best_merit(merits: Merits) -> int:
    best = merits[0]
    for guess in range(len(merits)):
        best = max(best, merits[guess])
    return np.int64(best)  # type: ignore[return-value]


@inner_kernel
def _gather_flags(flags: Bytes, plane: int, secrets: Numbers, seen: Bytes) -> None:
    for guess in range(len(seen)):
        seen[guess] = 0
    for start in range(0, len(secrets), 4):
        i, j, k, m = _four(secrets, start, len(flags) - 1)
        a, b, c, d = flags[i, plane], flags[j, plane], flags[k, plane], flags[m, plane]
        for guess in range(len(seen)):
            seen[guess] |= a[guess] | b[guess] | c[guess] | d[guess]


@inner_kernel
def _count_answer(answers: Bytes, answer: np.uint8, secrets: Numbers, scratch: Scratch) -> None:
    tally, sizes = scratch.tally, scratch.sizes
    for batch in range(0, len(secrets), _BYTE_HOLDS):
        for guess in range(len(tally)):
            tally[guess] = 0
        for start in range(batch, min(batch + _BYTE_HOLDS, len(secrets)), 4):
            i, j, k, m = _four(secrets, start, len(answers) - 1)
            a, b, c, d = answers[i], answers[j], answers[k], answers[m]
            for guess in range(len(tally)):
                tally[guess] += (a[guess] == answer) + (b[guess] == answer) + (
                    c[guess] == answer
                ) + (d[guess] == answer)  # fmt: skip
        for guess in range(len(tally)):
            sizes[guess] = tally[guess] + (sizes[guess] if batch else np.int16(0))


@inner_kernel
def _charge_surplus(sizes: Merits, widest: np.int16, merits: Merits) -> None:
    square = np.int16(widest * widest)
    for guess in range(len(merits)):
        size = sizes[guess]
        merits[guess] -= max(size, widest) - widest + max(size, square) - square


@inner_kernel
def _four(secrets: Numbers, start: int, blank: int) -> tuple[int, int, int, int]:
    """Rows are read four at a time, as writing the result is slower than reading them."""
    left = len(secrets) - start
    return (
        secrets[start],
        secrets[start + 1] if left > 1 else blank,
        secrets[start + 2] if left > 2 else blank,
        secrets[start + 3] if left > 3 else blank,
    )


@inner_kernel
def _bits(byte: np.uint8) -> np.uint8:
    """The population count of a byte."""
    pairs = np.uint8(byte - np.uint8((byte >> 1) & 0x55))
    fours = np.uint8((pairs & 0x33) + np.uint8((pairs >> 2) & 0x33))
    return np.uint8(np.uint8(fours + np.uint8(fours >> 4)) & 0x0F)
