import sqlite3
import threading
import time
from contextlib import ExitStack, closing
from itertools import count
from random import Random

import httpx
import pytest
from argon2 import PasswordHasher

from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.environment import Environment
from facedown.server.run import Server, listen
from facedown.server.services import Services
from tests.course.old_client import Client
from tests.server.site import create_app, migrated_sqlite

CLASS = {"031902101": "林一", "031902102": "Bob"}
PASSWORD = "密码 &=+1"


class CourseSite:
    """A real server on a socket of its own, with two accounts and a clock that can jump."""

    password = PASSWORD

    def __init__(self, file, cleanup):
        self.file, self.skipped, self._cleanup = file, 0, cleanup
        engine, seeds = open_engine(migrated_sqlite(file)), count()
        stored = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
        for id, name in CLASS.items():
            self.sql("insert into players values (?, ?, 0)", f"player-{id}", name)
            self.sql("insert into accounts values (?, ?, ?, 0)", id, f"player-{id}", stored)
        environment = Environment(
            now=lambda: time.time() + self.skipped, luck=lambda: Random(next(seeds))
        )
        self.services = Services(Database(engine), environment)
        listeners, ready = cleanup.enter_context(listen("127.0.0.1", 0)), threading.Event()
        self.port = listeners[0].getsockname()[1]

        async def on_ready():
            ready.set()

        server = Server(create_app(self.services), on_ready)
        serving = threading.Thread(target=server.run, args=(listeners,), daemon=True)
        serving.start()
        cleanup.callback(serving.join)
        cleanup.callback(setattr, server, "should_exit", True)
        assert ready.wait(30)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file)) as connection, connection:
            connection.execute(statement, values)

    def client(self, **habits):
        client = Client(self.port, **habits)
        self._cleanup.callback(client.connection.close)
        return client

    def student(self, number, **habits):
        return self.client(**habits).log_in([*CLASS][number], PASSWORD)

    def browser(self, name):
        """A guest who uses the server's own routes."""
        url = f"http://127.0.0.1:{self.port}/api"
        page = self._cleanup.enter_context(
            httpx.Client(base_url=url, trust_env=False, verify=False)
        )
        page.token = page.post("/guests", json={"name": name}).json()["token"]
        page.headers["Authorization"] = f"Bearer {page.token}"
        return page


@pytest.fixture
def course_site(tmp_path, monkeypatch):
    monkeypatch.setattr("facedown.tables.lobby.PAUSE", 0)
    with ExitStack() as cleanup:
        yield CourseSite(tmp_path / "games.db", cleanup)


@pytest.fixture
def host(course_site):
    return course_site.student(0)


@pytest.fixture
def guest(course_site):
    return course_site.student(1)


@pytest.fixture
def person(course_site):
    return course_site.browser("Ada")


@pytest.fixture
def stranger(course_site):
    return course_site.client(token=course_site.browser("Eve").token)


@pytest.fixture
def game(host, guest):
    path = host.create()
    assert guest.data("POST", path) == {}
    return path
