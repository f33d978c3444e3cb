"""Writes a grading's folder: the sheets of grades, and a page for each student."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import repeat
from pathlib import Path

from facedown.bots.submissions import Submission
from facedown.feedback.page import PAGE_SIGNATURE, feedback_page
from facedown.feedback.schemas import Facts, Feedback
from facedown.files import ANY_CONTENT, set_aside, write_output
from facedown.grading.grades import Rule, explanation, practice_notes
from facedown.grading.rows import Row
from facedown.grading.write_back import Export
from facedown.i18n import N_, _, join_sentences, use_language
from facedown.spreadsheets import Value, as_csv, as_xlsx
from facedown.tournaments.batches import Config
from facedown.tournaments.folder import GRADING, Folder, file_name
from facedown.tournaments.run import Run
from facedown.tournaments.workers import Job

# Excel drops an id's leading zeros as it opens a CSV file, so there is a workbook too.
SHEETS = {"grades.csv": as_csv, "grades.xlsx": as_xlsx}
PAGES = "feedback"

_YES_OR_NO = {True: "yes", False: "no", None: None}


class GradingFolder(Folder):
    settings_file = GRADING
    outputs = (*SHEETS, PAGES)
    is_busy = N_("Another grading is running in {folder}.")
    has_other_settings = N_(
        "{folder} holds grades made with {setting} {then}, not {now}. "
        "Repeat its settings to go on with it, or choose another --out."
    )

    def replace_sheets(self, sheets: Mapping[str, bytes]) -> list[Path]:
        """Write these in place of an earlier run's. Returns where edited ones were moved to."""
        kept = []
        for old in [
            x for x in self.path.iterdir() if x.suffix in (".csv", ".xlsx") and x.is_file()
        ]:
            if self.stored(sha256(old.read_bytes()).hexdigest(), old.name) is None:
                kept.append(set_aside(old) if old.name in sheets else None)
            elif old.name not in sheets:  # Its grades are stale, and would be imported by mistake.
                old.unlink()
        for name, content in sheets.items():
            self.store(sha256(content).hexdigest(), name, b"")
            write_output(self.path / name, content, replaces=ANY_CONTENT)
        return [path for path in kept if path]


def write_sheets(
    folder: GradingFolder,
    rows: Sequence[Row],
    levels: Sequence[str],
    export: Export | None,
    *,
    has_pages: bool,
) -> tuple[list[Path], list[str]]:
    """Returns the files, and what to tell the teacher about them."""
    scores = [level + end for level in levels for end in ("", "_low", "_high")]
    heads = ["student_id", "name", "bot", "status", "late", *scores, "loss", "forfeits", "grade"]
    lines: list[Sequence[Value]] = [[*heads, "flags", "note", "feedback"]]
    lines += [_cells(row, len(scores), has_page=has_pages) for row in rows]
    sheets, notes = {name: write(lines) for name, write in SHEETS.items()}, list[str]()
    if export:
        sheets[export.file_name], notes = export.filled((row.who, row.grade) for row in rows)
    message = _("The grades that you edited are kept as {file}")
    notes += [message.format(file=path) for path in folder.replace_sheets(sheets)]
    return [folder.path / name for name in sheets], notes


def _cells(row: Row, score_columns: int, *, has_page: bool) -> list[Value]:
    who, handed = row.who, row.who.submission
    percents = [round(100 * share, 1) for x in row.scores for share in (x.score, x.low, x.high)]
    loss = row.feedback and row.feedback["loss"]
    return [
        *(who.student_id, who.name, handed and handed.bot.name, row.status.value),
        _YES_OR_NO[handed and handed.late],
        *(percents or repeat(None, score_columns)),
        loss and round(loss["mean"], 4),
        row.forfeits,
        int(row.grade) if row.grade is not None and row.grade % 1 == 0 else row.grade,
        join_sentences(row.flags),
        join_sentences([who.doubt, row.problem]),
        _page_of(handed) if handed and has_page else None,
    ]


def write_pages(run: Run, out: Path, rows: Sequence[Row], rule: Rule) -> None:
    """A page for each row with a submission. Any other page of an earlier run is removed."""
    jobs = {
        out / _page_of(handed): Job(_page, (run.config, row.feedback, facts))
        for row in rows
        if (handed := row.who.submission)
        for facts in [_facts(row, handed, run.config.game, rule)]
    }
    for old in (out / PAGES).glob("*.html"):
        if old not in jobs and PAGE_SIGNATURE.match(old.read_bytes()):
            old.unlink()
    if jobs:
        (out / PAGES).mkdir(exist_ok=True)
    run.do(
        _("Writing the feedback"),
        jobs,
        lambda path, page: write_output(path, page, replaces=PAGE_SIGNATURE),
    )


def _facts(row: Row, handed: Submission, game: str, rule: Rule) -> Facts:
    """Flags and doubts are left out, as they name other students."""
    notes = [_("It was handed in late.")] if handed.late else []
    if row.feedback:
        notes += practice_notes(row.scores, row.forfeits or 0)
    return Facts(
        row.who.name or handed.bot.name,
        game,
        row.grade,
        explanation(rule) if row.scores else "",
        row.scores,
        notes,
        "" if row.feedback else row.problem,
        row.output,
    )


def _page(config: Config, feedback: Feedback | None, facts: Facts) -> bytes:
    config.open_game()
    with use_language(config.language):
        return feedback_page(feedback, facts).encode("utf-8", "replace")


def _page_of(submission: Submission) -> str:
    return f"{PAGES}/{file_name(submission.bot.name)}.html"
