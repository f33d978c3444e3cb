"""People's moves on a real server, beside a class's ladder that is on or off."""

import asyncio
import statistics
import time
from datetime import UTC, datetime, timedelta
from random import Random

import httpx
from event import enrol
from sqlalchemy import Engine

from load.players import MOVES_A_GAME
from load.servers import Facedown, Seat

CLASS = "/api/classes/benchmark"
TABLES = 30
THINKING = 0.1, 0.3  # Seconds before each move, drawn uniformly.
POLL_EVERY = 3  # Seconds, as the ladder's page does.
# It plays a safe card when it has one, but only this share of the time.
BOT = """\
import json, random, sys
for line in sys.stdin:
    turn = json.loads(line)
    pile, hand = turn["view"]["pile"], turn["view"]["hand"]
    safe = [card for card in hand if not pile or card[0] != pile[-1][0]]
    careful = "play " + safe[0] if safe else "draw"
    print(careful if random.random() < {care} else random.choice(turn["legal"]), flush=True)
"""


class Homework:
    """A class in which every student has uploaded a bot for Pig's Tail."""

    def __init__(self, server: Facedown, engine: Engine, students: int) -> None:
        names = ["Teacher", *(f"Student {number}" for number in range(students))]
        tokens = [server.post("/api/guests", name=name)["token"] for name in names]
        enrol(engine)
        self.teacher, *self.students = ({"Authorization": f"Bearer {x}"} for x in tokens)
        self.http = httpx.AsyncClient(base_url=server.http.base_url, trust_env=False, timeout=60)
        deadline = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
        task = {"kind": "bot", "games": 2, "ladder": False}
        body = {"title": "Bots", "game": "pigtail", "task": task, "deadline": deadline}
        self.id = server.post(f"{CLASS}/assignments", tokens[0], **body)["id"]
        self.path = f"{CLASS}/bots/{self.id}"

    async def get(self, path: str, caller: dict[str, str]) -> dict:
        return (await self.http.get(self.path + path, headers=caller)).raise_for_status().json()

    async def upload(self) -> None:
        """Returns when the workers have nothing left to do for any upload."""
        for number, student in enumerate(self.students):
            files = {"files": ("bot.py", BOT.format(care=number / len(self.students)))}
            reply = await self.http.post(f"{self.path}/versions", files=files, headers=student)
            reply.raise_for_status()
        for student in self.students:
            while (version := (await self.get("/own", student))["versions"][0])["is_busy"]:
                await asyncio.sleep(1)
            assert version["status"] == "graded"

    async def switch(self, *, ladder: bool) -> None:
        path, body = f"{CLASS}/assignments/{self.id}", {"ladder": ladder}
        (await self.http.patch(path, json=body, headers=self.teacher)).raise_for_status()

    async def watch(self, caller: dict[str, str], rng: Random) -> None:
        await asyncio.sleep(rng.uniform(0, POLL_EVERY))
        while True:
            await self.get("/ladder", caller)
            await asyncio.sleep(POLL_EVERY)


async def play(server: Facedown, seats: list[Seat], rng: Random) -> list[float]:
    """A whole game. Each wait is from sending a move until its player has the new position."""
    waits = []
    for step in range(MOVES_A_GAME):
        await asyncio.sleep(rng.uniform(*THINKING))
        sent = time.perf_counter()
        await server.draw(seats[step % 2], step)
        assert await server.next_step(seats[step % 2]) == step + 1
        waits.append(time.perf_counter() - sent)
        await server.next_step(seats[1 - step % 2])
    for seat in seats:
        await seat.socket.close()
    return waits


async def compare_moves(server: Facedown, engine: Engine, bots: int, turns: int) -> None:
    """The ladder is switched on and off by turns. While it is on, the whole class watches it."""
    homework, rng = Homework(server, engine, bots), Random(1)
    await homework.upload()
    waits: dict[bool, list[float]] = {False: [], True: []}
    played = 0
    for is_on in [False, True] * turns:
        tables = [await server.open_table() for _ in range(TABLES)]
        await homework.switch(ladder=is_on)
        watchers = [homework.teacher, *homework.students] if is_on else []
        async with asyncio.TaskGroup() as group:
            watching = [group.create_task(homework.watch(x, rng)) for x in watchers]
            for each in await asyncio.gather(*(play(server, x, rng) for x in tables)):
                waits[is_on] += each
            for task in watching:
                task.cancel()
        if is_on:
            ladder = await homework.get("/ladder", homework.teacher)
            assert ladder["status"] == "playing"
            played = ladder["played"]
            await homework.switch(ladder=False)
    await homework.http.aclose()

    print(f"People at {TABLES} tables, beside a ladder of {bots} bots that played {played} games")
    for is_on, each in waits.items():
        cuts = statistics.quantiles((1000 * wait for wait in each), n=100)
        figures = f"{len(each):,} moves, median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms"
        print(f"  ladder {'on' if is_on else 'off'}: {figures}")
