"""`facedown tournament` reads its flags, calls `run_tournament` and prints the standings."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from facedown import registry
from facedown.bots.callbacks import Callbacks
from facedown.bots.limits import MEGABYTE, Limits
from facedown.cli import completion
from facedown.cli.common import Encoding, GameName, ListFile, Options, Seed, open_game, prepare, say
from facedown.cli.usage import number
from facedown.engine.expert import Progress
from facedown.errors import BadInput
from facedown.i18n import _

if TYPE_CHECKING:
    from facedown.bots.submissions import Submission
    from facedown.tournaments.standings import Standing

_DEFAULTS = Limits()
_KILOBYTE = MEGABYTE // 1024
_DAY = 86400


def tournament(
    game: GameName,
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="FOLDER", help=_("The bots, in a folder or a course site's zip file.")
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help=_("Where the results go. Name it again to go on.")),
    ] = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help=_("List the bots and their starting files. Play nothing.")),
    ] = False,
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    games: Annotated[
        int,
        typer.Option(
            parser=number(int, 1, 100_000), metavar="N", help=_("How many games each pair plays.")
        ),
    ] = 20,
    seed: Seed = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="AGENT",
            autocompletion=completion.agents,
            help=_("A built-in agent to enter as well."),
        ),
    ] = None,
    move_time: Annotated[
        float,
        typer.Option(
            parser=number(float, 0.001, _DAY), metavar="SECONDS", help=_("A bot's time for a move.")
        ),
    ] = _DEFAULTS.move_seconds,
    start_time: Annotated[
        float,
        typer.Option(
            parser=number(float, 0, _DAY), metavar="SECONDS", help=_("Its extra time to start up.")
        ),
    ] = _DEFAULTS.start_seconds,
    memory: Annotated[
        int,
        typer.Option(
            parser=number(int, 1, 2**24), metavar="MB", help=_("How much memory it may use.")
        ),
    ] = _DEFAULTS.memory // MEGABYTE,
    output: Annotated[
        int,
        typer.Option(
            parser=number(int, 1), metavar="KB", help=_("How much it may log for one move.")
        ),
    ] = _DEFAULTS.output // _KILOBYTE,
    processes: Annotated[
        int,
        typer.Option(
            parser=number(int, 1), metavar="N", help=_("How many processes it may run at once.")
        ),
    ] = _DEFAULTS.processes,
    workers: Annotated[
        int | None,
        typer.Option(
            parser=number(int, 1),
            metavar="N",
            help=_("How many games at once. By default, one a core."),
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help=_("Play on this Dask scheduler's workers.")),
    ] = None,
    no_sandbox: Annotated[
        bool,
        typer.Option(
            "--no-sandbox", help=_("Run the bots without a sandbox. Only for bots that you trust.")
        ),
    ] = False,
) -> None:
    from facedown.tournaments.settings import Settings
    from facedown.tournaments.tournament import read_entries, require_two_bots, run_tournament

    chosen = open_game(game, options, list_file, encoding)
    baselines = list(dict.fromkeys(agents or []))
    for name in baselines:
        registry.agent(chosen.name, name)  # Refuses an unknown name, in a dry run too.
    if workers and scheduler is not None:
        raise BadInput(_("Give --workers or --scheduler, not both."))
    if isnan(move_time + start_time):
        raise BadInput(_("A time limit must be a number of seconds."))
    if dry_run:
        submissions = read_entries(chosen.name, folder, out, baselines, say)
        _print_entries(submissions, sys.stdout)
        require_two_bots(folder, submissions, baselines)
        return
    if out is None:
        raise BadInput(_("Give --out, with a folder for the results."))

    limits = Limits(move_time, start_time, memory * MEGABYTE, output * _KILOBYTE, processes)
    report = run_tournament(
        Settings(chosen, games, limits, seed),
        folder,
        out,
        baselines=baselines,
        workers=workers,
        scheduler=scheduler,
        sandboxed=not no_sandbox,
        callbacks=Callbacks(say, prepare, _showing_games),
        on_entries=partial(_print_entries, file=sys.stderr),
    )
    _print_standings(report.standings)
    for sentence in report.notes:
        say(sentence)
    say(_("The report is in {file}").format(file=out / "index.html"))


@contextmanager
def _showing_games() -> Iterator[Progress]:
    from facedown.terminal.progress import showing_progress

    try:
        with showing_progress() as show:
            yield show
    except KeyboardInterrupt:
        say(_("Stopped. Run the same command to go on."))
        raise


def _print_entries(submissions: "Sequence[Submission]", file: TextIO) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from facedown.tournaments.results import Entrant, entry_table

    if lines := entry_table(map(Entrant.of, submissions)):
        table = Table(*(Column(x, overflow="fold") for x in lines[0]), box=None, pad_edge=False)
        for line in lines[1:]:
            table.add_row(*map(Text, line))
        Console(file=file, width=None if file.isatty() else 1000).print(table)


def _print_standings(standings: "list[Standing]") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    table.add_column(_("Rank"), justify="right")
    table.add_column(_("Bot"), overflow="fold")
    for head in (_("Rating"), _("95% interval"), _("Won"), _("Tied"), _("Lost"), _("Forfeits")):
        table.add_column(head, justify="right", no_wrap=True)
    for row in standings:
        interval = _("{low} to {high}").format(low=row.low, high=row.high)
        cells = (row.rank, row.bot, row.rating, interval, row.wins, row.ties, row.losses)
        table.add_row(*(Text(str(cell)) for cell in (*cells, row.forfeits)))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)
