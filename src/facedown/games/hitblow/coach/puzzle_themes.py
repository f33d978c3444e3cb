"""Which idea a position of Hit & Blow teaches, and how hard it is. A server stores the ids."""

from collections.abc import Iterator
from itertools import islice
from operator import ne

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach import deduction, endgame
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.rules import Code
from facedown.kit.puzzles import Difficulty
from facedown.kit.text import N_

RIGHT_ORDER = "right-order"
ONE_FITS = "only-one-fits"
FIT_AND_SPLIT = "fit-and-split"
CANNOT_BE_CODE = "cannot-be-code"

LABELS = {
    RIGHT_ORDER: N_("Right symbols, wrong order"),
    ONE_FITS: N_("Only one code fits"),
    FIT_AND_SPLIT: N_("A code that fits and tells the rest apart"),
    CANNOT_BE_CODE: N_("The guess that cannot be the code"),
}
# How many codes fit in each theme. A person can list seven. With too few, luck does as well.
COUNTS = {
    RIGHT_ORDER: range(1, 2),
    ONE_FITS: range(1, 2),
    FIT_AND_SPLIT: range(4, 8),
    CANNOT_BE_CODE: range(5, 8),
}


def best_guesses(knowledge: Knowledge) -> list[Code]:
    """All of them. The first is the example: it is the most like a code that fits."""
    fitting = list(knowledge.candidates)
    if len(fitting) == 1:
        return fitting
    best = endgame.solve(knowledge).best()
    return sorted(best, key=lambda code: min(sum(map(ne, code, other)) for other in fitting))


def may_have(knowledge: Knowledge, theme: str) -> bool:
    """Whether the codes that fit allow the theme. This is quick, as it weighs no other guess."""
    count, fitting = knowledge.count, knowledge.candidates
    if count not in COUNTS[theme]:
        return False
    if count == 1:
        return (theme == ONE_FITS) == (_most_placed(knowledge) is None)
    answers = (len(fitting.split(code)) for code in fitting)
    if theme == CANNOT_BE_CODE:
        # Once a guess has had all the symbols, a code that fits is nearly always as good.
        return _most_placed(knowledge) is None and all(x < count - 1 for x in answers)
    # If most codes tell the rest apart, a blind choice is likely to be right.
    return 0 < sum(x == count for x in answers) <= count / 2


def theme_of(knowledge: Knowledge) -> str | None:
    theme = next((theme for theme in LABELS if may_have(knowledge, theme)), None)
    if knowledge.count == 1 or theme is None:
        return theme
    solved = endgame.solve(knowledge)
    best = solved.best()
    if solved.cost(best[0]).missed:
        return None
    if theme == FIT_AND_SPLIT:
        return theme
    # Where no answer leaves over two codes, a person can check a guess by counting its answers.
    countable = (max(knowledge.candidates.split(code).values()) <= 2 for code in best)
    return theme if set(knowledge.candidates).isdisjoint(best) and any(countable) else None


def difficulty_of(knowledge: Knowledge) -> Difficulty:
    """By the work of finding the codes that fit, and then of comparing them."""
    effort = deduction.effort(knowledge)
    if knowledge.count > 1:
        level = (effort + max(knowledge.count - 5, 0)) // 2
    elif (placed := _most_placed(knowledge)) is not None:
        is_one_swap = placed == knowledge.codes.length - 2
        level = 0 if is_one_swap and not effort else 1
    else:
        level = effort
    return list(Difficulty)[min(level, 2)]


def tempting_guess(knowledge: Knowledge, best: list[Code]) -> Code | None:
    """The worst code that fits, or else one that fits nearly all of the answers."""
    if worse := [code for code in knowledge.candidates if code not in best]:
        return max(worse, key=endgame.solve(knowledge).cost)
    return next((code for code in _near_misses(knowledge) if code not in best), None)


def _near_misses(knowledge: Knowledge) -> Iterator[Code]:
    played = [guess.code for guess in knowledge.guesses]
    for heeded in reversed(range(len(played))):
        fitting = islice(Candidates(knowledge.codes, knowledge.guesses[:heeded]), 50)
        yield from (code for code in fitting if code not in played)
    yield from played


def _most_placed(knowledge: Knowledge) -> int | None:
    """The most hits of a guess that had all of the code's symbols, if one had."""
    length = knowledge.codes.length
    return max((x.hits for x in knowledge.guesses if x.hits + x.near == length), default=None)
