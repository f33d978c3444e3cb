"""Grades a class into a folder, or resumes. It reports through callbacks and prints nothing."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from facedown import registry
from facedown.bots.callbacks import SILENT, Callbacks
from facedown.bots.limits import Limits
from facedown.bots.submissions import Submission
from facedown.engine.game import AnyGame
from facedown.errors import BadInput
from facedown.grading import similarity
from facedown.grading.assessor import Assessor
from facedown.grading.class_file import ClassFile, ClassRow, class_rows
from facedown.grading.grades import Rule, Threshold, check_thresholds, explanation
from facedown.grading.jobs import default_games
from facedown.grading.report import SHEETS, GradingFolder, write_pages, write_sheets
from facedown.grading.rows import Row, row_of
from facedown.grading.write_back import Export, open_export
from facedown.i18n import _, with_aside
from facedown.tournaments.batches import Config
from facedown.tournaments.run import LOCAL_WORKERS, Run, WorkerOptions, read_entries
from facedown.tournaments.settings import Settings, store_or_check


@dataclass(frozen=True)
class Rubric:
    """How bots are graded. The levels and the thresholds may change between runs in a folder."""

    game: AnyGame
    limits: Limits
    seed: int | None = None  # None for the one that is stored, or else a new one.
    games: int | None = None  # Against each level. None for the stored number, or the default.
    levels: Sequence[str] = ()  # By default, all of the game's.
    thresholds: Sequence[Threshold] = ()

    def __post_init__(self) -> None:
        known = registry.levels(self.game.name)
        for level in self.levels:
            registry.require_agent(level, known)
        object.__setattr__(self, "levels", [x for x in known if x in (self.levels or known)])
        for threshold in self.thresholds:
            registry.require_agent(threshold.level, self.levels)
        check_thresholds(self.game.name, self.thresholds)
        if self.games and self.games % 2:
            raise BadInput(_("--games must be even, as each deal is played from both seats."))


class HandedIn(NamedTuple):
    source: Path
    rows: list[ClassRow]
    export: Export | None  # The course site's file to fill in.

    @property
    def submissions(self) -> list[Submission]:
        return [row.submission for row in self.rows if row.submission]


class Report(NamedTuple):
    rows: list[Row]
    explanation: str
    flags: list[str]
    notes: list[str]
    files: list[Path]


def read_class(
    game: str,
    source: Path,
    out: Path | None,
    say: Callable[[str], None],
    class_file: ClassFile | None = None,
    column: str | None = None,
    points: float | None = None,
) -> HandedIn:
    """Match the submissions to the students. Raises BadInput now, and not after the games."""
    export = class_file and open_export(class_file, column, points)
    if export is None and (column, points) != (None, None):
        raise BadInput(_("--column and --points need a Canvas or Moodle export as --class."))
    if class_file and out:
        written = [out / name for name in (*SHEETS, *([export.file_name] if export else []))]
        if any(path.exists() and path.samefile(class_file.path) for path in written):
            message = _(
                "{file} would be overwritten. Copy it to another folder, and name the copy."
            )
            raise BadInput(message.format(file=class_file.path))
    others = [class_file.path] if class_file else []
    if not (submissions := read_entries(game, source, out, say, others=others)):
        raise BadInput(_("{folder} holds no bot that can be entered.").format(folder=source))
    return HandedIn(source, class_rows(class_file, submissions), export)


def run_grading(
    rubric: Rubric,
    handed_in: HandedIn,
    out: Path,
    *,
    feedback: bool = True,
    workers: WorkerOptions = LOCAL_WORKERS,
    callbacks: Callbacks = SILENT,
) -> Report:
    """Play what `out` does not hold yet, and write the sheets and the pages. Raises BadInput."""
    game, limits, submissions = rubric.game, rubric.limits, handed_in.submissions
    workers.require_sandbox(submissions)
    with GradingFolder.opened(out) as folder:
        games = rubric.games or (folder.settings() or {}).get("games") or default_games(game)
        seed = store_or_check(Settings(game, games, limits, rubric.seed), folder)
        message = _("Games against each level: {games}. Seed: {seed}.")
        callbacks.say(message.format(games=games, seed=seed))
        private = (handed_in.source, out)
        config = Config.of(game, seed, limits, private, sandboxed=workers.sandboxed)
        with closing(Run(folder, config, workers, callbacks)) as run:
            run.enter(submissions)
            assessor = Assessor(run, folder, games, rubric.levels)
            assessor.play()
            assessor.review(for_feedback=feedback, for_anchors=not rubric.thresholds)
            rule: Rule = rubric.thresholds or assessor.anchors()
            assessed = assessor.assessments()
            flags = _flags(game.name, handed_in.rows, assessor)
            rows = [row_of(each, assessed, run.failures, rule, flags) for each in handed_in.rows]
            write_pages(run, out, rows if feedback else [], rule)
        export = handed_in.export
        files, notes = write_sheets(folder, rows, rubric.levels, export, has_pages=feedback)
    return Report(rows, explanation(rule), list(flags), notes, files)


def _flags(game: str, rows: Sequence[ClassRow], assessor: Assessor) -> dict[str, Sequence[str]]:
    """Each flag's sentence, with the names of its bots."""
    fingerprints, names = {}, {}
    for row in rows:
        if row.submission and not row.submission.refusal:
            bot = row.submission.bot
            fingerprints[bot.name] = similarity.fingerprint(game, bot)
            names[bot.name] = with_aside(row.name, row.student_id) if row.student else bot.name
    choices = assessor.probe(name for name, x in fingerprints.items() if x != similarity.STARTER)
    return {flag.describe(names): flag.bots for flag in similarity.flags(fingerprints, choices)}
