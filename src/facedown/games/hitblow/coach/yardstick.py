"""What a guess costs. A total is the guesses that are still to be made, over all the candidates.

There are two yardsticks: the search, and an estimate from the sizes of the parts that a guess
makes. A guess is only ever compared with the best one by the same yardstick.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.agents import most_telling
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach.puzzle import Puzzle
from facedown.games.hitblow.expert import book
from facedown.games.hitblow.expert.spot import MOST_GUESSES, MOST_SECRETS, Spot
from facedown.games.hitblow.rules import Code, Codes, Guess
from facedown.games.hitblow.solver.odds import found_within

# A code that is not found in time counts this many guesses more than there were tries. It is the
# least for which, with two tries left, a better chance of finding the code always costs less.
_MISS = 2
_AMPLE = 50  # Tries that no game of good guesses uses up.
_QUICK_TABLE = 2_000_000  # Candidates times guesses, up to which a search is worth starting.
_QUICK_WORK = 1_500_000_000

Answer = tuple[int, int]  # Hits and near.


class Advice(NamedTuple):
    code: Code
    exact: bool
    total: int | None = None  # By the search, where that is the yardstick.


class Appraisal(NamedTuple):
    loss: float
    exact: bool
    luck: dict[Answer, float]
    risky: bool = False  # Whether the tries can run out after it, and not after the best guess.


@lru_cache(maxsize=1024)
def advise(puzzle: Puzzle) -> Advice:
    codes, tries, rng = puzzle.codes, puzzle.chances, Random(0)
    if puzzle.count <= 2 or tries == 1:
        return Advice(most_telling(puzzle.candidates, rng), exact=True)
    if puzzle.is_blank:
        return Advice(codes.symbols[: codes.length], exact=True)
    written = book.look_up(codes, puzzle.guesses, tries, rng)
    if written and not puzzle.guesses:
        return Advice(_pattern(written, codes), True, book.least_total(codes, tries))
    if puzzle.count <= _most_searched(codes) and tries > 2:
        plan = _spot(puzzle).plan(tries, _QUICK_WORK)
        if plan.code and plan.finished:
            return Advice(plan.code, plan.exact, plan.total)
    if written:
        return Advice(written, exact=True)
    saved = np.arange(tries + _MISS - 1, _MISS - 1, -1, dtype=np.float64)
    code = _spot(puzzle).for_payoff(saved, most_played_out=1)
    all_weighed = puzzle.count <= MOST_SECRETS and len(Candidates(codes, ())) <= MOST_GUESSES
    return Advice(code, exact=tries == 2 and all_weighed)


def appraise(puzzle: Puzzle, code: Code) -> Appraisal:
    return _appraise(puzzle, code if puzzle.guesses else _pattern(code, puzzle.codes))


def outlook(puzzle: Puzzle) -> float:
    """The guesses that good play still needs on average, if the tries do not run out."""
    known = advise(puzzle).total if puzzle.guesses else book.least_total(puzzle.codes, _AMPLE)
    return (known or _total_by_size(puzzle.count, _AMPLE, puzzle.codes.length)) / puzzle.count


@lru_cache(maxsize=1024)
def _appraise(puzzle: Puzzle, code: Code) -> Appraisal:
    advice, parts = advise(puzzle), puzzle.candidates.split(code)
    risky = False
    if advice.total:
        plans = _spot(puzzle).plans_after(code, puzzle.chances, _QUICK_WORK)
        if all(plan.code and plan.finished for plan in plans.values()):
            totals = {given: plans[given].total if given in plans else 0 for given in parts}
            more = puzzle.count + sum(totals.values()) - advice.total
            exact = advice.exact and all(plan.exact for plan in plans.values())
            return Appraisal(max(more, 0) / puzzle.count, exact, _luck(parts, totals))
        risky = any(plan.exact and not plan.code for plan in plans.values())

    estimates = _estimates(puzzle, parts)
    luck = _luck(parts, estimates)
    if puzzle.is_blank or book.follows(puzzle.codes, puzzle.guesses, code, puzzle.chances):
        return Appraisal(0, True, luck)
    best = _estimates(puzzle, puzzle.candidates.split(advice.code))
    # Rounding makes a tie of sums that differ only in their order.
    excess = round(sum(estimates.values()) - sum(best.values()), 6)
    exact = advice.exact and (puzzle.count <= 2 or puzzle.chances <= 2)
    # Sizes alone can hide a risk, which loses one code at the least.
    return Appraisal(max(excess, 1 if risky else 0) / puzzle.count, exact, luck, risky)


def _luck(parts: dict[Guess, int], totals: Mapping[Guess, float]) -> dict[Answer, float]:
    mean = sum(totals.values()) / sum(parts.values())
    return {(given.hits, given.near): mean - totals[given] / size for given, size in parts.items()}


def _pattern(opening: Code, codes: Codes) -> Code:
    """The first opening of the same kind: 1123 for 6256."""
    times = sorted(Counter(opening).values(), reverse=True)
    return "".join(symbol * count for symbol, count in zip(codes.symbols, times, strict=False))


def _most_searched(codes: Codes) -> int:
    return _QUICK_TABLE // min(len(Candidates(codes, ())), MOST_GUESSES)


@lru_cache(maxsize=2)  # A table takes up to 30 MB, and is wanted again only for the same move.
def _spot(puzzle: Puzzle) -> Spot:
    most = max(_most_searched(puzzle.codes), MOST_SECRETS)
    return Spot(puzzle.codes, puzzle.guesses, puzzle.candidates, seed=0, most_secrets=most)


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
