"""The solver's branch and bound, for one position in play."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.rules import Code, Codes
from facedown.games.hitblow.solver.search import ANY, follow, halted, search
from facedown.games.hitblow.solver.table import Bytes, Numbers, spell, tabulate
from facedown.games.hitblow.solver.transposition_table import UNSOLVED, new_transposition_table
from facedown.games.hitblow.solver.workspace import (
    EVERY_GUESS,
    IMPOSSIBLE,
    WIDTH,
    WORK_LEFT,
    Workspace,
    new_workspace,
)

_WIDTHS = (1, 4, 16, EVERY_GUESS)
_TABLE_BITS = 16


class Plan(NamedTuple):
    """The result of a search."""

    code: Code | None  # Its first guess. None if no way was found that surely ends in time.
    total: int  # The guesses that it makes, over all the candidates.
    finished: bool  # Whether the search ended before its work ran out.
    exact: bool


class ExactSearch:
    """The first `count` guesses are the secrets."""

    def __init__(self, codes: Codes, guesses: Bytes, count: int, every_guess: bool) -> None:
        self._codes, self._every_guess = codes, every_guess
        self._table = tabulate(guesses, count)

    def plans(
        self, played: Sequence[Code], sets: Sequence[Numbers], tries: int, work: int
    ) -> list[Plan]:
        """For each set of secrets, the best way that surely ends in time.

        The sets share the work, which is counted in entries of the table read.
        """
        workspace = self._workspace(played, work)
        return [self._search(workspace, secrets, tries) for secrets in sets]

    def _workspace(self, played: Sequence[Code], work: int) -> Workspace:
        workspace = new_workspace(
            self._table, new_transposition_table(_TABLE_BITS), stop=np.zeros(1, np.int64)
        )
        if self._every_guess:  # Otherwise the first guess of a kind may be missing from the table.
            workspace.renaming_count[0] = workspace.renamings.shape[1]
            for code in played:
                row = [self._codes.symbols.index(symbol) for symbol in code]
                follow(workspace, int((self._table.guesses == row).all(axis=1).argmax()), 0)
                workspace.renamings[0] = workspace.renamings[1]
                workspace.renaming_count[0] = workspace.renaming_count[1]
        workspace.counters[WORK_LEFT] = work
        return workspace

    def _search(self, workspace: Workspace, secrets: Numbers, tries: int) -> Plan:
        total, best = IMPOSSIBLE, UNSOLVED
        for width in _WIDTHS:
            workspace.counters[WIDTH] = width
            found, better = search(workspace, secrets, total, tries, 0, ANY)
            if halted(workspace):
                break
            if better != UNSOLVED:
                total, best = found, better
        # All the secrets were tried as guesses, and no other guess can total less than this.
        unbeatable = total <= 2 * len(secrets)
        finished = not halted(workspace)
        code = None if best == UNSOLVED else spell(self._codes, self._table.guesses[best])
        return Plan(code, total, finished, exact=finished and (self._every_guess or unbeatable))
