"""Time from starting `facedown play` to its first prompt, beside a bare Python's start.

./dev bench startup
"""

import statistics
import subprocess
import sys
import time

import facedown

RUNS = 11
GOAL_SECONDS = 0.5


def until_prompt(*arguments: str) -> float:
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout is not None
        next(line for line in process.stdout if line.rstrip().endswith(b">"))
        seconds = time.perf_counter() - start
        process.communicate()
    return seconds


def main() -> None:
    commands = {"bare Python": ("-c", "print('>')")}
    commands |= {game: ("-m", "facedown", "play", game) for game in facedown.GAMES}
    for name, arguments in commands.items():
        times = [until_prompt(*arguments) for _ in range(RUNS)]
        print(f"{name:12} median {statistics.median(times):.3f} s, slowest {max(times):.3f} s")
    print(f"goal: {GOAL_SECONDS} s")


if __name__ == "__main__":
    main()
