"""Runs the jobs that assess a class's bots, and keeps their results in its folder.

Results are stored by a hash of the bot's files. So equal submissions get equal grades, and a bot
keeps its grade when a namesake hands in late and both are renamed.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from facedown.grading.anchors import measure_anchors
from facedown.grading.grades import Anchors
from facedown.grading.jobs import (
    LevelBatch,
    LevelResult,
    level_batches,
    level_result,
    play_levels,
    review_bot,
)
from facedown.grading.rows import Assessment
from facedown.grading.similarity_probes import Choices, probe
from facedown.i18n import _
from facedown.tournaments.batches import unplayed
from facedown.tournaments.folder import Folder
from facedown.tournaments.run import Run, benched_cause
from facedown.tournaments.workers import Job


class _Key(NamedTuple):
    """Where a result is stored."""

    digest: str  # Empty for the whole class.
    topic: str


class _Due(NamedTuple):
    """A bot's unplayed batches that one process may play."""

    name: str
    batches: tuple[LevelBatch, ...]

    def games(self) -> int:
        return sum(len(batch.numbers) for batch in self.batches)


class Assessor:
    """Each method runs only those jobs whose results the folder does not hold."""

    def __init__(self, run: Run, folder: Folder, games: int, levels: Sequence[str]) -> None:
        self._run, self._folder, self._config = run, folder, run.config
        self._games, self._levels = games, levels
        self._batches = level_batches(run.config.game, games, levels)
        self._digests = folder.digests()
        self._anchors = _Key("", " ".join(["anchors", *levels]))

    def play(self) -> None:
        run, names = self._run, self._distinct(self._run.bots)
        runs = dict.fromkeys(batch.numbers for batch in self._batches)
        due = [x for name in names for numbers in runs if (x := self._due(name, numbers)).batches]
        total = len(names) * len(self._levels) * self._games
        run.say_finished(total - sum(map(_Due.games, due)))
        if not due:
            return
        run.prepare(self._levels)
        run.try_out({each.name for each in due})
        benched, jobs = run.benched(), {}
        for each in due:
            if each.name in benched:
                self._save_games(each, [self._walkover(batch) for batch in each.batches])
            else:
                jobs[each] = Job(play_levels, (self._config, each.batches), (run.bots[each.name],))
        run.play(jobs, self._save_games, _Due.games, total)

    def review(self, *, for_feedback: bool, for_anchors: bool) -> None:
        """The anchors' long job goes first, so that the other workers have the bots to do."""
        bots, jobs = self._run.bots, dict[_Key, Job[Any]]()
        if for_anchors:
            jobs[self._anchors] = Job(measure_anchors, (self._config, self._games, self._levels))
        benched = {self._digests[name] for name in self._run.benched()}  # They would hang again.
        for name in self._distinct(bots) if for_feedback else ():
            if self._digests[name] not in benched:
                arguments = (self._config, self._results(name))
                jobs[self._review_key(name)] = Job(review_bot, arguments, (bots[name],))
        self._do(_("Reviewing"), jobs)

    def anchors(self) -> Anchors:
        return Anchors(*self._load(self._anchors))

    def assessments(self) -> dict[str, Assessment]:
        return {
            name: Assessment(self._results(name), self._load(self._review_key(name)))
            for name in self._run.bots
        }

    def probe(self, names: Iterable[str]) -> dict[str, Choices]:
        """The choices of those of these bots that make moves."""
        bots = self._run.bots
        keys = {
            name: _Key(self._digests[name], "choices")
            for name in names
            if name in bots and any(result["moved"] for result in self._results(name))
        }
        jobs = {key: Job(probe, (self._config,), (bots[name],)) for name, key in keys.items()}
        self._do(_("Comparing the bots"), jobs)
        return {name: self._load(key) for name, key in keys.items()}

    def _distinct(self, names: Iterable[str]) -> list[str]:
        """One name for each set of equal bots."""
        return list({self._digests[name]: name for name in names}.values())

    def _due(self, name: str, numbers: range) -> _Due:
        batches = (batch for batch in self._batches if batch.numbers == numbers)
        return _Due(name, tuple(x for x in batches if not self._load(self._games_key(name, x))))

    def _walkover(self, batch: LevelBatch) -> LevelResult:
        game, pair, causes = self._config.open_game(), ("", batch.level), {"": benched_cause()}
        return level_result(batch, [unplayed(game, pair, x, causes) for x in batch.numbers])

    def _save_games(self, due: _Due, results: Sequence[LevelResult]) -> None:
        for batch, result in zip(due.batches, results, strict=True):
            self._save(self._games_key(due.name, batch), result)

    def _results(self, name: str) -> list[LevelResult]:
        return [self._load(self._games_key(name, batch)) for batch in self._batches]

    def _games_key(self, name: str, batch: LevelBatch) -> _Key:
        return _Key(self._digests[name], f"games {batch.level} {batch.numbers[0]}")

    def _review_key(self, name: str) -> _Key:
        return _Key(self._digests[name], " ".join(["review", *self._levels]))

    def _do(self, what: str, jobs: Mapping[_Key, Job[Any]]) -> None:
        due = {key: job for key, job in jobs.items() if self._folder.stored(*key) is None}
        self._run.do(what, due, self._save)

    def _load(self, key: _Key) -> Any:
        content = self._folder.stored(*key)
        return content and json.loads(content)

    def _save(self, key: _Key, result: object) -> None:
        self._folder.store(*key, json.dumps(result).encode())
