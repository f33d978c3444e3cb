"""Computer players for Sea Battle."""

from collections import Counter
from functools import lru_cache

from facedown.games.seabattle import grid, known_cells, notation, random_fleets, robot, rules
from facedown.games.seabattle.game import Position, SeaBattle
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell, Cells
from facedown.games.seabattle.known_cells import KnownCells
from facedown.games.seabattle.rules import OPEN, Fleet, Sea
from facedown.kit import Automaton, Event, Signal, Turn
from facedown.kit.controllers import Data, begin, step

_WANDERS_OFF = 0.25  # How often a beginner leaves a wounded ship.
_FORGETS_THE_GAP = 0.3  # How often a beginner forgets that ships may not touch.
_FLEETS_COMPARED = 3
_PER_HIT = 100  # A place that explains one more hit counts this many times more.


def random(turn: Turn[SeaBattle, Position]) -> str:
    if turn.view["phase"] == "place":
        return notation.write_fleet(random_fleets.random_fleet(turn.game.sea, turn.rng))
    return turn.rng.choice(turn.game.open_cells(turn.view))


def beginner(turn: Turn[SeaBattle, Position]) -> str:
    """It shoots beside a hit, in line or not, and otherwise anywhere. It often makes mistakes."""
    if turn.view["phase"] == "place":
        return notation.write_fleet(random_fleets.shuffled_packing(turn.game.sea, turn.rng))
    cells, hit, _sunk = known_cells.read(turn.game.sea, turn.view["target"])
    if turn.rng.random() < _FORGETS_THE_GAP:
        cells = grid.marked(turn.view["target"], OPEN)
    if turn.rng.random() >= _WANDERS_OFF:
        cells = cells & grid.beside(hit) or cells
    return grid.NAMES[turn.rng.choice(list(grid.each(cells)))]


def classic(turn: Turn[SeaBattle, Position]) -> str:
    """The Robot: it finishes a wounded ship, or else shoots into the longest open water."""
    sea = turn.game.sea
    if turn.view["phase"] == "place":
        placer = _run(robot.A2, robot.PlacerData(sea, turn.rng), robot.ASKED_TO_PLACE, turn)
        return notation.write_fleet(placer.placed)
    shooter = robot.ShooterData(known_cells.read(sea, turn.view["target"]), turn.rng)
    aim = _run(robot.A4, shooter, robot.ASKED_TO_SHOOT, turn).aim
    assert aim is not None
    return grid.NAMES[aim]


def veteran(turn: Turn[SeaBattle, Position]) -> str:
    """It shoots where the ships have most ways to lie, and leaves much water to search."""
    sea = turn.game.sea
    if turn.view["phase"] == "place":
        fleets = [random_fleets.shuffled_packing(sea, turn.rng) for _ in range(_FLEETS_COMPARED)]
        return notation.write_fleet(min(fleets, key=lambda fleet: _water_given_away(sea, fleet)))
    return grid.NAMES[
        turn.rng.choice(densest_cells(sea, known_cells.read(sea, turn.view["target"])))
    ]


def densest_cells(sea: Sea, known: KnownCells) -> list[Cell]:
    """The unknown cells that the most placements cover. All may tie at 0, so there is one."""
    ways = dict.fromkeys(grid.each(known.unknown), 0)
    blocked = ~(known.unknown | known.hit)
    for length, ships in _afloat(sea, known).items():
        for placement in grid.placements(sea.size, length):
            if placement.cells & blocked:
                continue
            if sea.touching or not placement.halo & ~placement.cells & known.hit:
                weight = ships * _PER_HIT ** (placement.cells & known.hit).bit_count()
                for cell in _listed(placement.cells & known.unknown):
                    ways[cell] += weight
    most = max(ways.values())
    return [cell for cell, count in ways.items() if count == most]


@lru_cache(maxsize=4096)
def _listed(cells: Cells) -> tuple[Cell, ...]:
    """Each shot goes through the same few hundred placements."""
    return tuple(grid.each(cells))


def _afloat(sea: Sea, known: KnownCells) -> Counter[int]:
    """A straight wreck is taken for one ship. Ships in any other wreck are still looked for."""
    wrecks = (
        wreck.bit_count()
        for wreck in grid.groups(known.sunk)
        if not (wreck & wreck << ACROSS and wreck & wreck << DOWN)
    )
    return Counter(sea.lengths) - Counter(wrecks)


def _water_given_away(sea: Sea, fleet: Fleet) -> int:
    """The cells that need no search for singles once the longer ships are sunk."""
    longer = (ship for ship in fleet if ship.length > 1)
    return (rules.claimed(sea, longer) & grid.square(sea.size)).bit_count()


def _run(
    automaton: Automaton[Data], data: Data, event: Event, turn: Turn[SeaBattle, Position]
) -> Data:
    return step(automaton, begin(automaton, data), Signal(event, turn.seat), turn.trace).data
