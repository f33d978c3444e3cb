"""Works out a code as a person does: by crossing symbols out, with few answers at a time.

This is constraint propagation. The steps that must combine several answers make it hard.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import and_
from typing import NamedTuple

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.rules import Codes

_MOST_GROUPS = 70  # Of one size. Where there are more, a step takes more answers at once.
_MOST_ARRANGEMENTS = 100_000  # Of symbols in places. A larger game is slow, and gets one step.


class Step(NamedTuple):
    guesses: tuple[int, ...]  # Those whose answers it combines, counted from 0.
    left: Candidates  # The codes that are not crossed out after it.


@lru_cache(maxsize=16)
def deduce(knowledge: Knowledge) -> list[Step]:
    """Steps that cross out all that can be, each with the fewest answers that get any further."""
    allowed = [Candidates(knowledge.codes, [guess]) for guess in knowledge.guesses]
    left, least = Candidates(knowledge.codes, ()), len(knowledge.candidates.outline())

    def options(size: int) -> Iterator[Step]:
        for group in combinations(range(len(allowed)), size):
            yield Step(group, reduce(and_, (allowed[x] for x in group), left).outline())

    most = _MOST_GROUPS if is_quick(knowledge.codes) else 1
    sizes = [size for size in range(1, len(allowed) + 1) if comb(len(allowed), size) <= most]
    steps = []
    while (count := len(left)) > least:
        furthest = (min(options(size), key=lambda step: len(step.left)) for size in sizes)
        steps.append(next(step for step in furthest if len(step.left) < count))
        left = steps[-1].left
    return steps


def effort(knowledge: Knowledge) -> int:
    """How many times an answer must be combined with another."""
    return sum(len(step.guesses) - 1 for step in deduce(knowledge))


def is_quick(codes: Codes) -> bool:
    return bool(len(codes.symbols) ** codes.length <= _MOST_ARRANGEMENTS)
