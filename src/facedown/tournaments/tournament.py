"""Runs a whole tournament, or resumes one. It reports through callbacks and prints nothing."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from facedown import registry
from facedown.bots.build import BuildFailed
from facedown.bots.callbacks import SILENT, Callbacks
from facedown.bots.submissions import Submission, as_entered
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.tournaments.batches import Batch, BatchResult, Config, round_robin, seated, walkover
from facedown.tournaments.records import TournamentFolder
from facedown.tournaments.results import Entrant, Results, with_payoffs, without_idle_wins
from facedown.tournaments.run import (
    LOCAL_WORKERS,
    Run,
    WorkerOptions,
    benched_cause,
    benched_note,
    describe_weakest,
    read_entries,
)
from facedown.tournaments.sessions import Session, plan_sessions, session_jobs
from facedown.tournaments.settings import Settings, store_or_check

if TYPE_CHECKING:
    from facedown.tournaments.standings import Standing


class Report(NamedTuple):
    """What `run_tournament` returns. The same standings are written to its folder."""

    results: Results
    standings: "list[Standing]"
    notes: list[str]  # Sentences to show with the standings.


def require_two_bots(source: Path, entered: int, baselines: Sequence[str]) -> None:
    if entered + len(baselines) < 2:
        if entered:
            message = _("A tournament needs two bots. Add one to {folder}, or try --with classic.")
        else:
            message = _("{folder} holds no bot that can be entered.")
        raise BadInput(message.format(folder=source))


def run_tournament(
    settings: Settings,
    source: Path,
    out: Path,
    *,
    baselines: Sequence[str] = (),
    workers: WorkerOptions = LOCAL_WORKERS,
    callbacks: Callbacks = SILENT,
    on_entries: Callable[[Sequence[Submission]], None] = lambda submissions: None,
) -> Report:
    """Play the bots in `source`, a folder or zip file, and write the report to `out`.

    Games that `out` already holds are not played again. `baselines` names built-in agents to
    enter as well. Raises BadInput.
    """
    game, say, baselines = settings.game, callbacks.say, list(dict.fromkeys(baselines))
    for name in baselines:
        registry.agent(game.name, name)  # Refuses an unknown name.
    submissions = read_entries(game.name, source, out, say, baselines=baselines)
    require_two_bots(source, sum(not x.refusal for x in submissions), baselines)
    workers.require_sandbox(submissions)

    with TournamentFolder.opened(out) as folder:
        seed = store_or_check(settings, folder)
        submissions = as_entered(submissions, folder.digests())
        on_entries(submissions)
        say(
            _("Games for each pair: {games}. Seed: {seed}.").format(games=settings.games, seed=seed)
        )
        config = Config.of(game, seed, settings.limits, (source, out), sandboxed=workers.sandboxed)
        with closing(Run(folder, config, workers, callbacks)) as run:
            run.enter(submissions, baselines)
            require_two_bots(source, len(run.bots) - len(baselines), baselines)
            batches = round_robin(list(run.bots), settings.games, seed)
            _play(run, folder, batches)
            finished = [found for batch in batches if (found := folder.finished(batch))]
            assert len(finished) == len(batches)
            outcomes = [outcome for batch in finished for outcome in batch.outcomes]
            entrants = [Entrant(name, built_in=True) for name in baselines]
            entrants += [_entrant(each, run, folder) for each in submissions]
            results = Results(
                config.open_game(),
                tuple(sorted(entrants)),
                tuple(sorted(outcomes, key=lambda x: (sorted(x.players), x.number))),
                settings.games,
                settings.limits,
                seed,
                tuple(describe_weakest([batch.support for batch in finished if batch.support])),
            )
            return _report(with_payoffs(without_idle_wins(results, out), out), run, out, say)


def _play(run: Run, folder: TournamentFolder, batches: Sequence[Batch]) -> None:
    due, total = [batch for batch in batches if folder.finished(batch) is None], _count(batches)
    run.say_finished(total - _count(due))
    if not due:
        return
    run.prepare(bot.agent for bot in run.bots.values() if bot.agent)
    run.try_out(run.bots)
    game, benched = run.config.open_game(), dict.fromkeys(run.benched(), benched_cause())
    folder.save(walkover(game, x, benched) for x in due if not benched.keys().isdisjoint(x.pair))
    playable = [batch for batch in due if benched.keys().isdisjoint(batch.pair)]
    sessions = plan_sessions(playable, run.bots, run.config.seed)
    run.play(session_jobs(run.config, sessions, run.bots), partial(_save, folder), _count, total)


def _save(folder: TournamentFolder, _session: Session, results: list[BatchResult]) -> None:
    folder.save(results)
    for batch, games, logs, *_rest in results:
        losers = {seated(batch.pair, x.number)[x.forfeit.seat] for x in games if x.forfeit}
        numbers = ", ".join(str(number + 1) for number in batch.numbers)
        for name, rival in (batch.pair, batch.pair[::-1]):
            heading = _("Against {name}, games: {numbers}").format(name=rival, numbers=numbers)
            folder.save_log(name, heading, logs[name], forfeited=name in losers)


def _entrant(submission: Submission, run: Run, folder: TournamentFolder) -> Entrant:
    name = submission.bot.name
    if failure := run.failures.get(name):
        output = failure.output if isinstance(failure, BuildFailed) else ""
        return Entrant.of(submission)._replace(refusal=str(failure), started=None, output=output)
    return Entrant.of(submission, None if submission.refusal else folder.log_of(name))


def _report(results: Results, run: Run, out: Path, say: Callable[[str], None]) -> Report:
    # Imported late, so that a dry run does not wait for NumPy and SciPy.
    from facedown.tournaments.report import set_aside_edited_sheet, write_report

    if kept := set_aside_edited_sheet(out):
        say(_("The standings that you edited are kept as {file}").format(file=kept))
    notes = [*map(benched_note, run.benched()), *results.describe_idle()]
    notes += results.stakes.describe()
    # An earlier run, or a worker that joined late, may have had a weaker sandbox.
    if list(results.support) != run.announced:
        notes += results.support
    return Report(results, write_report(results, out, run), notes)


def _count(batches: Sequence[Batch]) -> int:
    return sum(len(batch.numbers) for batch in batches)
