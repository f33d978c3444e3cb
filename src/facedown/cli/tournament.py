"""`facedown tournament`"""

import sys
from contextlib import closing
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from facedown import catalog
from facedown.bots.limits import MEGABYTE, Limits
from facedown.cli.common import Bestiary, Encoding, GameName, Options, Seed, open_game, prepare
from facedown.errors import BadInput
from facedown.i18n import _, current_language
from facedown.text import printable

if TYPE_CHECKING:
    from facedown.tournaments.standings import Standing
    from facedown.tournaments.submissions import Submission
    from facedown.tournaments.tournament import Tournament, Workers

_USUAL = Limits()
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
    bestiary: Bestiary = None,
    encoding: Encoding = None,
    games: Annotated[
        int, typer.Option(min=1, max=100_000, help=_("How many games each pair plays."))
    ] = 20,
    seed: Seed = None,
    agents: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="AGENT", help=_("A built-in agent to enter as well.")),
    ] = None,
    move_time: Annotated[
        float,
        typer.Option(min=0.001, max=_DAY, metavar="SECONDS", help=_("A bot's time for a move.")),
    ] = _USUAL.move_seconds,
    start_time: Annotated[
        float,
        typer.Option(min=0, max=_DAY, metavar="SECONDS", help=_("Its extra time to start up.")),
    ] = _USUAL.start_seconds,
    memory: Annotated[
        int, typer.Option(min=1, max=2**24, metavar="MB", help=_("How much memory it may use."))
    ] = _USUAL.memory // MEGABYTE,
    output: Annotated[
        int, typer.Option(min=1, metavar="KB", help=_("How much it may log for one move."))
    ] = _USUAL.output // _KILOBYTE,
    processes: Annotated[
        int, typer.Option(min=1, metavar="N", help=_("How many processes it may run at once."))
    ] = _USUAL.processes,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=_("How many games at once. By default, one a core.")),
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
    from facedown.bots.sandbox import support
    from facedown.tournaments.batches import Config
    from facedown.tournaments.folder import opened
    from facedown.tournaments.settings import Settings, settle
    from facedown.tournaments.submissions import as_entered, read_submissions
    from facedown.tournaments.tournament import Tournament

    chosen = open_game(game, options, bestiary, encoding)
    baselines = {name: catalog.agent(game, name) for name in agents or []}
    if workers and scheduler is not None:
        raise BadInput(_("Give --workers or --scheduler, not both."))
    if isnan(move_time + start_time):
        raise BadInput(_("A time limit must be a number of seconds."))
    if out is None and not dry_run:
        raise BadInput(_("Give --out, with a folder for the results."))
    if out and out.resolve() == folder.resolve():
        raise BadInput(_("The results need a folder of their own. Choose another --out."))
    limits = Limits(move_time, start_time, memory * MEGABYTE, output * _KILOBYTE, processes)

    submissions = read_submissions(folder, out, list(baselines))
    entered = sum(each.refusal is None for each in submissions)
    for each in submissions:
        if each.refusal:
            _say(each.not_entered())
    if dry_run:
        _print_entries(submissions, sys.stdout)
    if entered + len(baselines) < 2:
        if entered:
            message = _("A tournament needs two bots. Add one to {folder}, or try --with classic.")
        else:
            message = _("{folder} holds no bot that can be entered.")
        raise BadInput(message.format(folder=folder))
    if dry_run or out is None:
        return
    if entered and scheduler is None and not no_sandbox:
        support().require_sandbox()  # Before the results' folder is made.

    with opened(out) as kept:
        seed = settle(Settings(chosen, games, limits, seed), kept)
        submissions = as_entered(submissions, kept.digests())
        _print_entries(submissions, sys.stderr)
        _say(_("Games for each pair: {games}. Seed: {seed}.").format(games=games, seed=seed))
        rules = chosen.whole_options() | ({"preset": chosen.preset} if chosen.preset else {})
        private = (folder.resolve(), out.resolve())
        config = Config(game, rules, seed, limits, current_language(), private, not no_sandbox)
        report = Tournament(kept, config, games, submissions, list(baselines), _say)
        announced = []
        if report.enter():
            for agent in baselines.values() if scheduler is None else ():
                prepare(agent, chosen)  # Once here, or every worker would compile it.
            with closing(_workers(workers, scheduler)) as hands:
                announced = _play(report, hands)
        _report(report, out, announced)


def _workers(count: int | None, scheduler: str | None) -> "Workers":
    if scheduler is None:
        from facedown.tournaments.pool import Pool, cores

        return Pool(count or cores())
    from facedown.tournaments.cluster import Cluster

    return Cluster(scheduler, _say)


def _play(report: "Tournament", workers: "Workers") -> list[str]:
    """Returns what it said about protection, which it does before any bot is run."""
    from facedown.terminal.progress import showing_progress

    announced = report.support(workers)
    for sentence in announced:
        _say(sentence)
    try:
        with showing_progress() as show:
            report.play(workers, show)
    except KeyboardInterrupt:
        _say(_("Stopped. Run the same command to go on."))
        raise
    return announced


def _report(report: "Tournament", out: Path, announced: list[str]) -> None:
    from facedown.tournaments.report import set_aside_edited_sheet, write_report
    from facedown.tournaments.results import without_idle_wins

    results = without_idle_wins(report.results(), out)
    if kept := set_aside_edited_sheet(out):
        _say(_("The standings that you edited are kept as {file}").format(file=kept))
    _print_standings(write_report(results, out))
    for name in report.benched():
        message = _("{name} ran out of time in every trial game, so it forfeits without playing.")
        _say(message.format(name=name))
    for sentence in results.describe_idle():
        _say(sentence)
    # An earlier run, or a worker that joined late, may have had less protection.
    for sentence in results.support if list(results.support) != announced else ():
        _say(sentence)
    _say(_("The report is in {file}").format(file=out / "index.html"))


def _print_entries(submissions: "list[Submission]", file: TextIO) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from facedown.tournaments.results import entry_table

    if lines := entry_table(each.entrant() for each in submissions):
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
        table.add_row(*(Text(str(sandbox)) for sandbox in (*cells, row.forfeits)))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def _say(sentence: str) -> None:
    print(printable(sentence), file=sys.stderr, flush=True)
