"""Depth-first branch and bound. A set's total is its size plus its best guess's parts' totals."""

import numpy as np

from facedown.games.hitblow.solver.bounds import best_merit, inner_kernel
from facedown.games.hitblow.solver.steps import (
    GUESS_MASK,
    bound_parts,
    bring_best_forward,
    divide,
    first_bound,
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
    WIDTH,
    WORK_LEFT,
    Workspace,
)
from facedown.kit.expert import kernel

ANY = -1  # In place of a guess that the search must begin with.
_WORTH_ORDERING = 64  # After these, a guess is rarely the best, and the order does not matter.


@kernel
def search(
    workspace: Workspace, secrets: Numbers, limit: int, tries: int, depth: int, forced: int
) -> tuple[int, int]:
    """The least total below the limit and its guess, or else a lower bound and UNSOLVED.

    The result means nothing if the search was `halted`.
    """
    size, key = len(secrets), 0
    for secret in secrets:
        key ^= workspace.keys[secret]
    key = search_key(workspace, key, size, tries)
    least, best = probe(workspace.transpositions, key)
    if not least:
        least, best = first_bound(workspace, secrets, tries, depth)
    if best != UNSOLVED or least >= limit or depth == DEEPEST - 2:
        return (least, best) if best != UNSOLVED else (max(least, limit), UNSOLVED)

    widest, parts = rate(workspace, secrets, depth), workspace.parts[depth]
    listed = 0
    any_guess: int = np.int64(ANY)  # type: ignore[assignment]  # A literal would compile it twice.
    for attempt in range(workspace.counters[WIDTH] + 1 if forced == ANY else 1):
        if halted(workspace):
            return IMPOSSIBLE, UNSOLVED
        # The guess of most merit goes first, as the limit that it sets keeps the shortlist short.
        if attempt == 1:
            listed = make_shortlist(workspace, secrets, limit, widest, depth)
        if attempt > listed:
            break
        guess = _next_guess(workspace, attempt, listed, depth) if forced == ANY else forced
        if 3 * size - workspace.merits[depth, guess] >= limit:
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
def bound_and_shortlist(
    workspace: Workspace, secrets: Numbers, limit: int, depth: int
) -> tuple[int, int]:
    """A lower bound and the shortlist's length, for a caller that divides it among threads."""
    widest = rate(workspace, secrets, depth)
    least = 3 * len(secrets) - best_merit(workspace.merits[depth])
    return least, make_shortlist(workspace, secrets, limit, widest, depth)


@inner_kernel
def _next_guess(workspace: Workspace, attempt: int, listed: int, depth: int) -> int:
    if attempt == 0:
        merits, guess = workspace.merits[depth], 0
        most = best_merit(merits)
        while merits[guess] != most:
            guess += 1
        return guess
    rest = workspace.shortlist[depth, attempt - 1 : listed]
    if attempt <= _WORTH_ORDERING:
        bring_best_forward(rest)
    return rest[0] & GUESS_MASK  # type: ignore[no-any-return]


@inner_kernel
def _unsolved_secrets(parts: Numbers, count: int) -> int:
    unsolved = 0
    for answer in parts[ORDER, :count]:
        if parts[GUESS, answer] == UNSOLVED:
            unsolved += parts[SIZE, answer]
    return unsolved
