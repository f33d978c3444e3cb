"""Random fleets: uniform by rejection sampling, or by Gibbs sampling on a crowded board."""

from collections.abc import Callable
from random import Random

from facedown.games.seabattle import grid, packing, rules
from facedown.games.seabattle.grid import DOWN, Ship
from facedown.games.seabattle.rules import Fleet, Sea

# One attempt in about 4,000 is a legal Russian fleet, so all of these fail once in millions.
_ATTEMPTS = 60_000
_MOVES_PER_SHIP = 4


def random_fleet(sea: Sea, rng: Random, placed: Fleet = ()) -> Fleet:
    """A whole fleet that keeps the placed ships, or a fresh one if they leave no room.

    Every fleet is equally likely, unless the board is too crowded to find one by luck.
    """
    if placed and packing.pack(sea, placed).ships is None:
        placed = ()
    ships = _rejection_sample(sea, rng, placed)
    return placed + (shuffled_packing(sea, rng, placed) if ships is None else ships)


def shuffled_packing(sea: Sea, rng: Random, placed: Fleet = ()) -> Fleet:
    """Starts from the packing search's fleet, and moves random ships to random free places."""
    packed = packing.pack(sea, placed).ships
    assert packed is not None, "a game is created only if its fleet fits"
    ships = list(packed if placed else random_symmetry(sea, rng)(packed))
    for _ in range(_MOVES_PER_SHIP * len(ships)):
        lifted = ships.pop(rng.randrange(len(ships)))
        ships.append(rng.choice(rules.free_placements(sea, (*placed, *ships), lifted.length)))
    return rules.in_order(ships)


def _rejection_sample(sea: Sea, rng: Random, placed: Fleet) -> Fleet | None:
    """Places every ship at random, and starts over at a clash. Keeping some would bias it."""
    lengths = rules.unplaced(sea, placed)
    placements = {length: rules.free_placements(sea, placed, length) for length in set(lengths)}
    choices = [placements[length] for length in lengths]
    for _ in range(_ATTEMPTS):
        ships: list[Ship] = []
        taken = 0
        for places in choices:
            ship = rng.choice(places)
            if ship.cells & taken:
                break
            taken |= ship.cells if sea.touching else ship.halo
            ships.append(ship)
        else:
            return tuple(ships)
    return None


def random_symmetry(sea: Sea, rng: Random, *, undo: bool = False) -> Callable[[Fleet], Fleet]:
    """Turns and mirrors ships by one of the eight symmetries of the board, or by its inverse."""
    rows, columns = (range(sea.size)[:: rng.choice((1, -1))] for _ in range(2))
    transposed = rng.choice((False, True))
    if undo and transposed:
        rows, columns = columns, rows

    def image(cell: int) -> int:
        row, column = rows[cell // DOWN], columns[cell % DOWN]
        return column * DOWN + row if transposed else row * DOWN + column

    def images(ships: Fleet) -> Fleet:
        turned = (grid.ship_between(image(s.bow), image(s.cells.bit_length() - 1)) for s in ships)
        return tuple(ship for ship in turned if ship is not None)

    return images
