"""What became of each student's work: its status, scores and grade."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from facedown.bots.build import BuildFailed
from facedown.feedback.schemas import Feedback, Score
from facedown.grading.class_file import ClassRow
from facedown.grading.grades import Rule, grade
from facedown.grading.jobs import LevelResult
from facedown.grading.scores import forfeits, level_scores
from facedown.i18n import N_, _
from facedown.tournaments.run import BuildFailure


class Status(StrEnum):
    GRADED = "graded"
    REFUSED = "refused"
    NOT_COMPILED = "not_compiled"
    NO_TOOLCHAIN = "no_toolchain"
    MISSING = "missing"
    UNMATCHED = "unmatched"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Status.GRADED: "",
    Status.REFUSED: N_("refused"),
    Status.NOT_COMPILED: N_("does not compile"),
    Status.NO_TOOLCHAIN: N_("no toolchain"),
    Status.MISSING: N_("nothing handed in"),
    Status.UNMATCHED: N_("not matched"),
}


class Assessment(NamedTuple):
    """What the workers found out about one bot."""

    results: list[LevelResult]
    feedback: Feedback | None


class Row(NamedTuple):
    who: ClassRow
    status: Status
    grade: float | None  # None where the fault may not be the student's.
    problem: str = ""  # Why there are no games, or the commonest cause of a forfeit.
    output: str = ""  # The compiler's.
    scores: Sequence[Score] = ()
    forfeits: int | None = None
    feedback: Feedback | None = None
    flags: Sequence[str] = ()


def row_of(
    who: ClassRow,
    assessments: Mapping[str, Assessment],
    failures: Mapping[str, BuildFailure],
    rule: Rule,
    flags: Mapping[str, Sequence[str]],
) -> Row:
    """The first two mappings are by a bot's name, and `flags` has the bots of each sentence."""
    if who.submission is None:
        return Row(who, Status.UNMATCHED, None) if who.doubt else Row(who, Status.MISSING, 0)
    name = who.submission.bot.name
    if who.submission.refusal:
        row = Row(who, Status.REFUSED, 0, who.submission.refusal)
    elif isinstance(failure := failures.get(name), BuildFailed):
        row = Row(who, Status.NOT_COMPILED, 0, str(failure), failure.output)
    elif failure:
        row = Row(who, Status.NO_TOOLCHAIN, None, str(failure))
    else:
        results, feedback = assessments[name]
        scores, causes = level_scores(results), Counter(forfeits(results))
        cause, mark = max(causes, key=causes.__getitem__, default=""), grade(scores, rule)
        row = Row(who, Status.GRADED, mark, cause, "", scores, causes.total(), feedback)
    return row._replace(
        status=Status.UNMATCHED if who.doubt else row.status,
        flags=[sentence for sentence, bots in flags.items() if name in bots],
    )
