"""What a tournament and a grading share: each bot is entered, built and tried out, on workers."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextvars import copy_context
from datetime import timedelta
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from facedown import registry
from facedown.bots.build import BuildFailed, build, fall_back, needs_build, require_toolchain
from facedown.bots.callbacks import Callbacks
from facedown.bots.languages import MissingToolchain
from facedown.bots.sandbox import SandboxSupport, support
from facedown.bots.submissions import Bot, Submission, read_submissions
from facedown.engine.agent import make_rng
from facedown.errors import BadInput
from facedown.i18n import _, ngettext, use_language
from facedown.system import cores
from facedown.tournaments.batches import Batch, BatchResult, Config
from facedown.tournaments.folder import Folder
from facedown.tournaments.sessions import Session, session_jobs
from facedown.tournaments.workers import Job, Pool, Result, Workers

# A bot that times out in all of these trial games is benched: it forfeits without playing, or it
# would use up the time limit in every game. No submission's name has a slash, so none can clash.
_TRIAL = (("/random", 0), ("/random", 1), ("/default", 0), ("/default", 1))
_BUILD = "build"  # The topic of a stored build. It is empty for a bot that needs none.

Key = TypeVar("Key")
BuildFailure = BuildFailed | MissingToolchain


class WorkerOptions(NamedTuple):
    processes: int | None = None  # How many local ones. By default there is one a core.
    scheduler: str | None = None  # The address of a Dask scheduler, to use in their place.
    sandboxed: bool = True

    def require_sandbox(self, submissions: Sequence[Submission]) -> None:
        """Refuse early, before a folder is made for the results."""
        if self.sandboxed and self.scheduler is None and any(not x.refusal for x in submissions):
            support().require_sandbox()


LOCAL_WORKERS = WorkerOptions()


def read_entries(
    game: str,
    source: Path,
    out: Path | None,
    say: Callable[[str], None],
    *,
    baselines: Sequence[str] = (),
    others: Iterable[Path] = (),
) -> list[Submission]:
    """Read the submissions, and say which cannot be entered. `others` are files that are none."""
    if out and out.resolve() == source.resolve():
        raise BadInput(_("The results need a folder of their own. Choose another --out."))
    # The game's own files may lie among the bots.
    ours = {place for path in registry.paths_of(game) for place in (path, path.parent)}
    ours.update(path.resolve() for path in others)
    submissions = [
        each
        for each in read_submissions(source, out, baselines)
        if (source / each.source).resolve() not in ours
    ]
    for each in submissions:
        if each.refusal:
            say(each.not_entered())
    return submissions


class Run:
    """One run in a folder. Its workers start with the first job, and end when it is closed."""

    def __init__(
        self, folder: Folder, config: Config, options: WorkerOptions, callbacks: Callbacks
    ) -> None:
        self.config = config
        self.bots: dict[str, Bot] = {}  # Those that are built, and so can play.
        self.failures: dict[str, BuildFailure] = {}
        self.announced: list[str] = []  # What was said about the sandbox.
        self._folder, self._options, self._callbacks = folder, options, callbacks
        self._say = callbacks.say
        self._workers: Workers | None = None
        self._has_programs = False

    @property
    def has_workers(self) -> bool:
        return self._workers is not None

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    def enter(self, submissions: Sequence[Submission], baselines: Sequence[str] = ()) -> None:
        """Note who is new or has changed, and build them. A build that failed is tried again."""
        bots = {x.bot.name: x.bot for x in submissions if x.refusal is None}
        self._has_programs = bool(bots)
        bots |= {name: Bot(name, agent=name) for name in baselines}
        digests, known = {name: bot.digest() for name, bot in bots.items()}, self._folder.digests()
        for name, digest in digests.items():
            if known.get(name) == digest:
                continue
            if name in known:
                self._say(_("{name} has changed, so its games are played again.").format(name=name))
            elif known:
                self._say(_("{name} joins the others.").format(name=name))
            self._folder.enter(name, digest)
        for name in sorted(known.keys() - bots.keys()):
            message = _("{name} is no longer entered, so its games do not count.")
            self._say(message.format(name=name))
        self._build(bots, digests)
        for each in submissions:
            if failure := self.failures.get(each.bot.name):
                self._say(each._replace(refusal=str(failure)).not_entered())

    def prepare(self, agents: Iterable[str]) -> None:
        """Compile the experts among these once, or every local worker would."""
        for name in agents if self._options.scheduler is None else ():
            self._callbacks.prepare(registry.agent(self.config.game, name), self.config.open_game())

    def try_out(self, names: Collection[str]) -> None:
        """Play the trial games of those of these bots that have not had them."""
        agents = {"/random": "random", "/default": registry.default_agent(self.config.game)}
        players = self.bots | {name: Bot(name, agent) for name, agent in agents.items()}
        unproven = {name for name in names if self.bots[name].files} - self._folder.trials().keys()

        def save(_session: Session, results: list[BatchResult]) -> None:
            (result,) = results
            name = result.batch.pair[0]
            forfeited = any(game.forfeit for game in result.games)
            self._folder.save_log(name, _("Trial game"), result.logs[name], forfeited=forfeited)
            if not result.hangs:
                unproven.discard(name)
                self._folder.save_trial(name, benched=False)

        for games in (_TRIAL[:1], _TRIAL[1:]):  # The first game clears nearly all of them.
            sessions = [
                (Batch((name, opponent), range(number, number + 1)),)
                for name in sorted(unproven)
                for opponent, number in games
            ]
            self.do(_("Trying each bot out"), session_jobs(self.config, sessions, players), save)
        for name in unproven:
            self._folder.save_trial(name, benched=True)

    def benched(self) -> list[str]:
        return sorted(x for x, out in self._folder.trials().items() if out and x in self.bots)

    def do(
        self, what: str, jobs: Mapping[Key, Job[Result]], save: Callable[[Key, Result], object]
    ) -> None:
        """Run the jobs, and save each result as it arrives. `what` labels the progress."""
        self._do(jobs, save, lambda key: 1, len(jobs), lambda done, left: what)

    def play(
        self,
        jobs: Mapping[Key, Job[Result]],
        save: Callable[[Key, Result], object],
        games_in: Callable[[Key], int],
        total: int,
    ) -> None:
        """The same for jobs that play the last of `total` games."""
        # In the order of the alphabet, one slow bot would spoil the estimate of the time left.
        order = make_rng(self.config.seed, "order").sample(list(jobs), len(jobs))
        order.sort(key=games_in, reverse=True)  # Short jobs last, so the workers end together.
        message = _("Game {number} of {total}, about {time} left")

        def describe(done: int, left: timedelta) -> str:
            return message.format(number=done, total=total, time=left)

        self._do({key: jobs[key] for key in order}, save, games_in, total, describe)

    def say_finished(self, games: int) -> None:
        if games:
            message = ngettext(
                "{count} game is finished already.", "{count} games are finished already.", games
            )
            self._say(message.format(count=games))

    def _do(
        self,
        jobs: Mapping[Key, Job[Result]],
        save: Callable[[Key, Result], object],
        size: Callable[[Key], int],
        total: int,
        describe: Callable[[int, timedelta], str],
    ) -> None:
        if not jobs:
            return
        workers = self._workers or self._start_workers()
        keys = {id(job): key for key, job in jobs.items()}  # A job's arguments may be unhashable.
        began, due = monotonic(), sum(map(size, jobs))
        done, done_in = 0, dict.fromkeys(keys, 0)
        lock, context = Lock(), copy_context()  # Reports come in threads that have no language.

        def advance(job: Job[Any], count: int) -> None:
            nonlocal done
            with lock:
                if (more := count - done_in[id(job)]) > 0:  # A second attempt counts from 0 again.
                    done, done_in[id(job)] = done + more, count
                    left = timedelta(seconds=round((monotonic() - began) * (due - done) / done))
                    shown = total - due + done
                    context.run(progress, describe(shown, left), shown, total)

        with self._callbacks.progress() as progress:
            for job, result in workers.run(jobs.values(), advance):
                save(keys[id(job)], result)
                advance(job, size(keys[id(job)]))

    def _start_workers(self) -> Workers:
        """Say what the bots will run under. Raises BadInput if they must not run."""
        if self._options.scheduler is None:
            self._workers = Pool(self._options.processes or cores())
        else:
            from facedown.tournaments.cluster import Cluster

            self._workers = Cluster(self._options.scheduler, self._say)
        best = self._workers.support()
        if self._has_programs:
            self.announced = describe_weakest([self.config.support(each) for each in best])
        for sentence in self.announced:
            self._say(sentence)
        return self._workers

    def _build(self, bots: Mapping[str, Bot], digests: Mapping[str, str]) -> None:
        failed: dict[str, BuildFailure] = {}

        def save(digest: str, built: _Built) -> None:
            if built.failure:
                failed[digest] = built.failure
            else:
                self._folder.store(digest, _BUILD, built.content)

        jobs = {
            digests[name]: Job(_build, (self.config,), (bot,))
            for name, bot in bots.items()
            if bot.files and self._folder.stored(digests[name], _BUILD) is None
        }
        self.do(_("Building the bots"), jobs, save)
        for name, bot in bots.items():
            if not (failure := failed.get(digests[name])):
                content = self._folder.stored(digests[name], _BUILD)
                self._admit(Bot.from_bytes(name, content) if content else bot)
            elif program := fall_back(bot, failure, self._say):
                self.bots[name] = program
            else:
                self.failures[name] = failure

    def _admit(self, built: Bot) -> None:
        """What runs it may have gone since an earlier run stored its build."""
        try:
            if self._options.scheduler is None:
                require_toolchain(built)
            self.bots[built.name] = built
        except MissingToolchain as error:
            self.failures[built.name] = error


class _Built(NamedTuple):
    content: bytes = b""
    failure: BuildFailure | None = None  # Raised in a job, it would stop the whole run.


def _build(config: Config, bot: Bot) -> _Built:
    with use_language(config.language):
        config.open_game()
        try:
            built = build(bot, config.support(support()), config.hidden)
        except (BuildFailed, MissingToolchain) as error:
            return _Built(failure=error)
    return _Built(built.to_bytes() if needs_build(bot) else b"")


def describe_weakest(supports: Sequence[SandboxSupport]) -> list[str]:
    weakest = min(supports, key=lambda x: (x.is_sandbox, x.recent, not x.landlock), default=None)
    return weakest.describe() if weakest else []


def benched_cause() -> str:
    return _(
        "Not played: the bot ran out of time in all four trial games. "
        "Does it hang, or forget to flush its output?"
    )


def benched_note(name: str) -> str:
    message = _("{name} ran out of time in every trial game, so it forfeits without playing.")
    return message.format(name=name)
