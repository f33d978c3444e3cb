"""Puzzles: agreement with brute force, how often each level misses them, and the time to make one.

./dev bench puzzles
"""

import argparse
import runpy
import statistics
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random

from facedown import registry
from facedown.coach.puzzles import Puzzle, make_puzzle, themes
from facedown.engine.puzzles import Answer, Difficulty
from facedown.jsonl import Json, dump

TESTS = Path(__file__).parents[1] / "tests/games"
SECONDS_A_PUZZLE = 0.3
# Where brute force cannot finish under the default options, it gets puzzles of a smaller game.
SMALLER = {"arena": {"fights": 3}}


def make(name: str, options: Json, count: int) -> list[tuple[Puzzle, Answer]]:
    """Each theme and difficulty in turn. A puzzle's seed is its place in the list."""
    game = registry.open_game(name, options)
    kinds = [(theme, x) for theme, difficulties in themes(game).items() for x in difficulties]
    made, seconds = [], []
    for seed, kind in enumerate(islice(cycle(kinds), count)):
        start = time.process_time()
        puzzle = make_puzzle(game, seed, *kind)
        made.append((puzzle, puzzle.answer()))
        seconds.append(time.process_time() - start)

    distinct = len({dump(puzzle.context.view) for puzzle, _ in made})
    title = " ".join([name, *(f"{key}={value}" for key, value in options.items())])
    print(f"{title}: {count} puzzles of {len(kinds)} kinds, at {distinct} distinct positions")
    slowest = max(seconds)
    theme, difficulty = kinds[seconds.index(slowest) % len(kinds)]
    print(
        f"  made and answered: median {statistics.median(seconds):.3f} CPU s,",
        f"slowest {slowest:.3f} ({theme}, {difficulty})",
        "over the goal" if slowest > SECONDS_A_PUZZLE else "",
    )
    return made


def print_misses(name: str, made: list[tuple[Puzzle, Answer]]) -> None:
    counts = Counter(answer.difficulty for _, answer in made)
    difficulties = [x for x in Difficulty if counts[x]]
    print(f"  {'missed by':12}", *(f"{f'{x} ({counts[x]})':>12}" for x in difficulties))
    for level in registry.levels(name):
        if level == "expert":
            continue
        agent, missed = registry.agent(name, level), Counter()
        for seed, (puzzle, answer) in enumerate(made):
            text = agent(puzzle.match.turn_for(puzzle.seat, Random(seed)))
            missed[answer.difficulty] += puzzle.match.read(puzzle.seat, text) not in answer.best
        print(f"  {level:12}", *(f"{missed[x] / counts[x]:12.0%}" for x in difficulties))


def agrees_with_brute_force(name: str, made: list[tuple[Puzzle, Answer]]) -> bool:
    right_moves = runpy.run_path(str(TESTS / name / "brute_force.py"))["right_moves"]
    start, agreed = time.process_time(), 0
    for seed, (puzzle, answer) in enumerate(made):
        if (right := right_moves(puzzle)) == set(answer.best):
            agreed += 1
        else:
            print(f"  seed {seed}, {answer.theme}, {answer.difficulty}: the puzzle has", end=" ")
            print(sorted(answer.best), "and brute force", sorted(right))
    seconds = time.process_time() - start
    print(f"  brute force agrees on {agreed} of {len(made)}, in {seconds:.0f} CPU s", flush=True)
    return agreed == len(made)


def main(names: list[str], count: int) -> int:
    print(f"Goal: a puzzle in {SECONDS_A_PUZZLE} s, once the expert is loaded")
    agreed = []
    for name in names:
        made = make(name, {}, count)
        print_misses(name, made)
        if name in SMALLER:
            made = make(name, SMALLER[name], count)
        agreed.append(agrees_with_brute_force(name, made))
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=registry.GAMES, default=list(registry.GAMES))
    parser.add_argument("--count", type=int, default=200, help="puzzles of each game")
    asked = parser.parse_args()
    if asked.count < 1:
        parser.error("--count must be at least 1")
    sys.exit(main(asked.only, asked.count))
