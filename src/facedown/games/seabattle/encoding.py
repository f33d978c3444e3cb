"""Sea Battle for learning environments. An action is a shot, or a place for the next ship."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle import grid, notation, packing, rules
from facedown.games.seabattle.game import SeaBattle, View
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell, Ship
from facedown.games.seabattle.rules import HIT, MISS, OPEN, SUNK, Fleet, Lengths, Sea
from facedown.kit import Seat, other
from facedown.kit.encoding import Encoding, Mask, Observation, Parts

_MARKS = (OPEN, MISS, HIT, SUNK)
# The planes of an observation. Each of the two boards has one for each mark.
_TARGET, _OWN, _OWN_SHIPS, _ENEMY_SHIPS, _NEXT_SHIP, _PLANES = 0, 4, 8, 9, 10, 11
_SEARCH_EFFORT = 400  # For each place that is in doubt, and there may be hundreds of them.


def _planes_by_mark(first: int) -> Observation:
    """A cell's planes, by the byte of its mark, so that a whole board is one look-up."""
    table = np.zeros((128, _PLANES), np.float32)
    for plane, mark in enumerate(_MARKS, first):
        table[ord(mark), plane] = 1
    return table


_TARGET_PLANES, _OWN_PLANES = _planes_by_mark(_TARGET), _planes_by_mark(_OWN)
_IS_OPEN = bytes(code == ord(OPEN) for code in range(256))


class SeaBattleEncoding(Encoding[SeaBattle, View]):
    """The actions are three boards in reading order: shots, bows across, and bows down."""

    def __init__(self, game: SeaBattle) -> None:
        super().__init__(game)
        size = game.sea.size
        self.shape = (size, size, _PLANES)
        self.actions = 3 * size**2
        self._cells = tuple(grid.each(grid.square(size)))

    def observe(self, view: View, seat: Seat, parts: Parts) -> Observation:
        sea, fleets = self.game.sea, view["fleets"]
        own = fleets[seat]["ships"] or [ship.name for ship in self._ships(parts)]
        planes = _TARGET_PLANES.take(_bytes_of(view["target"]), axis=0)
        planes += _OWN_PLANES.take(_bytes_of(view["own"]), axis=0)
        planes[:, _OWN_SHIPS] = _lengths_plane(sea.size, *own)
        planes[:, _ENEMY_SHIPS] = _lengths_plane(sea.size, *fleets[other(seat)]["ships"])
        if len(own) < len(sea.lengths):
            planes[:, _NEXT_SHIP] = sea.lengths[len(own)] / sea.size
        return planes.reshape(self.shape)

    def mask(self, view: View, parts: Parts) -> Mask:
        if view["phase"] != "place":
            shots = "".join(view["target"]).encode().translate(_IS_OPEN)
            return np.frombuffer(shots.ljust(self.actions, b"\0"), np.int8).copy()
        sea = self.game.sea
        actions = _placing_actions(sea.size, sea.lengths[len(parts)])
        allowed = np.zeros(self.actions, np.int8)
        allowed[[actions[name] for name in _safe_places(sea, self._ships(parts))]] = 1
        return allowed

    def spell(self, view: View, parts: Parts) -> str:
        if view["phase"] == "place":
            return notation.write_fleet(self._ships(parts))
        return grid.NAMES[self._cells[parts[0]]]

    def is_whole(self, view: View, parts: Parts) -> bool:
        return view["phase"] != "place" or len(parts) == len(self.game.sea.lengths)

    def is_setup(self, view: View) -> bool:
        return view["phase"] == "place"

    def _ships(self, parts: Parts) -> Fleet:
        area = len(self._cells)
        return tuple(
            grid.ship_at(self._cells[action % area], length, ACROSS if action < 2 * area else DOWN)
            for action, length in zip(parts, self.game.sea.lengths, strict=False)
        )


def _bytes_of(marks: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(marks).encode(), np.uint8)


def _number(size: int, cell: Cell) -> int:
    return cell // DOWN * size + cell % DOWN


@cache
def _placing_actions(size: int, length: int) -> dict[str, int]:
    return {
        ship.name: (1 if ship.heading == ACROSS else 2) * size**2 + _number(size, ship.bow)
        for ship in grid.placements(size, length)
    }


@lru_cache(maxsize=2048)
def _lengths_plane(size: int, *names: str) -> Observation:
    """Each ship's length, as a share of the board's side, on the cells that it covers."""
    plane = np.zeros(size**2, np.float32)
    for ship in map(grid.ship_named, names):
        bow, stride = _number(size, ship.bow), 1 if ship.heading == ACROSS else size
        plane[bow : bow + ship.length * stride : stride] = ship.length / size
    return plane


@lru_cache(maxsize=512)
def _safe_places(sea: Sea, placed: Fleet) -> dict[str, Fleet]:
    """Places for the next ship, each with a proof: a way to place all the ships after it.

    A search may give up, so the proof for the previous ship is reused. It always gives one safe
    place for this ship, so placing can never reach a dead end.
    """
    known = _safe_places(sea, placed[:-1])[placed[-1].name] if placed else packing.pack(sea).ships
    assert known is not None, "a game is created only if its fleet fits"
    length, later = sea.lengths[len(placed)], sea.lengths[len(placed) + 1 :]
    safe: dict[str, Fleet] = {}
    in_doubt = rules.free_placements(sea, placed, length)
    proof: Fleet | None = rules.in_order(known)[1:]
    while True:
        if proof is not None:
            # One proof serves every place that is clear of it, so a few settle a roomy board.
            taken = rules.claimed(sea, proof)
            safe.update({ship.name: proof for ship in in_doubt if not ship.cells & taken})
            in_doubt = [ship for ship in in_doubt if ship.cells & taken]
        if not in_doubt:
            return safe
        ship = in_doubt.pop()
        proof = _first_fit(sea, (*placed, ship), later)
        if proof is None:
            proof = packing.pack(sea, (*placed, ship), _SEARCH_EFFORT).ships
        if proof is not None:
            safe[ship.name] = proof


def _first_fit(sea: Sea, placed: Fleet, lengths: Lengths) -> Fleet | None:
    """Each ship in the first place that is free. It is far quicker than a search."""
    taken = rules.claimed(sea, placed)
    ships: list[Ship] = []
    for length in lengths:
        ship = next((s for s in grid.placements(sea.size, length) if not s.cells & taken), None)
        if ship is None:
            return None
        ships.append(ship)
        taken |= rules.claimed(sea, [ship])
    return tuple(ships)


ENCODING = SeaBattleEncoding
