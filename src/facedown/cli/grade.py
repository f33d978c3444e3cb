"""`facedown grade` reads its flags, calls `run_grading` and prints the grades."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown import registry
from facedown.cli import completion, running
from facedown.cli.common import (
    Encoding,
    GameName,
    IdColumn,
    ListFile,
    NameColumns,
    Options,
    Seed,
    open_game,
    print_table,
    say,
)
from facedown.cli.usage import number
from facedown.i18n import _, format_number, join_list, pgettext
from facedown.text import printable

if TYPE_CHECKING:
    from facedown.grading.class_file import ClassRow
    from facedown.grading.rows import Row


def grade(
    game: GameName,
    folder: running.Submissions,
    out: running.Out = None,
    dry_run: running.DryRun = False,
    class_path: Annotated[
        Path | None,
        typer.Option(
            "--class", metavar="FILE", help=_("The class list, or a Canvas or Moodle export.")
        ),
    ] = None,
    id_column: IdColumn = None,
    name_column: NameColumns = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="TITLE", help=_("The export's column that gets the grades.")),
    ] = None,
    points: Annotated[
        float | None,
        typer.Option(
            parser=number(float, 0.001, 100_000),
            metavar="N",
            help=_("What a grade of 100 is worth there, if the export does not say."),
        ),
    ] = None,
    thresholds: Annotated[
        list[str] | None,
        typer.Option(
            "--threshold",
            metavar="RULE",
            help=_("classic:40=75 gives 75 for scoring 40% against Classic. Repeat it for more."),
        ),
    ] = None,
    levels: Annotated[
        list[str] | None,
        typer.Option(
            "--level",
            metavar="AGENT",
            autocompletion=completion.agents,
            help=_("A level to play against. Repeat it for more. By default, all of them."),
        ),
    ] = None,
    no_feedback: Annotated[
        bool, typer.Option("--no-feedback", help=_("Write no pages for the students."))
    ] = False,
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    games: Annotated[
        int | None,
        typer.Option(
            parser=number(int, 2, 100_000),
            metavar="N",
            help=_("How many games against each level. By default 20, or more if they are short."),
        ),
    ] = None,
    seed: Seed = None,
    move_time: running.MoveTime = running.MOVE_TIME,
    start_time: running.StartTime = running.START_TIME,
    memory: running.Memory = running.MEMORY,
    output: running.Output = running.OUTPUT,
    processes: running.Processes = running.PROCESSES,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    no_sandbox: running.NoSandbox = False,
) -> None:
    from facedown.grading.class_file import load_class_file
    from facedown.grading.grades import read_threshold
    from facedown.grading.report import PAGES
    from facedown.grading.run import Rubric, read_class, run_grading

    chosen = open_game(game, options, list_file, encoding)
    limits = running.read_limits(move_time, start_time, memory, output, processes)
    steps = [read_threshold(text) for text in thresholds or ()]
    rubric = Rubric(chosen, limits, seed, games, levels or (), steps)
    worker_options = running.read_workers(workers, scheduler, no_sandbox)
    titles = (id_column, name_column or ())
    class_file = load_class_file(class_path, encoding, *titles) if class_path else None
    handed_in = read_class(chosen.name, folder, out, say, class_file, column, points)
    doubts = list(dict.fromkeys(row.doubt for row in handed_in.rows if row.doubt))
    if dry_run:
        running.say_missing_toolchains(handed_in.submissions, worker_options)
        _print_entries(handed_in.rows)
        for sentence in doubts:
            say(sentence)
        return

    out = running.require_out(out)
    with running.reporting() as callbacks:
        report = run_grading(
            rubric,
            handed_in,
            out,
            feedback=not no_feedback,
            workers=worker_options,
            callbacks=callbacks,
        )
    _print_grades(report.rows, rubric.levels)
    print("", report.explanation, sep="\n", flush=True)
    if report.flags:
        print("", _("Leads to look into, which change no grade:"), sep="\n")
        print(*(f"  {printable(flag)}" for flag in report.flags), sep="\n", flush=True)
    for sentence in (*doubts, *report.notes):
        say(sentence)
    say(_("The grades are in {files}").format(files=join_list(report.files)))
    if not no_feedback:
        say(_("The pages for the students are in {folder}").format(folder=out / PAGES))


def _print_entries(rows: "Sequence[ClassRow]") -> None:
    from facedown.grading.rows import Status

    lines = [(_("Student id"), _("Name"), _("Handed in as"), _("File started"), _("Lateness"))]
    for row in rows:
        if handed := row.submission:
            files = (handed.source, handed.started or Status.REFUSED.label)
        else:
            files = ((Status.UNMATCHED if row.doubt else Status.MISSING).label, "")
        lines.append(
            (row.student_id, row.name, *files, _("late") if handed and handed.late else "")
        )
    print_table(lines)


def _print_grades(rows: "Sequence[Row]", levels: Sequence[str]) -> None:
    heads = (*map(registry.shown_name, levels), _("Forfeits"), pgettext("a student's", "Grade"))
    lines: list[Sequence[object]] = [(_("Student"), *heads, "")]
    for row in rows:
        scores = [format_number(x.score, ".0%") for x in row.scores] or [""] * len(levels)
        mark = "" if row.grade is None else format_number(row.grade)
        name = row.who.name or row.who.student_id
        lines.append((name, *scores, row.forfeits or "", mark, row.status.label))
    print_table(lines, numbers=range(1, len(heads) + 1))
