"""Real `facedown serve` processes on the loopback address, and people who call them."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import httpx
from websockets.sync.client import connect

from tests.server.site import random_move

PATIENCE = 30


class Process:
    """It begins to start at once, so that several can start together."""

    program = (sys.executable, "-m", "facedown")

    def __init__(self, database, log, *flags, environment=(), **options):
        command = [*self.program, "serve", "--no-browser", "--port", "0"]
        self._log = log
        with log.open("a") as errors:
            self._process = subprocess.Popen(
                [*command, "--db", database, *flags],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                **{"env": os.environ | dict(environment)} | options,
            )
        self.pid = self._process.pid
        self.http = None

    def ready(self):
        found = re.search(r"http://127\.0\.0\.1:\d+", self._process.stdout.readline())
        assert found, self._log.read_text()
        self.url = found[0]
        if self.http:
            self.http.close()
        self.http = httpx.Client(
            base_url=f"{self.url}/api", trust_env=False, verify=False, timeout=PATIENCE
        )
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    def close(self):
        self.kill()
        self._process.stdout.close()
        if self.http:
            self.http.close()

    def guest(self, name):
        reply = self.http.post("/guests", json={"name": name})
        return Caller(self, reply.raise_for_status().json()["token"])


class Phoenix(Process):
    """Each `ready()` starts a new process, which has its modules loaded and knows nothing else."""

    program = (sys.executable, "-P", str(Path(__file__).with_name("forking.py")))

    def __init__(self, *arguments):
        super().__init__(*arguments, stdin=subprocess.PIPE)
        self.pid = None

    def ready(self):
        print(file=self._process.stdin, flush=True)
        self.pid = int(self._process.stdout.readline())
        return super().ready()

    def kill(self):
        if self.pid is not None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            self.pid = None
            assert "gone\n" in self._process.stdout  # After the rest of the greeting.

    def close(self):
        self._process.stdin.close()
        super().close()
        self._process.wait()


class Caller:
    def __init__(self, server, token):
        self.server, self.token = server, token
        self._headers = {"Authorization": f"Bearer {token}"}

    def at(self, server):
        return Caller(server, self.token)

    def get(self, path):
        return self.server.http.get(path, headers=self._headers)

    def post(self, path, **body):
        return self.server.http.post(path, json=body, headers=self._headers)

    def see(self, path):
        return self.get(path).raise_for_status().json()

    def open(self, game="pigtail", friend=None, **body):
        path = "/tables/" + self.post("/tables", game=game, **body).raise_for_status().json()["id"]
        if friend:
            friend.post(f"{path}/join").raise_for_status()
        return path

    @contextmanager
    def socket(self, path):
        address = f"{self.server.url.replace('http', 'ws', 1)}/api{path}/ws"
        with connect(address, proxy=None, close_timeout=0.1) as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket


def is_asked(table):
    return table["seat"] in table["to_move"]


def hear(socket, until=lambda table: True):
    while True:
        message = json.loads(socket.recv(PATIENCE))
        assert "status" not in message, message
        if until(message):
            return message


def finish(path, *callers):
    """Random moves to the end of the game. Returns its record's lines."""
    rng = Random(7)
    while callers[0].see(path)["result"] is None:
        for caller in callers:
            if is_asked(table := caller.see(path)):
                move = {"move": random_move(table, rng), "turn": table["turn"]}
                caller.post(f"{path}/moves", **move).raise_for_status()
    record = callers[0].get(f"{path}/record").raise_for_status()
    return [json.loads(line) for line in record.text.splitlines()]
