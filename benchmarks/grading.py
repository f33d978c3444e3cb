"""Grading a class through the real command, and how well the grade orders bots of known strength.

./dev bench grading [--game pigtail] [--bots 60] [--seeds 5]
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from itertools import combinations, cycle
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

from facedown import jsonl, registry
from facedown.bots.limits import Limits
from facedown.bots.player import ComputerPlayer
from facedown.bots.sandbox import support
from facedown.bots.starters import starter
from facedown.engine.agent import AnyTurn
from facedown.engine.game import AnyGame
from facedown.grading.anchors import measure_anchors
from facedown.grading.grades import Anchors, grade
from facedown.grading.jobs import default_games, level_batches, level_result
from facedown.grading.scores import level_scores
from facedown.tournaments.batches import Config, play_games

CLASS, SECONDS_A_CLASS = 60, 180
RANDOM_SHARES = (1, 0.5, 0.25, 0.1, 0)

# Each student adds a line of code to a starter, so that every bot is built, played and probed.
ADDED_LINES = {
    "bot.py": "STUDENT = {number}",
    "bot.js": "const STUDENT = {number};",
    "Bot.java": "class Student{number} {{}}",
    "bot.cpp": "int student = {number};",
}


def grade_class(game: str, bots: int, cores: list[int]) -> str:
    """From the command's start until it has written every page."""
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name, "class"), Path(name, "grades")
        for number, (file, line) in zip(range(bots), cycle(ADDED_LINES.items())):
            (path := folder / f"student{number:02}" / file).parent.mkdir(parents=True)
            path.write_text(f"{starter(game, path)}{line.format(number=number)}\n", "utf-8")
        before, began = os.times(), time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "facedown", "grade", game, folder, "--out", out, "--seed", "1"],
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
            capture_output=True,
            text=True,
        )
        seconds, after = time.perf_counter() - began, os.times()
        if done.returncode:
            sys.exit(done.stderr)
        sheet = (out / "grades.csv").read_text("utf-8-sig")
        rows = list(csv.DictReader(sheet.splitlines()))
        if any((row["status"], row["forfeits"]) != ("graded", "0") for row in rows):
            sys.exit(f"Not every bot played all its games:\n{sheet}")
        pages = len(list(out.glob("feedback/*.html")))
    cpu = sum(after[2:4]) - sum(before[2:4])
    return f"{len(rows)} bots and {pages} pages in {seconds:.0f} s, {cpu / bots:.1f} CPU s a bot"


def grade_slipping(game: AnyGame, share: float, seed: int, anchors: Anchors) -> float:
    """The grade of the second strongest level, if it makes this share of its moves at random."""
    levels, rng = registry.levels(game.name), Random(f"{seed} {share}")

    def slipping(turn: AnyTurn) -> str:
        turn.rng = rng  # As in a student's bot, its own choices are no part of the shared luck.
        return registry.agent(game.name, "random" if rng.random() < share else levels[-2])(turn)

    results = []
    for batch in level_batches(game.name, default_games(game)):
        level = ComputerPlayer(batch.level, registry.agent(game.name, batch.level))
        luck = jsonl.dump([seed, batch.level])
        games = play_games(game, ComputerPlayer("bot", slipping), level, batch.numbers, luck)
        results.append(level_result(batch, list(games)))
    return grade(level_scores(results), anchors)


def print_order(game: AnyGame, seeds: int) -> None:
    classes = []
    for seed in range(seeds):
        anchors = measure_anchors(Config.of(game, seed, Limits()), default_games(game))
        classes.append([grade_slipping(game, share, seed, anchors) for share in RANDOM_SHARES])
        print(f"Seed {seed}: {classes[-1]}", flush=True)
    for share, grades in zip(RANDOM_SHARES, zip(*classes, strict=True), strict=True):
        print(f"{share:4.0%} random moves: grade {fmean(grades):.0f}, SD {pstdev(grades):.1f}")
    pairs = [weak < strong for grades in classes for weak, strong in combinations(grades, 2)]
    print(f"Pairs in their true order: {sum(pairs)} of {len(pairs)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="pigtail", help="a game's name or file")
    parser.add_argument("--bots", type=int, default=CLASS, help="the class, or 0 to leave it out")
    parser.add_argument("--seeds", type=int, default=5, help="for the order, or 0 to leave it out")
    arguments = parser.parse_args()
    game = registry.open_game(registry.find(arguments.game))
    registry.expert(game.name).prepare(game)  # It compiles only once on a machine.
    print(f"{default_games(game)} games against each level.", *support().describe(), sep="\n")
    if arguments.bots:
        cores = sorted(os.sched_getaffinity(0))[:2]
        timed = grade_class(arguments.game, arguments.bots, cores)
        print(f"On {len(cores)} cores: {timed} (goal for {CLASS}: {SECONDS_A_CLASS} s)", flush=True)
    if arguments.seeds:
        print_order(game, arguments.seeds)


if __name__ == "__main__":
    main()
