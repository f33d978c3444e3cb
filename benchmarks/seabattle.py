"""The Sea Battle expert where ships may not touch: its speed, its shooting and its fleets.

./dev bench seabattle speed
./dev bench seabattle shooting [--fleets uniform packed] [--games 2000] [--keep FOLDER]
./dev bench seabattle hiding [--games 2000] [--keep FOLDER]
./dev bench seabattle classic [--games 2000] [--matches 100] [--keep FOLDER]

With --keep, each game's misses are saved as they come, and a later run goes on from there.
"""

import argparse
import math
import statistics
import tempfile
import time
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

import facedown
from facedown.engine.agent import Turn
from facedown.games.seabattle import agents, grid, known_cells, random_fleets, rules
from facedown.games.seabattle.expert import EXPERT, choosing
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.grid import ACROSS, DOWN
from facedown.games.seabattle.solver import counting, hiding, informed_shooter, openings
from facedown.games.seabattle.solver.placements import name_of

GAME = SeaBattle()
SEA = GAME.sea
INFORMED_LAYOUTS = 4000


def turn(rng, target=None):
    view = {"phase": "battle" if target else "place", "target": list(target or ())}
    return Turn(GAME, 0, view, rng)


def packed(rng):
    """Perelman's fleet: 4, 2, 2 and 3, 3, 2 fill the first and third lines from one side."""
    heading, sideways = rng.choice(((ACROSS, DOWN), (DOWN, ACROSS)))
    lines = rng.choice(((0, 2), (9, 7)))
    ships = []
    for line, lengths in zip(lines, rng.sample([(4, 2, 2), (3, 3, 2)], 2), strict=True):
        bow = line * sideways
        for length in rng.sample(lengths, 3):
            ships.append(grid.ship_at(bow, length, heading))
            bow += (length + 1) * heading
    return random_fleets.random_fleet(SEA, rng, tuple(ships))


FLEETS = {
    "uniform": lambda rng: random_fleets.random_fleet(SEA, rng),
    "packed": packed,
    "shore": lambda rng: hiding.in_style(SEA, hiding.Style(huddle=0, shore=3), rng),
    "classic": lambda rng: grid.ships_named(agents.classic(turn(rng))),
    "expert": lambda rng: hiding.hide(SEA, rng),
}


@cache
def fleet(kind, number):
    return FLEETS[kind](Random(f"{kind} {number}"))


def remembering(shoot):
    """Ties are broken the same way in every game, so all games share one tree of openings."""
    shots = {}

    def remembered(target):
        marks = known_cells.read(SEA, target)
        if marks not in shots:
            shots[marks] = shoot(target, marks)
        return shots[marks]

    return remembered


@remembering
def highest_chance(target, marks):
    return choosing.likeliest(target, counting.count(SEA, marks).chances.round(9))


@remembering
def expert(target, marks):
    return EXPERT.move(turn(Random(str(marks)), target))


def fire(battle, name):
    cell = grid.CELLS[name]
    if not rules.hits(battle, 0, cell):
        return rules.mark_miss(battle, 0, cell)
    return (rules.mark_sunk if rules.sinks(battle, 0, cell) else rules.mark_hit)(battle, 0, cell)


def misses(ships, shoot, opening=()):
    """Misses to sink a fleet. The opening's shots are fired for as long as a long ship floats."""
    battle, opening = rules.hide_fleet(rules.new_battle(SEA), 1, ships), iter(opening)
    while (waters := battle.waters[1]).afloat:
        planned = next(opening, None) if waters.afloat[0] > 1 else None
        battle = fire(battle, planned or shoot(waters.marks))
    return waters.shots - sum(SEA.lengths)


@cache
def the_informed_shooter():
    """It is told 32,000 layouts of the expert's, and the fleet that it hunts is one of them."""
    known = informed_shooter.boards(SEA.size, [fleet("expert", n) for n in range(INFORMED_LAYOUTS)])
    return informed_shooter.InformedShooter(
        SEA.size, known, np.ones(len(known)), SEA.lengths.count(1)
    )


def informed_misses(ships, number):
    assert number < INFORMED_LAYOUTS
    shots = the_informed_shooter().hunt(informed_shooter.boards(SEA.size, [ships])[0]).shots
    return misses(ships, expert, [name_of(SEA.size, cell) for cell in shots])


def classic_misses(ships, number):
    rng = Random(number)
    return misses(ships, lambda target: agents.classic(turn(rng, target)))


SHOOTERS = {
    "highest-chance": lambda ships, number: misses(ships, highest_chance),
    "expert": lambda ships, number: misses(ships, expert),
    "classic": classic_misses,
    "informed": informed_misses,
}


def series(args, shooter, kind):
    path = args.keep / f"{shooter}-on-{kind}.txt"
    with path.open("a+", buffering=1) as kept:
        kept.seek(0)
        found = [int(line) for line in kept]
        for number in range(len(found), args.games):
            found.append(SHOOTERS[shooter](fleet(kind, number), number))
            print(found[-1], file=kept)
    result = np.array(found[: args.games])
    print(f"{shooter:15} on {kind:8} fleets: {mean(result)} misses", flush=True)
    return result


def mean(values):
    """With its standard error."""
    return f"{np.mean(values):.2f} ± {np.std(values, ddof=1) / math.sqrt(len(values)):.2f}"


def speed(args):
    EXPERT.prepare(GAME)
    times = {}
    for number in range(20):
        battle = rules.hide_fleet(rules.new_battle(SEA), 1, fleet("uniform", number))
        while (waters := battle.waters[1]).afloat:
            counting.count.cache_clear()
            openings.remembered.cache_clear()
            start = time.process_time()
            advice = EXPERT.advise(turn(Random(number), waters.marks))
            times.setdefault(waters.shots, []).append(1000 * (time.process_time() - start))
            battle = fire(battle, advice["move"])
    for shots in (0, 5, 10, 20):
        print(f"after {shots:2} shots: median {statistics.median(times[shots]):.1f} CPU ms")
    every = [spent for found in times.values() for spent in found]
    print(f"{len(every)} positions: median {statistics.median(every):.1f}, most {max(every):.0f}")


def shooting(args):
    for kind in args.fleets:
        gain = series(args, "highest-chance", kind) - series(args, "expert", kind)
        print(f"the expert saves {mean(gain)} misses on {kind} fleets")


def hide(args):
    margin = series(args, "informed", "expert") - series(args, "expert", "uniform")
    print(f"the expert's fleets cost the informed shooter {mean(margin)} misses more")


def classic(args):
    """A miss ends a turn, so whoever needs fewer wins, and the first to shoot wins a tie."""
    lead = np.subtract.outer(series(args, "classic", "expert"), series(args, "expert", "classic"))
    wins = 100 * ((lead > 0) + (lead == 0) / 2)
    error = math.sqrt((wins.mean(axis=0).var() + wins.mean(axis=1).var()) / args.games)
    print(f"the expert wins {wins.mean():.1f} ± {error:.1f}% of all pairings", flush=True)
    if args.matches:
        won = [100 * wins_match(number) for number in range(args.matches)]
        print(f"and {mean(won)}% of {args.matches} whole matches")


def wins_match(number):
    match, ours = facedown.Match("seabattle", seed=number), number % 2
    while match.to_move:
        seat = match.to_move[0]
        match.play(seat, match.suggest(seat, "expert" if seat == ours else "classic"))
    return match.result["winner"] == ours


def main():
    parts = {"speed": speed, "shooting": shooting, "hiding": hide, "classic": classic}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--fleets", nargs="+", choices=FLEETS, default=["uniform", "packed"])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        args.keep = args.keep or Path(scratch)
        args.keep.mkdir(parents=True, exist_ok=True)
        parts[args.part](args)


if __name__ == "__main__":
    main()
