"""Checks a class's games, each in the bots' sandbox, and makes one table of them."""

import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextvars import copy_context
from pathlib import Path
from typing import NamedTuple

from facedown.bots.faults import BotExited, BotTimeout, ExtraOutput, Forfeit
from facedown.bots.languages import PYTHON
from facedown.bots.limits import Limits
from facedown.bots.player import Program
from facedown.bots.sandbox import Sandbox, SandboxSupport
from facedown.bots.submissions import Submission, read_submissions, unpacked
from facedown.bots.submissions.archive import File
from facedown.errors import BadInput
from facedown.i18n import _, current_language, format_number
from facedown.jobs import ThreadPool
from facedown.testing.search import POSITIONS
from facedown.text import printable, quote

_SECONDS_A_POSITION = 0.02
_LEAST_SECONDS = 60
_DEFINES_GAME = re.compile(rb"^GAME\s*[:=]", re.MULTILINE)


class Checked(NamedTuple):
    """A row of the table. The texts after `faults` are about the first fault."""

    student: str
    site_id: str
    late: bool
    file: str
    game: str = ""
    faults: int = 1
    message: str = ""
    source: str = ""
    shortest_game: str = ""


def check_submissions(
    source: Path,
    support: SandboxSupport,
    options: Mapping[str, object] | None = None,
    *,
    positions: int = POSITIONS,
    seed: int = 0,
    limits: Limits | None = None,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Checked]:
    """A row for each submission in a folder or a course site's zip file, on every core."""
    submissions = read_submissions(source, None, starting_file=_game_file)
    if not submissions:
        raise BadInput(_("{folder} holds no submissions.").format(folder=printable(str(source))))
    limits = limits or Limits(max(_LEAST_SECONDS, positions * _SECONDS_A_POSITION))
    request = {"options": options, "positions": positions, "seed": seed}
    rows: list[Checked] = []

    def check(submission: Submission) -> Checked:
        row = Checked(
            submission.bot.name,
            submission.site_id or "",
            bool(submission.late),
            submission.started or submission.source,
        )
        if submission.refusal:
            return row._replace(message=submission.refusal)
        with unpacked(submission.bot) as (folder, _words):
            sandbox = Sandbox(folder, support, (source.resolve(),), submission.bot.subfolder)
            # With -P, a student's `json.py` does not take the place of Python's.
            words = [sys.executable, "-P", "-m", "facedown.testing.worker"]
            program = Program(words, limits, sandbox=sandbox, log=lambda _text: None)
            return _run(program, submission.bot.start[-1], request, row)

    with ThreadPool("check") as pool:
        for job in [pool.submit(copy_context().run, check, each) for each in submissions]:
            on_progress(len(rows), len(submissions))
            rows.append(job.result())
    return rows


def table_of(rows: Sequence[Checked]) -> list[tuple[str, ...]]:
    """The heads, and then the rows. Empty columns are left out."""
    heads = (
        *(_("Student"), _("Course site id"), _("Lateness"), _("File started"), _("Game")),
        *(_("Faults"), _("First fault"), _("Line of code"), _("Shortest game")),
    )
    cells = [
        (x.student, x.site_id, _("late") if x.late else "", x.file, x.game, str(x.faults), *x[6:])
        for x in rows
    ]
    columns = (column for column in zip(heads, *cells, strict=True) if any(column[1:]))
    return list(zip(*columns, strict=True))


def _game_file(name: str, files: Sequence[File]) -> File:
    """The latest upload that defines `GAME`, and of those the one nearest the top."""
    python = [file for file in files if file.suffix in PYTHON.suffixes]
    games = [file for file in python if _DEFINES_GAME.search(file.content)] or python
    if not games:
        raise BadInput(_("It has no Python file."))
    best = max((file.upload, -len(file.path)) for file in games)
    first, *others = (file for file in games if (file.upload, -len(file.path)) == best)
    if others:
        message = _("Either {one} or {another} could be the game. Only one may define GAME.")
        one, another = (quote("/".join(file.path)) for file in (first, others[0]))
        raise BadInput(message.format(one=one, another=another))
    return first


def _run(program: Program, file: str, request: Mapping[str, object], row: Checked) -> Checked:
    line = json.dumps({**request, "game": file, "language": current_language()})
    try:
        answer = json.loads(program.start().exchange(line))
    except BotTimeout:
        seconds = format_number(program.limits.move_seconds)
        message = _("The check did not finish in {seconds} s.").format(seconds=seconds)
        return row._replace(message=message)
    except (BotExited, ExtraOutput, ValueError, RecursionError):
        answer = None
    except (Forfeit, BadInput) as error:
        return row._replace(message=printable(str(error)))
    finally:
        program.stop()
    # The game runs in the process that answers, so the answer is a stranger's input.
    match answer:
        case [int(faults), str(), str(), str(), str()] if faults >= 0:
            # A lone Python file is run under another name than the student's.
            own_name = row.file.rpartition("/")[2]
            game, message, source, moves = (
                printable(x.replace(file, own_name)) for x in answer[1:]
            )
            return Checked(*row[:4], game, int(faults), message, source, moves)
    return row._replace(message=_("The game's code ended the check, or garbled its answer."))
