"""A class's tournament through the real command, and how much a second core helps.

./dev bench tournament [--bots 60] [--small 18]
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from facedown.bots.sandbox import support

GAMES_A_PAIR = 20
CLASS, SECONDS_A_CLASS, SPEED_UP = 60, 600, 1.7

BOT = """\
import json
import random
import sys

random.seed({number})
for line in sys.stdin:
    turn = json.loads(line)
    view = turn["view"]
    top = view["pile"][-1][0] if view["pile"] else None
    safe = ["play " + card for card in view["hand"] if card[0] != top]
    print({move}, flush=True)
"""
# What students try first. A game's length depends on them: 52 moves if both only draw, and about
# 290 if both move at random.
IDEAS = (
    '"draw"',
    'random.choice(turn["legal"])',
    'safe[0] if safe else "draw"',
    'random.choice(safe) if safe and random.random() < 0.5 else "draw"',
    'safe[-1] if safe and len(view["hand"]) > len(view["other"]) else "draw"',
    'safe[0] if safe and len(view["pile"]) > 3 else "draw"',
)


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    games: int
    moves: int
    standings: str

    def __str__(self) -> str:
        return (
            f"{self.games:,} games of {self.moves / self.games:.0f} moves in {self.seconds:.1f} s, "
            f"{1000 * self.cpu_seconds / self.games:.1f} ms of CPU a game"
        )


def run(bots: int, cores: list[int]) -> Run:
    """From the command's start until it has written its report."""
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name, "class"), Path(name, "results")
        folder.mkdir()
        for number, move in zip(range(bots), cycle(IDEAS)):
            (folder / f"student{number:02}.py").write_text(BOT.format(number=number, move=move))
        words = ["tournament", "pigtail", folder, "--out", out, "--games", GAMES_A_PAIR]
        before = os.times()
        began = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "facedown", *map(str, words), "--seed", "1"],
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
            capture_output=True,
            text=True,
        )
        seconds, after = time.perf_counter() - began, os.times()
        if done.returncode:
            sys.exit(done.stderr)
        standings = (out / "standings.csv").read_text("utf-8-sig")
        if any(row["forfeits"] != "0" for row in csv.DictReader(standings.splitlines())):
            sys.exit(f"Forfeits cut the games short:\n{standings}")
        moves = [file.read_bytes().count(b'"move"') for file in out.glob("records/*/*/*.jsonl")]
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Run(seconds, cpu, len(moves), sum(moves), standings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=CLASS, help="the class, or 0 to leave it out")
    parser.add_argument("--small", type=int, default=18, help="the class for the speed-up, or 0")
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        sys.exit("This needs two cores.")
    print(*support().describe(), sep="\n")

    if arguments.small:
        one, two = run(arguments.small, cores[:1]), run(arguments.small, cores)
        if one.standings != two.standings:
            sys.exit("The standings depend on the number of workers.")
        print(f"{arguments.small} bots, one core:  {one}")
        print(f"{arguments.small} bots, two cores: {two}")
        print(f"Speed-up: {one.seconds / two.seconds:.2f} (goal: {SPEED_UP})", flush=True)
    if arguments.bots:
        whole = run(arguments.bots, cores)
        print(f"{arguments.bots} bots, two cores: {whole} (goal for {CLASS}: {SECONDS_A_CLASS} s)")


if __name__ == "__main__":
    main()
