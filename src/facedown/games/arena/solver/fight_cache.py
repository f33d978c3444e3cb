"""Fights that have been solved, and the bounds that they put on all the others.

A fight's value rises with its prize, and scales with it. So a prize that lies between c and d
times a solved one gives a value between c and d times that one's. A campaign has a hundred
thousand fights, but their prizes come in few shapes, and a few solved fights bound them all.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.matchup import Matchup
from facedown.games.arena.solver.rounds import Floats

_LEAST_PRIZE = 1e-30  # Not zero, because the bounds divide by solved prizes.
# A rough entry is solved in single precision. Its bounds are widened by ten times its rounding.
_ROUGH_TOLERANCE, _ROUNDING = 2e-5, 1e-5
_COARSE_STEPS, _COARSE_ERROR = 3, 0.006  # It is half as much again as the most that was measured.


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
    if tolerance < _ROUGH_TOLERANCE:
        return _entry(shape, Fight(matchup, shape, tolerance), 0.0)
    return _entry(shape, Fight(matchup, shape.astype(np.float32), tolerance), _ROUNDING)


def estimate_entry(matchup: Matchup, prize: Floats, tolerance: float) -> Entry:
    """The same from a coarse model, so its bounds are likely but not proven."""
    shape = shapes_of(prize)
    fight = Fight(matchup, shape.astype(np.float32), tolerance, steps=_COARSE_STEPS)
    return _entry(shape, fight, _COARSE_ERROR)


def _entry(shape: Floats, fight: Fight, margin: float) -> Entry:
    return Entry(shape, np.maximum(fight.opening() - margin, 0.0), fight.slack + 2 * margin)


class FightCache:
    """Solved fights by matchup. Given a prize in each row, it bounds the value for each life."""

    def __init__(self) -> None:
        self._entries: dict[Matchup, list[Entry]] = {}
        self._stacks: dict[Matchup, tuple[Floats, Floats, Floats]] = {}

    def __contains__(self, matchup: Matchup) -> bool:
        return matchup in self._entries

    def __iter__(self) -> Iterator[tuple[Matchup, Entry]]:
        return ((matchup, entry) for matchup, found in self._entries.items() for entry in found)

    def __len__(self) -> int:
        return sum(map(len, self._entries.values()))

    def add(self, matchup: Matchup, entry: Entry) -> None:
        self._entries.setdefault(matchup, []).append(entry)
        self._stacks.pop(matchup, None)

    def lower(self, matchup: Matchup, prizes: Floats) -> Floats:
        if matchup not in self:
            return np.zeros_like(prizes)
        solved, openings, _ceilings = self._stacked(matchup)
        times = (prizes.T.copy()[:, None] / solved).min(axis=0)
        bound: Floats = (times[..., None] * openings).max(axis=0)
        return bound

    def upper(self, matchup: Matchup, prizes: Floats) -> Floats:
        certain: Floats = np.zeros_like(prizes) + prizes.max(axis=1, keepdims=True)
        if matchup not in self:
            return certain
        solved, _openings, ceilings = self._stacked(matchup)
        times = (prizes.T.copy()[:, None] / solved).max(axis=0)
        bound: Floats = np.minimum(certain, (times[..., None] * ceilings).min(axis=0))
        return bound

    def _stacked(self, matchup: Matchup) -> tuple[Floats, Floats, Floats]:
        """The prizes by life and entry, and the bounds by entry: NumPy reduces axis 0 fastest."""
        if matchup not in self._stacks:
            prizes, openings, slacks = map(np.array, zip(*self._entries[matchup], strict=True))
            ceilings = openings + slacks[:, None]
            self._stacks[matchup] = prizes.T.copy()[..., None], openings[:, None], ceilings[:, None]
        return self._stacks[matchup]
