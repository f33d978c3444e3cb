"""The cost of each guess. A *total* is the guesses still to be made, summed over the candidates.

A total comes from the search if that is quick, else from rollouts, and for the largest sets from
the sizes of a guess's parts. A guess and the best guess are always measured by the same method.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.hitblow.agents import most_informative
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.expert import precomputed
from facedown.games.hitblow.expert.online_search import MOST_SEARCHED, OnlineSearch, count_guesses
from facedown.games.hitblow.expert.rollouts import (
    RACE_TACTICS_FROM,
    Floats,
    found_within,
    race_payoff,
)
from facedown.games.hitblow.rules import Code, Codes, Guess
from facedown.kit.coach import Cell, Grid
from facedown.kit.expert import may_compile
from facedown.kit.text import _

# A code that is not found in time counts this many guesses more than there were tries. It is the
# least for which, with two tries left, a better chance of finding the code always costs less.
_MISS = 2
_AMPLE = 50  # Tries that no game of good guesses uses up.
_QUICK_TABLE = 3_000_000  # Candidates times guesses, up to which a search is worth starting.
_QUICK_WORK = 4_000_000_000
_ERROR = 0.03  # About the most that an estimate holds against a guess that the solver finds best.
_ROUNDING = 1e-9

Answer = tuple[int, int]  # Hits and near.


class Advice(NamedTuple):
    """The best guess that was found."""

    code: Code
    exact: bool
    total: int | None = None  # Set only if the total is known from a search.


class Evaluation(NamedTuple):
    """One guess's loss against the best guess, and the luck of each answer to it."""

    loss: float
    exact: bool
    luck: dict[Answer, float]
    risky: bool = False  # Whether the tries can run out after it, and not after the best guess.


def advise(knowledge: Knowledge) -> Advice:
    """Until the search is compiled, rollouts stand in for it."""
    return _advise(knowledge, searching=may_compile())


@lru_cache(maxsize=1024)
def _advise(knowledge: Knowledge, *, searching: bool) -> Advice:
    codes, tries, rng = knowledge.codes, knowledge.chances, Random(0)
    if knowledge.count <= 2 or tries == 1:
        return Advice(most_informative(knowledge.candidates, rng), exact=True)
    if knowledge.all_guesses_alike:
        return Advice(codes.symbols[: codes.length], exact=True)
    written = precomputed.look_up(codes, knowledge.guesses, tries, rng)
    proven = precomputed.is_proven(codes)
    if written and not knowledge.guesses:
        return Advice(_pattern(written, codes), proven, precomputed.least_total(codes, tries))
    if searching and _is_searched(knowledge) and tries > 2:
        plan = _online_search(knowledge).plan(tries, _QUICK_WORK)
        if plan.code and plan.finished:
            return Advice(plan.code, plan.exact, plan.total)
    if written:
        return Advice(written, proven)
    search = _online_search(knowledge)
    code = search.for_payoff(_guesses_saved(tries))
    return Advice(code, search.is_sure_of(tries) or (tries > 2 and search.is_unbeatable(code)))


def evaluate(knowledge: Knowledge, code: Code) -> Evaluation:
    return _evaluate(knowledge, code if knowledge.guesses else _pattern(code, knowledge.codes))


def guesses_needed(knowledge: Knowledge) -> float:
    """The guesses that good play still needs on average, if the tries do not run out."""
    known = (
        advise(knowledge).total
        if knowledge.guesses
        else precomputed.least_total(knowledge.codes, _AMPLE)
    )
    return (
        known or _total_by_size(knowledge.count, _AMPLE, knowledge.codes.length)
    ) / knowledge.count


def wins_more_often(knowledge: Knowledge, code: Code, rival_candidates: int) -> bool:
    """Whether a guess is better for a race than the advice, which is the quickest on average."""
    if knowledge.count > RACE_TACTICS_FROM or knowledge.rival_is_close:
        return False
    payoff = race_payoff(rival_candidates, knowledge.tries, knowledge.codes.length)
    own, advised = _online_search(knowledge).payoffs(payoff, [code, advise(knowledge).code])
    return own > advised + _ROUNDING


@lru_cache(maxsize=1024)
def _evaluate(knowledge: Knowledge, code: Code) -> Evaluation:
    advice, parts = advise(knowledge), knowledge.candidates.split(code)
    risky = False
    if advice.total and _is_searched(knowledge):
        plans = _online_search(knowledge).plans_after(code, knowledge.chances, _QUICK_WORK)
        if all(plan.code and plan.finished for plan in plans.values()):
            totals = {given: plans[given].total if given in plans else 0 for given in parts}
            more = knowledge.count + sum(totals.values()) - advice.total
            exact = advice.exact and all(plan.exact for plan in plans.values())
            loss, error = more / knowledge.count, 0 if exact else _ERROR
            return Evaluation(loss if loss > error else 0, exact, _luck(parts, totals))
        risky = any(plan.exact and not plan.code for plan in plans.values())

    luck = _luck(parts, _estimates(knowledge, parts))
    if (
        code == advice.code
        or knowledge.all_guesses_alike
        or precomputed.follows(knowledge.codes, knowledge.guesses, code, knowledge.chances)
    ):
        return Evaluation(0, advice.exact, luck)
    exact = advice.exact and (knowledge.count <= 2 or knowledge.chances <= 2)
    loss, error = _estimated_loss(knowledge, code, advice.code)
    if risky:  # The estimate can miss a risk of running out of tries, which costs a guess or more.
        return Evaluation(max(loss, 1 / knowledge.count), exact, luck, risky)
    return Evaluation(loss if loss > error else 0, exact, luck)


def _estimated_loss(knowledge: Knowledge, code: Code, best: Code) -> tuple[float, float]:
    """The loss against the best guess, and how much of it may be the estimate's own error."""
    own, better = (
        sum(_estimates(knowledge, knowledge.candidates.split(x)).values()) / knowledge.count
        for x in (code, best)
    )
    if knowledge.count <= 2 or knowledge.chances <= 2:  # The parts' sizes are then all that counts.
        return own - better, _ROUNDING
    if knowledge.count > MOST_SEARCHED:
        return own - better, _ERROR
    payoff = _guesses_saved(knowledge.chances)
    own, better = _online_search(knowledge).payoffs(payoff, [code, best])
    return better - own, _ERROR


def _guesses_saved(tries: int) -> Floats:
    """As a payoff: by finding the code with each of the tries, over not finding it in time."""
    return np.arange(tries + _MISS - 1, _MISS - 1, -1, dtype=np.float64)


def _luck(parts: dict[Guess, int], totals: Mapping[Guess, float]) -> dict[Answer, float]:
    mean = sum(totals.values()) / sum(parts.values())
    return {(given.hits, given.near): mean - totals[given] / size for given, size in parts.items()}


def _pattern(opening: Code, codes: Codes) -> Code:
    """The first opening of the same kind: 1123 for 6256."""
    times = sorted(Counter(opening).values(), reverse=True)
    return "".join(symbol * count for symbol, count in zip(codes.symbols, times, strict=False))


def _is_searched(knowledge: Knowledge) -> bool:
    return knowledge.count * count_guesses(knowledge.codes) <= _QUICK_TABLE


@lru_cache(maxsize=2)  # A table takes a few megabytes, and is wanted again only for the same move.
def _online_search(knowledge: Knowledge) -> OnlineSearch:
    return OnlineSearch(knowledge.codes, knowledge.guesses, knowledge.candidates, seed=0)


def _estimates(knowledge: Knowledge, parts: dict[Guess, int]) -> dict[Guess, float]:
    length = knowledge.codes.length
    return {
        given: 0 if given.hits == length else _total_by_size(size, knowledge.chances - 1, length)
        for given, size in parts.items()
    }


@lru_cache(maxsize=4096)
def _total_by_size(size: int, tries: int, length: int) -> float:
    if size <= 2 or tries <= 1:  # Nothing is better than to try them one by one.
        found = min(size, tries)
        return found * (found + 1) // 2 + (size - found) * (tries + _MISS)
    hidden = 1 - found_within(np.array([size], np.float64), tries, length)[:, 0]
    return size * float(hidden[:-1].sum() + _MISS * hidden[-1])


def picture(knowledge: Knowledge) -> Grid | None:
    """The chance of each symbol in each place, or None before the first answer."""
    if not knowledge.guesses:
        return None
    places, symbols = range(knowledge.codes.length), knowledge.codes.symbols
    placing = knowledge.candidates.placing
    return Grid(
        kind="grid",
        caption=_("The chance of each symbol in each place. ✓ is certain, and · is ruled out."),
        columns=list(symbols),
        rows=[_("Place {place}").format(place=place + 1) for place in places],
        cells=[
            [_cell(len(placing(s, place)) / knowledge.count) for s in symbols] for place in places
        ],
    )


def _cell(share: float) -> Cell:
    percent = "<1%" if share < 0.01 else f"{min(share, 0.99):.0%}"
    return Cell(share=share, text={0.0: "·", 1.0: "✓"}.get(share, percent), move=None)
