"""A server in this process, with a fixed clock, ids and luck, and guests to call it."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from facedown import registry
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.engine.agent import Turn
from facedown.environment import Environment
from facedown.server import app as application
from facedown.server.services import Services

SHORT_GAMES = {
    "pigtail": {"ranks": 3},
    "hitblow": {"mode": "race", "tries": 3},
    "seabattle": {"size": 5, "fleet": [3, 2]},
    "arena": {"fights": 1},
}


def create_app(services):
    """The real application. All share one router, whose routes take half a second to set up."""
    app = application.create_app(services)
    app.router = _router()
    return app


@cache
def _router():
    return application.create_api().router


def migrated_sqlite(file):
    """The file's URL. A new one is copied, as migrating it would take longer than most tests."""
    if not Path(file).exists():
        Path(file).write_bytes(_migrated())
    return f"sqlite:///{file}"


@cache
def _migrated():
    with TemporaryDirectory() as folder:
        open_engine(f"sqlite:///{folder}/games.db").dispose()
        return Path(folder, "games.db").read_bytes()


class Site:
    def __init__(self, file):
        self.file = file
        self.time = 1_800_000_000.0
        ids, tokens, seeds = count(), count(), count()
        self._environment = Environment(
            now=lambda: self.time,
            new_id=lambda: f"id-{next(ids)}",
            new_token=lambda: f"token-{next(tokens)}",
            luck=lambda: Random(1),
            choices=lambda: Random(next(seeds)),
        )
        self._running = ExitStack()

    def __enter__(self):
        self.engine = open_engine(migrated_sqlite(self.file))
        self.services = Services(Database(self.engine), self._environment)
        self.client = self._running.enter_context(TestClient(create_app(self.services)))
        return self

    def __exit__(self, *_):
        self._running.close()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def guest(self, name):
        return Guest(self, self.client.post("/api/guests", json={"name": name}).json()["token"])

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file)) as connection, connection:
            return connection.execute(statement, values).fetchall()


class Guest:
    def __init__(self, site, token):
        self.site, self.token = site, token
        self.headers = {"Authorization": f"Bearer {token}"}

    def get(self, path):
        return self.site.client.get(f"/api{path}", headers=self.headers)

    def post(self, path, **body):
        return self.site.client.post(f"/api{path}", json=body or None, headers=self.headers)

    def open(self, game="pigtail", friend=None, **body):
        """The path of a new table, at which a friend may have sat down."""
        reply = self.post("/tables", game=game, **body)
        assert reply.status_code == 200, reply.text
        path = f"/tables/{reply.json()['id']}"
        if friend:
            assert friend.post(f"{path}/join").status_code == 200
        return path

    def see(self, path):
        reply = self.get(path)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def move(self, path, move, turn=None):
        turn = self.see(path)["turn"] if turn is None else turn
        return self.post(f"{path}/moves", move=move, turn=turn)

    @contextmanager
    def socket(self, path, **hello):
        with self.site.client.websocket_connect(f"/api{path}/ws") as socket:
            socket.send_json({"token": self.token, **hello})
            yield socket


def random_move(table, rng):
    game = registry.open_game(table["game"], table["options"])
    return registry.agent(game.name, "random")(Turn(game, table["seat"], table["view"], rng))


def play_on(path, *guests, moves=10_000):
    """Random moves, until the game ends or that many are made."""
    rng = Random(7)
    for _ in range(moves):
        tables = ((guest, guest.see(path)) for guest in guests)
        asked = next(((g, t) for g, t in tables if t["seat"] in t["to_move"]), None)
        if asked is None:
            return
        guest, table = asked
        reply = guest.move(path, random_move(table, rng), table["turn"])
        assert reply.status_code == 200, reply.text
