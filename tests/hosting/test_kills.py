"""The server is killed in the middle of play, again and again."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product
from random import Random

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.hosting.processes import PATIENCE, Phoenix, finish, hear, is_asked
from tests.server.site import SHORT_GAMES, random_move

ROUNDS = 20
CUT_OFF = (httpx.TransportError, WebSocketException, ConnectionError, EOFError)


class Regular:
    """Plays one game after another, and notes every move that the server has acknowledged."""

    def __init__(self, server, game, opponent, over_socket):
        self.people = [server.guest(name) for name in ("Ada", "Bob")[: 1 + (opponent == "human")]]
        self.acknowledged = {}  # For each table, the move of each seat and turn.
        self._wish = {"game": game, "options": SHORT_GAMES[game], "opponent": opponent}
        self._send = self._by_socket if over_socket else self._by_http
        self._rng = Random(f"{game} {opponent} {over_socket}")
        self._path = None

    def go_to(self, server):
        self.people = [person.at(server) for person in self.people]

    def play(self, moved, killing):
        try:
            while True:
                self._take_turns(moved)
        except CUT_OFF:
            if not killing.is_set():
                raise

    def _take_turns(self, moved):
        if self._path is None:
            self._path = self.people[0].open(**self._wish)
            self.acknowledged[self._path] = {}
        self.seat_everyone(self._path)
        noted = self.acknowledged[self._path]
        for person in self.people:
            table = person.see(self._path)
            # Checked here too, as a lost move might by luck be made again.
            assert (table["seat"], table["turn"]) not in noted
            if is_asked(table):
                move = random_move(table, self._rng)
                with self._send(person, {"move": move, "turn": table["turn"]}):
                    noted[table["seat"], table["turn"]] = move
                    moved.release()
        if table["result"]:
            self._path = None

    def seat_everyone(self, path):
        for friend in self.people[1:]:
            friend.post(f"{path}/join").raise_for_status()

    @contextmanager
    def _by_http(self, person, move):
        person.post(f"{self._path}/moves", **move).raise_for_status()
        yield

    @contextmanager
    def _by_socket(self, person, move):
        with person.socket(self._path) as socket:
            socket.send(json.dumps(move))
            hear(socket, until=lambda table: table["turn"] > move["turn"])
            yield


@pytest.mark.timeout(400)
def test_no_acknowledged_move_is_lost_and_every_game_goes_on(launch, any_database):
    successors = launch(any_database, kind=Phoenix)
    rng, server = Random(4), launch(any_database).ready()
    kinds = product(SHORT_GAMES, ("human", "classic"), (False, True))
    regulars = [Regular(server, *kind) for kind in kinds]
    with ThreadPoolExecutor(len(regulars)) as threads:
        for _ in range(ROUNDS):
            moved, killing = threading.Semaphore(0), threading.Event()
            playing = [threads.submit(regular.play, moved, killing) for regular in regulars]
            # The kill follows an acknowledgement at once, while the others' moves are under way.
            was_busy = all(moved.acquire(timeout=PATIENCE) for _ in range(rng.randint(20, 40)))
            killing.set()
            server.kill()
            for each in playing:
                each.result()
            assert was_busy
            server = successors.ready()
            for regular in regulars:
                regular.go_to(server)

    for regular in regulars:
        assert any(regular.acknowledged.values())
        for path, noted in regular.acknowledged.items():
            regular.seat_everyone(path)
            lines = finish(path, *regular.people)
            moves = [[x["move"] for x in lines if x.get("seat") == seat] for seat in (0, 1)]
            assert {(seat, turn): moves[seat][turn] for seat, turn in noted} == noted
