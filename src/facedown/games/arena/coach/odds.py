"""The probabilities of what one round does to the fighters, for the coach's sentences."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from facedown.games.arena import rules
from facedown.games.arena.rules import ADVENTURER, EFFECTS, Effect, Fighter, Skill, Strategy
from facedown.games.arena.solver.rounds import throws
from facedown.kit import Seat


class EffectResult(NamedTuple):
    """One way in which an effect can fall on a fighter."""

    fighter: Fighter
    chance: float
    heads: int  # Its own if it is healed, and otherwise the rival's.
    lowered: Skill | None = None


class Odds(NamedTuple):
    """The chances that one strategy has in this round, for the fighter who plays it."""

    wins: float  # The chance that the round wins the fight.
    loses: float
    weakens: float  # The chance that it lowers a skill of the rival's.
    own_life: float  # The mean change.
    their_life: float


class _Harm(NamedTuple):
    falls: float
    weakened: float
    life: float


@lru_cache(maxsize=1024)
def results_of(fighter: Fighter, rival: Fighter, effect: Effect) -> tuple[EffectResult, ...]:
    if effect is Effect.NONE:
        return (EffectResult(fighter, 1.0, 0),)
    if effect is Effect.PENALISED:
        return tuple(
            EffectResult(rules.weakened(fighter, skill, heads), chance / len(Skill), heads, skill)
            for heads, chance in throws(rival.defence)
            for skill in Skill
        )
    coins = fighter.defence if effect is Effect.HEALED else rival.attack
    return tuple(
        EffectResult(rules.hurt_or_healed(fighter, effect, heads), chance, heads)
        for heads, chance in throws(coins)
    )


def odds(
    seat: Seat, own: Fighter, rival: Fighter, strategy: Strategy, their_mix: Sequence[float]
) -> Odds:
    total = [0.0] * len(Odds._fields)
    for theirs, share in zip(Strategy, their_mix, strict=True):
        taken = _harm(own, rival, EFFECTS[strategy, theirs])
        dealt = _harm(rival, own, EFFECTS[theirs, strategy])
        # When both fall, it is the Adventurer who has lost.
        both = taken.falls * dealt.falls
        wins = dealt.falls - both * (seat == ADVENTURER)
        loses = taken.falls - both * (seat != ADVENTURER)
        clash = Odds(wins, loses, dealt.weakened, taken.life, dealt.life)
        total = [so_far + share * more for so_far, more in zip(total, clash, strict=True)]
    return Odds(*total)


@lru_cache(maxsize=1024)
def _harm(fighter: Fighter, rival: Fighter, effect: Effect) -> _Harm:
    ways = results_of(fighter, rival, effect)
    return _Harm(
        falls=sum(way.chance for way in ways if way.fighter.life == 0),
        weakened=sum(way.chance for way in ways if way.lowered and way.fighter != fighter),
        life=sum(way.chance * (way.fighter.life - fighter.life) for way in ways),
    )
