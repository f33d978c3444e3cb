"""The flags and the output that `tournament` and `grade` share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown.bots.callbacks import Callbacks
from facedown.bots.limits import MEGABYTE, Limits
from facedown.cli.common import prepare, say
from facedown.cli.usage import number
from facedown.errors import BadInput
from facedown.i18n import _

if TYPE_CHECKING:
    from facedown.bots.submissions import Submission
    from facedown.tournaments.run import WorkerOptions

_KILOBYTE = MEGABYTE // 1024
_DAY = 86400

MOVE_TIME, START_TIME, PROCESSES = Limits.move_seconds, Limits.start_seconds, Limits.processes
MEMORY, OUTPUT = Limits.memory // MEGABYTE, Limits.output // _KILOBYTE

Submissions = Annotated[
    Path,
    typer.Argument(
        metavar="SUBMISSIONS", help=_("The bots, in a folder or a course site's zip file.")
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help=_("Where the results go. Name it again to go on.")),
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help=_("List the bots and their starting files. Play nothing."))
]
MoveTime = Annotated[
    float,
    typer.Option(
        parser=number(float, 0.001, _DAY), metavar="SECONDS", help=_("A bot's time for a move.")
    ),
]
StartTime = Annotated[
    float,
    typer.Option(
        parser=number(float, 0, _DAY), metavar="SECONDS", help=_("Its extra time to start up.")
    ),
]
Memory = Annotated[
    int,
    typer.Option(parser=number(int, 1, 2**24), metavar="MB", help=_("How much memory it may use.")),
]
Output = Annotated[
    int,
    typer.Option(parser=number(int, 1), metavar="KB", help=_("How much it may log for one move.")),
]
Processes = Annotated[
    int,
    typer.Option(
        parser=number(int, 1), metavar="N", help=_("How many processes it may run at once.")
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        parser=number(int, 1),
        metavar="N",
        help=_("How many games at once. By default, one a core."),
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help=_("Play on this Dask scheduler's workers."))
]
NoSandbox = Annotated[
    bool,
    typer.Option(
        "--no-sandbox", help=_("Run the bots without a sandbox. Only for bots that you trust.")
    ),
]


def read_limits(move: float, start: float, memory: int, output: int, processes: int) -> Limits:
    if isnan(move + start):
        raise BadInput(_("A time limit must be a number of seconds."))
    return Limits(move, start, memory * MEGABYTE, output * _KILOBYTE, processes)


def read_workers(count: int | None, scheduler: str | None, no_sandbox: bool) -> "WorkerOptions":
    from facedown.tournaments.run import WorkerOptions

    if count and scheduler is not None:
        raise BadInput(_("Give --workers or --scheduler, not both."))
    return WorkerOptions(count, scheduler, sandboxed=not no_sandbox)


def require_out(out: Path | None) -> Path:
    if out is None:
        raise BadInput(_("Give --out, with a folder for the results."))
    return out


def say_missing_toolchains(submissions: "Iterable[Submission]", workers: "WorkerOptions") -> None:
    """For a dry run. A scheduler's workers have toolchains of their own."""
    from facedown.bots.build import fall_back, require_toolchain
    from facedown.bots.languages import MissingToolchain

    for each in submissions if workers.scheduler is None else ():
        try:
            if not each.refusal:
                require_toolchain(each.bot)
        except MissingToolchain as error:
            if not fall_back(each.bot, error, say):
                say(each._replace(refusal=str(error)).not_entered())


@contextmanager
def reporting() -> Iterator[Callbacks]:
    """Shows a run on the terminal, and says after Ctrl-C that it can be resumed."""
    from facedown.terminal.progress import showing_progress

    try:
        yield Callbacks(say, prepare, partial(showing_progress, quiet_seconds=2))
    except KeyboardInterrupt:
        say(_("Stopped. Run the same command to go on."))
        raise
