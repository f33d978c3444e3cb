"""A live event of 600 students on a real server: how soon they are paired, and how moves fare.

Each student keeps the class's socket open, opens each table's socket as a page does, and thinks
before every move. A teacher polls the projector, and background reviews run all the while.
"""

import argparse
import asyncio
import json
import resource
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from random import Random

import httpx
import uvloop
from load import servers
from load.players import play_round
from sqlalchemy import Engine, func, insert, select

from facedown.classroom.schema import class_teachers, classes, members, teachers
from facedown.db.connect import open_engine
from facedown.db.schema import accounts, losses, players

EVENTS = "/api/classes/benchmark/events"
THINKING = 1.0, 3.0  # Seconds before each move, drawn uniformly.
OPTIONS = {"ranks": 3}  # Twelve cards, so that games end and students are paired again in a run.
BACKLOG = 2  # Hundreds of full games that wait for their review when the event starts.


@dataclass
class Timings:
    told: dict[str, float] = field(default_factory=dict)  # When each heard of their first table.
    seated: dict[str, float] = field(default_factory=dict)  # When each had its opening position.
    moves: list[float] = field(default_factory=list)
    projector: list[float] = field(default_factory=list)
    tables: set[str] = field(default_factory=set)


def enrol(engine: Engine) -> None:
    """Makes a class of all the players but the one called Teacher, who teaches it."""
    with engine.execution_options(writing=True).begin() as connection:
        names = connection.execute(select(players.c.id, players.c.name)).all()
        teacher = next(id for id, name in names if name == "Teacher")
        class_id, made = {"class_id": "benchmark"}, {"created": time.time()}
        the_class = {"id": "benchmark", "name": "Benchmark", "time_zone": "UTC", "archived": False}
        students = [{"player_id": id, "nickname": name} for id, name in names if id != teacher]
        for table, rows in (
            (accounts, [{"student_id": "t", "player_id": teacher, "password": "!"} | made]),
            (teachers, [{"player_id": teacher} | made]),
            (classes, [the_class | made]),
            (class_teachers, [{"player_id": teacher} | class_id]),
            (members, [student | class_id | made for student in students]),
        ):
            connection.execute(insert(table), rows)


def reviews_made(engine: Engine) -> int:
    with engine.connect() as connection:
        return connection.execute(select(func.count()).select_from(losses)).scalar_one()


async def study(server: servers.Facedown, token: str, timings: Timings) -> None:
    rng, table = Random(token), None
    async with await server.connect(f"{EVENTS}/ws") as socket, asyncio.TaskGroup() as games:
        await socket.send(json.dumps({"token": token}))
        async for message in socket:
            me = json.loads(message)["me"]
            if me and me["table"] not in (None, table):
                table = me["table"]
                timings.told.setdefault(token, time.perf_counter())
                timings.tables.add(table)
                games.create_task(play(server, token, table, rng, timings))


async def play(
    server: servers.Facedown, token: str, table_id: str, rng: Random, timings: Timings
) -> None:
    async with await server.connect(f"/api/tables/{table_id}/ws") as socket:
        await socket.send(json.dumps({"token": token}))
        table = json.loads(await socket.recv())
        timings.seated.setdefault(token, time.perf_counter())
        while table["result"] is None:
            if legal := table["legal"]:
                await asyncio.sleep(rng.uniform(*THINKING))
                sent = time.perf_counter()
                await socket.send(json.dumps({"move": rng.choice(legal), "turn": table["turn"]}))
            table = json.loads(await socket.recv())
            if legal:
                timings.moves.append(time.perf_counter() - sent)


async def project(teacher: httpx.AsyncClient, event_id: str, timings: Timings) -> None:
    while True:
        await asyncio.sleep(1)
        sent = time.perf_counter()
        (await teacher.get(f"{EVENTS}/{event_id}/projector")).raise_for_status()
        timings.projector.append(time.perf_counter() - sent)


async def run(server: servers.Facedown, engine: Engine, students: int, seconds: float) -> None:
    names = ["Teacher", *(f"Student {number}" for number in range(students))]
    token, *tokens = (server.post("/api/guests", name=name)["token"] for name in names)
    server.regulars = tokens[:2]
    for _ in range(BACKLOG):
        await play_round(server, 100)
    enrol(engine)
    await play_round(server, 1)  # A student's finished game sets the reviews going.

    timings = Timings()
    headers = {"Authorization": f"Bearer {token}"}
    teacher = httpx.AsyncClient(
        base_url=server.http.base_url, headers=headers, trust_env=False, timeout=60
    )
    async with teacher, asyncio.TaskGroup() as group:
        tasks = [group.create_task(study(server, each, timings)) for each in tokens]
        while len((await teacher.get(f"{EVENTS}/present")).json()["present"]) < students:
            await asyncio.sleep(0.2)
        reviews, cpu, start = reviews_made(engine), server.cpu_seconds(), time.perf_counter()
        body = {"game": "pigtail", "options": OPTIONS, "minutes": 10}
        event = (await teacher.post(EVENTS, json=body)).raise_for_status().json()
        tasks.append(group.create_task(project(teacher, event["id"], timings)))
        await asyncio.sleep(seconds)
        reviews, cpu = reviews_made(engine) - reviews, server.cpu_seconds() - cpu
        for task in tasks:
            task.cancel()

    assert len(timings.seated) == students
    told, seated = (max(moments.values()) - start for moments in (timings.told, timings.seated))
    cuts = statistics.quantiles((1000 * wait for wait in timings.moves), n=100)
    print(f"{students} students for {seconds:.0f} s, at {len(timings.tables):,} tables")
    print(f"  after Start, all knew their table in {told:.2f} s, and saw it in {seated:.2f} s")
    print(f"  {len(timings.moves):,} moves: median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms")
    print(f"  projector: median {1000 * statistics.median(timings.projector):.0f} ms")
    print(f"  {reviews:,} seats reviewed; the server's process used {cpu / seconds:.0%} of a core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", metavar="URL", help="an empty one; by default a temporary file")
    parser.add_argument("--students", type=int, default=600)
    parser.add_argument("--seconds", type=float, default=40)
    asked = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with tempfile.TemporaryDirectory() as scratch:
        url = asked.db or f"sqlite:///{scratch}/games.db"
        with servers.facedown(url) as running:
            uvloop.run(run(running, open_engine(url), asked.students, asked.seconds))
