"""Runs a whole tournament, or resumes one. It reports through callbacks and prints nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from facedown import registry
from facedown.bots.callbacks import SILENT, Callbacks
from facedown.bots.sandbox import SandboxSupport, support
from facedown.bots.submissions import Bot, Submission, as_entered, read_submissions
from facedown.engine.agent import make_rng
from facedown.engine.expert import Progress
from facedown.engine.list_game import whole_options
from facedown.engine.record import stored_rules
from facedown.errors import BadInput
from facedown.i18n import _, current_language, ngettext
from facedown.system import cores
from facedown.tournaments.batches import (
    Batch,
    BatchResult,
    Config,
    play_batch,
    round_robin,
    walkover,
)
from facedown.tournaments.folder import Folder, opened
from facedown.tournaments.results import Entrant, Results, without_idle_wins
from facedown.tournaments.settings import Settings, store_or_check
from facedown.tournaments.workers import Job, Pool, Workers

if TYPE_CHECKING:
    from facedown.tournaments.standings import Standing

# A bot that times out in all of these trial games is benched: it forfeits without playing, or it
# would use up the time limit in every game. No submission's name has a slash, so none can clash.
_TRIAL = (("/random", 0), ("/random", 1), ("/default", 0), ("/default", 1))


class Report(NamedTuple):
    """What `run_tournament` returns. The same standings are written to its folder."""

    results: Results
    standings: "list[Standing]"
    notes: list[str]  # Sentences to show with the standings.


def read_entries(
    game: str, source: Path, out: Path | None, baselines: Sequence[str], say: Callable[[str], None]
) -> list[Submission]:
    """Read the submissions, and say which cannot be entered."""
    if out and out.resolve() == source.resolve():
        raise BadInput(_("The results need a folder of their own. Choose another --out."))
    # The game's own files may lie among the bots.
    ours = {place for path in registry.paths_of(game) for place in (path, path.parent)}
    submissions = [
        each
        for each in read_submissions(source, out, baselines)
        if (source / each.source).resolve() not in ours
    ]
    for each in submissions:
        if each.refusal:
            say(each.not_entered())
    return submissions


def require_two_bots(
    source: Path, submissions: Sequence[Submission], baselines: Sequence[str]
) -> None:
    entered = sum(each.refusal is None for each in submissions)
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
    workers: int | None = None,
    scheduler: str | None = None,
    sandboxed: bool = True,
    callbacks: Callbacks = SILENT,
    on_entries: Callable[[Sequence[Submission]], None] = lambda submissions: None,
) -> Report:
    """Play the bots in `source`, a folder or zip file, and write the report to `out`.

    Games that `out` already holds are not played again. `baselines` names built-in agents to
    enter as well. The games run in `workers` local processes, by default one a core, or on the
    Dask `scheduler`. Raises BadInput.
    """
    game, say = settings.game, callbacks.say
    agents = {name: registry.agent(game.name, name) for name in baselines}
    submissions = read_entries(game.name, source, out, list(agents), say)
    require_two_bots(source, submissions, list(agents))
    if sandboxed and scheduler is None and any(x.refusal is None for x in submissions):
        support().require_sandbox()  # Before the results' folder is made.

    with opened(out) as folder:
        seed = store_or_check(settings, folder)
        submissions = as_entered(submissions, folder.digests())
        on_entries(submissions)
        message = _("Games for each pair: {games}. Seed: {seed}.")
        say(message.format(games=settings.games, seed=seed))
        options = whole_options(game) | ({"preset": game.preset} if game.preset else {})
        private, language = (source.resolve(), out.resolve()), current_language()
        code = registry.file_of(game.name), stored_rules(game)
        config = Config(
            game.name, options, seed, settings.limits, language, private, sandboxed, *code
        )
        run = _Run(folder, config, settings.games, submissions, list(agents), say)
        announced = []
        if run.enter():
            for agent in agents.values() if scheduler is None else ():
                callbacks.prepare(agent, game)  # Once here, or every worker would compile it.
            with closing(_start_workers(workers, scheduler, say)) as pool:
                announced = run.support(pool)
                for sentence in announced:
                    say(sentence)
                with callbacks.progress() as progress:
                    run.play(pool, progress)
        return run.report(announced)


def _start_workers(count: int | None, scheduler: str | None, say: Callable[[str], None]) -> Workers:
    if scheduler is None:
        return Pool(count or cores())
    from facedown.tournaments.cluster import Cluster

    return Cluster(scheduler, say)


class _Run:
    """One run of a tournament: it enters the bots, plays the missing games and reports."""

    def __init__(
        self,
        folder: Folder,
        config: Config,
        games: int,
        submissions: Sequence[Submission],
        baselines: Sequence[str],
        say: Callable[[str], None],
    ) -> None:
        self._folder, self._config, self._games, self._say = folder, config, games, say
        self._submissions = submissions
        self._bots = {x.bot.name: x.bot for x in submissions if x.refusal is None}
        self._bots |= {name: Bot(name, agent=name) for name in baselines}
        self._batches = round_robin(list(self._bots), games, config.seed)
        self._due: list[Batch] = []

    def enter(self) -> bool:
        """Note who is new or has changed, and say whether any game is left to play."""
        known = self._folder.digests()
        for name, bot in self._bots.items():
            if known.get(name) == (digest := bot.digest()):
                continue
            if name in known:
                self._say(_("{name} has changed, so its games are played again.").format(name=name))
            elif known:
                self._say(_("{name} joins the tournament.").format(name=name))
            self._folder.enter(name, digest)
        for name in sorted(known.keys() - self._bots.keys()):
            self._say(
                _("{name} is no longer entered, so its games do not count.").format(name=name)
            )
        self._due = [batch for batch in self._batches if self._folder.finished(batch) is None]
        if finished := _count(self._batches) - _count(self._due):
            message = ngettext(
                "{count} game is finished already.", "{count} games are finished already.", finished
            )
            self._say(message.format(count=finished))
        return bool(self._due)

    def support(self, workers: Workers) -> list[str]:
        """What the bots will run under, in sentences. Raises BadInput if they must not run."""
        best = workers.support()
        if not any(bot.files for bot in self._bots.values()):
            return []
        return describe_weakest([self._config.support(each) for each in best])

    def play(self, workers: Workers, progress: Progress) -> None:
        self._play_trials(workers, progress)
        benched = dict.fromkeys(self.benched(), _benched_cause())
        game, batches = self._config.open_game(), []
        for batch in self._due:
            if benched.keys().isdisjoint(batch.pair):
                batches.append(batch)
            else:
                self._folder.save(walkover(game, batch, benched))
        # In the order of the alphabet, one slow bot would spoil the estimate of the time left.
        make_rng(self._config.seed, "order").shuffle(batches)

        total, due = _count(self._batches), _count(batches)
        began, played = monotonic(), 0
        for result in self._play(workers, batches, self._bots):
            self._folder.save(result)
            self._save_logs(result)
            played += len(result.games)
            left = timedelta(seconds=round((monotonic() - began) * (due - played) / played))
            message = _("Game {number} of {total}, about {time} left")
            number = total - due + played
            progress(message.format(number=number, total=total, time=left), number, total)

    def benched(self) -> list[str]:
        return sorted(x for x, out in self._folder.trials().items() if out and x in self._bots)

    def report(self, announced: list[str]) -> Report:
        """Write the report. `announced` is what was said about the sandbox before play."""
        # Imported late, so that a dry run does not wait for NumPy and SciPy.
        from facedown.tournaments.report import set_aside_edited_sheet, write_report

        out = self._folder.path
        results = without_idle_wins(self.results(), out)
        if kept := set_aside_edited_sheet(out):
            self._say(_("The standings that you edited are kept as {file}").format(file=kept))
        message = _("{name} ran out of time in every trial game, so it forfeits without playing.")
        notes = [*(message.format(name=name) for name in self.benched()), *results.describe_idle()]
        # An earlier run, or a worker that joined late, may have had a weaker sandbox.
        if list(results.support) != announced:
            notes += results.support
        return Report(results, write_report(results, out), notes)

    def results(self) -> Results:
        finished = [found for batch in self._batches if (found := self._folder.finished(batch))]
        assert len(finished) == len(self._batches)
        outcomes = [outcome for batch in finished for outcome in batch.outcomes]
        entrants = [Entrant(x.name, built_in=True) for x in self._bots.values() if x.agent]
        for each in self._submissions:
            log = None if each.refusal else self._folder.log_of(each.bot.name)
            entrants.append(Entrant.of(each, log))
        return Results(
            self._config.open_game(),
            tuple(sorted(entrants)),
            tuple(sorted(outcomes, key=lambda x: (sorted(x.players), x.number))),
            self._games,
            self._config.limits,
            self._config.seed,
            tuple(describe_weakest([batch.support for batch in finished if batch.support])),
        )

    def _play(
        self, workers: Workers, batches: Sequence[Batch], bots: Mapping[str, Bot]
    ) -> Iterator[BatchResult]:
        jobs = (
            Job(play_batch, (self._config, batch), tuple(bots[name] for name in batch.pair))
            for batch in batches
        )
        return (result for _job, result in workers.run(jobs))

    def _play_trials(self, workers: Workers, progress: Progress) -> None:
        tried = self._folder.trials()
        agents = {"/random": "random", "/default": registry.default_agent(self._config.game)}
        opponents = {name: Bot(name, agent) for name, agent in agents.items()}
        unproven = {name for name, bot in self._bots.items() if bot.files and name not in tried}
        for games in (_TRIAL[:1], _TRIAL[1:]):  # The first game clears nearly all of them.
            batches = [
                Batch((name, opponent), range(number, number + 1))
                for name in sorted(unproven)
                for opponent, number in games
            ]
            for count, result in enumerate(self._play(workers, batches, self._bots | opponents)):
                progress(_("Trying each bot out"), count + 1, len(batches))
                name = result.batch.pair[0]
                self._folder.save_logs(result, {name: _("Trial game")})
                if not result.hangs:
                    unproven.discard(name)
                    self._folder.save_trial(name, benched=False)
        for name in unproven:
            self._folder.save_trial(name, benched=True)

    def _save_logs(self, result: BatchResult) -> None:
        a, b = result.batch.pair
        games = ", ".join(str(number + 1) for number in result.batch.numbers)
        heading = _("Against {name}, games: {numbers}")
        headings = {x: heading.format(name=y, numbers=games) for x, y in ((a, b), (b, a))}
        self._folder.save_logs(result, headings)


def describe_weakest(supports: Sequence[SandboxSupport]) -> list[str]:
    weakest = min(supports, key=lambda x: (x.is_sandbox, x.recent, not x.landlock), default=None)
    return weakest.describe() if weakest else []


def _benched_cause() -> str:
    return _(
        "Not played: the bot ran out of time in all four trial games. "
        "Does it hang, or forget to flush its output?"
    )


def _count(batches: Sequence[Batch]) -> int:
    return sum(len(batch.numbers) for batch in batches)
