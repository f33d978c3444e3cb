"""Finds the play that makes progress, among plays of equal value.

Values do not say how near a win is. A play that repeats a position can have the same value as one
that makes progress, but a third repetition ties the game. Only drawing a card cannot be undone. So
this searches the AND/OR graph of plays, breadth first, for the one that forces somebody to draw
soonest without giving up any value.
"""

import numpy as np

from facedown.games.pigtail.expert.evaluators import Evaluator
from facedown.games.pigtail.solver.positions import DRAW, Positions, successors

Key = bytes  # A position's row.


def quickest(
    position: Positions,
    plays: list[int],
    value: float,
    evaluator: Evaluator,
    slack: float,
    budget: int,
) -> list[int]:
    """Those of the plays that force a draw soonest, or all if `budget` positions cannot tell."""
    after = successors(position, evaluator.ranks)[0][0]
    starts = {play: after[3 + play].tobytes() for play in plays}
    theirs: dict[Key, list[Key]] = {}  # Every play of the opponent's.
    ours: dict[Key, list[Key] | None] = {}  # Our plays that keep the value; None if a draw does.
    unseen = set(starts.values())
    rounds = 0
    while len(ours) < budget:
        theirs |= _plays_from(unseen, evaluator.ranks)
        reached = {key for start in unseen for key in theirs[start]} - ours.keys()
        ours |= _good_plays_from(reached, value, evaluator, slack)
        unseen = {key for start in reached for key in ours[start] or ()} - theirs.keys()
        rounds += 1
        # Once the whole graph is known, work back as far as it goes.
        forced = _forced_within(rounds if unseen else len(ours) + 1, theirs, ours, starts)
        if forced or not unseen:
            return forced or plays
    return plays


def _forced_within(
    rounds: int,
    theirs: dict[Key, list[Key]],
    ours: dict[Key, list[Key] | None],
    starts: dict[int, Key],
) -> list[int]:
    """Retrograde analysis: works back from our good draws until it reaches one of the starts."""
    cornered = {key for key, replies in theirs.items() if not replies}
    for _ in range(rounds + 1):
        if found := [play for play, key in starts.items() if key in cornered]:
            return found
        won = {k for k, plays in ours.items() if plays is None or not cornered.isdisjoint(plays)}
        before, cornered = cornered, {k for k, replies in theirs.items() if won.issuperset(replies)}
        if cornered == before:
            break
    return []


def _rows(keys: list[Key]) -> Positions:
    return np.frombuffer(b"".join(keys), np.int8).reshape(-1, 13)


def _plays_from(keys: set[Key], ranks: int) -> dict[Key, list[Key]]:
    ordered = sorted(keys)
    after, possible = successors(_rows(ordered), ranks)
    return {
        key: [row.tobytes() for row in rows[4:][held[4:]]]
        for key, rows, held in zip(ordered, after, possible, strict=True)
    }


def _good_plays_from(
    keys: set[Key], value: float, evaluator: Evaluator, slack: float
) -> dict[Key, list[Key] | None]:
    if not keys:
        return {}
    ordered = sorted(keys)
    values = evaluator.moves(_rows(ordered))
    good = values >= np.minimum(value, values.max(axis=1, keepdims=True)) - slack
    after = successors(_rows(ordered), evaluator.ranks)[0]
    return {
        key: None if fine[DRAW] else [row.tobytes() for row in rows[4:][fine[1:]]]
        for key, rows, fine in zip(ordered, after, good, strict=True)
    }
