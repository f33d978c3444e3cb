"""Which of the Adventurer's positions are puzzles, and the theme and difficulty of each.

A round's theme is the one fact on the board that decides it: change that fact, and another
strategy is best. So every theme has several answers, and its name gives none away.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from facedown.games.arena import rules
from facedown.games.arena.agents import WOUNDED_BELOW
from facedown.games.arena.bestiary import difficulty as toughness
from facedown.games.arena.bestiary import standard
from facedown.games.arena.coach.evaluation import (
    ArenaContext,
    ChallengeEvaluation,
    RoundEvaluation,
    evaluate_challenge,
    evaluate_round,
)
from facedown.games.arena.expert.online_search import ALWAYS_SOLVED
from facedown.games.arena.expert.precomputed import CLASSIC
from facedown.games.arena.game import Arena, View
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Fighter, Strategy
from facedown.games.arena.solver.matchup import Matchup, Stats
from facedown.kit.puzzles import Difficulty
from facedown.kit.text import N_

RACE, LAST_LIFE, PENALTY, WOUNDS = "race", "last-life", "penalty", "wounds"
LABELS = {
    RACE: N_("Strike or heal?"),
    LAST_LIFE: N_("The adversary's last life"),
    PENALTY: N_("A penalty changes the plan"),
    WOUNDS: N_("Will the wounds carry over?"),
}
# A theme's other difficulties are rare, or nearly always have the same answer.
DIFFICULTIES = {
    RACE: (Difficulty.EASY, Difficulty.MEDIUM),
    LAST_LIFE: (Difficulty.HARD,),
    PENALTY: (Difficulty.MEDIUM,),
    WOUNDS: tuple(Difficulty),
}

CLEAR = 0.02  # The least lead of the best move, where winning the fight unhurt is worth 1.
_WIDE = 0.03  # The coach calls a loss of this size a mistake.
_MOST_FOR_TWO_SOLVES = ALWAYS_SOLVED // 2  # The theme of wounds needs a second one.
_HIGHEST_CALLER = 2  # Above this level, the shipped fights only bound what a call is worth.

Move = TypeVar("Move", bound=str)


class Contrast(NamedTuple):
    """A position that differs in one fact, and has another best strategy."""

    theme: str
    evaluation: RoundEvaluation


@dataclass(frozen=True)
class RoundPuzzle:
    """A round in which one strategy is clearly best."""

    context: ArenaContext
    evaluation: RoundEvaluation

    @cached_property
    def contrast(self) -> Contrast | None:
        for theme, variant in _variants(self.context, self.evaluation):
            other = round_worths(variant)
            if other.exact and other.best != self.evaluation.best:
                return Contrast(theme, other)
        return None

    @property
    def theme(self) -> str | None:
        return self.contrast.theme if self.contrast else None

    @property
    def difficulty(self) -> Difficulty:
        found = self.evaluation
        # In danger, a player thinks first of striking or healing.
        is_unexpected = found.best not in (Strategy.ATTACK, Strategy.DEFEND)
        return _difficulty(found.worths, _by_looks(found).index(found.best) + is_unexpected)

    @property
    def tempting(self) -> Strategy:
        if self.contrast:
            return self.contrast.evaluation.best
        return next(one for one in _by_looks(self.evaluation) if one != self.evaluation.best)


class CallPuzzle(NamedTuple):
    """A choice of adversary in which one page of the book is clearly best."""

    evaluation: ChallengeEvaluation

    @property
    def difficulty(self) -> Difficulty:
        found = self.evaluation
        return _difficulty(found.worths, int(found.best != self._weakest))

    @property
    def tempting(self) -> str:
        best, second, *_rest = self.evaluation.worths
        return second if best == self._weakest else self._weakest

    @property
    def _weakest(self) -> str:
        foes = self.evaluation.foes
        return min(foes, key=lambda call: toughness(foes[call]))


def round_puzzle(context: ArenaContext) -> RoundPuzzle | None:
    if _outcomes(context.view) > ALWAYS_SOLVED:
        return None
    # An uploaded list has no shipped fights, so the fights after this one could only be guessed.
    if wounds_carry_over(context) and not has_standard_list(context.game):
        return None
    found = round_worths(context)
    return RoundPuzzle(context, found) if found.exact and _lead(found.worths) >= CLEAR else None


def call_puzzle(context: ArenaContext) -> CallPuzzle | None:
    if not has_standard_list(context.game) or context.view["adventurer"]["level"] > _HIGHEST_CALLER:
        return None
    found = call_worths(context)
    # Nothing on the board could show that the crowd's pick is best.
    if not found.exact or found.best == FIGHT or _lead(found.worths) < CLEAR:
        return None
    return CallPuzzle(found)


def round_worths(context: ArenaContext) -> RoundEvaluation:
    return evaluate_round(context if wounds_carry_over(context) else _as_last_fight(context))


def call_worths(context: ArenaContext) -> ChallengeEvaluation:
    """The book is this game's alone, so that the answer is the same for whoever looks at it."""
    return evaluate_challenge(replace(context, game=Arena(context.game.options)), FIGHT)


def has_standard_list(game: Arena) -> bool:
    return not game.list_ids and game.bestiary == standard()


def is_last_fight(context: ArenaContext) -> bool:
    return bool(context.view["fight"] == context.game.options["fights"])


def wounds_carry_over(context: ArenaContext) -> bool:
    """If they do not, the best play for the campaign is the best play for this fight."""
    view = context.view
    points = view["adventurer"]["points"] + (view["reward"] or 0)
    return not is_last_fight(context) and points < view["next_level"]


def _variants(context: ArenaContext, found: RoundEvaluation) -> Iterator[tuple[str, ArenaContext]]:
    """For each theme, the position with that theme's fact changed."""
    hero, foe = found.own, found.rival
    # This theme is first, so the answers of the others do not depend on the fights to come.
    if has_standard_list(context.game) and not is_last_fight(context):
        if _outcomes(context.view) > _MOST_FOR_TWO_SOLVES:
            return
        if wounds_carry_over(context):
            yield WOUNDS, _as_last_fight(context)
        else:
            # The earliest fight at this level, so that many positions share one solved fight.
            just_risen = hero._replace(points=rules.POINTS_PER_LEVEL * (hero.level - 1))
            yield WOUNDS, _changed(context, fight=hero.level, adventurer=just_risen._asdict())
    if foe.life < WOUNDED_BELOW <= foe.max_life:
        yield LAST_LIFE, _with_fighters(context, hero, foe._replace(life=WOUNDED_BELOW))
    rested = rules.without_penalties(hero), rules.without_penalties(foe)
    if rested != (hero, foe):
        yield PENALTY, _with_fighters(context, *rested)
    if hero.life < hero.max_life and foe.life >= WOUNDED_BELOW:
        for life in (foe.life + step for step in (-1, 1, -2, 2)):
            if WOUNDED_BELOW <= life <= foe.max_life:
                yield RACE, _with_fighters(context, hero, foe._replace(life=life))


def _as_last_fight(context: ArenaContext) -> ArenaContext:
    return _changed(context, fight=context.game.options["fights"])


def _with_fighters(context: ArenaContext, hero: Fighter, foe: Fighter) -> ArenaContext:
    return _changed(context, adventurer=hero._asdict(), adversary=foe._asdict())


def _changed(context: ArenaContext, **changes: Any) -> ArenaContext:
    return replace(context, view=cast(View, {**context.view, **changes}))


def _by_looks(found: RoundEvaluation) -> list[Strategy]:
    """As they look one round ahead: by the share of each fighter's life that changes."""

    def trade(strategy: Strategy) -> float:
        odds = found.odds(strategy)
        return odds.own_life / found.own.life - odds.their_life / found.rival.life

    return sorted(Strategy, key=trade, reverse=True)


def _difficulty(worths: Mapping[Move, float], doubts: int) -> Difficulty:
    """A step harder for each cause to doubt the best move, and for a narrow lead."""
    steps = doubts + (_lead(worths) < _WIDE)
    return list(Difficulty)[min(steps, len(Difficulty) - 1)]


def _lead(worths: Mapping[Move, float]) -> float:
    *_rest, second, best = sorted(worths.values())
    return best - second


def _outcomes(view: View) -> int:
    hero, foe = (
        Stats(one["max_life"], one["max_attack"], one["max_defence"])
        for one in (view["adventurer"], view["adversary"])
        if one
    )
    return Matchup(hero, foe, CLASSIC).outcomes
