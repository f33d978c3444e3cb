"""The Robot, which is the `classic` agent: automaton A2 places its fleet, and A4 aims one shot.

Both start afresh at every turn, so the Robot needs no memory. When it has hit, A3 calls A4 again.
"""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from facedown.games.seabattle import flow, grid, random_fleets, rules
from facedown.games.seabattle.flow import ENEMY_BOARD, OWN_BOARD
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell, Cells, Ship
from facedown.games.seabattle.known_cells import KnownCells
from facedown.games.seabattle.rules import Fleet, Sea
from facedown.kit import AT_ONCE, MATCH, Action, Automaton, Event, Input, Row
from facedown.kit.text import N_

MOST_FRESH_STARTS = 10

ROBOT = N_("Robot")

ASKED_TO_PLACE = Event("e21", N_("the Robot is to place its fleet"), MATCH)
ASKED_TO_SHOOT = Event("e41", N_("the Robot is to shoot"), MATCH)


class PlacerData(NamedTuple):
    """The data of A2."""

    sea: Sea
    rng: Random
    placed: Fleet = ()
    placements: tuple[Ship, ...] = ()  # The places still in question for the next ship.
    fresh_starts: int = 0


def _choose_ship(placer: PlacerData) -> PlacerData:
    length = placer.sea.lengths[len(placer.placed)]
    return placer._replace(
        placements=tuple(rules.free_placements(placer.sea, placer.placed, length))
    )


def _choose_position(placer: PlacerData) -> PlacerData:
    # A cell with two directions open comes up twice, so that every place is equally likely.
    bow = placer.rng.choice(placer.placements).bow
    return placer._replace(placements=tuple(ship for ship in placer.placements if ship.bow == bow))


all_placed = Input[PlacerData](
    "x21", N_("every ship is placed"), OWN_BOARD, lambda y, _: len(y.placed) == len(y.sea.lengths)
)
has_room = Input[PlacerData](
    "x22", N_("the ship has a place"), OWN_BOARD, lambda y, _: any(y.placements)
)
may_start_afresh = Input[PlacerData](
    "x23",
    N_("another start is worth trying"),
    ROBOT,
    lambda y, _: y.fresh_starts < MOST_FRESH_STARTS,
)

choose_ship = Action[PlacerData](
    "z31", N_("choose the longest ship left"), ROBOT, lambda y, _: _choose_ship(y)
)
choose_position = Action[PlacerData](
    "z32", N_("choose a position at random"), ROBOT, lambda y, _: _choose_position(y)
)
choose_direction = Action[PlacerData](
    "z33",
    N_("choose a direction at random"),
    ROBOT,
    lambda y, _: y._replace(placements=(y.rng.choice(y.placements),)),
)
place = Action[PlacerData](
    "z34", N_("place the ship"), OWN_BOARD, lambda y, _: y._replace(placed=y.placed + y.placements)
)
start_afresh = Action[PlacerData](
    "z35",
    N_("take every ship back"),
    OWN_BOARD,
    lambda y, _: y._replace(placed=(), fresh_starts=y.fresh_starts + 1),
)
pack_tightly = Action[PlacerData](
    "z36",
    N_("pack the whole fleet by search"),
    OWN_BOARD,
    lambda y, _: y._replace(placed=random_fleets.shuffled_packing(y.sea, y.rng)),
)


class Place(StrEnum):
    IDLE = "idle"
    SHIP = "ship"
    POSITION = "position"
    DIRECTION = "direction"
    STUCK = "stuck"
    PLACED = "placed"


A2 = Automaton[PlacerData](
    id="A2",
    title=N_("Robot's placement"),
    states={
        Place.IDLE: N_("Waiting to be called"),
        Place.SHIP: N_("Choosing the next ship"),
        Place.POSITION: N_("Choosing its position"),
        Place.DIRECTION: N_("Choosing its direction"),
        Place.STUCK: N_("Dead end"),
        Place.PLACED: N_("The fleet is complete"),
    },
    start=Place.IDLE,
    ends=(Place.PLACED,),
    runs_in=flow.PLACING,
    private=True,
    rows=(
        Row(Place.IDLE, ASKED_TO_PLACE, to=Place.SHIP),
        Row(Place.SHIP, AT_ONCE, when=(all_placed,), to=Place.PLACED),
        Row(Place.SHIP, AT_ONCE, when=(~all_placed,), do=(choose_ship,), to=Place.POSITION),
        Row(Place.POSITION, AT_ONCE, when=(has_room,), do=(choose_position,), to=Place.DIRECTION),
        Row(Place.POSITION, AT_ONCE, when=(~has_room,), to=Place.STUCK),
        Row(Place.DIRECTION, AT_ONCE, do=(choose_direction, place), to=Place.SHIP),
        Row(Place.STUCK, AT_ONCE, when=(may_start_afresh,), do=(start_afresh,), to=Place.SHIP),
        Row(Place.STUCK, AT_ONCE, when=(~may_start_afresh,), do=(pack_tightly,), to=Place.PLACED),
    ),
    ignores={Place.PLACED: (ASKED_TO_PLACE,)},
)


class ShooterData(NamedTuple):
    """The data of A4."""

    known: KnownCells
    rng: Random
    aim: Cell | None = None


def _ends_of_lines(known: KnownCells) -> Cells:
    """The unknown cells that would lengthen two or more hits in a line."""
    ends = 0
    for heading in (ACROSS, DOWN):
        ends |= grid.along(known.hit & grid.along(known.hit, heading), heading)
    return ends & known.unknown


def _longest_run(shooter: ShooterData) -> Cells:
    runs = [run for heading in (ACROSS, DOWN) for run in grid.runs(shooter.known.unknown, heading)]
    longest = max(run.bit_count() for run in runs)
    return shooter.rng.choice([run for run in runs if run.bit_count() == longest])


def _aims(name: str, says: str, cells: Callable[[ShooterData], Cells]) -> Action[ShooterData]:
    return Action(
        name, says, ROBOT, lambda g, _: g._replace(aim=g.rng.choice(list(grid.each(cells(g)))))
    )


is_wounded = Input[ShooterData](
    "x41", N_("a ship is wounded"), ENEMY_BOARD, lambda g, _: g.known.hit != 0
)
# Where ships touch, hits in a line may be on different ships, with both its ends closed.
line_is_open = Input[ShooterData](
    "x42",
    N_("hits lie in a line that can go on"),
    ENEMY_BOARD,
    lambda g, _: _ends_of_lines(g.known) != 0,
)

aim_along = _aims("z41", N_("aim along the line"), lambda g: _ends_of_lines(g.known))
aim_beside = _aims(
    "z42", N_("aim beside a hit"), lambda g: grid.beside(g.known.hit) & g.known.unknown
)
aim_at_run = _aims("z43", N_("aim into the longest run of unknown water"), _longest_run)


class Aim(StrEnum):
    IDLE = "idle"
    FINISHING = "finishing"
    SEARCHING = "searching"
    AIMED = "aimed"


A4 = Automaton[ShooterData](
    id="A4",
    title=N_("Robot's move"),
    states={
        Aim.IDLE: N_("Waiting to be called"),
        Aim.FINISHING: N_("Finishing a wounded ship"),
        Aim.SEARCHING: N_("Searching"),
        Aim.AIMED: N_("The shot is aimed"),
    },
    start=Aim.IDLE,
    ends=(Aim.AIMED,),
    runs_in=flow.AIMING,
    rebuilt_for="classic",
    rows=(
        Row(Aim.IDLE, ASKED_TO_SHOOT, when=(is_wounded,), to=Aim.FINISHING),
        Row(Aim.IDLE, ASKED_TO_SHOOT, when=(~is_wounded,), to=Aim.SEARCHING),
        Row(Aim.FINISHING, AT_ONCE, when=(line_is_open,), do=(aim_along,), to=Aim.AIMED),
        Row(Aim.FINISHING, AT_ONCE, when=(~line_is_open,), do=(aim_beside,), to=Aim.AIMED),
        Row(Aim.SEARCHING, AT_ONCE, do=(aim_at_run,), to=Aim.AIMED),
    ),
    ignores={Aim.AIMED: (ASKED_TO_SHOOT,)},
)
