"""The servers under load, each in a process of its own and behind the same methods."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx
import psutil
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

from load.sockets import Socket

_RATE = "1000000"  # Every message is counted, as by default, but none is refused.


class Seat(NamedTuple):
    socket: Socket
    table: str
    number: int
    token: str


class Server:
    def __init__(self, port: int, process: psutil.Process) -> None:
        self.port, self.process = port, process
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def post(self, path: str, token: str = "", **body: object) -> dict[str, str]:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self.http.post(path, json=body, headers=headers).raise_for_status().json()

    async def connect(self, path: str) -> ClientConnection:
        address = f"ws://127.0.0.1:{self.port}{path}"
        return await connect(
            address, compression=None, ping_interval=None, proxy=None, open_timeout=60
        )

    async def open_table(self) -> list[Seat]:
        """Two seats whose sockets have had the opening position."""
        raise NotImplementedError

    async def idle(self, seat: Seat) -> None:
        """Keeps a socket alive, until it is cancelled."""

    async def draw(self, seat: Seat, step: int) -> None:
        raise NotImplementedError

    async def next_step(self, seat: Seat) -> int:
        """How many moves have been made in the next position that this seat is sent."""
        raise NotImplementedError


class Facedown(Server):
    regulars: list[str] | None = None  # Two tokens that play every game, in place of new guests.

    def two_guests(self) -> list[str]:
        return [self.post("/api/guests", name=name)["token"] for name in "AB"]

    def seat_two(self) -> tuple[str, list[str]]:
        tokens = self.regulars or self.two_guests()
        table = self.post("/api/tables", tokens[0], game="pigtail")["id"]
        self.post(f"/api/tables/{table}/join", tokens[1])
        return table, tokens

    def port_for(self, table: str, seat: int) -> int:
        return self.port

    async def open_table(self) -> list[Seat]:
        table, tokens = self.seat_two()
        seats = []
        for number, token in enumerate(tokens):
            line = await Socket.open(self.port_for(table, number), f"/api/tables/{table}/ws")
            seats.append(Seat(line, table, number, token))
            await seats[-1].socket.send(json.dumps({"token": token}))
            await self.next_step(seats[-1])
        return seats

    async def draw(self, seat: Seat, step: int) -> None:
        await seat.socket.send(json.dumps({"move": "draw", "turn": step // 2}))

    async def next_step(self, seat: Seat) -> int:
        return from_json(await seat.socket.recv())["step"]


class OnPostgres(Facedown):
    """One or more processes on one PostgreSQL, whose CPU time counts as theirs.

    As behind a load balancer, a seat may go to any process, so with two of them about half of the
    tables have their players on different ones.
    """

    def __init__(self, members: list[Facedown], postgres: psutil.Process) -> None:
        super().__init__(members[0].port, members[0].process)
        self._members, self._postgres = members, postgres

    def cpu_seconds(self) -> float:
        seconds = sum(member.cpu_seconds() for member in self._members)
        for process in (self._postgres, *self._postgres.children()):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])  # With the children that have ended.
        return seconds

    def port_for(self, table: str, seat: int) -> int:
        return Random(f"{table} {seat}").choice(self._members).port


class BoardgameIo(Server):
    """Speaks Socket.IO directly, so that both servers are driven by the same light client."""

    async def open_table(self) -> list[Seat]:
        table = self.post("/games/pigtail/create", numPlayers=2)["matchID"]
        seats = []
        for number in (0, 1):
            joined = self.post(f"/games/pigtail/{table}/join", playerID=str(number), playerName="A")
            line = await Socket.open(self.port, "/socket.io/?EIO=4&transport=websocket")
            seat = Seat(line, table, number, joined["playerCredentials"])
            await line.recv()
            await line.send("40/pigtail,")
            await line.recv()
            await self._emit(seat, "sync", table, str(number), seat.token, 2)
            await self._expect(seat, "sync")
            seats.append(seat)
        return seats

    async def idle(self, seat: Seat) -> None:
        await self._expect(seat, "update")  # None comes, but pings are answered meanwhile.

    async def draw(self, seat: Seat, step: int) -> None:
        player = str(seat.number)
        payload = {"type": "draw", "args": [], "playerID": player, "credentials": seat.token}
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self._emit(seat, "update", action, step, seat.table, player)

    async def next_step(self, seat: Seat) -> int:
        return (await self._expect(seat, "update"))[2]["_stateID"]

    async def _emit(self, seat: Seat, *event: object) -> None:
        await seat.socket.send(f"42/pigtail,{json.dumps(event)}")

    async def _expect(self, seat: Seat, name: str) -> list:
        while True:
            packet = await seat.socket.recv()
            if packet == b"2":  # A ping.
                await seat.socket.send("3")
            elif (event := from_json(packet.removeprefix(b"42/pigtail,")))[0] == name:
                return event


@contextmanager
def facedown(database: str) -> Iterator[Facedown]:
    port = _free_port()
    command = [sys.executable, "-m", "facedown", "serve", "--no-browser", "--db", database]
    with _running([*command, "--port", str(port), "--rate", _RATE], port, {}) as process:
        yield Facedown(port, process)


@contextmanager
def on_postgres(sizes: list[int]) -> Iterator[list[OnPostgres]]:
    """For each size, so many processes on a new database of a PostgreSQL that is started here."""
    sys.path.append(str(Path(__file__).parents[2]))
    from tests.postgres import Postgres

    with Postgres() as postgres, ExitStack() as running:
        pid = int((postgres.folder / "data/postmaster.pid").read_text().split()[0])
        groups = []
        for size in sizes:
            url = postgres.migrated_database()
            members = [running.enter_context(facedown(url)) for _ in range(size)]
            groups.append(OnPostgres(members, psutil.Process(pid)))
        yield groups


@contextmanager
def boardgame_io(installed_in: Path, folder: Path | None) -> Iterator[BoardgameIo]:
    """With a folder, on its flat-file store; otherwise in memory."""
    port = _free_port()
    command = ["node", Path(__file__).with_name("peer.cjs"), str(port), *filter(None, [folder])]
    settings = {"NODE_PATH": str(installed_in / "node_modules"), "NODE_ENV": "production"}
    with _running(command, port, settings) as process:
        yield BoardgameIo(port, process)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(command: list, port: int, settings: dict[str, str]) -> Iterator[psutil.Process]:
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL) as process:
        try:
            while not _answers(port):
                if process.poll() is not None:
                    sys.exit(f"{command[0]} did not start.")
                time.sleep(0.1)
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
