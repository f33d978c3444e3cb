"""How often Sea Battle's coach blames a best shot, and how many true mistakes it catches.

./dev bench coach_seabattle [--preset western] [--games 16]

The levels play in turn, and each one's shot is judged in every position. The truth is a count of
the fleets, or where that is too slow an estimate from 30 times the coach's first draws. A position
that the coach samples is judged in all eight mirror images, since each gets other draws.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from facedown import registry
from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.games.seabattle import grid, known_cells
from facedown.games.seabattle.coach import evaluation, hints, knowledge, verdicts
from facedown.games.seabattle.coach.knowledge import Knowledge
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.grid import DOWN, Cell
from facedown.games.seabattle.solver import counting, sampling

TRUTH = sampling.Effort(draws=30 * sampling.ADVICE.draws, countable=5_000_000)
LEVELS = registry.levels("seabattle")
INACCURACY, MISTAKE, _BLUNDER = evaluation.LIMITS
TIE = 1e-9

Mirror = Callable[[Cell], Cell]


def positions(game: SeaBattle, number: int) -> Iterator[Knowledge]:
    """Seat 0's. Any level but `random` hunts there, against the fleet of any level."""
    match, rng = Match(game), Random(number)
    levels = LEVELS[1:][number % (len(LEVELS) - 1)], LEVELS[number % len(LEVELS)]
    while match.to_move:
        seat = match.to_move[0]
        if seat == 0 and match.view(0)["phase"] == "battle":
            yield knowledge.seen_in(match.context(0, levels))
        match.ask(seat, registry.agent(game.name, levels[seat]), rng)


def true_losses(board: Knowledge, rng: Random) -> tuple[dict[Cell, float], bool]:
    if board.sea.touching:
        allowed = {*board.wrecks, *board.places}
        found = sampling.estimate(board.sea, board.target, rng, TRUTH, allowed)
        rows, exact = found.chances, found.exact
    else:
        count = counting.count(board.sea, known_cells.read(board.sea, board.target))
        rows, exact = count.chances, True
    chances = {cell: rows[divmod(cell, DOWN)] for cell in grid.each(board.open)}
    top = max(chances.values())
    return {cell: top - chance for cell, chance in chances.items()}, exact


def mirrors(size: int) -> list[Mirror]:
    """The first leaves the board as it is."""

    def mirror(turned: bool, down: int, across: int) -> Mirror:
        def image(cell: Cell) -> Cell:
            row, column = divmod(cell, DOWN)[:: -1 if turned else 1]
            return range(size)[::down][row] * DOWN + range(size)[::across][column]

        return image

    return [mirror(*way) for way in product((False, True), (1, -1), (1, -1))]


def mirrored(board: Knowledge, image: Mirror) -> Knowledge:
    span = range(board.sea.size)
    marks = {image(r * DOWN + c): board.target[r][c] for r, c in product(span, span)}
    target = ["".join(marks[r * DOWN + c] for c in span) for r in span]
    wrecks = (sorted(map(image, grid.each(ship.cells))) for ship in board.wrecks)
    names = [f"{grid.NAMES[x[0]]}-{grid.NAMES[x[-1]]}" for x in wrecks]
    return knowledge.of_marks(board.sea, target, names)


class Rates:
    """For each row: how many shots there were, and how many got each grade or worse."""

    def __init__(self) -> None:
        self.rows: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, row: str, loss: float) -> None:
        grades = {"marked": loss > 0, "fault": loss >= INACCURACY, "mistake": loss >= MISTAKE}
        self.rows[row].update(["shots", *filter(grades.get, grades)])

    def show(self) -> None:
        line = "  {:32}{:>8}{:>18}{:>22}{:>20}".format
        print(line("", "shots", "marked down", "inaccuracy or worse", "mistake or worse"))
        for name, row in sorted(self.rows.items()):
            counts = (row[grade] for grade in ("marked", "fault", "mistake"))
            print(line(name, row["shots"], *(f"{x} ({x / row['shots']:.2%})" for x in counts)))


def judge_shots(game: SeaBattle, board: Knowledge, truth: dict[Cell, float], rates: Rates) -> None:
    rng = Random(str(board.target))
    turn = Turn(game, 0, {"phase": "battle", "target": list(board.target)}, rng)

    def judged(cell: Cell) -> float:
        return verdicts.for_shot(board, cell).loss or 0.0

    rates.add("a best shot", judged(rng.choice([x for x in truth if truth[x] < TIE])))
    rates.add("a hint's shot", judged(grid.CELLS[hints.for_shot(board, rng).move]))
    for level in LEVELS:
        cell = grid.CELLS[registry.agent(game.name, level)(turn)]
        if level == "expert":
            rates.add("an expert's shot", judged(cell))
        elif truth[cell] >= INACCURACY:
            rates.add("true inaccuracies or worse", loss := judged(cell))
            if truth[cell] >= MISTAKE:
                rates.add("true mistakes or worse", loss)


def measure(preset: str, games: int) -> None:
    game, rates, counted, seconds = SeaBattle({"preset": preset}), Rates(), [], []
    registry.coach(game)
    for number in range(games):
        for board in positions(game, number):
            start = time.process_time()
            is_sampled = not evaluation.evaluate(board).exact
            seconds.append(time.process_time() - start)
            truth, exact = true_losses(board, Random(f"truth {len(counted)}"))
            counted.append(exact)
            for image in mirrors(game.sea.size)[: None if is_sampled else 1]:
                losses = {image(cell): loss for cell, loss in truth.items()}
                judge_shots(game, mirrored(board, image), losses, rates)
    print(
        f"{preset}: {len(counted)} positions of {games} games, {statistics.fmean(counted):.0%} "
        f"with an exact truth; a first look takes a mean {1e3 * statistics.fmean(seconds):.1f} ms"
    )
    rates.show()


if __name__ == "__main__":
    presets = [preset.name for preset in SeaBattle.schema.presets]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", nargs="+", choices=presets, default=presets)
    parser.add_argument("--games", type=int, default=16)
    asked = parser.parse_args()
    print("Goals: at most 0.05% of best shots are faults, and at least 95% of true mistakes")
    for each in asked.preset:
        measure(each, asked.games)
