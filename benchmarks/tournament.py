"""A class's tournament through the real command, and how much a second core helps.

./dev bench tournament [--bots 60] [--small 18]

The floor is what the same bots and the same turn lines cost through bare pipes, with no rules, no
sandbox and no limits, and with the bots started already.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from facedown import registry
from facedown.bots.sandbox import support
from facedown.bots.turn_lines import write_turn
from facedown.engine.match import Match
from facedown.engine.record import Move
from facedown.engine.replay import replay

GAMES_A_PAIR = 20
CLASS, SECONDS_A_CLASS, SPEED_UP = 60, 200, 1.7
GAMES_FOR_THE_FLOOR = 200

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
    our_seconds: float  # The command's and its workers'. The rest is the bots' and sandboxes'.
    floor_seconds: float  # For a move.
    games: int
    moves: int
    standings: str

    def __str__(self) -> str:
        cpu, ours = (1000 * x / self.games for x in (self.cpu_seconds, self.our_seconds))
        floor = 1000 * self.floor_seconds * self.moves / self.games
        return (
            f"{self.games:,} games of {self.moves / self.games:.0f} moves in {self.seconds:.1f} s; "
            f"CPU ms a game: {cpu:.1f} (ours {ours:.1f}, bots {cpu - ours:.1f}, floor {floor:.1f})"
        )


def wait_for(command: subprocess.Popen[bytes]) -> float:
    """The CPU time of the command and its workers alone, as last seen before each has ended."""
    parent, seconds = psutil.Process(command.pid), {}
    while command.poll() is None:
        with suppress(psutil.Error):
            for process in (parent, *parent.children()):
                seconds[process.pid] = sum(process.cpu_times()[:2])
        with suppress(subprocess.TimeoutExpired):
            command.wait(0.5)
    return sum(seconds.values())


def floor(folder: Path, records: list[Path], core: int) -> float:
    """The CPU time of a bare round trip, at both ends, for the turns of some of these games."""
    rng, games = Random(1), []
    for file in rng.sample(records, min(len(records), GAMES_FOR_THE_FLOOR)):
        record = replay(file.read_bytes(), registry.open_game, source=file.name).record
        match, turns = Match(record.game), []
        for entry in record.entries:
            if isinstance(entry, Move):
                line = write_turn(match.turn_for(entry.seat, rng)) + "\n"
                turns.append((record.players[entry.seat], line.encode()))
            match.replay(entry)
        games.append(turns)
    everywhere = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0, "env": {}}
    bots = {x.stem: subprocess.Popen([sys.executable, x], **pipes) for x in folder.iterdir()}

    def exchange(turns: list[tuple[str, bytes]]) -> None:
        for name, line in turns:
            bots[name].stdin.write(line)
            bots[name].stdout.read(100)

    def seconds() -> float:
        files = (Path(f"/proc/{bot.pid}/schedstat") for bot in bots.values())
        return sum(int(file.read_text().split()[0]) for file in files) / 1e9 + time.process_time()

    exchange([(name, games[0][0][1]) for name in bots])  # They have all started after this.
    before = seconds()
    for turns in games:
        exchange(turns)
    spent = seconds() - before
    for bot in bots.values():
        bot.communicate()
    os.sched_setaffinity(0, everywhere)
    return spent / sum(map(len, games))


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
        with Path(name, "said").open("wb") as said:
            command = subprocess.Popen(
                [sys.executable, "-m", "facedown", *map(str, words), "--seed", "1"],
                preexec_fn=lambda: os.sched_setaffinity(0, cores),
                stdout=subprocess.DEVNULL,
                stderr=said,
            )
        ours = wait_for(command)
        seconds, after = time.perf_counter() - began, os.times()
        if command.returncode:
            sys.exit(Path(name, "said").read_text("utf-8"))
        standings = (out / "standings.csv").read_text("utf-8-sig")
        if any(row["forfeits"] != "0" for row in csv.DictReader(standings.splitlines())):
            sys.exit(f"Forfeits cut the games short:\n{standings}")
        records = sorted(out.glob("records/*/*/*.jsonl"))
        moves = sum(file.read_bytes().count(b'"move"') for file in records)
        least = floor(folder, records, cores[0])
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Run(seconds, cpu, ours, least, len(records), moves, standings)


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
