"""Depth-first branch and bound. A set's total is its size plus its best guess's parts' totals."""

import numpy as np

from facedown.games.hitblow.solver.bounds import Scores, best_merit, inner_kernel
from facedown.games.hitblow.solver.steps import (
    GUESS_MASK,
    bound_parts,
    divide,
    first_bound,
    is_estimated,
    make_shortlist,
    part,
    rate,
    search_key,
)
from facedown.games.hitblow.solver.symmetry import keep_renamings
from facedown.games.hitblow.solver.table import Numbers
from facedown.games.hitblow.solver.transposition_table import UNSOLVED, probe, store
from facedown.games.hitblow.solver.workspace import (
    DEEPEST,
    GUESS,
    IMPOSSIBLE,
    ORDER,
    SIZE,
    TOTAL,
    WORK_LEFT,
    Workspace,
)
from facedown.kit.expert import kernel

ANY = -1  # In place of a guess that the search must begin with.


@kernel
def search(
    workspace: Workspace, secrets: Numbers, limit: int, tries: int, depth: int, forced: int
) -> tuple[int, int]:
    """The least total below the limit and its guess, or else a lower bound and UNSOLVED.

    A forced guess that beats the limit leaves its parts' totals and guesses in the workspace.
    The result means nothing if the search was `halted`.
    """
    size, key = len(secrets), 0
    least, best, widest = 0, UNSOLVED, workspace.table.kinds
    if forced == ANY:
        for secret in secrets:
            key ^= workspace.keys[secret]
        key = search_key(workspace, key, size, tries)
        least, best = probe(workspace.transpositions, key)
        if not least:
            least, best = first_bound(workspace, secrets, tries, depth)
        if best != UNSOLVED or least >= limit or depth == DEEPEST - 2:
            return (least, best) if best != UNSOLVED else (max(least, limit), UNSOLVED)
        widest = rate(workspace, secrets, depth)

    parts, merits, listed = workspace.parts[depth], workspace.merits[depth], 0
    any_guess: int = np.int64(ANY)  # type: ignore[assignment]  # A literal would compile it twice.
    for attempt in range(len(merits) + 1 if forced == ANY else 1):
        if halted(workspace):
            return IMPOSSIBLE, UNSOLVED
        if attempt == 1:
            listed = make_shortlist(workspace, secrets, limit, widest, depth)
        if attempt > listed:
            break
        if forced != ANY:
            guess = forced
        elif attempt:
            guess = workspace.shortlist[depth, attempt - 1] & GUESS_MASK
        elif is_estimated(workspace, size):
            continue
        else:  # This one goes first, as the limit that it sets keeps the shortlist short.
            guess = _of_most_merit(merits)
        if forced == ANY and 3 * size - merits[guess] >= limit:
            continue
        count = divide(workspace, secrets, guess, depth)
        total = size + bound_parts(workspace, count, limit - size, widest, tries - 1, depth)
        if total >= limit or parts[SIZE, parts[ORDER, count - 1]] == size:
            continue

        # A tighter bound costs more, so each part is first searched only for its share of what
        # would rule this guess out. Most guesses are pruned before the second round.
        follow(workspace, guess, depth)
        for sharing in (True, False):
            unsolved = _unsolved_secrets(parts, count)
            for answer in parts[ORDER, :count]:
                if parts[GUESS, answer] != UNSOLVED or total >= limit:
                    continue
                share = limit - total
                if sharing:
                    share = -(-share * parts[SIZE, answer] // unsolved)
                    unsolved -= parts[SIZE, answer]
                known, inner = parts[TOTAL, answer], part(workspace, depth, answer)
                found, parts[GUESS, answer] = search(
                    workspace, inner, known + share, tries - 1, depth + 1, any_guess
                )
                if halted(workspace):
                    return IMPOSSIBLE, UNSOLVED
                parts[TOTAL, answer] = found
                total += found - known
        if total < limit:
            limit, best = total, guess
            if total == least:
                break
    if forced == ANY:
        store(workspace.transpositions, key, limit, best)
    return limit, best


@kernel
def halted(workspace: Workspace) -> bool:
    return workspace.stop[0] != 0 or workspace.counters[WORK_LEFT] < 0  # type: ignore[no-any-return]


@kernel
def follow(workspace: Workspace, guess: int, depth: int) -> None:
    """Pass on to the next depth the symmetries that leave this guess unchanged."""
    before = workspace.renamings[depth, : workspace.renaming_count[depth]]
    after = workspace.renamings[depth + 1]
    workspace.renaming_count[depth + 1] = keep_renamings(
        before, workspace.table.guesses[guess], after
    )


@kernel
def rate_and_shortlist(workspace: Workspace, secrets: Numbers, limit: int, depth: int) -> int:
    """Make the shortlist, for a caller that tries the guesses itself."""
    return make_shortlist(workspace, secrets, limit, rate(workspace, secrets, depth), depth)


@inner_kernel
def _of_most_merit(merits: Scores) -> int:
    most, guess = best_merit(merits), 0
    while merits[guess] != most:
        guess += 1
    return guess


@inner_kernel
def _unsolved_secrets(parts: Numbers, count: int) -> int:
    unsolved = 0
    for answer in parts[ORDER, :count]:
        if parts[GUESS, answer] == UNSOLVED:
            unsolved += parts[SIZE, answer]
    return unsolved
