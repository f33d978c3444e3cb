"""Takes uploads, and opens a version for its author and the class's teachers."""

import asyncio
import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, insert, select

from facedown import jobs, registry
from facedown.accounts.service import Player
from facedown.classroom import access
from facedown.classroom.access import Class
from facedown.classroom.assignments import models
from facedown.classroom.assignments.kinds import BotTask
from facedown.classroom.assignments.models import Assignment
from facedown.classroom.classes.models import student_in
from facedown.classroom.homework import import_grading, quota, schema, schemas, versions
from facedown.classroom.homework.files import Upload
from facedown.classroom.homework.versions import Part, Version
from facedown.classroom.homework.workers import BotWorkers
from facedown.classroom.students import Student
from facedown.db.database import Database
from facedown.db.events import Event
from facedown.db.schema import players
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import Forbidden, InvalidState, NoSuchTable
from facedown.i18n import _, current_language, with_aside

_DOUBLE_TAP = 30.0  # Seconds.

Result = TypeVar("Result")


class Opened(NamedTuple):
    """A version that the caller may see."""

    caller: Player
    assignment: Assignment
    task: BotTask
    author: Student
    version: Version


class Homework:
    def __init__(self, database: Database, environment: Environment, workers: BotWorkers) -> None:
        self._database = database
        self._environment = environment
        self._workers = workers
        self._showing = asyncio.Lock()
        self._readers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def upload(self, student: Player, attended: Class, id: str, upload: Upload) -> Version:
        """The same upload as the student's latest gives that version again."""
        if obstacle := (await self._workers.support())["obstacle"]:
            raise InvalidState(obstacle)
        digest = sha256(upload.file.encode() + b"\0" + upload.content).hexdigest()
        new_id, locale = self._environment.new_id(), current_language()

        def write(transaction: Transaction) -> Version:
            connection, now = transaction.connection, self._environment.now()
            # With this lock, the student is not erased or merged before the version is there.
            player = select(players.c.id).filter_by(id=student.id)
            transaction.execute(player.with_for_update(read=True))
            assignment, _task = models.find_bots(connection, attended.id, id, lock=True)
            access.require_member(connection, attended.id, student.id)
            own = versions.of_student(connection, id, student.id)
            if own and _is_repeat(own[0], digest, now):
                return own[0]
            quota.require_open(connection, assignment, student.id, len(own), now)
            new = Version(new_id, id, student.id, len(own) + 1, upload.file, digest, locale, now)
            transaction.execute(insert(schema.versions).values(new._asdict()))
            versions.write_part(transaction, new.id, "upload", upload.content)
            transaction.publish(Event(schema.BOTS_CHANGED, id))
            return new

        return await self._database.transaction(write)

    async def open(self, caller: Player, own: Class, id: str, version_id: str) -> Opened:
        """Raises Forbidden for a classmate, who is not told whether the version exists."""

        def query(connection: Connection) -> Opened:
            assignment, task = models.find_bots(connection, own.id, id)
            found = versions.find(connection, version_id)
            is_allowed = found and (own.role == "teacher" or found.player_id == caller.id)
            if not (found and is_allowed and found.assignment_id == id):
                raise Forbidden(_("Only a bot's author and their teacher may see this."))
            author = student_in(connection, own.id, found.player_id)
            return Opened(caller, assignment, task, author, found)

        return await self._database.read(query)

    async def part(self, opened: Opened, name: Part) -> bytes:
        content = await self._database.read(
            lambda x: versions.read_part(x, opened.version.id, name)
        )
        if content is None:
            raise NoSuchTable(_("This version has nothing of that kind to show."))
        return content

    async def source(self, opened: Opened) -> list[schemas.SourceFile]:
        await import_grading()
        from facedown.classroom.homework.worker_jobs import source_files

        content = await self.part(opened, "upload")
        files = await self._in_worker(opened.caller, source_files, opened.version.file, content)
        return [{"path": path, "size": size, "text": text} for path, size, text in files]

    async def feedback(self, opened: Opened) -> str:
        """The page, in the caller's language."""
        await import_grading()
        from facedown.classroom.homework.worker_jobs import page
        from facedown.feedback.schemas import Facts
        from facedown.grading.grades import practice_notes

        _caller, assignment, task, author, version = opened
        feedback = await asyncio.to_thread(json.loads, await self.part(opened, "feedback"))
        assignment.require_game()
        scores = versions.read_scores(version.scores)
        facts = Facts(
            title=with_aside(author.name, version_title(version)),
            game=assignment.game,
            grade=version.grade,
            explanation=task.explanation(),
            scores=scores,
            notes=practice_notes(scores, version.forfeits or 0),
        )
        arguments = (registry.file_of(assignment.game), feedback, facts, current_language())
        return await self._in_worker(opened.caller, page, *arguments)

    async def starter(self, own: Class, id: str, language: str) -> Upload:
        await import_grading()
        from facedown.bots.starters import starter

        assignment, _task = await self._database.read(lambda x: models.find_bots(x, own.id, id))
        files = {x["name"]: x["starter"] for x in (await self._workers.support())["languages"]}
        if language not in files:
            raise NoSuchTable(_("There is no starter in this language."))
        assignment.require_game()
        source = await asyncio.to_thread(starter, assignment.game, Path(files[language]))
        return Upload(files[language], source.encode())

    async def _in_worker(
        self, caller: Player, function: Callable[..., Result], *arguments: object
    ) -> Result:
        """People take turns at one of the coach's workers, however many requests each sends."""
        async with self._readers.setdefault(caller.id, asyncio.Lock()), self._showing:
            return await jobs.REVIEWS.run(function, *arguments)


def _is_repeat(latest: Version, digest: str, now: float) -> bool:
    """A fault may have been the server's, such as a missing compiler, so it can be tried again."""
    is_retry = latest.works is False and now - latest.created >= _DOUBLE_TAP
    return latest.digest == digest and not is_retry


def version_title(version: Version) -> str:
    return _("Version {number}").format(number=version.number)
