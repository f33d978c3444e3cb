"""Searches for a guess during play. Work is counted and not timed, so a seed repeats a game."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.expert.exact_search import ExactSearch, Plan
from facedown.games.hitblow.expert.rollouts import Floats, RolloutPlanner, estimate, solo_payoff
from facedown.games.hitblow.rules import Code, Codes, Guess, answer
from facedown.games.hitblow.solver.table import Bytes, rows, spell

MOST_SEARCHED = 600  # Of more candidates than this, a guess is only estimated.
MOST_GUESSES = 8**5  # A game with more codes has a sample of them as its guesses.
_SAMPLED_GUESSES = 10_000
_MOST_SECRETS = 8000  # Of more candidates than this, a sample is taken.

# The sizes of tables, in secrets times guesses.
_SCREENED = 10_000_000  # Every guess is estimated against as many secrets as this allows.
_SHORTLISTED = 6_000_000  # The best of them are estimated again, against all the secrets.

# Rollouts take their later guesses from a shortlist, which is longer when few are played out.
_SHORTLIST, _LONG_SHORTLIST = 600, 3000
_SEARCH_WORK = 6_000_000_000
_PLAYED_OUT = 3600  # The secrets, times the guesses that are played out against them.
_MOST_PLAYED_OUT = 24
_MOST_BOUNDED = 100  # More candidates are hardly ever all found within three guesses.


class Choice(NamedTuple):
    code: Code
    exact: bool


class OnlineSearch:
    """One position, and the ways to find a guess for it. Only the plans need a kernel."""

    def __init__(
        self, codes: Codes, guesses: Sequence[Guess], candidates: Candidates, seed: int
    ) -> None:
        self._codes, self._played = codes, [guess.code for guess in guesses]
        rng = np.random.default_rng(seed)
        self._secrets = rng.permutation(rows(codes, candidates, _MOST_SECRETS, seed))
        self._count = len(candidates)
        everything = Candidates(codes, ())
        self._every_guess = len(everything) <= MOST_GUESSES
        if self._every_guess:
            self._guesses = every_code(codes)
        else:
            near = _neighbours(codes, self._secrets, _SAMPLED_GUESSES // 2, rng)
            self._guesses = np.vstack([near, rows(codes, everything, _SAMPLED_GUESSES // 2, seed)])

    def for_the_mean(self, tries: int, *, searching: bool = True) -> Choice:
        """The fewest guesses among the ways that surely end in time, or else the best chance."""
        payoff = solo_payoff(tries)
        if searching and self._count <= MOST_SEARCHED and (plan := self.plan(tries)).code:
            if plan.finished:
                return Choice(plan.code, plan.exact)
            # A search that ran out of work may have found a worse way than rollouts do.
            rival = self.for_payoff(payoff)
            planned = np.interp(plan.total / self._count, np.arange(1, tries + 1), payoff)
            [played_out] = self.payoffs(payoff, [rival])
            return Choice(rival if played_out > planned else plan.code, exact=False)
        return Choice(self.for_payoff(payoff), exact=self.is_sure_of(tries))

    def is_sure_of(self, tries: int) -> bool:
        """Whether `for_payoff` is exact. With two tries, the chance is the number of parts."""
        return tries <= 2 and self._every_guess and self._count * len(self._guesses) <= _SCREENED

    def for_payoff(self, payoff: Floats) -> Code:
        shortlist = self._shortlist(payoff, _SHORTLIST)
        if self._count > MOST_SEARCHED:
            return spell(self._codes, shortlist[0])
        width = min(_PLAYED_OUT // self._count, _MOST_PLAYED_OUT)
        guesses = self._secrets_and(shortlist)
        return spell(self._codes, guesses[RolloutPlanner(guesses, self._count, payoff).best(width)])

    def payoffs(self, payoff: Floats, codes: Sequence[Code]) -> list[float]:
        """The mean payoff of each of these guesses, when it is played out."""
        asked = [[self._codes.symbols.index(symbol) for symbol in code] for code in codes]
        shortlist = self._shortlist(payoff, _LONG_SHORTLIST)
        guesses = np.vstack([self._secrets, np.array(asked, np.uint8), shortlist])
        planner = RolloutPlanner(guesses, self._count, payoff)
        return [planner.value(self._count + at) / self._count for at in range(len(codes))]

    def is_unbeatable(self, code: Code) -> bool:
        """Whether a guess meets the solver's simplest lower bound, which takes three tries.

        At best, a guess finds one code at once, one in each part next, and all the rest after that.
        """
        if not self._every_guess or self._count > _MOST_BOUNDED:
            return False
        saved = np.array([2.0, 1.0])  # The guesses saved, against finding a code with the third.
        most = float(estimate(self._secrets, self._guesses, saved, scale=1).max())
        [mean] = self.payoffs(np.append(saved, 0) + 1, [code])
        return round(mean * self._count) == self._count + round(most)

    def plan(self, tries: int, work: int = _SEARCH_WORK) -> Plan:
        """The best way that surely ends in time. The candidates must not have been sampled."""
        secrets = np.arange(self._count, dtype=np.int64)
        return self._exact_search.plans(self._played, [secrets], tries, work)[0]

    def plans_after(self, code: Code, tries: int, work: int) -> dict[Guess, Plan]:
        """The same for each answer to a guess, but the one that ends the game."""
        parts = defaultdict(list)
        for index, secret in enumerate(self._secrets):
            if (given := answer(spell(self._codes, secret), code)).hits < len(code):
                parts[given].append(index)
        sets = [np.array(part, np.int64) for part in parts.values()]
        plans = self._exact_search.plans([*self._played, code], sets, tries - 1, work)
        return dict(zip(parts, plans, strict=True))

    @cached_property
    def _exact_search(self) -> ExactSearch:
        guesses = self._secrets_and(self._guesses)
        return ExactSearch(self._codes, guesses, self._count, self._every_guess)

    def _shortlist(self, payoff: Floats, most: int) -> Bytes:
        """The guesses with the best estimates, best first."""

        def best_of(guesses: Bytes, secrets: Bytes) -> Bytes:
            estimates = estimate(secrets, guesses, payoff, self._count / len(secrets))
            return guesses[np.argsort(-estimates.round(9), kind="stable")[:most]]

        sample = self._secrets[: _SCREENED // len(self._guesses)]
        shortlist = best_of(self._guesses, sample)
        if len(sample) < len(self._secrets):
            return best_of(shortlist[: _SHORTLISTED // len(self._secrets)], self._secrets)
        return shortlist

    def _secrets_and(self, others: Bytes) -> Bytes:
        """Guesses without duplicates, of which the first are the secrets."""
        guesses = np.vstack([self._secrets, others])
        numbers = guesses @ 10 ** np.arange(guesses.shape[1])
        return guesses[np.sort(np.unique(numbers, return_index=True)[1])]


def count_guesses(codes: Codes) -> int:
    """How many guesses are weighed in a game with these codes."""
    count = len(Candidates(codes, ()))
    return count if count <= MOST_GUESSES else _SAMPLED_GUESSES


@lru_cache(maxsize=4)
def every_code(codes: Codes) -> Bytes:
    """In dictionary order."""
    return rows(codes, Candidates(codes, ()))


def _neighbours(codes: Codes, secrets: Bytes, count: int, rng: np.random.Generator) -> Bytes:
    """Secrets with about half their symbols changed, which split better than most codes."""
    near = secrets[rng.integers(len(secrets), size=count)]
    near = np.where(rng.random(near.shape) < 0.5, near, rng.choice(secrets.ravel(), near.shape))
    if codes.repeats:
        return near
    legal: Bytes = near[np.diff(np.sort(near), axis=1).all(axis=1)]
    return legal
