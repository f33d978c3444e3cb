"""The servers under load, each in a process of its own and behind the same methods."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect


class Seat(NamedTuple):
    socket: ClientConnection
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

    async def open_table(self) -> list[Seat]:
        table, tokens = self.seat_two()
        seats = []
        for number, token in enumerate(tokens):
            seats.append(Seat(await self.connect(f"/api/tables/{table}/ws"), table, number, token))
            await seats[-1].socket.send(json.dumps({"token": token}))
            await self.next_step(seats[-1])
        return seats

    async def draw(self, seat: Seat, step: int) -> None:
        await seat.socket.send(json.dumps({"move": "draw", "turn": step // 2}))

    async def next_step(self, seat: Seat) -> int:
        return json.loads(await seat.socket.recv())["step"]


class BoardgameIo(Server):
    """Speaks Socket.IO directly, so that both servers are driven by the same light client."""

    async def open_table(self) -> list[Seat]:
        table = self.post("/games/pigtail/create", numPlayers=2)["matchID"]
        seats = []
        for number in (0, 1):
            joined = self.post(f"/games/pigtail/{table}/join", playerID=str(number), playerName="A")
            line = await self.connect("/socket.io/?EIO=4&transport=websocket")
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
            if packet == "2":  # A ping.
                await seat.socket.send("3")
            elif (event := json.loads(packet.removeprefix("42/pigtail,")))[0] == name:
                return event


@contextmanager
def facedown(database: str) -> Iterator[Facedown]:
    port = _free_port()
    command = [sys.executable, "-m", "facedown", "serve", "--no-browser", "--db", database]
    with _running([*command, "--port", str(port), "--rate", "0"], port, {}) as process:
        yield Facedown(port, process)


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
