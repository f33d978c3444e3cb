"""Hints and reviews through a real server, and what they cost the moves at other tables.

./dev bench coach
"""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

import httpx
from load import servers

from facedown import registry
from facedown.engine.agent import Turn

SECONDS_A_HINT, SECONDS_A_REVIEW = 0.3, 5.0
SECONDS_OF_MOVES = 4
READERS = 4


class Guest:
    def __init__(self, server: servers.Facedown) -> None:
        token = server.post("/api/guests", name="Ada")["token"]
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{server.port}/api",
            headers={"Authorization": f"Bearer {token}"},
            trust_env=False,
            timeout=600,
        )

    def ask(self, method: str, path: str, **body: object) -> dict:
        return self.http.request(method, path, json=body or None).raise_for_status().json()

    def timed(self, method: str, path: str, **body: object) -> tuple[float, dict]:
        start = time.perf_counter()
        reply = self.ask(method, path, **body)
        return time.perf_counter() - start, reply


def play(guest: Guest, name: str, options: dict, rng: Random) -> tuple[str, list[float]]:
    """A game against `classic`, played as `classic` would, with a hint asked for at every move."""
    table = guest.ask("POST", "/tables", game=name, options=options, opponent="classic")
    path, game, hints = f"/tables/{table['id']}", registry.open_game(name, options), []
    while table["result"] is None:
        if 0 in table["to_move"]:
            hints.append(guest.timed("GET", f"{path}/hint")[0])
            move = registry.agent(name, "classic")(Turn(game, 0, table["view"], rng))
            table = guest.ask("POST", f"{path}/moves", move=move, turn=table["turn"])
        else:
            table = guest.ask("GET", path)
    return path, hints


def spread(seconds: list[float], goal: float) -> str:
    median, slowest = statistics.median(seconds), max(seconds)
    verdict = "" if slowest <= goal else "over the goal"
    return f"{len(seconds):4}: median {median:6.3f} s, slowest {slowest:6.3f} s  {verdict}"


def measure(guest: Guest, name: str, options: dict, games: int) -> list[str]:
    """Returns the finished tables."""
    start = time.perf_counter()
    opened = guest.ask("POST", "/tables", game=name, options=options, opponent="classic")
    first = f"/tables/{opened['id']}"
    guest.ask("GET", f"{first}/hint")
    guest.ask("POST", f"{first}/leave")
    guest.ask("GET", f"{first}/review")
    print(f"{name} {options.get('preset', '')}".strip(), flush=True)
    print(f"  preparing, once: {time.perf_counter() - start:.1f} s")

    paths, hints, reviews, moves = [], [], [], 0
    for seed in range(games):
        path, asked = play(guest, name, options, Random(seed))
        seconds, review = guest.timed("GET", f"{path}/review")
        paths.append(path)
        hints += asked
        reviews.append(seconds)
        moves += len(review["moves"])
    print(f"  hints   {spread(hints, SECONDS_A_HINT)}".rstrip())
    print(f"  reviews {spread(reviews, SECONDS_A_REVIEW)}".rstrip(), f"({moves // games} moves)")
    return paths


def time_moves(pair: list[Guest]) -> list[float]:
    """Two people play Pig's Tail, one durable move after another."""
    found, end = [], time.perf_counter() + SECONDS_OF_MOVES
    while time.perf_counter() < end:
        path = f"/tables/{pair[0].ask('POST', '/tables', game='pigtail')['id']}"
        table = pair[1].ask("POST", f"{path}/join")
        while table["result"] is None:
            mover, turn = pair[table["to_move"][0]], table["step"] // 2
            seconds, table = mover.timed("POST", f"{path}/moves", move="draw", turn=turn)
            found.append(seconds)
    return found


def moves_beside(title: str, pair: list[Guest], chores: list[Callable[[], object]]) -> None:
    """Each chore is done over and over meanwhile."""
    stop = threading.Event()

    def repeat(chore: Callable[[], object]) -> None:
        while not stop.is_set():
            chore()

    with ThreadPoolExecutor(len(chores) + 1) as pool:
        busy = [pool.submit(repeat, chore) for chore in chores]
        try:
            found = time_moves(pair)
        finally:
            stop.set()
        for each in busy:
            each.result()
    median, p99 = statistics.median(found), statistics.quantiles(found, n=100)[-1]
    print(f"  {title:30}{len(found):5}: median {median * 1e3:5.1f} ms, p99 {p99 * 1e3:5.1f} ms")


def reviewing(guest: Guest, paths: list[str]) -> Callable[[], object]:
    endless = cycle(paths)
    return lambda: guest.ask("GET", f"{next(endless)}/review")


def hinting(guest: Guest, names: list[str]) -> Callable[[], object]:
    tables = cycle([guest.ask("POST", "/tables", game=x, opponent="classic") for x in names])
    return lambda: guest.ask("GET", f"/tables/{next(tables)['id']}/hint")


def main(server: servers.Facedown, names: list[str], games: int) -> None:
    print(f"Goals: a hint in {SECONDS_A_HINT} s, and a whole review in {SECONDS_A_REVIEW} s")
    kinds = [(name, {}) for name in names]
    kinds += [("seabattle", {"preset": "western"})] if "seabattle" in names else []
    player = Guest(server)
    paths = [path for kind in kinds for path in measure(player, *kind, games)]

    print("moves at another table")
    pair = [Guest(server), Guest(server)]
    moves_beside("with the coach idle", pair, [])
    readers = [reviewing(Guest(server), paths[n:] + paths[:n]) for n in range(READERS)]
    moves_beside(f"beside {READERS} endless reviewers", pair, readers)
    moves_beside("beside endless hints", pair, [hinting(player, names)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=registry.GAMES, default=list(registry.GAMES))
    parser.add_argument("--games", type=int, default=3, help="of each kind")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, servers.facedown(f"sqlite:///{folder}/x") as ours:
        main(ours, asked.only, asked.games)
