"""Arena as the engine sees it: options, views and legal moves."""

from collections.abc import Mapping
from functools import cached_property
from typing import NotRequired, Self, TypedDict, cast

from facedown.games.arena import flow, notation, rules
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.flow import Stage
from facedown.games.arena.own_bestiary import BestiaryOption, row_of
from facedown.games.arena.rules import Campaign, Deed, Fighter, Strategy
from facedown.kit import (
    BadPosition,
    Event,
    IllegalMove,
    Json,
    Number,
    OptionSchema,
    Seat,
    State,
    is_whole,
)
from facedown.kit.lists import ListGame
from facedown.kit.text import N_, _

_LARGEST = 10**9  # Far beyond any score, and a bound for numbers that have no other.


# A view does not tell the waits for chance apart from the phases that they belong to.
_PHASES: Mapping[str, Stage] = {Stage.DRAW: Stage.CHOOSE, Stage.NEW_LEVEL: Stage.FIGHT}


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
    """The part of a view that is needed to choose a move."""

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
    """How to show a fighter: its portrait, and its name in each language."""

    portrait: str | None
    names: dict[str, str]


class View(Position):
    """All that a seat is shown."""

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


class Arena(ListGame[Campaign, Position]):
    """The rules and automata of Arena, behind the engine's `Game` interface."""

    name = "arena"
    flow = flow.R0
    schema = OptionSchema(
        (
            Number("fights", N_("Fights to survive"), default=10, low=1, high=10),
            BestiaryOption("bestiary", N_("Your own adversaries")),
        )
    )

    def __init__(
        self, options: Mapping[str, object] | None = None, bestiary: Bestiary | None = None
    ) -> None:
        super().__init__(options)
        self._usual = bestiary or standard()

    @cached_property
    def bestiary(self) -> Bestiary:
        return self.option_list("bestiary") or self._usual

    def discoveries(self, view: Position) -> list[str]:
        ring = [view["adversary"]["name"]] if view["adversary"] else []
        return cast(View, view).get("met", ring)  # A view from outside has only the ring.

    def book(self) -> list[Json]:
        # A file of discoveries may have been edited.
        known = {foe for name in self.discovered if (foe := self.bestiary.find(name))}
        in_order = sorted(known, key=lambda foe: (foe.level, foe.points, foe.name))
        return [_page(foe) for foe in in_order]

    def as_seen_in(self, view: Position) -> Self:
        if not self.has_ids_only:
            return self
        rows, total = [], cast(View, view)["adversaries"]
        if foe := view["adversary"]:
            full = foe["max_life"], foe["max_attack"], foe["max_defence"]
            rows.append(row_of(Creature(foe["name"], foe["level"], foe["points"], *full)))
        part = {"id": self.options["bestiary"], "total": total, "rows": rows}
        return type(self)(self.options | {"bestiary": rows if len(rows) == total else part})

    def set_up(self) -> Campaign:
        return rules.new_campaign(self.bestiary, self.options["fights"])

    def event(self, state: State[Campaign], seat: Seat | None, move: str) -> Event:
        # The word is the same with a name and without one, so it cannot tell them apart.
        return flow.NAMES_NOBODY if move == notation.FIGHT else super().event(state, seat, move)

    def winner(self, data: Campaign) -> Seat | None:
        return data.winner

    def scores(self, data: Campaign) -> tuple[int, int]:
        return (data.adventurer.points, 0)

    def view(self, state: State[Campaign], seat: Seat | None) -> View:
        stage = Stage(state.phase)
        return _view_of(state.data, _PHASES.get(stage, stage).value, seat)

    def closed_view(self, state: State[Campaign], seat: Seat | None) -> View:
        return self.view(state, seat)  # The end shows no adversary that was not met.

    def reveal(self, state: State[Campaign]) -> View:
        view = self.view(state, None)
        view["choices"] = [None if one is None else one.value for one in state.data.choices]
        return view

    def read_view(self, view: Json) -> Position:
        # Between fights a view names no adversary, so it can be read without the list.
        needs_no_list = self.has_ids_only and view.get("adversary") is None
        bestiary = standard() if needs_no_list else self.bestiary
        return _read_position(view, bestiary, self.options["fights"])

    def parse(self, view: Position, text: str) -> str:
        if view["phase"] == Stage.CHOOSE:
            return notation.parse_challenge(text, self.bestiary)
        return notation.parse_strategy(text)

    def check(self, view: Position, move: str) -> None:
        # Whatever can be read in a phase is legal in it, so only its own notation need pass.
        if self.parse(view, move) != move:
            raise IllegalMove(_("That move cannot be made now."))

    def legal(self, view: Position) -> list[str] | None:
        # To list the challenges would give the adversaries' names away.
        return None if view["phase"] == Stage.CHOOSE else list(map(str, Strategy))


def _view_of(campaign: Campaign, phase: str, seat: Seat | None) -> View:
    hero, foe, last = campaign.adventurer, campaign.adversary, campaign.last
    chosen = None if seat is None else campaign.choices[seat]
    own = None if seat is None else (hero, foe)[seat]
    # A beaten adversary has left the ring, but boards still draw its last round.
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


def _page(foe: Creature) -> Json:
    return {
        "name": foe.name,
        "title": foe.title,
        "portrait": foe.portrait,
        "level": foe.level,
        "points": foe.points,
        "life": foe.life,
        "attack": foe.attack,
        "defence": foe.defence,
    }


def _look(creature: Creature) -> Look:
    return {"portrait": creature.portrait, "names": dict(creature.translations)}


def _read_position(view: Json, bestiary: Bestiary, fights: int) -> Position:
    """Checks a view that comes from outside. Raises BadPosition."""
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
