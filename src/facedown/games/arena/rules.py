"""The rules of Arena: the fighters, and what a round and a victory do to them."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from facedown.games.arena.bestiary import Bestiary, Creature
from facedown.kit import SEATS, Seat, other

ADVENTURER, ADVERSARY = SEATS
RECOVERY_ROUNDS = 5
LAST_ROUND = 500
POINTS_PER_LEVEL = 100
LIFE_PER_LEVEL = 2

Item = TypeVar("Item")


class Strategy(StrEnum):
    ATTACK = "attack"
    DEFEND = "defend"
    FEINT = "feint"
    MANEUVER = "maneuver"


class Skill(StrEnum):
    ATTACK = "attack"
    DEFENCE = "defence"


class Effect(StrEnum):
    NONE = "none"
    HURT = "hurt"
    HURT_DOUBLE = "hurt_double"
    HEALED = "healed"
    PENALISED = "penalised"


# What happens to a fighter: a row for its own strategy, and a column for the other's.
_EFFECT_ROWS = {
    Strategy.ATTACK: (Effect.HURT, Effect.NONE, Effect.NONE, Effect.NONE),
    Strategy.DEFEND: (Effect.HEALED, Effect.HEALED, Effect.HURT_DOUBLE, Effect.PENALISED),
    Strategy.FEINT: (Effect.HURT, Effect.NONE, Effect.HURT, Effect.PENALISED),
    Strategy.MANEUVER: (Effect.HURT, Effect.NONE, Effect.NONE, Effect.PENALISED),
}
EFFECTS = {
    (own, theirs): effect
    for own, row in _EFFECT_ROWS.items()
    for theirs, effect in zip(Strategy, row, strict=True)
}
LIFE_PER_HEAD = {
    Effect.NONE: 0,
    Effect.HURT: -1,
    Effect.HURT_DOUBLE: -2,
    Effect.HEALED: 1,
    Effect.PENALISED: 0,
}


class Fighter(NamedTuple):
    """A creature in a fight, with its present and its full life and skills."""

    name: str
    level: int
    points: int
    life: int
    max_life: int
    attack: int
    max_attack: int
    defence: int
    max_defence: int


class Deed(NamedTuple):
    """One fighter's part in a round, and what the round did to that fighter."""

    strategy: Strategy
    coins: int
    heads: int
    effect: Effect
    fighter: Fighter  # As the round left it, before any recovery or new level.
    change: int = 0  # To life, or to the lowered skill, within their limits.
    lowered: Skill | None = None


class Round(NamedTuple):
    number: int
    deeds: tuple[Deed, Deed]
    recovered: bool = False  # Penalties ended straight after it.


class Victory(NamedTuple):
    points: int
    raised: Skill | None = None  # Only with a new level.


class Campaign(NamedTuple):
    """The whole state of a game. It is immutable: each rule returns a new one."""

    bestiary: Bestiary
    fights: int
    adventurer: Fighter
    adversary: Fighter | None = None
    fight: int = 1
    round: int = 1
    drawn: bool = False  # Chance chose this adversary.
    choices: tuple[Strategy | None, Strategy | None] = (None, None)  # The game's only secret.
    heads: tuple[int, int] = (0, 0)
    last: Round | None = None
    victory: Victory | None = None  # The latest, until the next adversary comes in.
    victories: int = 0
    habits: tuple[tuple[int, ...], tuple[int, ...]] = ((0,) * len(Strategy),) * 2
    met: tuple[str, ...] = ()
    winner: Seat | None = None


def fresh(creature: Creature) -> Fighter:
    name, level, points, life, attack, defence, *_ = creature
    return Fighter(name, level, points, life, life, attack, attack, defence, defence)


def new_campaign(bestiary: Bestiary, fights: int) -> Campaign:
    return Campaign(bestiary, fights, fresh(bestiary.adventurer))


def fighter(campaign: Campaign, seat: Seat) -> Fighter:
    found = campaign.adventurer if seat == ADVENTURER else campaign.adversary
    assert found is not None, "no fight is on"
    return found


def meet(campaign: Campaign, name: str, *, drawn: bool) -> Campaign:
    return campaign._replace(
        adversary=fresh(campaign.bestiary[name]),
        drawn=drawn,
        last=None,
        victory=None,
        met=campaign.met if name in campaign.met else (*campaign.met, name),
    )


def choose(campaign: Campaign, seat: Seat, strategy: Strategy) -> Campaign:
    return campaign._replace(choices=_put(campaign.choices, seat, strategy))


def coins_for(thrower: Fighter, strategy: Strategy) -> int:
    return thrower.attack if strategy in (Strategy.ATTACK, Strategy.FEINT) else thrower.defence


def coins(campaign: Campaign, seat: Seat) -> int:
    return coins_for(fighter(campaign, seat), _choice(campaign, seat))


def throw(campaign: Campaign, seat: Seat, heads: int) -> Campaign:
    return campaign._replace(heads=_put(campaign.heads, seat, heads))


def clash(campaign: Campaign) -> Campaign:
    """Reveal both strategies, and hurt and heal. Penalties wait for their own coins."""
    first, second = _deed(campaign, ADVENTURER), _deed(campaign, ADVERSARY)
    return campaign._replace(
        adventurer=first.fighter,
        adversary=second.fighter,
        choices=(None, None),
        last=Round(campaign.round, (first, second)),
        habits=(_count(campaign.habits[0], first), _count(campaign.habits[1], second)),
    )


def hurt_or_healed(fighter: Fighter, effect: Effect, heads: int) -> Fighter:
    """The fighter, hurt or healed by so many heads."""
    life = fighter.life + LIFE_PER_HEAD[effect] * heads
    return fighter._replace(life=min(fighter.max_life, max(0, life)))


def weakened(fighter: Fighter, skill: Skill, heads: int) -> Fighter:
    if skill is Skill.ATTACK:
        return fighter._replace(attack=max(1, fighter.attack - heads))
    return fighter._replace(defence=max(1, fighter.defence - heads))


def is_penalised(campaign: Campaign, seat: Seat) -> bool:
    return _last(campaign).deeds[seat].effect is Effect.PENALISED


def penalise(campaign: Campaign, seat: Seat, skill: Skill) -> Campaign:
    last, victim = _last(campaign), fighter(campaign, seat)
    after = weakened(victim, skill, campaign.heads[other(seat)])
    change = after.attack - victim.attack + after.defence - victim.defence
    deed = last.deeds[seat]._replace(fighter=after, change=change, lowered=skill)
    first, second = deeds = _put(last.deeds, seat, deed)
    return campaign._replace(
        adventurer=first.fighter, adversary=second.fighter, last=last._replace(deeds=deeds)
    )


def is_down(campaign: Campaign, seat: Seat) -> bool:
    return fighter(campaign, seat).life == 0


def next_recovery(round_number: int) -> int:
    """The round at whose start a penalty taken in this one will end."""
    return (round_number // RECOVERY_ROUNDS + 1) * RECOVERY_ROUNDS


def recover(campaign: Campaign) -> Campaign:
    before = campaign.adventurer, fighter(campaign, ADVERSARY)
    first, second = map(without_penalties, before)
    last = _last(campaign)._replace(recovered=(first, second) != before)
    return campaign._replace(adventurer=first, adversary=second, last=last)


def reward(adventurer: Fighter, adversary: Fighter) -> int:
    halves = adversary.points * max(0, adversary.level - adventurer.level + 2)
    return (halves + 1) // 2  # Halves go up, where `round` would take them to the even number.


def earn(campaign: Campaign) -> Campaign:
    hero = campaign.adventurer
    points = reward(hero, fighter(campaign, ADVERSARY))
    return campaign._replace(
        adventurer=hero._replace(points=hero.points + points),
        victory=Victory(points),
        victories=campaign.victories + 1,
    )


def next_level_at(adventurer: Fighter) -> int:
    return adventurer.level * POINTS_PER_LEVEL


def level_is_due(campaign: Campaign) -> bool:
    return campaign.adventurer.points >= next_level_at(campaign.adventurer)


def level_up(campaign: Campaign, skill: Skill) -> Campaign:
    assert campaign.victory is not None
    hero = campaign.adventurer
    life = hero.max_life + LIFE_PER_LEVEL
    hero = hero._replace(
        level=hero.level + 1,
        life=life,
        max_life=life,
        max_attack=hero.max_attack + (skill is Skill.ATTACK),
        max_defence=hero.max_defence + (skill is Skill.DEFENCE),
    )
    return campaign._replace(adventurer=hero, victory=campaign.victory._replace(raised=skill))


def leave_ring(campaign: Campaign) -> Campaign:
    hero = without_penalties(campaign.adventurer)
    return campaign._replace(adventurer=hero, adversary=None, round=1, drawn=False)


def _deed(campaign: Campaign, seat: Seat) -> Deed:
    strategy, before = _choice(campaign, seat), fighter(campaign, seat)
    own, theirs = campaign.heads[seat], campaign.heads[other(seat)]
    effect = EFFECTS[strategy, _choice(campaign, other(seat))]
    after = hurt_or_healed(before, effect, own if effect is Effect.HEALED else theirs)
    return Deed(strategy, coins(campaign, seat), own, effect, after, after.life - before.life)


def _choice(campaign: Campaign, seat: Seat) -> Strategy:
    strategy = campaign.choices[seat]
    assert strategy is not None, "this seat has not chosen"
    return strategy


def _last(campaign: Campaign) -> Round:
    assert campaign.last is not None, "no round has been fought"
    return campaign.last


def _count(habit: tuple[int, ...], deed: Deed) -> tuple[int, ...]:
    return tuple(n + (used is deed.strategy) for used, n in zip(Strategy, habit, strict=True))


def without_penalties(fighter: Fighter) -> Fighter:
    return fighter._replace(attack=fighter.max_attack, defence=fighter.max_defence)


def _put(pair: tuple[Item, Item], seat: Seat, item: Item) -> tuple[Item, Item]:
    return (item, pair[1]) if seat == ADVENTURER else (pair[0], item)
