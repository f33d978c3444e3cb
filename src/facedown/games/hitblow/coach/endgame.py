"""The exact cost of every legal guess, once few codes are left.

The expert's search prunes all but one best guess. A puzzle must accept every one, so this is a
dynamic programme over the subsets of the fitting codes, each of which is a bit mask.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.expert.online_search import MOST_GUESSES, every_code
from facedown.games.hitblow.rules import Code, Codes
from facedown.games.hitblow.solver.table import FOUND, Bytes, Numbers, answer_list, rows, tabulate

# With more codes than this, the second best guess may lose less than a tenth of a guess.
_MOST_FITTING = 10
_ANSWERS = 32  # More than any game has.
_UNKNOWN = -1
_MISS = 1000  # What a code that is not found in time costs: more than all guesses together.


class Cost(NamedTuple):
    """Summed over the fitting codes, with the best play after the guess."""

    missed: int  # The codes that are not found in time.
    guesses: int


class Endgame:
    """For a position that `can_solve` accepts."""

    def __init__(self, knowledge: Knowledge) -> None:
        codes, count = knowledge.codes, knowledge.count
        legal, self._names = _every_code(codes)
        table = tabulate(np.vstack([rows(codes, knowledge.candidates), legal]), count)
        answers = table.answers[:count]
        # Guesses that get the same answers cost the same. The fitting codes are kept first.
        keys = _ANSWERS ** np.arange(count) @ answers[:, count:]
        _keys, distinct, kind = np.unique(keys, return_index=True, return_inverse=True)
        answers = np.hstack([answers[:, :count], answers[:, count + distinct]])
        # parts[answer, guess] has the codes that give the answer, and are still to be found.
        self._parts = np.zeros((len(answer_list(codes.length)), answers.shape[1]), np.int64)
        for secret, given in enumerate(answers):
            self._parts[given, np.arange(len(given))] += 1 << secret
        self._parts[FOUND] = 0
        self._count = count
        self._sizes = np.array([subset.bit_count() for subset in range(1 << count)])
        self._least: dict[int, Numbers] = {}
        self._costs = self._after(self._parts[:, count:], (1 << count) - 1, knowledge.tries)[kind]

    def cost(self, code: Code) -> Cost:
        return Cost(*divmod(int(self._costs[self._names.searchsorted(code)]), _MISS))

    def best(self) -> list[Code]:
        """The cheapest guesses. If none is sure to be in time, only the chance of that counts."""
        costs = self._costs if self._costs.min() < _MISS else self._costs // _MISS
        best: list[Code] = self._names[costs == costs.min()].tolist()
        return best

    def _after(self, parts: Numbers, secrets: int, tries: int) -> Numbers:
        """The cost of finding these secrets, for each guess as the first."""
        parts, least = parts & secrets, self._known(tries - 1)
        for part in set(parts[least[parts] == _UNKNOWN].tolist()):
            least[part] = self._search(part, tries - 1)
        costs: Numbers = secrets.bit_count() + least[parts].sum(axis=0)
        return costs

    def _search(self, secrets: int, tries: int) -> int:
        count = secrets.bit_count()
        tries = min(tries, count)  # Good play never needs more tries than there are codes.
        least = self._known(tries)
        if least[secrets] == _UNKNOWN:
            cost = self._after(self._parts[:, : self._count], secrets, tries).min()
            if cost > 2 * count:  # A guess that cannot be right costs at least that.
                cost = self._after(self._parts, secrets, tries).min()
            least[secrets] = cost
        return int(least[secrets])

    def _known(self, tries: int) -> Numbers:
        """The least cost of each subset with so many tries, as far as it has been searched."""
        if tries not in self._least:
            # With one try or two codes, nothing is better than to try them one by one.
            found = np.minimum(self._sizes, tries)
            in_turn = found * (found + 1) // 2 + (self._sizes - found) * _MISS
            self._least[tries] = np.where((self._sizes <= 2) | (tries <= 1), in_turn, _UNKNOWN)
        return self._least[tries]


solve = lru_cache(maxsize=16)(Endgame)


def can_solve(knowledge: Knowledge) -> bool:
    return knowledge.count <= _MOST_FITTING and len(Candidates(knowledge.codes, ())) <= MOST_GUESSES


@lru_cache(maxsize=4)
def _every_code(codes: Codes) -> tuple[Bytes, NDArray[np.str_]]:
    """In dictionary order, as rows and as text."""
    legal = every_code(codes)
    return legal, np.array(list(codes.symbols))[legal].view(f"U{codes.length}").ravel()
