"""The steps of the search at one set: bound it, list its guesses, and split it by one of them."""

import numpy as np

from facedown.games.hitblow.solver.bounds import (
    best_merit,
    charge_surplus,
    count_parts,
    estimate_guesses,
    inner_kernel,
    least_total,
)
from facedown.games.hitblow.solver.symmetry import is_first_of_its_kind
from facedown.games.hitblow.solver.table import FOUND, Bytes, Numbers
from facedown.games.hitblow.solver.transposition_table import UNSOLVED, probe, store
from facedown.games.hitblow.solver.workspace import (
    ANSWERS,
    EVERY_GUESS,
    GUESS,
    IMPOSSIBLE,
    KEY,
    ORDER,
    SIXTEENTHS,
    SIZE,
    START,
    TOTAL,
    VISITS,
    WIDTH,
    WORK_LEFT,
    Workspace,
)
from facedown.kit.expert import kernel

GUESS_BITS = 20  # A shortlist's item is a likely total, followed by this many bits of guess.
GUESS_MASK = (1 << GUESS_BITS) - 1
_TINY = 10  # Up to this size, one of the secrets is often a perfect guess.
_WORTH_ORDERING = 64  # After these, a guess is rarely the best, and the order does not matter.
_MIXER = 0x5851F42D4C957F2D  # Any large odd number.
_ENTRY_COST = 2  # Of reading one answer in a row.
_ROW_COST = 8  # Rating the guesses costs this many rows more than the set has secrets.
_SINGLE_COST = 32  # Work on one guess alone, against work on a whole row of them.


@inner_kernel
def width_for(workspace: Workspace, size: int) -> int:
    """How many guesses are tried. A small set's bounds are so tight that all of them can be."""
    return workspace.counters[WIDTH] if size > workspace.table.kinds else EVERY_GUESS


@inner_kernel
def is_estimated(workspace: Workspace, size: int) -> bool:
    """Whether a narrow search goes by estimates alone, as the set is too large for its bounds."""
    return width_for(workspace, size) < EVERY_GUESS and size > 2 * workspace.table.kinds


@inner_kernel
def search_key(workspace: Workspace, key: int, size: int, tries: int) -> int:
    """The set's hash, mixed with the width and with the tries if they can run out.

    A set's total depends on both, so they are part of its key in the transposition table.
    """
    return key ^ ((width_for(workspace, size) << 16 | (tries if tries < size else 0)) * _MIXER)


@inner_kernel
def first_bound(workspace: Workspace, secrets: Numbers, tries: int, depth: int) -> tuple[int, int]:
    """What can be said of a set without search: a total, and its guess if that is exact."""
    size = len(secrets)
    if tries < min(size, 2):
        return IMPOSSIBLE, UNSOLVED
    if size <= _TINY:
        total, guess = _try_secrets(workspace.table.answers, secrets, tries)
        if guess != UNSOLVED:
            return total, guess
    widest = rate(workspace, secrets, depth)
    room = 1
    for _ in range(min(tries - 1, size)):
        room = min(room * widest, size)
    if room < size:
        return IMPOSSIBLE, UNSOLVED
    return 3 * size - best_merit(workspace.merits[depth]), UNSOLVED


@inner_kernel
def rate(workspace: Workspace, secrets: Numbers, depth: int) -> int:
    """Fill in each guess's merit, and return the most parts that any guess makes."""
    table, merits, size = workspace.table, workspace.merits[depth], len(secrets)
    workspace.counters[WORK_LEFT] -= _ENTRY_COST * (size + _ROW_COST) * len(merits)
    widest = count_parts(table.answers, secrets, merits)
    if size > 3 * widest and not is_estimated(workspace, size):  # A smaller set has little surplus.
        charge_surplus(table, secrets, widest, workspace.scratch, merits)
    return widest


@inner_kernel
def _try_secrets(answers: Bytes, secrets: Numbers, tries: int) -> tuple[int, int]:
    """A guess that cannot be right costs 2n or more, so a secret that does as well is best."""
    size, nearly = len(secrets), UNSOLVED
    for guess in secrets:
        seen = clashes = 0
        for secret in secrets:
            bit = 1 << np.int64(answers[secret, guess])
            clashes += (seen & bit) != 0
            seen |= bit  # type: ignore[assignment]
        if clashes == 0:
            return 2 * size - 1, guess
        if clashes == 1 and tries > 2:
            nearly = guess
    return 2 * size, nearly


@inner_kernel
def make_shortlist(
    workspace: Workspace, secrets: Numbers, limit: int, widest: int, depth: int
) -> int:
    """List the guesses that may beat the limit, one of each kind, and count them.

    The most promising come first, in order. A narrow search lists no others.
    """
    table, size, count = workspace.table, len(secrets), 0
    answers, likely_totals, estimates = table.answers, workspace.likely, workspace.scratch.estimates
    merits, shortlist = workspace.merits[depth], workspace.shortlist[depth]
    sizes = workspace.parts[depth, SIZE]
    renamings = workspace.renamings[depth, : workspace.renaming_count[depth]]
    width, estimated = width_for(workspace, size), is_estimated(workspace, size)
    ordered = width if width < EVERY_GUESS else _WORTH_ORDERING
    if estimated:
        workspace.counters[WORK_LEFT] -= table.kinds * (size + _ROW_COST) * len(merits)
        estimate_guesses(table, secrets, likely_totals, workspace.scratch)
    workspace.counters[VISITS] += 1
    for guess in range(len(merits)):
        if merits[guess] <= 3 * size - limit:
            continue
        if count == width:
            hope = estimates[guess] if estimated else SIXTEENTHS * (2 * size - merits[guess])
            if hope >= shortlist[count - 1] >> GUESS_BITS:
                continue
        workspace.counters[WORK_LEFT] -= _SINGLE_COST * len(renamings)
        if not is_first_of_its_kind(renamings, table.guesses[guess]):
            continue
        workspace.counters[WORK_LEFT] -= _SINGLE_COST * (size + table.kinds)
        for answer in range(table.kinds):
            sizes[answer] = 0
        signature = workspace.counters[VISITS] * _MIXER
        for secret in secrets:
            answer = answers[secret, guess]
            sizes[answer] += 1
            signature += workspace.keys[secret] * np.int64(answer)
        slot = signature & (len(workspace.seen) - 1)
        if workspace.seen[slot] == signature or sizes[answers[secrets[0], guess]] == size:
            continue  # It splits the set as an earlier guess does, or not at all.
        workspace.seen[slot] = signature
        least, likely = size, 0
        for answer in range(FOUND + 1, table.kinds):
            least += least_total(sizes[answer], widest)
            likely += likely_totals[answer, sizes[answer]]
        if least < limit:
            _insert(shortlist, count, ordered, likely << GUESS_BITS | guess)
            count = min(count + 1, width)
    return count


@inner_kernel
def _insert(shortlist: Numbers, count: int, ordered: int, item: int) -> None:
    """Add an item, and keep the least few in order at the front."""
    shortlist[count], place = item, count
    for before in range(min(count, ordered) - 1, -1, -1):
        if shortlist[before] < item:
            break
        shortlist[place], shortlist[before], place = shortlist[before], item, before


@inner_kernel
def divide(workspace: Workspace, secrets: Numbers, guess: int, depth: int) -> int:
    """Sort the secrets into parts, put the parts in order of size, and count them."""
    answers = workspace.table.answers
    parts = workspace.parts[depth]
    kinds = workspace.table.kinds
    workspace.counters[WORK_LEFT] -= _SINGLE_COST * (2 * len(secrets) + ANSWERS)
    for answer in range(kinds):
        parts[SIZE, answer] = parts[KEY, answer] = 0
    for secret in secrets:
        parts[SIZE, answers[secret, guess]] += 1
    end = count = 0
    for answer in range(kinds):
        end += parts[SIZE, answer]
        parts[START, answer] = end
        if answer != FOUND and parts[SIZE, answer]:
            place = count
            while place and parts[SIZE, parts[ORDER, place - 1]] > parts[SIZE, answer]:
                parts[ORDER, place] = parts[ORDER, place - 1]
                place -= 1
            parts[ORDER, place] = answer
            count += 1
    for secret in secrets:
        answer = answers[secret, guess]
        parts[START, answer] -= 1
        parts[KEY, answer] ^= workspace.keys[secret]
        workspace.secrets[depth, parts[START, answer]] = secret
    return count


@kernel(inline="always")
def part(workspace: Workspace, depth: int, answer: int) -> Numbers:
    start = workspace.parts[depth, START, answer]
    return workspace.secrets[depth, start : start + workspace.parts[depth, SIZE, answer]]


@inner_kernel
def bound_parts(
    workspace: Workspace, count: int, limit: int, widest: int, tries: int, depth: int
) -> int:
    """Bound the parts' totals, cheapest method first, until their sum reaches the limit."""
    parts, total = workspace.parts[depth], 0
    for answer in parts[ORDER, :count]:
        size = parts[SIZE, answer]
        parts[TOTAL, answer], parts[GUESS, answer] = least_total(size, widest), UNSOLVED
        if size <= min(2, tries):
            parts[GUESS, answer] = workspace.secrets[depth, parts[START, answer]]
        total += parts[TOTAL, answer]
    for index in range(count - 1, -1, -1):  # The largest has the most to add.
        answer = parts[ORDER, index]
        if total >= limit or parts[GUESS, answer] != UNSOLVED:
            break
        key = search_key(workspace, parts[KEY, answer], parts[SIZE, answer], tries)
        least, guess = probe(workspace.transpositions, key)
        if not least:
            least, guess = first_bound(workspace, part(workspace, depth, answer), tries, depth + 1)
            store(workspace.transpositions, key, least, guess)
        least = max(least, parts[TOTAL, answer])
        total += least - parts[TOTAL, answer]
        parts[TOTAL, answer], parts[GUESS, answer] = least, guess
    return total
