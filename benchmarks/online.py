"""Durable moves over WebSockets, beside boardgame.io in the same run.

./dev bench online --peer DIR    where DIR has boardgame.io 0.50 and node-persist 3 from npm

With --postgres, one process and two on a temporary PostgreSQL take their turns as well.
"""

import argparse
import asyncio
import resource
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import uvloop
from load import servers
from load.players import Round, play_round
from load.pollers import polling

GOAL, GOAL_PEER = 1.2, "boardgame.io in memory"
POLLERS = 100
SECONDS_TO_SWEEP = 6


def report(name: str, rounds: list[Round]) -> float:
    rate, cpu, client, p99 = (statistics.median(column) for column in zip(*rounds, strict=True))
    costs = f"{cpu:6.2f} ms CPU a move (the client {client:.2f})"
    print(f"  {name:26}{rate:7,.0f} moves/s {costs}   p99 {p99:6,.0f} ms")
    return rate


async def compare(contestants: dict[str, servers.Server], tables: int, rounds: int) -> None:
    print(f"{tables} tables on {2 * tables} sockets, median of {rounds}", flush=True)
    results: dict[str, list[Round]] = {name: [] for name in contestants}
    # They take turns, so that a slow moment of the machine falls on all.
    for _ in range(rounds):
        for name, server in contestants.items():
            results[name].append(await play_round(server, tables))
    rates = {name: report(name, found) for name, found in results.items()}
    if GOAL_PEER in rates:
        print(f"  ratios to {GOAL_PEER}, where the goal on SQLite is {GOAL} or more:")
        for name, rate in rates.items():
            if name != GOAL_PEER:
                print(f"    {name:26}{rate / rates[GOAL_PEER]:5.2f}", flush=True)


async def beside_pollers(server: servers.Facedown) -> None:
    print(f"100 tables, and {POLLERS} course clients polling flat out")
    report("before", [await play_round(server, 100) for _ in range(3)])
    with polling(server, POLLERS) as answered:
        while not answered():
            await asyncio.sleep(0.1)
        polls, start = answered(), time.perf_counter()
        report("while they poll", [await play_round(server, 100) for _ in range(3)])
        print(
            f"  {(answered() - polls) / (time.perf_counter() - start):,.0f} polls answered a second"
        )


async def memory(server: servers.Facedown, thousands: int) -> None:
    print("resident memory, after every 1,000 finished games")
    server.regulars = server.two_guests()  # New players would fill the cache of tokens.
    resident = {}
    for games in range(1000, 1000 * thousands + 1, 1000):
        for _ in range(10):
            await play_round(server, 100)
        await asyncio.sleep(SECONDS_TO_SWEEP)
        resident[games] = server.process.memory_info().rss / 2**20
        print(f"  {games:6,}: {resident[games]:.1f} MiB", flush=True)
    server.regulars = None
    # Caches of fixed size fill at first. A leak is a slope that stays.
    points, middle = list(resident.items()), thousands // 2
    for part in (points[:middle], points[middle:]):
        if len(part) > 1:
            slope = statistics.linear_regression(*zip(*part, strict=True)).slope
            print(f"  from {part[0][0]:,} to {part[-1][0]:,}: {1000 * slope:+.2f} MiB a thousand")


async def main(asked: argparse.Namespace, folder: Path) -> None:
    with ExitStack() as running:
        ours = running.enter_context(servers.facedown(asked.db or f"sqlite:///{folder}/games.db"))
        contestants: dict[str, servers.Server] = {"Facedown, durable": ours}
        if asked.postgres:
            one, two = running.enter_context(servers.on_postgres([1, 2]))
            contestants |= {"PostgreSQL, one process": one, "PostgreSQL, two processes": two}
        if asked.peer:
            for name, store in (("in memory", None), ("flat file", folder / "peer")):
                peer = running.enter_context(servers.boardgame_io(asked.peer.resolve(), store))
                contestants[f"boardgame.io {name}"] = peer
        for name, server in contestants.items():
            # Node compiles as it runs, and takes some thousands of moves to reach its speed.
            await play_round(server, 100 if name == GOAL_PEER else 20)

        if "memory" in asked.parts:
            await memory(ours, asked.thousands)
        if "100" in asked.parts:
            await compare(contestants, 100, asked.rounds)
        if "polling" in asked.parts:
            await beside_pollers(ours)
        if "1000" in asked.parts:
            await compare(contestants, 1000, rounds=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="DIR")
    parser.add_argument("--db", metavar="URL", help="by default a temporary SQLite file")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--rounds", type=int, default=3, help="for 100 tables")
    parser.add_argument("--parts", nargs="+", default=["memory", "100", "polling", "1000"])
    parser.add_argument("--thousands", type=int, default=10, help="of games, for memory")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(main(parser.parse_args(), Path(scratch)))
