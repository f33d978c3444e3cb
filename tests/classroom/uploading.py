"""Bot assignments at a short Pig's Tail, uploads for them, and workers that a test controls."""

import asyncio
import json
from functools import cache
from typing import NamedTuple

import pytest
from sqlalchemy import delete, insert, select

from facedown import registry
from facedown.bots import series
from facedown.bots.player import ComputerPlayer
from facedown.bots.submissions import read_upload
from facedown.classroom.homework import schema, worker_jobs
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.homework.versions import Version
from facedown.classroom.homework.worker_jobs import Checked, Fault
from facedown.classroom.homework.workers import BotWorkers
from facedown.db.events import MISSED, Event
from facedown.db.schema import metadata
from facedown.feedback.judging import summarise
from facedown.feedback.schemas import BotGame
from facedown.grading import jobs
from facedown.grading.anchors import measure_anchors
from facedown.grading.grades import Anchors
from tests.classroom.assigning import assign
from tests.server.site import Site
from tests.tournaments.classes import bot, until

GAME = {"game": "pigtail", "options": {"ranks": 3}}


def set_bots(teacher, class_id, game=GAME, **task):
    """The path of a new bot assignment's routes."""
    task = {"kind": "bot", "games": 2, "ladder": False} | task
    return assign(teacher, class_id, task, **game).replace("/assignments/", "/bots/")


def as_assignment(bots):
    return bots.replace("/bots/", "/assignments/")


def send(student, bots, *files):
    """Each file is a name and a content."""
    form = [("files", file) for file in files]
    return student.site.client.post(f"/api{bots}/versions", files=form, headers=student.headers)


def upload(student, bots, source, name="bot.py"):
    """The new version's path."""
    reply = send(student, bots, (name, source))
    assert reply.status_code == 200, reply.text
    return f"{bots}/versions/{reply.json()['id']}"


def own(student, bots):
    """The earliest first."""
    return student.see(f"{bots}/own")["versions"][::-1]


def settled(student, bots):
    """The student's versions, once all their jobs are done. SQL is cheaper to poll than a route."""
    versions, site = schema.versions.c, student.site
    now = site.services.environment.now
    busy = select(versions.trouble, versions.claim, versions.due).filter_by(player_id=student.id)
    busy = busy.where(versions.step.is_not(None))

    def is_done():
        with site.engine.connect() as connection:
            rows = connection.execute(busy).all()
        # The clock stands still, so a job that has failed would never be tried again.
        assert not [x for x in rows if x.trouble and not x.claim and x.due > now()], rows
        return not rows

    until(is_done)
    return own(student, bots)


def statuses(student, bots):
    return [version["status"] for version in own(student, bots)]


def wake(site):
    site.client.portal.call(site.services.event_bus.tell, Event(BOTS_CHANGED))


class Call(NamedTuple):
    step: str
    source: str
    go: asyncio.Event


class Scripted:
    """Runs no process. A bot's source is a text, whose words say what its jobs give.

    `broken` fails its check, `loses` loses every game, and any other wins them all. A job waits
    for `finish` if its step is among the words, as in `ann check grade`.
    """

    def __init__(self):
        self.started, self.running, self.stopped = [], [], []
        self.failure = None

    async def call(self, job):
        if job.function is measure_anchors:
            return Anchors("random", 20, "expert", 80)
        if job.function is worker_jobs.check_upload:
            step, source, batch = "check", job.arguments[-1].decode(errors="replace"), None
        elif job.function is worker_jobs.with_program:
            step = {jobs.play_level: "grade", jobs.review_bot: "review"}.get(
                job.arguments[0], "probe"
            )
            source, batch = job.arguments[1].decode(), job.arguments[-1]
        else:
            step, source, batch = "idle", job.arguments[0], None
        self._loop, call = asyncio.get_running_loop(), Call(step, source, asyncio.Event())
        self.started.append((step, source))
        if self.failure:
            raise self.failure
        if step in source.split():
            self.running.append(call)
            try:
                await call.go.wait()
            except asyncio.CancelledError:
                self.stopped.append((step, source))
                raise
            finally:
                self.running.remove(call)
        return _result(step, source, batch)

    def await_running(self, *sources):
        until(lambda: sorted(call.source for call in self.running) == sorted(sources))

    def finish(self, source):
        call = until(lambda: next((x for x in self.running if x.source == source), None))
        self._loop.call_soon_threadsafe(call.go.set)
        until(lambda: call not in self.running)


def _result(step, source, batch):
    if step == "check":
        if "broken" in source:
            return Checked(fault=Fault("It is broken."))
        return Checked("Python", source, source.encode())
    if step == "grade":
        game = {"score": int("loses" not in source), "stake": 1, "lead": None, "forfeit": None}
        # Like a slow bot's, this job plays only the first game of its batch.
        return {"level": batch.level, "start": batch.numbers[0], "games": [game], "moved": True}
    return {"moves": {}, "is_obvious": False} if step == "probe" else {}


@pytest.fixture
def workers(monkeypatch):
    scripted = Scripted()
    monkeypatch.setattr(BotWorkers, "_call", scripted.call)
    monkeypatch.setattr(BotWorkers, "size", 2)
    monkeypatch.setattr(registry, "levels", lambda game: ["random", "classic"])
    return scripted


@pytest.fixture(scope="module")
def one_server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("homework") / "games.db") as running:
        yield running


@pytest.fixture
def site(one_server):
    """Emptying a server takes far less time than starting one."""
    began = one_server.time
    yield one_server

    def empty(transaction):
        for table in reversed(metadata.sorted_tables):
            transaction.execute(delete(table))
        transaction.publish(MISSED)

    one_server.client.portal.call(one_server.services.database.transaction, empty)
    until(lambda: not one_server.services.bot_queue._running)
    one_server.time = began


def store_graded(engine, assignment_id, player_id, now):
    """Puts a version with all its jobs done straight into the database, and returns its id."""
    id = f"{assignment_id}-{player_id}"
    done = {"works": True, "counts": True, "grade": 0, "has_feedback": True, "step": None}
    version = Version(id, assignment_id, player_id, 1, "bot.py", "", "en", now, **done)
    parts = [{"version_id": id, "name": x, "content": y} for x, y in _parts().items()]
    with engine.begin() as connection:
        connection.execute(insert(schema.versions).values(version._asdict()))
        connection.execute(insert(schema.parts), parts)
    return id


@cache
def _parts():
    player = ComputerPlayer("random", registry.agent("pigtail", "random"))
    played = series.play(registry.open_game("pigtail", GAME["options"]), player, player, 0, 1)
    game, source = BotGame.of(played, 0), bot().encode()
    return {
        "upload": source,
        "program": read_upload("bot", [("bot.py", source)]).bot.to_bytes(),
        "check": b'{"fault": null, "seat": 0}',
        "record": game.record.encode(),
        "feedback": json.dumps(summarise([game], [])).encode(),
    }
