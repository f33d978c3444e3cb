"""Why a ship or a fleet may not lie somewhere, in words. None means that it may."""

from collections import Counter

from facedown.games.seabattle import grid
from facedown.games.seabattle.grid import Cell, Ship
from facedown.games.seabattle.notation import cell_name, shown
from facedown.games.seabattle.rules import Fleet, Sea
from facedown.kit.text import _, join_list, ngettext


def of_place(sea: Sea, placed: Fleet, bow: Cell, length: int, heading: int) -> str | None:
    if grid.room(sea.size, bow, heading) < length:
        return ngettext(
            "A ship of {count} cell would run off the board from {cell}.",
            "A ship of {count} cells would run off the board from {cell}.",
            length,
        ).format(count=length, cell=cell_name(bow))
    return of_ship(sea, placed, grid.ship_at(bow, length, heading))


def of_ship(sea: Sea, placed: Fleet, ship: Ship) -> str | None:
    for other in placed:
        if ship.cells & other.cells:
            message = _("{ship} would overlap the ship at {other}.")
            return message.format(ship=shown(ship.name), other=shown(other.name))
    for other in () if sea.touching else placed:
        if ship.cells & other.halo:
            message = _("{ship} would touch {other}. Ships may not touch, even at a corner.")
            return message.format(ship=shown(ship.name), other=shown(other.name))
    return None


def of_length(sea: Sea, placed: Fleet, length: int) -> str | None:
    if length not in sea.lengths:
        message = _("The fleet has no ship of length {length}. Its lengths are {lengths}.")
    elif sum(ship.length == length for ship in placed) >= sea.lengths.count(length):
        message = _("Every ship of length {length} is already placed.")
    else:
        return None
    return message.format(length=length, lengths=join_list(sea.lengths))


def of_ships(sea: Sea, ships: Fleet) -> str | None:
    """For part of a fleet."""
    for count, ship in enumerate(ships):
        before = ships[:count]
        if fault := of_length(sea, before, ship.length) or of_ship(sea, before, ship):
            return fault
    return None


def of_fleet(sea: Sea, ships: Fleet) -> str | None:
    given = [ship.length for ship in ships]
    if Counter(given) != Counter(sea.lengths):
        message = _("The fleet needs ships of lengths {lengths}, but these are {given}.")
        return message.format(
            lengths=join_list(sea.lengths),
            given=join_list(sorted(given, reverse=True)),
        )
    return of_ships(sea, ships)
