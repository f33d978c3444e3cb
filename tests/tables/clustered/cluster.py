"""Servers on one database and one fixed clock. Two of them are two processes in all but name."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Barrier

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event, text

from facedown import registry
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.environment import Environment
from facedown.server.services import Services
from tests.server.site import Guest, create_app


class Server:
    def __init__(self, cluster):
        self._cluster = cluster
        self._running = ExitStack()

    def start(self):
        self.engine = open_engine(self._cluster.url)
        self.services = Services(Database(self.engine), Environment(now=lambda: self._cluster.time))
        self.client = self._running.enter_context(TestClient(create_app(self.services)))
        self.is_up = True

    def stop(self):
        self._running.close()
        self.is_up = False

    def call(self, function, *arguments):
        return self.client.portal.call(function, *arguments)

    def guest(self, name):
        return Guest(self, self.client.post("/api/guests", json={"name": name}).json()["token"])

    def go_deaf(self, monkeypatch):
        """Events about tables no longer reach it, as if each request arrived before them."""
        monkeypatch.setitem(self.services.event_bus._listeners, "table", [])


class Cluster:
    """Ada's requests go to the first server, and Bob's to the last."""

    def __init__(self, url, size):
        self.url, self.time = url, 1_800_000_000.0
        self.servers = [Server(self) for _ in range(size)]
        self.first, self.last = self.servers[0], self.servers[-1]

    def __enter__(self):
        for server in self.servers:
            server.start()
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.stop()

    def restart(self, downtime=0):
        self.__exit__()
        self.time += downtime
        self.__enter__()

    def wait(self, seconds):
        """Let time pass, and each server run its periodic tasks."""
        self.time += seconds
        for server in self.servers:
            if server.is_up:
                server.call(server.services.tables.tick)
                server.call(server.services.tables.expire_tables)

    def sql(self, statement, **values):
        with self.last.engine.begin() as connection:
            found = connection.execute(text(statement), values)
            return found.all() if found.returns_rows else None

    @contextmanager
    def refusing_writes(self):
        def refuse(connection):
            raise sqlite3.OperationalError("database or disk is full")

        for server in self.servers:
            event.listen(server.engine, "commit", refuse)
        yield
        for server in self.servers:
            event.remove(server.engine, "commit", refuse)


on_one_server = pytest.mark.parametrize("cluster", ["one server"], indirect=True)
on_two_servers = pytest.mark.parametrize("cluster", ["two servers"], indirect=True)


def at_once(*calls):
    barrier = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (barrier.wait(), call())[1], calls))


def eventually(is_so):
    deadline = time.monotonic() + 20
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def use_agent(monkeypatch, agent):
    monkeypatch.setitem(registry.agents("pigtail"), "classic", agent)
