"""What a guess costs. A total is the guesses that are still to be made, over all the candidates.

There are two yardsticks: the search, and an estimate from the sizes of the parts that a guess
makes. A guess is only ever compared with the best one by the same yardstick.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.agents import most_telling
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach.puzzle import Puzzle
from facedown.games.hitblow.expert import book
from facedown.games.hitblow.expert.spot import MOST_GUESSES, MOST_SECRETS, Plan, Spot
from facedown.games.hitblow.rules import Code, Guess
from facedown.games.hitblow.solver.odds import found_within

# A code that is not found in time counts this many guesses more than there were tries. It is the
# least for which, with two tries left, a better chance of finding the code always costs less.
_MISS = 2
_AMPLE = 50  # Tries that no game of good guesses uses up.
_QUICK_TABLE = 800_000  # Candidates times guesses, up to which a search is worth starting.
_QUICK_WORK = 1_000_000_000


class Advice(NamedTuple):
    code: Code
    exact: bool
    searched: Plan | None = None  # The search's result, where that is the yardstick.


class Appraisal(NamedTuple):
    loss: float
    exact: bool
    needed: dict[Guess, float]  # For each answer: the guesses still to be expected after it.
    risky: bool = False  # Whether the tries can run out after it, and not after the best guess.


@lru_cache(maxsize=1024)
def advise(puzzle: Puzzle) -> Advice:
    codes, tries, rng = puzzle.codes, puzzle.chances, Random(0)
    if puzzle.count <= 2 or tries == 1:
        return Advice(most_telling(puzzle.candidates, rng), exact=True)
    everything = len(Candidates(codes, ()))
    quick = puzzle.count <= min(_QUICK_TABLE // min(everything, MOST_GUESSES), MOST_SECRETS)
    if quick and tries > 2:
        plan = _spot(puzzle).plan(tries, _QUICK_WORK)
        if plan.code and plan.finished:
            return Advice(plan.code, plan.exact, plan)
    if code := book.look_up(codes, puzzle.guesses, tries, rng):
        return Advice(code, exact=True)
    saved = np.arange(tries + _MISS - 1, _MISS - 1, -1, dtype=np.float64)
    code = _spot(puzzle).for_payoff(saved, most_played_out=1)
    return Advice(code, tries == 2 and puzzle.count <= MOST_SECRETS and everything <= MOST_GUESSES)


@lru_cache(maxsize=1024)
def appraise(puzzle: Puzzle, code: Code) -> Appraisal:
    advice, parts = advise(puzzle), puzzle.candidates.split(code)
    risky = False
    if advice.searched:
        plans = _spot(puzzle).plans_after(code, puzzle.chances, _QUICK_WORK)
        if all(plan.code and plan.finished for plan in plans.values()):
            totals = {given: plans[given].total if given in plans else 0 for given in parts}
            excess = puzzle.count + sum(totals.values()) - advice.searched.total
            exact = advice.exact and all(plan.exact for plan in plans.values())
            needed = {given: totals[given] / size for given, size in parts.items()}
            return Appraisal(max(excess, 0) / puzzle.count, exact, needed)
        risky = any(plan.exact and not plan.code for plan in plans.values())

    estimates = _estimates(puzzle, parts)
    needed = {given: estimates[given] / size for given, size in parts.items()}
    if (
        advice.exact
        and not risky
        and book.follows(puzzle.codes, puzzle.guesses, code, puzzle.chances)
    ):
        return Appraisal(0, True, needed)
    best = _estimates(puzzle, puzzle.candidates.split(advice.code))
    # Rounding makes a tie of sums that differ only in their order.
    more = round(sum(estimates.values()) - sum(best.values()), 6)
    exact = advice.exact and (puzzle.count <= 2 or puzzle.chances <= 2)
    # Sizes alone can hide a risk, which loses one code at the least.
    return Appraisal(max(more, 1 if risky else 0) / puzzle.count, exact, needed, risky)


def outlook(puzzle: Puzzle) -> float:
    """The guesses that good play still needs on average, if the tries do not run out."""
    if plan := advise(puzzle).searched:
        return plan.total / puzzle.count
    solved = [tree.total for tree in book.BOOKS if tree.codes == puzzle.codes]
    if solved and not puzzle.guesses:
        return min(solved) / puzzle.count
    return _total_by_size(puzzle.count, _AMPLE, puzzle.codes.length) / puzzle.count


@lru_cache(maxsize=4)  # A table takes up to 30 MB.
def _spot(puzzle: Puzzle) -> Spot:
    return Spot(puzzle.codes, puzzle.guesses, puzzle.candidates, seed=0)


def _estimates(puzzle: Puzzle, parts: dict[Guess, int]) -> dict[Guess, float]:
    length = puzzle.codes.length
    return {
        given: 0 if given.hits == length else _total_by_size(size, puzzle.chances - 1, length)
        for given, size in parts.items()
    }


@lru_cache(maxsize=4096)
def _total_by_size(size: int, tries: int, length: int) -> float:
    if size <= 2 or tries <= 1:  # Nothing is better than to try them one by one.
        found = min(size, tries)
        return found * (found + 1) // 2 + (size - found) * (tries + _MISS)
    hidden = 1 - found_within(np.array([size], np.float64), tries, length)[:, 0]
    return size * float(hidden[:-1].sum() + _MISS * hidden[-1])
