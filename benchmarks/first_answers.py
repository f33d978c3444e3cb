"""How long a person waits for a hint or for the expert, in a new install and in a compiled one.

./dev bench first_answers [GAME...] [--seat N] [--moves N] [--think SECONDS]

Each figure has a new process: a real server, or `facedown play` on a pseudo-terminal, so it needs
POSIX. The first answer is asked for as soon as the process is ready. The person makes random
moves, and either asks for a hint before each or plays against the expert. A wait for the expert is
the longest silence until it is the person's turn again, and the terminal's pace makes it 0.6 s at
least.
"""

import argparse
import json
import os
import pty
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice, product
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx
from websockets.sync.client import connect

from facedown import registry
from facedown.engine.agent import Turn
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import Move
from facedown.engine.replay import replay

GOAL_SECONDS = 1.0
FACEDOWN = (sys.executable, "-m", "facedown")
COMPILE = """
import sys
from facedown.warm_up.background import compile_expert
compile_expert(sys.argv[1], None)
"""
PATIENCE = 120  # Seconds.


class Trial(NamedTuple):
    game: AnyGame
    hints: bool  # Whether hints are timed, and not the expert's moves.
    seat: int  # The person's.
    think: float
    folder: Path
    environment: dict[str, str]

    @property
    def opponent(self) -> str:
        return "random" if self.hints else "expert"

    def choose(self, view: dict, rng: Random) -> str:
        return registry.agent(self.game.name, "random")(Turn(self.game, self.seat, view, rng))


@contextmanager
def running(trial: Trial, *arguments: str, **streams: int) -> Iterator[subprocess.Popen]:
    environment = trial.environment | {"FACEDOWN_HOME": str(trial.folder)}
    with subprocess.Popen([*FACEDOWN, *arguments], env=environment, **streams) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def guest_of_new_server(trial: Trial) -> Iterator[tuple[httpx.Client, str]]:
    with running(trial, "serve", "--no-browser", "--port", "0", stdout=subprocess.PIPE) as server:
        url = next(word for word in server.stdout.readline().decode().split() if "://" in word)
        with httpx.Client(base_url=f"{url}/api", trust_env=False, timeout=PATIENCE) as http:
            token = http.post("/guests", json={"name": "Ada"}).json()["token"]
            http.headers["Authorization"] = f"Bearer {token}"
            http.get("/games")  # The page has listed them before anybody can choose one.
            yield http, token


def in_browser(trial: Trial) -> Iterator[float]:
    """Each wait, through the requests and the socket that the page uses."""
    game, seat, rng = trial.game, trial.seat, Random(1)
    body = {"game": game.name, "options": game.options, "opponent": trial.opponent, "seat": seat}
    with guest_of_new_server(trial) as (http, token):
        last = time.perf_counter()
        path = f"tables/{http.post('/tables', json=body).raise_for_status().json()['id']}"
        address = http.base_url.join(f"{path}/ws").copy_with(scheme="ws")
        with connect(str(address), proxy=None) as socket:
            socket.send(json.dumps({"token": token}))
            their_moves = 0
            for own_moves in count():
                silences = []
                while True:
                    table = json.loads(socket.recv(PATIENCE))
                    silences.append(time.perf_counter() - last)
                    last = time.perf_counter()
                    if table["result"] or (table["to_move"], table["turn"]) == ([seat], own_moves):
                        break
                if not trial.hints and table["step"] - own_moves > their_moves:
                    their_moves = table["step"] - own_moves
                    yield max(silences)
                if table["result"]:
                    return
                if trial.hints:
                    yield http.get(f"{path}/hint").raise_for_status().elapsed.total_seconds()
                time.sleep(trial.think)
                move, last = trial.choose(table["view"], rng), time.perf_counter()
                socket.send(json.dumps({"move": move, "turn": own_moves}))


def in_terminal(trial: Trial) -> Iterator[float]:
    """Each wait. The person learns the position from the record."""
    screen, its_end = pty.openpty()
    record, game, rng = trial.folder / "game.jsonl", trial.game, Random(1)

    def until_prompt(typed: str | None = None) -> float:
        if typed is not None:
            os.write(screen, f"{typed}\n".encode())
        shown, longest, last = b"", 0.0, time.perf_counter()
        while not shown.endswith(b" > "):
            if not select.select([screen], [], [], PATIENCE)[0]:
                sys.exit(f"No prompt came after: {shown.decode()}")
            shown += os.read(screen, 65536)
            longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
        return longest

    def position() -> Match:
        return replay(record.read_bytes(), registry.open_game, source=record.name)

    def moves_of(seat: int) -> int:
        return sum(isinstance(x, Move) and x.seat == seat for x in position().record.entries)

    preset = [f"--option=preset={game.preset}"] if game.preset else []
    flags = [f"--vs={trial.opponent}", f"--seat={trial.seat}", f"--record={record}", "--seed=1"]
    streams = {"stdin": its_end, "stdout": its_end}
    with (
        os.fdopen(screen),
        os.fdopen(its_end),
        running(trial, "play", game.name, *preset, *flags, **streams),
    ):
        select.select([screen], [], [], PATIENCE)  # `startup` times the start itself.
        silence, their_moves = until_prompt(), 0
        while True:
            if not trial.hints and moves_of(1 - trial.seat) > their_moves:
                their_moves = moves_of(1 - trial.seat)
                yield silence
            if position().result:
                return
            if trial.hints:
                yield until_prompt("hint")
            time.sleep(trial.think)
            own_moves = moves_of(trial.seat)
            silence = until_prompt(trial.choose(position().view(trial.seat), rng))
            if moves_of(trial.seat) == own_moves:  # An editor waits to have it confirmed.
                silence = until_prompt("done")


def presets_of(name: str) -> list[AnyGame]:
    """One game for each different set of options."""
    presets = [{"preset": x.name} for x in registry.spec(name).game.schema.presets] or [{}]
    games = [registry.open_game(name, preset) for preset in presets]
    return [x for at, x in enumerate(games) if x.options not in [y.options for y in games[:at]]]


def caches_in(folder: Path) -> dict[str, str]:
    """Python's own bytecode stays, as an installer writes that."""
    caches = {"NUMBA_CACHE_DIR": str(folder / "numba"), "XDG_CACHE_HOME": str(folder / "cache")}
    return os.environ | caches | {"LANGUAGE": "en", "TERM": "xterm"}


def measure(game: AnyGame, compiled: Path | None, asked: argparse.Namespace) -> float:
    """Print one line, and return its slowest wait."""
    cells, slowest = [], 0.0
    for play, hints in product((in_browser, in_terminal), (True, False)):
        with tempfile.TemporaryDirectory() as name:
            folder, seat = Path(name), asked.seat if hints else 1 - asked.seat
            answers = play(
                Trial(game, hints, seat, asked.think, folder, caches_in(compiled or folder))
            )
            waits = list(islice(answers, asked.moves))
            answers.close()
        cells.append(f"{waits[0]:.2f}, {max(waits):.2f}")
        slowest = max(slowest, *waits)
    print_row(f"{game.name} {game.preset or ''}", "compiled" if compiled else "new", *cells)
    return slowest


def print_row(title: str, *cells: str) -> None:
    print(f"{title:20}", *(f"{cell:16}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", default=registry.GAMES)
    parser.add_argument("--seat", type=int, default=0, help="that of the hints, or of the expert")
    parser.add_argument("--moves", type=int, default=4, help="how many answers are timed")
    parser.add_argument("--think", type=float, default=1.0, help="seconds before each move")
    asked, slowest = parser.parse_args(), 0.0
    print(f"Seconds for the first answer, and for the slowest of the first {asked.moves}")
    print_row("", "install", "browser hint", "browser expert", "terminal hint", "terminal expert")
    for name in asked.games:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.check_call(
                [sys.executable, "-c", COMPILE, name], env=caches_in(Path(folder))
            )
            seconds = time.perf_counter() - start
            for game, compiled in product(presets_of(name), (None, Path(folder))):
                slowest = max(slowest, measure(game, compiled, asked))
        print(f"Compiling {name} takes {seconds:.1f} s.")
    print(f"slowest: {slowest:.2f} s, goal: {GOAL_SECONDS} s")


if __name__ == "__main__":
    main()
