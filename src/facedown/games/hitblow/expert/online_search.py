"""Searches for a guess during play. Work is counted and not timed, so a seed repeats a game."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.rules import Code, Codes, Guess, answer
from facedown.games.hitblow.solver.rollouts import Floats, RolloutPlanner, solo_payoff
from facedown.games.hitblow.solver.search import ANY, follow, halted, search
from facedown.games.hitblow.solver.table import Bytes, Numbers, rows, spell, tabulate
from facedown.games.hitblow.solver.transposition_table import UNSOLVED, new_transposition_table
from facedown.games.hitblow.solver.workspace import (
    EVERY_GUESS,
    IMPOSSIBLE,
    WIDTH,
    WORK_LEFT,
    Workspace,
    new_workspace,
)

MOST_SECRETS = 600  # Of more candidates than this, a sample is taken.
MOST_GUESSES = 10_000  # Likewise of the codes, as guesses.
_WIDTHS = (1, 4, 16, EVERY_GUESS)
_SEARCH_WORK = 2_000_000_000  # In entries of the table read.
_PLANNING_WORK = 8_000_000  # The table's entries, times the guesses played out.
_MOST_PLAYED_OUT = 24
_TABLE_BITS = 16


class Choice(NamedTuple):
    code: Code
    exact: bool


class Plan(NamedTuple):
    """The result of a search."""

    code: Code | None  # Its first guess. None if no way was found that surely ends in time.
    total: int  # The guesses that it makes, over all the candidates.
    finished: bool  # Whether the search ended before its work ran out.
    exact: bool


class OnlineSearch:
    """The answer table of one position, and the searches that use it."""

    def __init__(
        self,
        codes: Codes,
        guesses: Sequence[Guess],
        candidates: Candidates,
        seed: int,
        most_secrets: int = MOST_SECRETS,
    ) -> None:
        self._codes, self._played = codes, [guess.code for guess in guesses]
        rng = np.random.default_rng(seed)
        secrets = rng.permutation(rows(codes, candidates, most_secrets, seed))
        everything = Candidates(codes, ())
        self._count, self._scale = len(secrets), len(candidates) / len(secrets)
        self._every_guess = len(everything) <= MOST_GUESSES
        if self._every_guess:
            others = [rows(codes, everything)]
        else:
            anywhere = rows(codes, everything, MOST_GUESSES // 2, seed)
            others = [_neighbours(codes, secrets, MOST_GUESSES // 2, rng), anywhere]
        self._table = tabulate(_without_duplicates(np.vstack([secrets, *others])), self._count)

    def for_the_mean(self, tries: int) -> Choice:
        """The fewest guesses among the ways that surely end in time, or else the best chance."""
        if self._scale == 1 and (plan := self.plan(tries)).code:
            return Choice(plan.code, plan.exact)
        code = self.for_payoff(solo_payoff(tries))
        # With two tries, the chance is the number of parts, which was counted for every guess.
        return Choice(code, exact=tries <= 2 and self._scale == 1 and self._every_guess)

    def for_payoff(self, payoff: Floats, most_played_out: int = _MOST_PLAYED_OUT) -> Code:
        affordable = min(_PLANNING_WORK // self._table.answers.size, most_played_out)
        width = max(affordable, 1) if self._scale == 1 else 1
        return self._spell(RolloutPlanner(self._table, payoff, self._scale).best(width))

    def plan(self, tries: int, work: int = _SEARCH_WORK) -> Plan:
        """The best way that surely ends in time. The candidates must not have been sampled."""
        secrets = np.arange(self._count, dtype=np.int64)
        return self._search(self._workspace(self._played, work), secrets, tries)

    def plans_after(self, code: Code, tries: int, work: int) -> dict[Guess, Plan]:
        """The same for each answer to a guess, but the one that ends the game."""
        parts = defaultdict(list)
        for secret in range(self._count):
            parts[answer(self._spell(secret), code)].append(secret)
        workspace = self._workspace([*self._played, code], work)
        return {
            given: self._search(workspace, np.array(secrets, np.int64), tries - 1)
            for given, secrets in parts.items()
            if given.hits < len(code)
        }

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
        code = None if best == UNSOLVED else self._spell(best)
        return Plan(code, total, finished, exact=finished and (self._every_guess or unbeatable))

    def _spell(self, guess: int) -> Code:
        return spell(self._codes, self._table.guesses[guess])


def _neighbours(codes: Codes, secrets: Bytes, count: int, rng: np.random.Generator) -> Bytes:
    """Secrets with about half their symbols changed, which split better than most codes."""
    near = secrets[rng.integers(len(secrets), size=count)]
    near = np.where(rng.random(near.shape) < 0.5, near, rng.choice(secrets.ravel(), near.shape))
    if codes.repeats:
        return near
    legal: Bytes = near[np.diff(np.sort(near), axis=1).all(axis=1)]
    return legal


def _without_duplicates(guesses: Bytes) -> Bytes:
    numbers = guesses @ 10 ** np.arange(guesses.shape[1])
    return guesses[np.sort(np.unique(numbers, return_index=True)[1])]
