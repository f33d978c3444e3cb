"""A1, the automaton with which a person places a fleet ship by ship. The draft is private."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from facedown.games.seabattle import faults, flow, grid, packing, random_fleets, rules
from facedown.games.seabattle.grid import ACROSS, Cell, Ship
from facedown.games.seabattle.notation import cell_name
from facedown.games.seabattle.rules import Fleet, Sea
from facedown.kit import AT_ONCE, PLAYER, Action, Automaton, Event, Input, Row
from facedown.kit.text import N_, _, join_list

# A dead end is looked for after every command, so this search must not keep a person waiting.
_DEAD_END_EFFORT = 3_000

DRAFT = N_("draft")


class Order(NamedTuple):
    """The arguments of an editor command. What it leaves out stays as it was chosen before."""

    cell: Cell | None = None
    length: int | None = None
    heading: int | None = None
    ships: Fleet = ()
    rng: Random | None = None


class Draft(NamedTuple):
    """The data of A1: the ships placed so far, and the choice for the next one."""

    sea: Sea
    length: int  # Of the chosen ship.
    heading: int = ACROSS
    placed: Fleet = ()  # In the order of placing.
    order: Order = Order()
    refusal: str | None = None


def blank(sea: Sea) -> Draft:
    return Draft(sea, sea.lengths[0])


def _aim(draft: Draft) -> Draft:
    order = draft.order
    length = draft.length if order.length is None else order.length
    return draft._replace(length=length, heading=order.heading or draft.heading)


def _bow(draft: Draft) -> Cell:
    assert draft.order.cell is not None
    return draft.order.cell


def _length_fault(draft: Draft) -> str | None:
    return faults.of_length(draft.sea, draft.placed, _aim(draft).length)


def _place_fault(draft: Draft) -> str | None:
    return faults.of_place(draft.sea, draft.placed, _bow(draft), draft.length, draft.heading)


def _bow_is_clear(draft: Draft) -> bool:
    return not rules.claimed(draft.sea, draft.placed) >> _bow(draft) & 1


def _place(draft: Draft) -> Draft:
    ship = grid.ship_at(_bow(draft), draft.length, draft.heading)
    return draft._replace(placed=(*draft.placed, ship))


def _choose_next(draft: Draft) -> Draft:
    left = rules.unplaced(draft.sea, draft.placed)
    return draft if draft.length in left else draft._replace(length=left[0])


def _ship_meant(draft: Draft) -> Ship | None:
    cell = draft.order.cell
    meant = (ship for ship in reversed(draft.placed) if cell is None or ship.cells >> cell & 1)
    return next(meant, None)


def _take_back(draft: Draft) -> Draft:
    ship = _ship_meant(draft)
    assert ship is not None
    return draft._replace(
        placed=tuple(kept for kept in draft.placed if kept != ship),
        length=ship.length,
        heading=ship.heading if ship.length > 1 else draft.heading,
    )


def _no_ship_fault(draft: Draft) -> str:
    if draft.order.cell is None:
        return _("There is no ship to take back.")
    return _("There is no ship at {cell}.").format(cell=cell_name(draft.order.cell))


def _scatter(draft: Draft) -> Draft:
    assert draft.order.rng is not None
    return draft._replace(
        placed=random_fleets.random_fleet(draft.sea, draft.order.rng, draft.placed)
    )


def _unfinished_fault(draft: Draft) -> str:
    lengths = join_list(rules.unplaced(draft.sea, draft.placed))
    return _("Place the whole fleet first. Lengths left: {lengths}.").format(lengths=lengths)


def _asks(name: str, says: str, read: Callable[[Draft], object]) -> Input[Draft]:
    return Input(name, says, DRAFT, lambda draft, signal: bool(read(draft)))


def _does(name: str, says: str, run: Callable[[Draft], Draft]) -> Action[Draft]:
    return Action(name, says, DRAFT, lambda draft, signal: run(draft))


def _refuses(name: str, says: str, why: Callable[[Draft], str | None]) -> Action[Draft]:
    return Action(name, says, PLAYER, lambda draft, signal: draft._replace(refusal=why(draft)))


PICKS = Event("e11", N_("the player chooses a ship"), PLAYER, secret=True)
TURNS = Event("e12", N_("the player turns the ship"), PLAYER, secret=True)
POINTS = Event("e13", N_("the player points at a cell"), PLAYER, secret=True)
TAKES_BACK = Event("e14", N_("the player takes a ship back"), PLAYER, secret=True)
SCATTERS = Event("e15", N_("the player asks for random places"), PLAYER, secret=True)
LISTS = Event("e16", N_("the player replaces all the ships"), PLAYER, secret=True)
CONFIRMS = Event("e17", N_("the player confirms the fleet"), PLAYER, secret=True)

ship_is_left = _asks("x11", N_("such a ship is left to place"), lambda d: not _length_fault(d))
bow_is_clear = _asks("x12", N_("a ship may start in that cell"), _bow_is_clear)
ship_fits = _asks("x13", N_("the ship fits in that direction"), lambda d: not _place_fault(d))
all_placed = _asks("x14", N_("every ship is placed"), lambda d: len(d.placed) == len(d.sea.lengths))
dead_end = _asks(
    "x15",
    N_("the other ships cannot fit"),
    lambda d: packing.pack(d.sea, d.placed, _DEAD_END_EFFORT).impossible,
)
ship_is_there = _asks("x16", N_("there is a ship to take back"), _ship_meant)
list_is_legal = _asks(
    "x17", N_("the listed ships may lie there"), lambda d: not faults.of_ships(d.sea, d.order.ships)
)

aim = _does("z11", N_("choose the ship and its direction"), _aim)
place = _does("z12", N_("place the ship"), _place)
choose_next = _does("z13", N_("choose the next ship"), _choose_next)
take_back = _does("z14", N_("take the ship back"), _take_back)
place_rest = _does("z15", N_("place the other ships at random"), _scatter)
clear = _does(
    "z16", N_("take every ship back"), lambda d: d._replace(placed=(), length=d.sea.lengths[0])
)
place_list = _does("z17", N_("place the listed ships"), lambda d: d._replace(placed=d.order.ships))
refuse_ship = _refuses("z18", N_("say that no such ship is left"), _length_fault)
refuse_place = _refuses("z19", N_("say why the ship cannot lie there"), _place_fault)
refuse_back = _refuses("z20", N_("say that no ship is there"), _no_ship_fault)
refuse_list = _refuses(
    "z21", N_("say what is wrong with the list"), lambda d: faults.of_ships(d.sea, d.order.ships)
)
refuse_early = _refuses("z22", N_("say which ships are left"), _unfinished_fault)
refuse_more = _refuses(
    "z23",
    N_("say that the fleet is complete"),
    lambda d: _("Every ship is placed. Confirm the fleet, or take a ship back."),
)


class Edit(StrEnum):
    CHOOSING = "choosing"
    POSITION = "position"
    DIRECTION = "direction"
    COUNTING = "counting"
    STUCK = "stuck"
    READY = "ready"
    CONFIRMED = "confirmed"


_UNFINISHED = (Edit.CHOOSING, Edit.STUCK)
_WAITING = (*_UNFINISHED, Edit.READY)

A1 = Automaton[Draft](
    id="A1",
    title=N_("Player's placement"),
    states={
        Edit.CHOOSING: N_("Choosing a ship and a place"),
        Edit.POSITION: N_("Checking the position"),
        Edit.DIRECTION: N_("Checking the direction"),
        Edit.COUNTING: N_("Counting the ships left"),
        Edit.STUCK: N_("Dead end"),
        Edit.READY: N_("The fleet is complete"),
        Edit.CONFIRMED: N_("The fleet is confirmed"),
    },
    start=Edit.CHOOSING,
    ends=(Edit.CONFIRMED,),
    runs_in=flow.PLACING,
    private=True,
    rows=(
        Row(_UNFINISHED, PICKS, when=(ship_is_left,), do=(aim,), to=Edit.COUNTING),
        Row(_UNFINISHED, PICKS, when=(~ship_is_left,), do=(refuse_ship,), to=Edit.COUNTING),
        Row(_WAITING, TURNS, do=(aim,), to=Edit.COUNTING),
        Row(_UNFINISHED, POINTS, when=(ship_is_left,), do=(aim,), to=Edit.POSITION),
        Row(_UNFINISHED, POINTS, when=(~ship_is_left,), do=(refuse_ship,), to=Edit.COUNTING),
        Row(Edit.POSITION, AT_ONCE, when=(bow_is_clear,), to=Edit.DIRECTION),
        Row(Edit.POSITION, AT_ONCE, when=(~bow_is_clear,), do=(refuse_place,), to=Edit.COUNTING),
        Row(Edit.DIRECTION, AT_ONCE, when=(ship_fits,), do=(place,), to=Edit.COUNTING),
        Row(Edit.DIRECTION, AT_ONCE, when=(~ship_fits,), do=(refuse_place,), to=Edit.COUNTING),
        Row(Edit.COUNTING, AT_ONCE, when=(all_placed,), to=Edit.READY),
        Row(Edit.COUNTING, AT_ONCE, when=(~all_placed, dead_end), do=(choose_next,), to=Edit.STUCK),
        Row(
            Edit.COUNTING,
            AT_ONCE,
            when=(~all_placed, ~dead_end),
            do=(choose_next,),
            to=Edit.CHOOSING,
        ),
        Row(_WAITING, TAKES_BACK, when=(ship_is_there,), do=(take_back,), to=Edit.COUNTING),
        Row(_WAITING, TAKES_BACK, when=(~ship_is_there,), do=(refuse_back,), to=Edit.COUNTING),
        Row(Edit.CHOOSING, SCATTERS, do=(place_rest,), to=Edit.READY),
        Row((Edit.STUCK, Edit.READY), SCATTERS, do=(clear, place_rest), to=Edit.READY),
        Row(_WAITING, LISTS, when=(list_is_legal,), do=(clear, place_list), to=Edit.COUNTING),
        Row(_WAITING, LISTS, when=(~list_is_legal,), do=(refuse_list,), to=Edit.COUNTING),
        Row(_UNFINISHED, CONFIRMS, do=(refuse_early,), to=Edit.COUNTING),
        Row(Edit.READY, PICKS, do=(refuse_more,), to=Edit.READY),
        Row(Edit.READY, POINTS, do=(refuse_more,), to=Edit.READY),
        Row(Edit.READY, CONFIRMS, to=Edit.CONFIRMED),
    ),
    ignores={Edit.CONFIRMED: (PICKS, TURNS, POINTS, TAKES_BACK, SCATTERS, LISTS, CONFIRMS)},
)
