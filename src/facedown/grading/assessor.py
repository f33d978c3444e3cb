"""Runs the jobs that assess a class's bots, and keeps their results in its folder.

Results are stored by a hash of the bot's files. So equal submissions get equal grades, and a bot
keeps its grade when a namesake hands in late and both are renamed.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from facedown.grading.anchors import measure_anchors
from facedown.grading.grades import Anchors
from facedown.grading.jobs import (
    LevelBatch,
    LevelResult,
    level_result,
    play_level,
    review_bot,
)
from facedown.grading.report import GradingFolder
from facedown.grading.rows import Assessment
from facedown.grading.similarity_probes import probe
from facedown.i18n import _
from facedown.tournaments.batches import unplayed
from facedown.tournaments.run import Run, benched_cause
from facedown.tournaments.workers import Job

_CHOICES = "choices"
_CLASS = "/"  # Stands for a bot in a result that is the whole class's. No name has a slash.


class Assessor:
    """Runs the built bots' jobs, other than those whose results the folder holds."""

    def __init__(self, run: Run, folder: GradingFolder, batches: Sequence[LevelBatch]) -> None:
        self._run, self._folder, self._config = run, folder, run.config
        self._batches = {f"{x.level} {x.numbers[0]}": x for x in batches}
        self._levels = list(dict.fromkeys(batch.level for batch in batches))
        self._digests = folder.digests() | {_CLASS: ""}
        self._feedback, self._anchors = (
            " ".join([x, *self._levels]) for x in ("review", "anchors")
        )

    def play(self) -> None:
        run, batches = self._run, self._batches

        def games_in(key: tuple[str, str]) -> int:
            return len(batches[key[1]].numbers)

        due = [(name, topic) for name in self._distinct(run.bots) for topic in batches]
        total, due = sum(map(games_in, due)), [key for key in due if self._load(*key) is None]
        run.say_finished(total - sum(map(games_in, due)))
        if not due:
            return
        run.prepare(self._levels)
        run.try_out({name for name, _topic in due})
        game, benched, jobs = self._config.open_game(), run.benched(), {}
        for name, topic in due:
            batch = batches[topic]
            if name in benched:
                pair, causes = (name, ""), {name: benched_cause()}
                games = [unplayed(game, pair, number, causes) for number in batch.numbers]
                self._save((name, topic), level_result(batch, games))
            else:
                jobs[name, topic] = Job(play_level, (self._config, batch), (run.bots[name],))
        run.play(jobs, self._save, games_in, total)

    def review(self, games: int, *, for_feedback: bool, for_anchors: bool) -> None:
        """The anchors' long job goes first, so that the other workers have the bots to do."""
        bots, jobs = self._run.bots, dict[tuple[str, str], Job[Any]]()
        if for_anchors:
            jobs[_CLASS, self._anchors] = Job(measure_anchors, (self._config, games, self._levels))
        benched = {self._digests[name] for name in self._run.benched()}  # They would hang again.
        for name in self._distinct(bots) if for_feedback else ():
            if self._digests[name] not in benched:
                arguments = (self._config, self._results(name))
                jobs[name, self._feedback] = Job(review_bot, arguments, (bots[name],))
        self._do(_("Reviewing"), jobs)

    def anchors(self) -> Anchors:
        return Anchors(*self._load(_CLASS, self._anchors))

    def assessments(self) -> dict[str, Assessment]:
        return {
            name: Assessment(self._results(name), self._load(name, self._feedback))
            for name in self._run.bots
        }

    def probe(self, names: Sequence[str]) -> dict[str, Any]:
        """The choices of those of these bots that make moves."""
        bots = self._run.bots
        names = [x for x in names if x in bots and any(y["moved"] for y in self._results(x))]
        distinct = self._distinct(names)
        jobs = {(name, _CHOICES): Job(probe, (self._config,), (bots[name],)) for name in distinct}
        self._do(_("Comparing the bots"), jobs)
        return {name: self._load(name, _CHOICES) for name in names}

    def _do(self, what: str, jobs: Mapping[tuple[str, str], Job[Any]]) -> None:
        due = {key: job for key, job in jobs.items() if self._load(*key) is None}
        self._run.do(what, due, self._save)

    def _distinct(self, names: Iterable[str]) -> list[str]:
        """One name for each set of equal bots."""
        return list({self._digests[name]: name for name in names}.values())

    def _results(self, name: str) -> list[LevelResult]:
        return [self._load(name, topic) for topic in self._batches]

    def _load(self, name: str, topic: str) -> Any:
        content = self._folder.stored(self._digests[name], topic)
        return content and json.loads(content)

    def _save(self, key: tuple[str, str], result: object) -> None:
        name, topic = key
        self._folder.store(self._digests[name], topic, json.dumps(result).encode())
