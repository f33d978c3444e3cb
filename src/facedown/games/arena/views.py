"""What a seat is told of a campaign, and the check of a view that comes from outside."""

from typing import NotRequired, TypedDict, cast

from facedown.engine.turn import Seat
from facedown.errors import BadPosition
from facedown.games.arena import rules
from facedown.games.arena.bestiary import Bestiary, Creature
from facedown.games.arena.rules import Campaign, Deed, Fighter, Strategy
from facedown.i18n import _
from facedown.jsonl import Json, is_whole

_LARGEST = 10**9  # Far beyond any score, and a bound for numbers that have no other.


class FighterView(TypedDict):
    name: str
    level: int
    points: int
    life: int
    max_life: int
    attack: int
    max_attack: int
    defence: int
    max_defence: int


class Position(TypedDict):
    phase: str
    fight: int
    round: int
    adventurer: FighterView
    adversary: FighterView | None
    habits: NotRequired[list[dict[str, int]]]


class DeedView(TypedDict):
    strategy: str
    coins: int
    heads: int
    effect: str
    change: int
    lowered: str | None
    fighter: FighterView


class RoundView(TypedDict):
    round: int
    deeds: list[DeedView]
    recovered: bool


class VictoryView(TypedDict):
    points: int
    raised: str | None


class Look(TypedDict):
    portrait: str | None
    names: dict[str, str]


class View(Position):
    chosen: str | None
    choices: NotRequired[list[str | None]]  # Both seats' strategies, where all is revealed.
    coins: dict[str, int]
    drawn: bool
    last: RoundView | None
    victory: VictoryView | None
    victories: int
    reward: int | None
    penalties_end: int
    next_level: int
    met: list[str]
    adversaries: int
    looks: dict[str, Look]


def show(campaign: Campaign, phase: str, seat: Seat | None) -> View:
    hero, foe, last = campaign.adventurer, campaign.adversary, campaign.last
    chosen = None if seat is None else campaign.choices[seat]
    own = None if seat is None else (hero, foe)[seat]
    # A beaten adversary has left the ring, but screens still draw its last round.
    in_sight = (hero, foe or (last and last.deeds[rules.ADVERSARY].fighter))
    return {
        "phase": phase,
        "fight": campaign.fight,
        "round": campaign.round,
        "adventurer": _fighter(hero),
        "adversary": None if foe is None else _fighter(foe),
        "habits": [dict(zip(map(str, Strategy), habit, strict=True)) for habit in campaign.habits],
        "chosen": None if chosen is None else chosen.value,
        "coins": {s.value: rules.coins_for(own, s) for s in Strategy} if own else {},
        "drawn": campaign.drawn,
        "last": None if last is None else _round(last),
        "victory": None if campaign.victory is None else _victory(campaign.victory),
        "victories": campaign.victories,
        "reward": None if foe is None else rules.reward(hero, foe),
        "penalties_end": rules.next_recovery(campaign.round),
        "next_level": rules.next_level_at(hero),
        "met": list(campaign.met),
        "adversaries": campaign.bestiary.size,
        "looks": {one.name: _look(campaign.bestiary[one.name]) for one in in_sight if one},
    }


def _fighter(fighter: Fighter) -> FighterView:
    return cast(FighterView, fighter._asdict())


def _round(last: rules.Round) -> RoundView:
    deeds = [_deed(deed) for deed in last.deeds]
    return {"round": last.number, "deeds": deeds, "recovered": last.recovered}


def _deed(deed: Deed) -> DeedView:
    return {
        "strategy": deed.strategy.value,
        "coins": deed.coins,
        "heads": deed.heads,
        "effect": deed.effect.value,
        "change": deed.change,
        "lowered": None if deed.lowered is None else deed.lowered.value,
        "fighter": _fighter(deed.fighter),
    }


def _victory(victory: rules.Victory) -> VictoryView:
    raised = None if victory.raised is None else victory.raised.value
    return {"points": victory.points, "raised": raised}


def _look(creature: Creature) -> Look:
    return {"portrait": creature.portrait, "names": dict(creature.translations)}


def read(view: Json, bestiary: Bestiary, fights: int) -> Position:
    phase = view.get("phase")
    if phase == "over":
        raise BadPosition(_("The game is over."))
    if phase not in ("choose", "fight"):
        raise BadPosition(_('"phase" must be "choose" or "fight".'))
    fighting = phase == "fight"
    if not fighting and view.get("adversary") is not None:
        raise BadPosition(_('"adversary" must be null until one is chosen.'))
    position = Position(
        phase=phase,
        fight=_read_number(view, "fight", 1, fights),
        round=_read_number(view, "round", 1, rules.LAST_ROUND if fighting else 1),
        adventurer=_fighter(_read_adventurer(view, bestiary, fights)),
        adversary=_fighter(_read_adversary(view, bestiary)) if fighting else None,
    )
    if view.get("habits") is not None:
        position["habits"] = _read_habits(view["habits"])
    return position


def _read_number(holder: Json, key: str, low: int, high: int = _LARGEST) -> int:
    value = holder.get(key)
    if not is_whole(value) or not low <= value <= high:
        message = _('"{key}" must be a whole number from {low} to {high}.')
        raise BadPosition(message.format(key=key, low=low, high=high))
    return value


def _read_fighter(view: Json, key: str) -> Fighter:
    given = view.get(key)
    if not isinstance(given, dict) or not isinstance(given.get("name"), str):
        raise BadPosition(_('"{key}" must be a fighter with a "name".').format(key=key))
    try:
        numbers = {"level": _read_number(given, "level", 1)}
        numbers["points"] = _read_number(given, "points", 0)
        for measure in ("life", "attack", "defence"):
            numbers[f"max_{measure}"] = full = _read_number(given, f"max_{measure}", 1)
            numbers[measure] = _read_number(given, measure, 1, full)
    except BadPosition as error:
        raise BadPosition(_('In "{key}": {cause}').format(key=key, cause=error)) from None
    return Fighter(given["name"], **numbers)


def _read_adventurer(view: Json, bestiary: Bestiary, fights: int) -> Fighter:
    hero, novice = _read_fighter(view, "adventurer"), bestiary.adventurer
    if hero.name != novice.name:
        raise BadPosition(_('The Adventurer\'s "name" must be "{name}".').format(name=novice.name))
    levels = hero.level - novice.level
    gains = hero.max_attack - novice.attack, hero.max_defence - novice.defence
    life = novice.life + rules.LIFE_PER_LEVEL * levels
    if hero.max_life != life or min(gains) < 0 or sum(gains) != levels:
        raise BadPosition(_("The Adventurer's full life, attack and defence do not fit the level."))
    if levels >= fights or hero.points < rules.POINTS_PER_LEVEL * levels:
        raise BadPosition(_("The Adventurer has too few fights or points for this level."))
    return hero


def _read_adversary(view: Json, bestiary: Bestiary) -> Fighter:
    foe = _read_fighter(view, "adversary")
    creature = bestiary.find(foe.name)
    if creature is None:
        raise BadPosition(_("There is no adversary of that name."))
    rested = foe._replace(life=foe.max_life, attack=foe.max_attack, defence=foe.max_defence)
    if rested._replace(name=creature.name) != rules.fresh(creature):
        raise BadPosition(_("The adversary's level, points and full values do not fit its name."))
    return foe._replace(name=creature.name)


def _read_habits(habits: object) -> list[dict[str, int]]:
    match habits:
        case [dict(first), dict(second)]:
            return [
                {strategy: _read_number(habit, strategy, 0) for strategy in map(str, Strategy)}
                for habit in (first, second)
            ]
    raise BadPosition(_('"habits" must hold a count of each strategy for each of the two seats.'))
