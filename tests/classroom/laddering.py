"""Ladders whose bots are built-in agents under other names, so that no process is started."""

import asyncio
import json

import pytest
from sqlalchemy import func, insert, select

from facedown import registry
from facedown.bots.submissions import Bot, read_upload
from facedown.classroom.homework import versions
from facedown.classroom.homework.schema import versions as version_rows
from facedown.classroom.homework.workers import BotWorkers, JobFailed
from facedown.classroom.ladder import models, runner, schema
from facedown.classroom.ladder.rounds import PlayedGame, Round, play_round
from facedown.db.writer import Transaction
from facedown.ratings import ladder
from tests.classroom.uploading import set_bots
from tests.tournaments.classes import until

LEVELS = ["random", "beginner", "classic"]
RECORD = """{"facedown": 1, "game": "pigtail", "options": {"ranks": 3}}
{"end": "forfeit", "seat": 0}"""


@pytest.fixture(autouse=True)
def no_rounds(monkeypatch):
    """Ladders are still rated."""
    monkeypatch.setattr(runner.Ladders, "_start_rounds", lambda self: None)


def store_game(engine, assignment_id, version_id, now):
    """Stores a round that a version forfeits against `random`, and returns a game's id."""
    outputs = [
        {"seat": 0, "cause": "It quit.", "log": "bye"},
        {"seat": 1, "cause": None, "log": ""},
    ]
    played = Round((0, 0), games=[PlayedGame(1, RECORD, outputs)], score=0)
    pair, id = (version_id, f"{assignment_id}/random"), f"game-{version_id}"
    with engine.execution_options(writing=True).begin() as connection:
        models.enter(Transaction(connection), assignment_id, ["random"])
        models.save_round(Transaction(connection), assignment_id, pair, played, now, lambda: id)
    return id


class Agents:
    """Plays the ladder's jobs. A bot's source starts with the agent that plays for it.

    With the word `slow` it overruns the short clock, with `held` its rounds wait until
    `is_released` is set, and with `fatal` its worker dies.
    """

    def __init__(self):
        self.started, self.held, self.stopped, self.finished = [], [], [], []
        self.is_released = False

    async def call(self, job):
        words = [x.files[0].content.decode().split() if x.files else [x.agent] for x in job.bots]
        trials, sources = job.arguments[1], tuple(map(" ".join, words))
        self.started.append(sources)
        sides = list(zip(words, trials, strict=True))
        if any(slow := tuple("slow" in x and on_trial for x, on_trial in sides)):
            return Round(tuple(10.0 * x for x in slow), slow)
        if any("fatal" in x for x in words):
            raise JobFailed("The worker died.")
        if any("held" in x for x in words):
            await self._hold(sources)
        played = play_round(*job.arguments, *(Bot(x[0], x[0]) for x in words))
        self.finished.append(sources)
        return played

    async def _hold(self, sources):
        self.held.append(sources)
        try:
            while not self.is_released:
                await asyncio.sleep(0.05)
        except asyncio.CancelledError:
            self.stopped.append(sources)
            raise


@pytest.fixture
def short_ladders(monkeypatch):
    monkeypatch.setattr(registry, "levels", lambda game: LEVELS)
    monkeypatch.setattr(ladder, "MOST_ROUNDS", ladder.FEWEST_ROUNDS)
    monkeypatch.setattr(runner, "_PAUSE", 0)


@pytest.fixture
def agents(monkeypatch, short_ladders):
    async def yes(self):
        return True

    playing = Agents()
    monkeypatch.setattr(BotWorkers, "_call", playing.call)
    monkeypatch.setattr(BotWorkers, "are_ready", yes)
    monkeypatch.setattr(BotWorkers, "size", 2)
    return playing


class Ladder:
    def __init__(self, school, teacher, class_id, **rules):
        self.school, self.teacher, self.class_id = school, teacher, class_id
        self.bots = set_bots(teacher, class_id, ladder=True, **rules)
        self.path, self.id = f"{self.bots}/ladder", self.bots.rpartition("/")[2]

    def student(self, name, source, **scores):
        student = self.school.student(name, self.class_id)
        self.hand_in(student, source, **scores)
        return student

    def hand_in(self, student, source, **scores):
        """Stores a version that works, with these scores in 100 graded games against each level."""
        graded = [{"opponent": level, "score": x, "games": 100} for level, x in scores.items()]
        program = read_upload("bot", [("bot.py", source.encode())]).bot.to_bytes()

        def write(transaction):
            own = select(func.count()).where(version_rows.c.player_id == student.id)
            number = transaction.execute(own).scalar() + 1
            names = (f"{self.id}-{student.student_id}-{number}", self.id, student.id, number)
            done = {"works": True, "step": None, "scores": json.dumps(graded)}
            version = versions.Version(*names, "bot.py", "", "en", 0, **done)
            transaction.execute(insert(version_rows).values(version._asdict()))
            versions.write_part(transaction, version.id, "program", program)
            versions.settle(transaction, version.id)
            return version.id

        entered = select(schema.bots).filter_by(id=self.school.write(write))
        until(lambda: self.school.write(lambda transaction: transaction.execute(entered).first()))

    def standing(self, student):
        return next((x for x in student.see(self.path)["standings"] if x["own"]), None)

    def at_rest(self, *servers):
        """The teacher's view, once no server has anything left to do."""

        async def is_idle(ladders):
            await asyncio.sleep(0.01)
            is_waiting = bool(ladders._woken._waiters) and not ladders._woken.is_set()
            return is_waiting and not (ladders._playing or ladders._stale or ladders._plans)

        sites = servers or [self.school.site]
        until(lambda: all(x.client.portal.call(is_idle, x.services.ladders) for x in sites))
        return self.teacher.see(self.path)
