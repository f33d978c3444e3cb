"""A tournament from start to finish, or from wherever an earlier run of it got to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import timedelta
from time import monotonic
from typing import Protocol

from facedown.bots.sandbox import SandboxSupport
from facedown.engine.agent import make_rng
from facedown.engine.expert import Progress
from facedown.i18n import _, ngettext
from facedown.tournaments.batches import Batch, BatchResult, Config, round_robin, walkover
from facedown.tournaments.folder import Folder
from facedown.tournaments.results import Entrant, Results
from facedown.tournaments.submissions import Bot, Submission

# A bot that hangs in all of these games is benched, or it would cost the time limit a thousand
# times over. No file's name has a slash, so these names are free.
_SPARRING = {"/random": Bot("/random", "random"), "/classic": Bot("/classic", "classic")}
_TRIAL = (("/random", 0), ("/random", 1), ("/classic", 0), ("/classic", 1))


class Workers(Protocol):
    def play(
        self, config: Config, batches: Sequence[Batch], bots: Mapping[str, Bot]
    ) -> Iterator[BatchResult]:
        """Each unit once, in any order."""

    def support(self) -> list[SandboxSupport]:
        """The best that each of them has."""

    def close(self) -> None: ...


class Tournament:
    def __init__(
        self,
        folder: Folder,
        config: Config,
        games: int,
        submissions: Sequence[Submission],
        baselines: Sequence[str],
        say: Callable[[str], None],
    ) -> None:
        self._folder, self._terms, self._games, self._say = folder, config, games, say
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
        return describe_weakest([self._terms.support(each) for each in best])

    def play(self, workers: Workers, progress: Progress) -> None:
        self._hold_trials(workers, progress)
        benched = dict.fromkeys(self.benched(), _benching())
        game, batches = self._terms.open_game(), []
        for batch in self._due:
            if benched.keys().isdisjoint(batch.pair):
                batches.append(batch)
            else:
                games = [walkover(game, batch.pair, number, benched) for number in batch.numbers]
                self._folder.save(BatchResult(batch, games, {}, 0, None))
        # In the order of the alphabet, one slow bot would spoil the estimate of the time left.
        make_rng(self._terms.seed, "order").shuffle(batches)

        total, due = _count(self._batches), _count(batches)
        began, played = monotonic(), 0
        for done in workers.play(self._terms, batches, self._bots):
            self._folder.save(done)
            self._save_logs(done)
            played += len(done.games)
            left = timedelta(seconds=round((monotonic() - began) * (due - played) / played))
            message = _("Game {number} of {total}, about {time} left")
            number = total - due + played
            progress(message.format(number=number, total=total, time=left), number, total)

    def benched(self) -> list[str]:
        return sorted(x for x, out in self._folder.trials().items() if out and x in self._bots)

    def results(self) -> Results:
        finished = [found for batch in self._batches if (found := self._folder.finished(batch))]
        assert len(finished) == len(self._batches)
        outcomes = [outcome for batch in finished for outcome in batch.outcomes]
        entrants = [Entrant(x.name, built_in=True) for x in self._bots.values() if x.agent]
        for each in self._submissions:
            log = None if each.refusal else self._folder.log_of(each.bot.name)
            entrants.append(each.entrant(log))
        return Results(
            self._terms.open_game(),
            tuple(sorted(entrants)),
            tuple(sorted(outcomes, key=lambda x: (sorted(x.players), x.number))),
            self._games,
            self._terms.limits,
            self._terms.seed,
            tuple(describe_weakest([batch.support for batch in finished if batch.support])),
        )

    def _hold_trials(self, workers: Workers, progress: Progress) -> None:
        tried = self._folder.trials()
        suspects = {name for name, bot in self._bots.items() if bot.files and name not in tried}
        for games in (_TRIAL[:1], _TRIAL[1:]):  # The first game clears nearly all of them.
            batches = [
                Batch((name, partner), range(number, number + 1))
                for name in sorted(suspects)
                for partner, number in games
            ]
            for count, done in enumerate(
                workers.play(self._terms, batches, self._bots | _SPARRING)
            ):
                progress(_("Trying each bot out"), count + 1, len(batches))
                name = done.batch.pair[0]
                self._folder.save_logs(done, {name: _("Trial game")})
                if not done.hangs:
                    suspects.discard(name)
                    self._folder.save_trial(name, benched=False)
        for name in suspects:
            self._folder.save_trial(name, benched=True)

    def _save_logs(self, done: BatchResult) -> None:
        a, b = done.batch.pair
        games = ", ".join(str(number + 1) for number in done.batch.numbers)
        heading = _("Against {name}, games: {numbers}")
        headings = {x: heading.format(name=y, numbers=games) for x, y in ((a, b), (b, a))}
        self._folder.save_logs(done, headings)


def describe_weakest(supports: Sequence[SandboxSupport]) -> list[str]:
    weakest = min(supports, key=lambda x: (x.is_sandbox, x.recent, not x.landlock), default=None)
    return weakest.describe() if weakest else []


def _benching() -> str:
    return _(
        "Not played: the bot ran out of time in all four trial games. "
        "Does it hang, or forget to flush its output?"
    )


def _count(batches: Sequence[Batch]) -> int:
    return sum(len(batch.numbers) for batch in batches)
