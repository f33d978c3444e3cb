"""The jobs that a version goes through: check, grade, probe and review.

Each step runs one job, and returns what must be stored for it. Grading takes many steps, so that
other students get their turns in between.
"""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, update

from facedown.classroom.assignments import models
from facedown.classroom.assignments.kinds import BotTask
from facedown.classroom.assignments.schema import assignments
from facedown.classroom.homework import quota, versions, worker_jobs
from facedown.classroom.homework.claims import Store
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.homework.versions import Part, Version
from facedown.classroom.homework.workers import BotWorkers
from facedown.db.database import Database
from facedown.db.events import Event
from facedown.db.writer import Transaction
from facedown.feedback.schemas import Score
from facedown.grading import jobs, scores
from facedown.grading.anchors import measure_anchors
from facedown.grading.jobs import LevelBatch, LevelResult
from facedown.grading.similarity import STARTER
from facedown.grading.similarity_probes import probe
from facedown.i18n import _
from facedown.tournaments.batches import Config
from facedown.tournaments.workers import Job, Result

# Each job ends itself well before this, unless its worker is stuck.
_LONGEST_JOB = 900.0


async def run(database: Database, workers: BotWorkers, version: Version) -> Store:
    """Runs the version's next job. Raises BadInput and JobFailed."""

    def read(connection: Connection) -> tuple[models.Assignment, bytes, list[LevelResult]]:
        assignment = models.with_id(connection, version.assignment_id)
        code = versions.read_part(connection, version.id, "program" if version.works else "upload")
        results = versions.read_part(connection, version.id, "results")
        return assignment, code or b"", json.loads(results or "[]")

    assignment, code, results = await database.read(read)
    assert isinstance(assignment.task, BotTask)
    # The student is shown the check's game, so its luck must have nothing to do with the seed.
    seed = version.number if version.is_unchecked else int(str(assignment.seed), 16)
    config = await workers.config(assignment, seed, version.locale)
    steps = _Steps(workers, version, config, assignment.task, code, results)
    store: Store = await getattr(steps, str(version.step))()
    return store


@dataclass
class _Steps:
    """It has a method for each `Step`."""

    workers: BotWorkers
    version: Version
    config: Config
    task: BotTask
    code: bytes  # The upload until it has passed its check, and then the built program.
    results: list[LevelResult]

    async def check(self) -> Store:
        version = self.version
        job = Job(worker_jobs.check_upload, (self.config, version.file, self.code))
        checked = await self.workers.run(job, _LONGEST_JOB)
        if len(checked.program or b"") > quota.MOST_BUILT_MEGABYTES * 2**20:
            message = _("Once it is built and compressed, the bot may take at most {size} MB.")
            fault = worker_jobs.Fault(message.format(size=quota.MOST_BUILT_MEGABYTES))
            checked = checked._replace(program=None, fault=fault)
        works = checked.program is not None
        facts = {"fault": checked.fault and checked.fault._asdict(), "seat": checked.seat}
        parts: dict[Part, bytes] = {"check": _json(facts)}
        if checked.record is not None:
            parts["record"] = checked.record.encode()
        if checked.program is not None:
            parts["program"] = checked.program

        def store(transaction: Transaction) -> None:
            known = {"language": checked.language, "fingerprint": checked.fingerprint}
            self._save(transaction, parts, works=works, step="grade" if works else None, **known)
            versions.settle(transaction, version.id)

        return store

    async def grade(self) -> Store:
        if self.task.anchors is None:
            return await self._measure_anchors()
        batches = jobs.level_batches(self.config.game, self.task.games)
        played = await self._play(jobs.play_level, next(_unplayed(batches, self.results)))
        results = [*self.results, played]
        parts: dict[Part, bytes] = {"results": await asyncio.to_thread(_json, results)}
        progress = sum(len(x["games"]) for x in results) / sum(len(x.numbers) for x in batches)
        if progress < 1:
            return lambda transaction: self._save(transaction, parts, progress=progress)
        found = list(map(_rounded, await asyncio.to_thread(scores.level_scores, results)))

        def store(transaction: Transaction) -> None:
            self._save(
                transaction,
                parts,
                progress=1,
                scores=json.dumps([x._asdict() for x in found]),
                forfeits=len(scores.forfeits(results)),
                grade=self._latest_task(transaction).grade(found),
                step="review" if self.version.fingerprint == STARTER else "probe",
            )
            transaction.publish(Event(BOTS_CHANGED, self.version.assignment_id))

        return store

    async def probe(self) -> Store:
        choices = _json(await self._play(probe))
        return lambda transaction: self._save(transaction, {"choices": choices}, step="review")

    async def review(self) -> Store:
        feedback = _json(await self._play(jobs.review_bot, self.results))
        return lambda tx: self._save(tx, {"feedback": feedback}, has_feedback=True, step=None)

    async def _measure_anchors(self) -> Store:
        """They depend on the seed alone, so two versions may well measure them at once."""
        job = Job(measure_anchors, (self.config, self.task.games))
        anchors = tuple(await self.workers.run(job, _LONGEST_JOB))

        def store(transaction: Transaction) -> None:
            task = self._latest_task(transaction).model_copy(update={"anchors": anchors})
            assignment = update(assignments).filter_by(id=self.version.assignment_id)
            transaction.execute(assignment.values(task=task.model_dump_json()))

        return store

    def _latest_task(self, transaction: Transaction) -> BotTask:
        """The teacher may have changed it while the job ran."""
        task = models.with_id(transaction.connection, self.version.assignment_id).task
        assert isinstance(task, BotTask)
        return task

    async def _play(self, function: Callable[..., Result], *arguments: object) -> Result:
        job = Job(worker_jobs.with_program, (function, self.code, self.config, *arguments))
        result: Result = await self.workers.run(job, _LONGEST_JOB)
        return result

    def _save(self, transaction: Transaction, parts: dict[Part, bytes], **values: object) -> None:
        versions.change(transaction, self.version.id, **values)
        for name, content in parts.items():
            versions.write_part(transaction, self.version.id, name, content)


def _unplayed(
    batches: Sequence[LevelBatch], results: Sequence[LevelResult]
) -> Iterator[LevelBatch]:
    """What is left of each batch. They are played in order, and a slow bot's in several parts."""
    done = sum(len(result["games"]) for result in results)
    for batch in batches:
        if left := batch.numbers[done:]:
            yield batch._replace(numbers=left)
        done = max(0, done - len(batch.numbers))


def _rounded(exact: Score) -> Score:
    """As it is shown. More digits would be room in which a bot could carry the secret luck out."""
    score, low, high = (round(round(100 * x, 1) / 100, 3) for x in exact[1:4])
    return exact._replace(score=score, low=low, high=high)


def _json(value: object) -> bytes:
    return json.dumps(value).encode()
