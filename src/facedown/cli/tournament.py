"""`facedown tournament` reads its flags, calls `run_tournament` and prints the standings."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from facedown import registry
from facedown.cli import completion, running
from facedown.cli.common import (
    Encoding,
    GameName,
    ListFile,
    Options,
    Seed,
    open_game,
    print_table,
    say,
)
from facedown.cli.usage import number
from facedown.i18n import _

if TYPE_CHECKING:
    from facedown.bots.submissions import Submission
    from facedown.tournaments.standings import Standing


def tournament(
    game: GameName,
    folder: running.Submissions,
    out: running.Out = None,
    dry_run: running.DryRun = False,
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
    move_time: running.MoveTime = running.MOVE_TIME,
    start_time: running.StartTime = running.START_TIME,
    memory: running.Memory = running.MEMORY,
    output: running.Output = running.OUTPUT,
    processes: running.Processes = running.PROCESSES,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    no_sandbox: running.NoSandbox = False,
) -> None:
    from facedown.tournaments.run import read_entries
    from facedown.tournaments.settings import Settings
    from facedown.tournaments.tournament import require_two_bots, run_tournament

    chosen = open_game(game, options, list_file, encoding)
    baselines = list(dict.fromkeys(agents or []))
    for name in baselines:
        registry.agent(chosen.name, name)  # Refuses an unknown name, in a dry run too.
    worker_options = running.read_workers(workers, scheduler, no_sandbox)
    limits = running.read_limits(move_time, start_time, memory, output, processes)
    if dry_run:
        submissions = read_entries(chosen.name, folder, out, say, baselines=baselines)
        running.say_missing_toolchains(submissions, worker_options)
        _print_entries(submissions, sys.stdout)
        require_two_bots(folder, sum(not x.refusal for x in submissions), baselines)
        return

    out = running.require_out(out)
    with running.reporting() as callbacks:
        report = run_tournament(
            Settings(chosen, games, limits, seed),
            folder,
            out,
            baselines=baselines,
            workers=worker_options,
            callbacks=callbacks,
            on_entries=partial(_print_entries, file=sys.stderr),
        )
    _print_standings(report.standings)
    for sentence in report.notes:
        say(sentence)
    say(_("The report is in {file}").format(file=out / "index.html"))


def _print_entries(submissions: "Sequence[Submission]", file: TextIO) -> None:
    from facedown.tournaments.results import Entrant, entry_table

    if lines := entry_table(map(Entrant.of, submissions)):
        print_table(lines, file=file)


def _print_standings(standings: "list[Standing]") -> None:
    heads = (_("Rank"), _("Bot"), _("Rating"), _("95% interval"))
    lines: list[Sequence[object]] = [(*heads, _("Won"), _("Tied"), _("Lost"), _("Forfeits"))]
    for x in standings:
        interval = _("{low} to {high}").format(low=x.low, high=x.high)
        lines.append((x.rank, x.bot, x.rating, interval, x.wins, x.ties, x.losses, x.forfeits))
    print_table(lines, numbers=(0, *range(2, len(lines[0]))))
