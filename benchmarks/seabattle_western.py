"""The sampler on uniform western fleets, beside a density shooter on the same fleets.

./dev bench seabattle_western shots [--blocks 25] [--keep FILE]
./dev bench seabattle_western advice
./dev bench seabattle_western error
"""

import argparse
import json
import statistics
import time
from pathlib import Path
from random import Random

import numpy as np

from facedown.games.seabattle import grid, random_fleets, rules
from facedown.games.seabattle.expert import choosing
from facedown.games.seabattle.rules import Sea
from facedown.games.seabattle.solver import sampling

WESTERN = Sea(10, (5, 4, 3, 3, 2), touching=True, extra_shot=False)
GAMES_A_BLOCK = 200
WEIGHT_OF_A_HIT = 40.0
HARD_SEAS = (
    Sea(10, (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), True, True),
    Sea(15, (5,) * 2 + (4,) * 3 + (3,) * 5 + (2,) * 6 + (1,) * 7, False, True),
    Sea(12, (5,) * 6 + (4,) * 8 + (3,) * 10 + (2,) * 10, True, True),
    Sea(15, tuple(range(15, 0, -1)), True, True),
    Sea(15, (2,) * 90, True, True),
    Sea(15, (1,) * 64, False, True),
    Sea(15, (1,) * 200, True, True),
)

CELLS = list(grid.each(grid.square(WESTERN.size)))
PLACEMENTS = [
    ship for length in set(WESTERN.lengths) for ship in grid.placements(WESTERN.size, length)
]
OVER = np.array([[ship.cells >> cell & 1 for cell in CELLS] for ship in PLACEMENTS], np.float32)
LENGTH = np.array([ship.length for ship in PLACEMENTS])


def play(sea, fleet, shoot):
    """The enemy's waters before each shot."""
    battle = rules.hide_fleet(rules.new_battle(sea), 1, fleet)
    while not rules.fleet_is_sunk(battle, 0):
        yield battle.waters[1]
        cell = shoot(battle.waters[1].marks, battle.waters[1].afloat)
        if not rules.hits(battle, 0, cell):
            battle = rules.mark_miss(battle, 0, cell)
        else:
            battle = (rules.mark_sunk if rules.sinks(battle, 0, cell) else rules.mark_hit)(
                battle, 0, cell
            )


def density_shooter(rng):
    """The cell under most placements of the ships afloat, each ship taken alone."""

    def shoot(marks, afloat):
        board = np.array(marks).view("U1")
        hits, barred = OVER @ (board == "x"), OVER @ ((board == "o") | (board == "#"))
        ships = np.bincount(afloat, minlength=LENGTH.max() + 1)[LENGTH]
        weights = ships * (barred == 0) * (hits < LENGTH) * WEIGHT_OF_A_HIT**hits
        density = (weights.astype(np.float32) @ OVER) * (board == ".")
        return CELLS[rng.choice(np.flatnonzero(density == density.max()))]

    return shoot


def sampling_shooter(rng):
    return lambda marks, afloat: grid.CELLS[choosing.shoot(WESTERN, marks, rng)]


def random_shooter(rng):
    return lambda marks, afloat: rng.choice(list(grid.each(grid.marked(marks, "."))))


def play_block(block):
    """Each shooter's mean shots. Blocks share nothing, so the error bars come from their means."""
    rng = Random(block)
    fleets = [random_fleets.random_fleet(WESTERN, rng) for _ in range(GAMES_A_BLOCK)]
    return [
        statistics.fmean(len(list(play(WESTERN, fleet, shoot))) for fleet in fleets)
        for shoot in (sampling_shooter(rng), density_shooter(rng))
    ]


def measure_shots(blocks, keep):
    means = json.loads(keep.read_text()) if keep and keep.exists() else []
    while len(means) < blocks:
        means.append(play_block(len(means)))
        if keep:
            keep.write_text(json.dumps(means))
    ours, density = np.array(means[:blocks]).T
    print(f"Mean shots on {blocks * GAMES_A_BLOCK} fleets, with one standard error")
    for name, shots in (("expert", ours), ("density", density), ("saved", density - ours)):
        print(f"{name:10}{shots.mean():6.2f} ± {shots.std(ddof=1) / blocks**0.5:.2f}")


def time_advice(name, sea, positions, rng):
    times, exact = [], 0
    for waters in positions:
        start = time.thread_time()
        exact += sampling.estimate(sea, list(waters.marks), rng).exact
        times.append(1000 * (time.thread_time() - start))
    print(
        f"{name}: {len(times)} positions, {exact / len(times):.0%} exact, "
        f"median {statistics.median(times):.1f} ms, longest {max(times):.0f} ms"
    )


def measure_advice():
    rng = Random(0)
    sampling.prepare()
    for name, shooter, games in (("good", sampling_shooter, 20), ("random", random_shooter, 10)):
        fleets = [random_fleets.random_fleet(WESTERN, rng) for _ in range(games)]
        positions = [waters for fleet in fleets for waters in play(WESTERN, fleet, shooter(rng))]
        time_advice(f"western, {name} play", WESTERN, positions, rng)
    for sea in HARD_SEAS:
        positions = list(play(sea, random_fleets.shuffled_packing(sea, rng), random_shooter(rng)))
        kind = "touching" if sea.touching else "apart"
        name = f"{len(sea.lengths)} ships on {sea.size}×{sea.size}, {kind}, random play"
        time_advice(name, sea, positions[:: len(positions) // 10], rng)


def measure_error():
    """Sample positions that can also be counted, and take the worst cell of each."""
    rng, errors = Random(0), []
    for shooter in (sampling_shooter, random_shooter) * 5:
        for waters in play(WESTERN, random_fleets.random_fleet(WESTERN, rng), shooter(rng)):
            target = list(waters.marks)
            counted = sampling.estimate(WESTERN, target, rng)
            if counted.exact and counted.layouts > 1000:
                drawn = sampling.estimate(
                    WESTERN, target, rng, sampling.ADVICE._replace(countable=0)
                )
                errors.append(np.abs(drawn.chances - counted.chances).max())
    print(
        f"Error of the worst cell in {len(errors)} positions: "
        f"median {statistics.median(errors):.4f}, largest {max(errors):.4f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=("shots", "advice", "error"))
    parser.add_argument("--blocks", type=int, default=25, help=f"of {GAMES_A_BLOCK} fleets each")
    parser.add_argument("--keep", type=Path, help="save finished blocks here, and resume from it")
    arguments = parser.parse_args()
    if arguments.figure == "advice":
        measure_advice()
    elif arguments.figure == "error":
        measure_error()
    elif arguments.blocks < 2:
        parser.error("an error bar needs at least 2 blocks")
    else:
        measure_shots(arguments.blocks, arguments.keep)
