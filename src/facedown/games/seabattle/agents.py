"""Computer players for Sea Battle."""

from facedown.core.agent import Turn
from facedown.core.automaton import Automaton, Data, Event, Signal
from facedown.core.stepping import begin, step
from facedown.games.seabattle import chart, grid, notation, robot, scatter
from facedown.games.seabattle.game import Position, SeaBattle


def random(turn: Turn[SeaBattle, Position]) -> str:
    if turn.view["phase"] == "place":
        return notation.write_fleet(scatter.random_fleet(turn.game.sea, turn.rng))
    return turn.rng.choice(turn.game.open_cells(turn.view))


def classic(turn: Turn[SeaBattle, Position]) -> str:
    """The Robot: it finishes a wounded ship, or else shoots into the longest open water."""
    sea = turn.game.sea
    if turn.view["phase"] == "place":
        yard = _run(robot.A2, robot.Dockyard(sea, turn.rng), robot.ASKED_TO_PLACE, turn)
        return notation.write_fleet(yard.placed)
    gun = robot.Gun(chart.read(sea, turn.view["target"]), turn.rng)
    aim = _run(robot.A4, gun, robot.ASKED_TO_SHOOT, turn).aim
    assert aim is not None
    return grid.NAMES[aim]


def _run(
    automaton: Automaton[Data], data: Data, event: Event, turn: Turn[SeaBattle, Position]
) -> Data:
    return step(automaton, begin(automaton, data), Signal(event, turn.seat), turn.trace).data
