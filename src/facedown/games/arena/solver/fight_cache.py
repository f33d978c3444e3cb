"""Fights that have been solved, and the bounds that they put on all the others.

A fight's value rises with its prize, and scales with it. So a prize that lies between c and d
times a solved one gives a value between c and d times that one's. A campaign has a hundred
thousand fights, but their prizes come in few shapes, and a few solved fights bound them all.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.fight_arrays import Matchup
from facedown.games.arena.solver.rounds import Floats

_LEAST_PRIZE = 1e-30  # Not zero, because the bounds divide by solved prizes.


class Entry(NamedTuple):
    prize: Floats  # By the life left. The largest is 1.
    opening: Floats  # By the life brought.
    slack: float


def shapes_of(prizes: Floats) -> Floats:
    """Each prize over its largest number."""
    shapes: Floats = np.maximum(prizes / prizes.max(axis=-1, keepdims=True), _LEAST_PRIZE)
    return shapes


def solve_entry(matchup: Matchup, prize: Floats, tolerance: float) -> Entry:
    shape = shapes_of(prize)
    fight = Fight(matchup, shape, tolerance)
    return Entry(shape, fight.opening(), fight.slack)


class FightCache:
    """Solved fights by matchup. Given a prize in each row, it bounds the value for each life."""

    def __init__(self) -> None:
        self._entries: dict[Matchup, list[Entry]] = {}

    def __contains__(self, matchup: Matchup) -> bool:
        return matchup in self._entries

    def __iter__(self) -> Iterator[tuple[Matchup, Entry]]:
        return ((matchup, entry) for matchup, found in self._entries.items() for entry in found)

    def __len__(self) -> int:
        return sum(map(len, self._entries.values()))

    def add(self, matchup: Matchup, entry: Entry) -> None:
        self._entries.setdefault(matchup, []).append(entry)

    def lower(self, matchup: Matchup, prizes: Floats) -> Floats:
        if matchup not in self:
            return np.zeros_like(prizes)
        solved, openings, _slack = self._stacked(matchup)
        times = (prizes[:, None] / solved).min(axis=2, keepdims=True)
        bound: Floats = (times * openings).max(axis=1)
        return bound

    def upper(self, matchup: Matchup, prizes: Floats) -> Floats:
        certain: Floats = np.zeros_like(prizes) + prizes.max(axis=1, keepdims=True)
        if matchup not in self:
            return certain
        solved, openings, slack = self._stacked(matchup)
        times = (prizes[:, None] / solved).max(axis=2, keepdims=True)
        bound: Floats = np.minimum(certain, (times * (openings + slack[:, None])).min(axis=1))
        return bound

    def _stacked(self, matchup: Matchup) -> list[Floats]:
        return [np.array(column) for column in zip(*self._entries[matchup], strict=True)]
