"""Computer players for Sea Battle."""

from facedown.core.agent import Turn
from facedown.core.automaton import Automaton, Data, Event, Signal
from facedown.core.stepping import begin, step
from facedown.games.seabattle import chart, density, grid, notation, robot, rules, scatter
from facedown.games.seabattle.game import Position, SeaBattle
from facedown.games.seabattle.rules import OPEN, Fleet, Sea

_WANDERS_OFF = 0.25  # How often a beginner leaves a wounded ship.
_FORGETS_THE_GAP = 0.3  # How often a beginner forgets that ships may not touch.
_FLEETS_COMPARED = 3


def random(turn: Turn[SeaBattle, Position]) -> str:
    if turn.view["phase"] == "place":
        return notation.write_fleet(scatter.random_fleet(turn.game.sea, turn.rng))
    return turn.rng.choice(turn.game.open_cells(turn.view))


def beginner(turn: Turn[SeaBattle, Position]) -> str:
    """It shoots beside a hit, in line or not, and otherwise anywhere. It often slips."""
    if turn.view["phase"] == "place":
        return notation.write_fleet(scatter.stirred_packing(turn.game.sea, turn.rng))
    cells, hit, _sunk = chart.read(turn.game.sea, turn.view["target"])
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
    shooter = robot.ShooterData(chart.read(sea, turn.view["target"]), turn.rng)
    aim = _run(robot.A4, shooter, robot.ASKED_TO_SHOOT, turn).aim
    assert aim is not None
    return grid.NAMES[aim]


def veteran(turn: Turn[SeaBattle, Position]) -> str:
    """It shoots where the ships have most ways to lie, and leaves much water to search."""
    sea = turn.game.sea
    if turn.view["phase"] == "place":
        fleets = [scatter.stirred_packing(sea, turn.rng) for _ in range(_FLEETS_COMPARED)]
        return notation.write_fleet(min(fleets, key=lambda fleet: _water_given_away(sea, fleet)))
    return grid.NAMES[turn.rng.choice(density.busiest(sea, chart.read(sea, turn.view["target"])))]


def _water_given_away(sea: Sea, fleet: Fleet) -> int:
    """The cells that need no search for singles once the longer ships are sunk."""
    longer = (ship for ship in fleet if ship.length > 1)
    return (rules.claimed(sea, longer) & grid.square(sea.size)).bit_count()


def _run(
    automaton: Automaton[Data], data: Data, event: Event, turn: Turn[SeaBattle, Position]
) -> Data:
    return step(automaton, begin(automaton, data), Signal(event, turn.seat), turn.trace).data
