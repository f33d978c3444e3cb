"""The batch, a tournament's unit of work: a few games of one pair, played by fresh processes.

What a bot remembers therefore depends only on the batch, and never on the worker that plays it.
A batch has only even games or only odd ones, as games 2k and 2k + 1 have the same cards.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from facedown import jsonl, registry
from facedown.bots import series
from facedown.bots.faults import BotTimeout
from facedown.bots.limits import Limits
from facedown.bots.player import ComputerPlayer, Program
from facedown.bots.sandbox import Sandbox, SandboxSupport, support
from facedown.bots.submissions import Bot, unpacked
from facedown.engine.agent import AnyTurn, make_rng
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import Ending, require_rules
from facedown.engine.replay import excerpt
from facedown.engine.turn import Seat
from facedown.game_files import GameFile
from facedown.i18n import _, use_language
from facedown.jsonl import Json
from facedown.tournaments.results import Fault

_EXCERPT = 4 << 10  # Bytes from each end of a batch's output.
_LONG_LOG = 256 << 10  # A log that has grown to this takes only batches with a forfeit,
_LONGEST_LOG = 512 << 10  # and one that has grown to this takes nothing.
_HANGS_IN_A_ROW = 3


class Excerpt:
    """The start and the end of a stream, where a traceback would be."""

    def __init__(self) -> None:
        self._start = self._end = b""
        self._length = 0

    def add(self, chunk: bytes) -> None:
        room = _EXCERPT - len(self._start)
        self._start += chunk[:room]
        self._end = (self._end + chunk[room:])[-_EXCERPT:]
        self._length += len(chunk)

    def __bytes__(self) -> bytes:
        return self._start + (b"\n[...]\n" if self._length > 2 * _EXCERPT else b"") + self._end


def append_log(log: Path, heading: str, output: bytes, *, forfeited: bool) -> None:
    if not output:
        return
    log.parent.mkdir(exist_ok=True)
    with log.open("ab") as file:
        if file.tell() < (_LONGEST_LOG if forfeited else _LONG_LOG):
            file.write(f"==== {heading}\n".encode() + output.removesuffix(b"\n") + b"\n")


class Config(NamedTuple):
    """What all the batches of a tournament share."""

    game: str
    options: Json
    seed: int
    limits: Limits
    language: str
    private: tuple[Path, ...] = ()  # Folders that a sandbox must hide, wherever they are.
    sandboxed: bool = True
    file: GameFile | None = None  # The game's code, unless it is installed.
    rules: str | None = None  # A worker on another machine may have another version installed.

    def open_game(self) -> AnyGame:
        registry.adopt(self.file)
        require_rules(registry.spec(self.game).game, self.rules)
        return registry.open_game(self.game, self.options)

    def support(self, best: SandboxSupport) -> SandboxSupport:
        """What bots run under, given the best that a machine has. Raises BadInput."""
        if not self.sandboxed:
            return SandboxSupport(system=best.system)
        best.require_sandbox()
        return best


class Batch(NamedTuple):
    pair: tuple[str, str]  # The first has seat 0 in the even games.
    numbers: range


class Game(NamedTuple):
    number: int
    winner: Seat | None
    forfeit: Fault | None
    record: str


class BatchResult(NamedTuple):
    batch: Batch
    games: list[Game]
    logs: dict[str, bytes]
    hangs: int  # How many of the games were lost on time.
    support: SandboxSupport | None  # None if no outside program was run.


def round_robin(names: Sequence[str], games: int, seed: int) -> list[Batch]:
    """The batches in which every pair plays `games` games."""
    batches = []
    for a, b in combinations(sorted(names), 2):
        # With an odd number of games, the alphabet must not decide who starts more of them.
        pair = (a, b) if make_rng(seed, "seats", a, b).random() < 0.5 else (b, a)
        batches += [Batch(pair, x) for parity in (0, 1) for x in series.batches(games, parity)]
    return batches


def seated(pair: tuple[str, str], number: int) -> tuple[str, str]:
    return (pair[1], pair[0]) if number % 2 else pair


def play_batch(config: Config, batch: Batch, first: Bot, second: Bot) -> BatchResult:
    """Play a batch in this process. Raises BadInput if this machine cannot run one of its bots."""
    game, seed = config.open_game(), jsonl.dump([config.seed, *batch.pair])
    logs = {first.name: Excerpt(), second.name: Excerpt()}
    games: list[Game] = []
    with use_language(config.language), ExitStack() as stack:
        a, b = (stack.enter_context(_player(config, x, logs[x.name])) for x in (first, second))
        programs = {x.name: x.agent for x in (a, b) if isinstance(x.agent, _TimedProgram)}
        for number in batch.numbers:
            latest = {number - 2 * back for back in range(1, _HANGS_IN_A_ROW + 1)}
            stuck = [name for name, program in programs.items() if latest <= program.hung_in]
            if stuck:
                cause = _("Not played: the bot had just run out of time in three games in a row.")
                rest, causes = batch.numbers[len(games) :], dict.fromkeys(stuck, cause)
                games += [walkover(game, batch.pair, later, causes) for later in rest]
                break
            for program in programs.values():
                program.number = number
            games.append(_summary(series.play(game, a, b, number, seed).match, number))
    written = {name: bytes(log) for name, log in logs.items()}
    hangs = sum(len(program.hung_in) for program in programs.values())
    return BatchResult(
        batch, games, written, hangs, config.support(support()) if programs else None
    )


def walkover(game: AnyGame, pair: tuple[str, str], number: int, causes: dict[str, str]) -> Game:
    """A game forfeited before its first move. If both players have a cause, seat 0 forfeits."""
    players = seated(pair, number)
    seat = 0 if players[0] in causes else 1
    match = Match(game, players)
    match.end(Ending("forfeit", seat, causes[players[seat]]))
    return _summary(match, number)


class _TimedProgram(Program):
    """Notes the games that it lost on time."""

    def __init__(self, words: list[str], limits: Limits, sandbox: Sandbox, log: Excerpt) -> None:
        super().__init__(words, limits, sandbox=sandbox, log=log.add)
        self.number = 0
        self.hung_in: set[int] = set()

    def __call__(self, turn: AnyTurn) -> str:
        try:
            return super().__call__(turn)
        except BotTimeout:
            self.hung_in.add(self.number)
            raise


@contextmanager
def _player(config: Config, bot: Bot, log: Excerpt) -> Iterator[ComputerPlayer]:
    if bot.agent is not None:
        yield ComputerPlayer(bot.name, registry.agent(config.game, bot.agent))
        return
    with unpacked(bot) as (folder, words):
        hidden = (*config.private, *registry.paths_of(config.game))
        sandbox = Sandbox(folder, config.support(support()), hidden, bot.subfolder)
        program = _TimedProgram(words, config.limits, sandbox, log)
        try:
            yield ComputerPlayer(bot.name, program)
            program.stop(patiently=True)
        finally:
            program.stop()


def _summary(match: Match, number: int) -> Game:
    assert match.result is not None
    last = match.record.entries[-1]
    forfeit = None
    if isinstance(last, Ending) and last.seat is not None:
        forfeit = Fault(last.seat, last.why)
    return Game(number, match.result.winner, forfeit, excerpt(match.record).text())
