"""Finds submissions with the same code, and bots that choose alike far beyond chance.

A pair is flagged if it mostly agrees, and one of two things shows that this is no accident:

- Much of what it agrees on is its own. Students who work apart share ideas, and one idea shows in
  many positions. So a shared move counts by how rare it is in the class, and not at all if one of
  the pair's nearest classmates makes it too.
- Its code is much the same but for the names. Moves alone tell too little about a bot that plays
  at random, or in a game with few moves.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import comb, log
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from facedown.bots.starters import is_starter
from facedown.bots.submissions import Bot
from facedown.grading.similarity_code import code_digest
from facedown.grading.similarity_probes import Choices, Moves
from facedown.i18n import N_, _, join_list

STARTER = "starter"  # The fingerprint of an unchanged starter.

_ALIKE_FROM = 0.75  # Agreement, as a share of each bot's agreement with itself.
_NEAREST = 3
_CHANCE = 0.01  # Of a false alarm in a class, if the positions were independent.
_POSITIONS_AN_IDEA = 9  # They are not. `benchmarks/similarity.py` measures the false alarms.
_SMALL_CLASS = 25  # A smaller one has fewer pairs, but also shows less of what is usual.
_ALIKE_WITH_SAME_CODE_FROM = 0.4  # Lower, as a few answers of a random bot measure it roughly.
_SAME_CODE_FROM = 0.6  # The share of their shingles that two bots have in common.
_FEWEST_SHINGLES = 60  # About six lines. Fewer are often written the same way by accident.
_LARGEST_GROUP = 4  # Code that more bots have, and over a quarter of the class, was given to them.

_SENTENCES = {
    "starter": N_("An unchanged starter was handed in by: {students}."),
    "identical": N_("The same code was handed in by: {students}."),
    "alike": N_(
        "The bots of these students choose alike far beyond chance: {students}. "
        "They may just have had the same rare idea, so compare their code."
    ),
}
_RENAMED = N_(
    "The bots of these students choose alike, and have much the same code "
    "apart from its names: {students}."
)


class Flag(NamedTuple):
    """A lead for the teacher. It changes no grade."""

    kind: Literal["starter", "identical", "alike"]
    bots: tuple[str, ...]  # The keys that `flags` was given.
    is_renamed: bool = False  # Whether bots that choose alike also have much the same code.

    def describe(self, names: Mapping[str, str]) -> str:
        students = join_list(names[bot] for bot in self.bots)
        return _(_RENAMED if self.is_renamed else _SENTENCES[self.kind]).format(students=students)


def fingerprint(game: str, bot: Bot) -> str:
    """For a bot as it was handed in. It is the same for the same code under other file names."""
    return STARTER if is_starter(game, bot) else code_digest(bot)


def flags(fingerprints: Mapping[str, str], choices: Mapping[str, Choices]) -> list[Flag]:
    """A bot that could not be probed has only a fingerprint."""
    same: defaultdict[str, list[str]] = defaultdict(list)
    for bot, code in fingerprints.items():
        same[code].append(bot)
    same.pop("", None)
    starters = same.pop(STARTER, None)
    found = [Flag("starter", tuple(starters))] if starters else []
    found += [Flag("identical", tuple(bots)) for bots in same.values() if len(bots) > 1]

    # The same code counts once, or its copies would make its moves look common.
    probed = {code: choices[bot] for code, bots in same.items() for bot in bots if bot in choices}
    codes = sorted(probed)
    for group, is_renamed in _alike([probed[code] for code in codes]):
        alike = {codes[place] for place in group}
        members = tuple(bot for bot, code in fingerprints.items() if code in alike)
        found.append(Flag("alike", members, is_renamed))
    return found


def _alike(bots: Sequence[Choices]) -> list[tuple[list[int], bool]]:
    """The places of the bots in each flagged group, and whether their code alone links them."""
    if len(bots) < 2:
        return []
    table = _MoveTable([bot["moves"] for bot in bots])
    agreement = table.agreement()
    is_close = agreement >= _ALIKE_FROM
    is_own = np.array([not bot["is_obvious"] for bot in bots])
    needed = _POSITIONS_AN_IDEA * log(comb(max(len(bots), _SMALL_CLASS), 2) / _CHANCE)
    renamed = (agreement >= _ALIKE_WITH_SAME_CODE_FROM) & _has_same_code(bots)
    flagged = renamed.copy()
    for a in np.flatnonzero(is_own).tolist():
        # A few partners for each bot are enough to link a group.
        for b in np.argsort(-agreement[a])[:_LARGEST_GROUP]:
            if a != b and is_close[a, b] and is_own[b]:
                # A third copy must not pass for a classmate who had the same ideas.
                flagged[a, b] |= table.evidence(a, b, ~(is_close[a] & is_close[b])) >= needed
    by_code = _groups(renamed)
    return [(group, group in by_code) for group in _groups(flagged)]


def _groups(links: np.ndarray) -> list[list[int]]:
    _count, labels = connected_components(links, directed=False)
    return [np.flatnonzero(labels == x).tolist() for x, size in Counter(labels).items() if size > 1]


def _has_same_code(bots: Sequence[Choices]) -> np.ndarray:
    """For each pair. What is common in the class, such as a teacher's template, does not count."""
    holders = Counter(shingle for bot in bots for shingle in bot["shingles"])
    most = max(_LARGEST_GROUP, len(bots) / 4)
    own = [{x for x in bot["shingles"] if holders[x] <= most} for bot in bots]
    repeated = [{x for x in each if holders[x] > 1} for each in own]
    shared = np.array([[len(a & b) for a in repeated] for b in repeated])
    sizes = np.array(list(map(len, own)))
    either = sizes + sizes[:, None] - shared
    return np.asarray((shared >= _FEWEST_SHINGLES) & (shared >= _SAME_CODE_FROM * either))


class _MoveTable:
    """A row for each bot, and a column for each move that some bot made in some position."""

    def __init__(self, bots: Sequence[Moves]) -> None:
        positions = {key: at for at, key in enumerate({key: None for bot in bots for key in bot})}
        columns: dict[tuple[int, str], int] = {}
        cells = [
            (row, columns.setdefault((positions[key], move), len(columns)), times, len(given))
            for row, bot in enumerate(bots)
            for key, given in bot.items()
            for move, times in Counter(given).items()
        ]
        rows, places, times, askings = np.array(cells, dtype=int).reshape(-1, 4).T
        self._position = np.array([position for position, _move in columns], dtype=int)
        self._answered = np.zeros((len(bots), len(positions)))
        self._answered[rows, self._position[places]] = 1
        self._shares = csr_array((times / askings, (rows, places)), (len(bots), len(columns)))
        # The chance that two of a bot's answers are both this move. A lone answer is taken as sure.
        twice = np.where(askings > 1, times * (times - 1) / (askings * (askings - 1)).clip(1), 1)
        self._rarity = -np.log(self._shares.sum(0) / self._answered.sum(0)[self._position])
        self._steadiness = np.zeros_like(self._answered)
        np.add.at(self._steadiness, (rows, self._position[places]), twice * self._rarity[places])

    def agreement(self) -> np.ndarray:
        """For each pair, a cosine in which rare moves weigh most, over the positions that both had.

        It is about 1 also for copies of a bot that chooses at random.
        """
        shared = ((self._shares * self._rarity) @ self._shares.T).toarray()
        own = self._steadiness @ self._answered.T
        return np.asarray(shared / (np.sqrt(own * own.T) + 1))

    def evidence(self, a: int, b: int, is_other: np.ndarray) -> float:
        """In nats, the surprise of the pair's shared moves that their nearest classmates lack."""
        pair = self._shares[[a, b]].toarray()
        [shared] = np.nonzero(pair.min(0))
        positions, left = self._position[shared], pair[:, shared].mean(0)
        is_third = ~np.isin(np.arange(len(is_other)), (a, b))
        thirds = self._shares[:, shared].toarray()[is_third]
        chance = (thirds.sum(0) + 0.5) / (self._answered[is_third][:, positions].sum(0) + 1)
        # However rare a move is, a guess among those that the class makes would often hit it.
        surprise = -np.log(np.maximum(chance, 1 / (1 + np.bincount(self._position)[positions])))
        others = thirds[is_other[is_third]]
        for _classmate in range(min(_NEAREST, len(others))):
            nearest = others[np.argmax(np.minimum(others, left) @ surprise)]
            left = np.maximum(left - nearest, 0)
        return float(left @ surprise)
