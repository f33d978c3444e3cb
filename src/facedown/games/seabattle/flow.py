"""The order of play in Sea Battle: A0 is the phases, and A3 is the exchange of shots.

Every input here asks something that both seats know once the event has been answered.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from facedown.games.seabattle import grid, rules
from facedown.games.seabattle.grid import Cell
from facedown.games.seabattle.rules import Battle
from facedown.kit import (
    AT_ONCE,
    MATCH,
    NESTED_ENDED,
    SEATS,
    Action,
    Automaton,
    Event,
    Input,
    Row,
    Seat,
    Signal,
    Waiting,
)
from facedown.kit.text import N_

T = TypeVar("T")

OWN_BOARD, ENEMY_BOARD, OPTIONS = N_("own board"), N_("enemy board"), N_("options")

PLACES_FLEET = Event("e1", N_("a player places a fleet"), secret=True)
SHOOTS = Event("e2", N_("a player shoots"))


def _of_shot(rule: Callable[[Battle, Seat, Cell], T]) -> Callable[[Battle, Signal], T]:
    return lambda battle, shot: rule(battle, shot.mover, grid.CELLS[shot.text])


from_first = Input[Battle](
    "x1", N_("the fleet is the first player's"), MATCH, lambda _, e: e.seat == 0
)
hits = Input[Battle]("x2", N_("the shot hits a ship"), ENEMY_BOARD, _of_shot(rules.hits))
sinks = Input[Battle]("x3", N_("the shot sinks the ship"), ENEMY_BOARD, _of_shot(rules.sinks))
fleet_is_sunk = Input[Battle](
    "x4", N_("the whole fleet is sunk"), ENEMY_BOARD, lambda b, e: rules.fleet_is_sunk(b, e.mover)
)
extra_shot = Input[Battle](
    "x5", N_("a hit earns another shot"), OPTIONS, lambda b, _: b.sea.extra_shot
)

hide_fleet = Action[Battle](
    "z1",
    N_("hide the fleet on its board"),
    OWN_BOARD,
    lambda b, e: rules.hide_fleet(b, e.mover, grid.ships_named(e.text)),
)
mark_miss = Action[Battle]("z2", N_("mark a miss"), ENEMY_BOARD, _of_shot(rules.mark_miss))
mark_hit = Action[Battle]("z3", N_("mark a hit"), ENEMY_BOARD, _of_shot(rules.mark_hit))
mark_sunk = Action[Battle](
    "z4", N_("mark the ship as sunk"), ENEMY_BOARD, _of_shot(rules.mark_sunk)
)
declare_winner = Action[Battle](
    "z5", N_("let the last shooter win"), MATCH, lambda b, e: b._replace(winner=e.mover)
)


class Fire(StrEnum):
    FIRST_AIMS = "first_aims"
    FIRST_HAS_HIT = "first_has_hit"
    SECOND_AIMS = "second_aims"
    SECOND_HAS_HIT = "second_has_hit"
    CEASED = "ceased"


def _shot_rows(aims: Fire, has_hit: Fire, other_aims: Fire) -> tuple[Row[Battle], ...]:
    """One player's shots. After a hit, the other player is not called on."""
    return (
        Row(aims, SHOOTS, when=(~hits,), do=(mark_miss,), to=other_aims),
        Row(aims, SHOOTS, when=(hits, ~sinks), do=(mark_hit,), to=has_hit),
        Row(aims, SHOOTS, when=(hits, sinks), do=(mark_sunk,), to=has_hit),
        Row(has_hit, AT_ONCE, when=(fleet_is_sunk,), to=Fire.CEASED),
        Row(has_hit, AT_ONCE, when=(~fleet_is_sunk, extra_shot), to=aims),
        Row(has_hit, AT_ONCE, when=(~fleet_is_sunk, ~extra_shot), to=other_aims),
    )


A3 = Automaton[Battle](
    id="A3",
    title=N_("Game control"),
    states={
        Fire.FIRST_AIMS: N_("The first player aims"),
        Fire.FIRST_HAS_HIT: N_("The first player has hit"),
        Fire.SECOND_AIMS: N_("The second player aims"),
        Fire.SECOND_HAS_HIT: N_("The second player has hit"),
        Fire.CEASED: N_("A fleet is sunk"),
    },
    start=Fire.FIRST_AIMS,
    ends=(Fire.CEASED,),
    slots={Fire.FIRST_AIMS: 0, Fire.SECOND_AIMS: 1},
    rows=(
        *_shot_rows(Fire.FIRST_AIMS, Fire.FIRST_HAS_HIT, Fire.SECOND_AIMS),
        *_shot_rows(Fire.SECOND_AIMS, Fire.SECOND_HAS_HIT, Fire.FIRST_AIMS),
    ),
    ignores={Fire.CEASED: (SHOOTS,)},
)


class Phase(StrEnum):
    BOTH_PLACE = "both_place"
    FIRST_PLACES = "first_places"
    SECOND_PLACES = "second_places"
    BATTLE = "battle"
    OVER = "over"


PLACING = (Phase.BOTH_PLACE, Phase.FIRST_PLACES, Phase.SECOND_PLACES)
AIMING = (Fire.FIRST_AIMS, Fire.SECOND_AIMS)

A0 = Automaton[Battle](
    id="A0",
    title=N_("Main process"),
    states={
        Phase.BOTH_PLACE: N_("Both players place ships"),
        Phase.FIRST_PLACES: N_("The first player places ships"),
        Phase.SECOND_PLACES: N_("The second player places ships"),
        Phase.BATTLE: N_("Battle"),
        Phase.OVER: N_("Game over"),
    },
    start=Phase.BOTH_PLACE,
    ends=(Phase.OVER,),
    nested={Phase.BATTLE: A3},
    slots={
        Phase.BOTH_PLACE: Waiting(SEATS),
        Phase.FIRST_PLACES: 0,
        Phase.SECOND_PLACES: 1,
    },
    rows=(
        Row(
            Phase.BOTH_PLACE,
            PLACES_FLEET,
            when=(from_first,),
            do=(hide_fleet,),
            to=Phase.SECOND_PLACES,
        ),
        Row(
            Phase.BOTH_PLACE,
            PLACES_FLEET,
            when=(~from_first,),
            do=(hide_fleet,),
            to=Phase.FIRST_PLACES,
        ),
        Row(
            (Phase.FIRST_PLACES, Phase.SECOND_PLACES),
            PLACES_FLEET,
            do=(hide_fleet,),
            to=Phase.BATTLE,
        ),
        Row(Phase.BATTLE, NESTED_ENDED, do=(declare_winner,), to=Phase.OVER),
    ),
    ignores={
        **dict.fromkeys(PLACING, (SHOOTS,)),
        Phase.BATTLE: (PLACES_FLEET,),
        Phase.OVER: (PLACES_FLEET, SHOOTS),
    },
)
