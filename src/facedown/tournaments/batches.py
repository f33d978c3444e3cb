"""The batch: a few games of one pair, during which each bot keeps its process.

A batch has only even games or only odd ones, as games 2k and 2k + 1 have the same cards.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from facedown import registry
from facedown.bots import series
from facedown.bots.faults import BotTimeout, Forfeit
from facedown.bots.limits import Limits
from facedown.bots.player import ComputerPlayer, Program
from facedown.bots.process import Log
from facedown.bots.sandbox import Sandbox, SandboxSupport, support
from facedown.bots.series import Played
from facedown.bots.submissions import Bot, unpacked
from facedown.engine.agent import AnyTurn, make_rng
from facedown.engine.game import AnyGame
from facedown.engine.list_game import named_preset, whole_options
from facedown.engine.match import Match
from facedown.engine.record import Ending, require_rules, stored_rules
from facedown.engine.replay import excerpt
from facedown.engine.turn import Seat
from facedown.game_files import GameFile
from facedown.i18n import _, current_language, format_number
from facedown.jsonl import Json
from facedown.tournaments.results import Fault

_LONG_LOG = 256 << 10  # A log that has grown to this takes only batches with a forfeit,
_LONGEST_LOG = 512 << 10  # and one that has grown to this takes nothing.
_HANGS_IN_A_ROW = 3


def append_log(log: Path, heading: str, output: bytes, *, forfeited: bool) -> None:
    if not output:
        return
    log.parent.mkdir(exist_ok=True)
    with log.open("ab") as file:
        if file.tell() < (_LONGEST_LOG if forfeited else _LONG_LOG):
            file.write(f"==== {heading}\n".encode() + output.removesuffix(b"\n") + b"\n")


class Config(NamedTuple):
    """What all the jobs of one tournament or one grading share."""

    game: str
    options: Json
    seed: int
    limits: Limits
    language: str
    private: tuple[Path, ...] = ()  # Folders that a sandbox must hide, wherever they are.
    sandboxed: bool = True
    file: GameFile | None = None  # The game's code, unless it is installed.
    rules: str | None = None  # A worker on another machine may have another version installed.
    game_seconds: float = inf  # A bot forfeits a game in which its moves take longer in sum.
    job_seconds: float = inf  # After this, a job that grades a bot begins no further game.

    @classmethod
    def of(
        cls,
        game: AnyGame,
        seed: int,
        limits: Limits,
        private: Iterable[Path] = (),
        *,
        sandboxed: bool = True,
    ) -> "Config":
        """In the current language."""
        options = whole_options(game) | named_preset(game)
        hidden, language = tuple(path.resolve() for path in private), current_language()
        code = registry.file_of(game.name), stored_rules(game)
        return cls(game.name, options, seed, limits, language, hidden, sandboxed, *code)

    @property
    def hidden(self) -> tuple[Path, ...]:
        """All that a sandbox must hide. The game must have been opened in this process."""
        return (*self.private, *registry.paths_of(self.game))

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

    @classmethod
    def of(cls, match: Match, number: int) -> "Game":
        assert match.result is not None
        last = match.record.entries[-1]
        forfeit = None
        if isinstance(last, Ending) and last.seat is not None:
            forfeit = Fault(last.seat, last.why)
        return cls(number, match.result.winner, forfeit, excerpt(match.record).text())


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


class TimedProgram(Program):
    """Adds up its time for each game, and counts the games that it lost on time."""

    def __init__(self, words: list[str], config: Config, sandbox: Sandbox, log: Log) -> None:
        super().__init__(words, config.limits, sandbox=sandbox, log=log)
        self._game_seconds = config.game_seconds
        self.seconds = 0.0  # By the clock, for its moves in the latest game.
        self.hangs = 0

    def __call__(self, turn: AnyTurn) -> str:
        began = monotonic()
        try:
            move = super().__call__(turn)
        except BotTimeout:
            self.hangs += 1
            raise
        finally:
            self.seconds += monotonic() - began
        if self.seconds > self._game_seconds:
            self.hangs += 1
            message = _("The bot took more than {seconds} s for its moves in one game.")
            raise Forfeit(message.format(seconds=format_number(self._game_seconds)))
        return move


@contextmanager
def started(config: Config, bot: Bot, log: Log = lambda chunk: None) -> Iterator[ComputerPlayer]:
    """A built bot in its sandbox, or a built-in agent. Open the game in this process first."""
    if bot.agent is not None:
        yield ComputerPlayer(bot.name, registry.agent(config.game, bot.agent))
        return
    with unpacked(bot) as (folder, words):
        sandbox = Sandbox(folder, config.support(support()), config.hidden, bot.subfolder)
        program = TimedProgram(words, config, sandbox, log)
        try:
            yield ComputerPlayer(bot.name, program)
            program.stop(patiently=True)
        finally:
            program.stop()


def play_games(
    game: AnyGame, first: ComputerPlayer, second: ComputerPlayer, numbers: Iterable[int], seed: str
) -> Iterator[Played]:
    """A bot that has run out of time three games in a row forfeits the rest without playing."""
    programs = programs_of(first, second)
    in_a_row = dict.fromkeys(programs, 0)
    for number in numbers:
        if stuck := [name for name, hangs in in_a_row.items() if hangs == _HANGS_IN_A_ROW]:
            cause = _("Not played: the bot had just run out of time in three games in a row.")
            yield unplayed(game, (first.name, second.name), number, dict.fromkeys(stuck, cause))
            continue
        before = {name: program.hangs for name, program in programs.items()}
        for program in programs.values():
            program.seconds = 0
        played = series.play(game, first, second, number, seed)
        for name, program in programs.items():
            in_a_row[name] = in_a_row[name] + 1 if program.hangs > before[name] else 0
        yield played


def unplayed(game: AnyGame, pair: tuple[str, str], number: int, causes: dict[str, str]) -> Played:
    """A game forfeited before its first move. If both players have a cause, seat 0 forfeits."""
    players = seated(pair, number)
    seat = 0 if players[0] in causes else 1
    match = Match(game, players)
    match.end(Ending("forfeit", seat, causes[players[seat]]))
    return Played(match, number % 2, ({}, {}))


def walkover(game: AnyGame, batch: Batch, causes: dict[str, str]) -> BatchResult:
    games = [Game.of(unplayed(game, batch.pair, x, causes).match, x) for x in batch.numbers]
    return BatchResult(batch, games, {}, 0, None)


def programs_of(*players: ComputerPlayer) -> dict[str, TimedProgram]:
    return {x.name: x.agent for x in players if isinstance(x.agent, TimedProgram)}
