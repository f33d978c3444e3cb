"""Computer players for Sea Battle."""

from collections import Counter

from facedown.engine.agent import Turn
from facedown.engine.automaton import Automaton, Data, Event, Signal
from facedown.engine.interpreter import begin, step
from facedown.games.seabattle import grid, known_cells, notation, random_fleets, robot, rules
from facedown.games.seabattle.game import Position, SeaBattle
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell
from facedown.games.seabattle.known_cells import KnownCells
from facedown.games.seabattle.rules import OPEN, Fleet, Sea

_PER_HIT = 100  # A place that explains one more hit counts this many times more.


def busiest(sea: Sea, chart: KnownCells) -> list[Cell]:
    """The unknown cells with the most ways. There is at least one, as all may tie at none."""
    ways = dict.fromkeys(grid.each(chart.unknown), 0)
    blocked = ~(chart.unknown | chart.hit)
    for length, ships in _afloat(sea, chart).items():
        for placement in grid.placements(sea.size, length):
            if placement.cells & blocked:
                continue
            if sea.touching or not placement.halo & ~placement.cells & chart.hit:
                weight = ships * _PER_HIT ** (placement.cells & chart.hit).bit_count()
                for cell in grid.each(placement.cells & chart.unknown):
                    ways[cell] += weight
    most = max(ways.values())
    return [cell for cell, count in ways.items() if count == most]


def _afloat(sea: Sea, chart: KnownCells) -> Counter[int]:
    """A straight wreck is taken for one ship. Ships in any other wreck are still looked for."""
    wrecks = (
        wreck.bit_count()
        for wreck in grid.groups(chart.sunk)
        if not (wreck & wreck << ACROSS and wreck & wreck << DOWN)
    )
    return Counter(sea.lengths) - Counter(wrecks)


_WANDERS_OFF = 0.25  # How often a beginner leaves a wounded ship.
_FORGETS_THE_GAP = 0.3  # How often a beginner forgets that ships may not touch.
_FLEETS_COMPARED = 3


def random(turn: Turn[SeaBattle, Position]) -> str:
    if turn.view["phase"] == "place":
        return notation.write_fleet(random_fleets.random_fleet(turn.game.sea, turn.rng))
    return turn.rng.choice(turn.game.open_cells(turn.view))


def beginner(turn: Turn[SeaBattle, Position]) -> str:
    """It shoots beside a hit, in line or not, and otherwise anywhere. It often slips."""
    if turn.view["phase"] == "place":
        return notation.write_fleet(random_fleets.stirred_packing(turn.game.sea, turn.rng))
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
        yard = _run(robot.A2, robot.PlacerData(sea, turn.rng), robot.ASKED_TO_PLACE, turn)
        return notation.write_fleet(yard.placed)
    shooter = robot.ShooterData(known_cells.read(sea, turn.view["target"]), turn.rng)
    aim = _run(robot.A4, shooter, robot.ASKED_TO_SHOOT, turn).aim
    assert aim is not None
    return grid.NAMES[aim]


def veteran(turn: Turn[SeaBattle, Position]) -> str:
    """It shoots where the ships have most ways to lie, and leaves much water to search."""
    sea = turn.game.sea
    if turn.view["phase"] == "place":
        fleets = [random_fleets.stirred_packing(sea, turn.rng) for _ in range(_FLEETS_COMPARED)]
        return notation.write_fleet(min(fleets, key=lambda fleet: _water_given_away(sea, fleet)))
    return grid.NAMES[turn.rng.choice(busiest(sea, known_cells.read(sea, turn.view["target"])))]


def _water_given_away(sea: Sea, fleet: Fleet) -> int:
    """The cells that need no search for singles once the longer ships are sunk."""
    longer = (ship for ship in fleet if ship.length > 1)
    return (rules.claimed(sea, longer) & grid.square(sea.size)).bit_count()


def _run(
    automaton: Automaton[Data], data: Data, event: Event, turn: Turn[SeaBattle, Position]
) -> Data:
    return step(automaton, begin(automaton, data), Signal(event, turn.seat), turn.trace).data
