"""A computer player: a built-in agent, a bot's files, or `cmd:` and an outside program."""

import errno
import os
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from facedown import registry
from facedown.bots.faults import Forfeit, cannot_start, refused
from facedown.bots.languages import language_of, split, words_for
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.bots.logs import readable
from facedown.bots.process import Log, Process, ProcessTree
from facedown.bots.turn_lines import write_turn
from facedown.engine.agent import Agent, AnyTurn, Turn
from facedown.engine.match import Match
from facedown.engine.record import Ending
from facedown.engine.turn import Seat
from facedown.errors import BadInput, IllegalMove, UnreadableMove
from facedown.i18n import _, labelled
from facedown.text import printable, quote

if TYPE_CHECKING:  # It imports psutil, which a game at the terminal should not wait for.
    from facedown.bots.sandbox import Sandbox

OUTSIDE = "cmd:"


class Program:
    """An outside program as an agent: a turn line goes in, and a move comes out.

    One process serves many games. After `stop`, the next turn starts a new one. With a `sandbox`
    it is confined. Its standard error goes to `log`, or else to ours. One that has a sandbox or a
    log is held to the protocol strictly: extra output is a fault. `keep_log` makes `take_log` work
    for any other, and changes nothing else.
    """

    def __init__(
        self,
        words: Sequence[str],
        limits: Limits,
        *,
        sandbox: "Sandbox | None" = None,
        log: Log | None = None,
        keep_log: bool = False,
    ) -> None:
        self.limits = limits
        self._words, self._sandbox = words, sandbox
        self._strict = bool(sandbox) or log is not None
        self._log = _to_standard_error if log is None and (sandbox or keep_log) else log
        self._process: Process | None = None
        self._asked: Process | None = None  # The one that had the last turn. It may have ended.

    def __call__(self, turn: AnyTurn) -> str:
        try:
            self._asked = self._process or self.start()
        except BadInput as error:
            raise Forfeit(str(error)) from None
        return self._asked.exchange(write_turn(turn))

    def take_log(self) -> bytes:
        """What it logged for its last move. Nothing, if its standard error is simply ours."""
        return self._asked.take_log() if self._asked else b""

    def start(self, environment: Mapping[str, str] | None = None) -> Process:
        """Start afresh, without waiting for a turn. Raises BadInput."""
        self.stop()
        extra, logged = dict(environment or {}), self._log is not None
        process_tree: ProcessTree
        try:
            if self._sandbox:
                process_tree = self._sandbox.start(self._words, self.limits, extra)
            else:
                process_tree = ProcessTree(
                    self._words, os.environ | {"PYTHONUTF8": "1"} | extra, logged=logged
                )
        except (OSError, ValueError) as error:
            raise cannot_start(" ".join(self._words), error) from None
        self._process = Process(process_tree, self.limits, self._log, strict=self._strict)
        return self._process

    def copy(self) -> "Program":
        """The same program, with no process yet."""
        log, keep_log = self._log if self._strict else None, self._log is not None
        return Program(self._words, self.limits, sandbox=self._sandbox, log=log, keep_log=keep_log)

    def has_room(self) -> bool:
        """Whether its process could go on for as long again, and stay within its limits."""
        return self._process is None or self._process.has_room()

    def stop_if_broken(self) -> None:
        """So that what went wrong since its last move is not charged to its next game."""
        if self._process and self._process.is_broken():
            self.stop()

    def stop(self, *, patiently: bool = False) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.stop(patiently=patiently)


def _to_standard_error(data: bytes) -> None:
    sys.stderr.write(readable(data.decode("utf-8", "replace")))


@dataclass(frozen=True)
class ComputerPlayer:
    """A named agent that can take a seat in a match."""

    name: str
    agent: Agent

    def copy(self) -> "ComputerPlayer":
        """The same player with a process of its own, so that the two share no state."""
        return (
            ComputerPlayer(self.name, self.agent.copy())
            if isinstance(self.agent, Program)
            else self
        )

    def stop(self) -> None:
        """End its process, if it has one. Its next move starts another."""
        if isinstance(self.agent, Program):
            self.agent.stop(patiently=True)

    def take_log(self) -> bytes:
        return self.agent.take_log() if isinstance(self.agent, Program) else b""

    def move(self, match: Match, seat: Seat, rng: Random) -> None:
        """Make the seat's move. An outside program that gives no legal move forfeits."""
        if not isinstance(self.agent, Program):
            match.ask(seat, self.agent, rng)
            return
        try:
            # It gets only the view's text, so it needs no copy of its own.
            answer = self.agent(Turn(match.game, seat, match.shared_view(seat), rng))
            match.play(seat, answer)
            return
        except Forfeit as fault:
            why = str(fault)
        except (UnreadableMove, IllegalMove) as refusal:
            why = refused(answer, refusal)
        # What it has left in its pipe would be taken for its first move of the next game.
        self.agent.stop()
        match.end(Ending("forfeit", seat, why))


def is_outside(name: str, agents: Collection[str]) -> bool:
    """An agent's name comes before a file's. One with a suffix means a file, even a missing one."""
    if name in agents:
        return False
    return name.startswith(OUTSIDE) or bool(Path(name).suffix) or os.path.exists(name)  # noqa: PTH110


@contextmanager
def computer(
    game: str, name: str, move_seconds: float = MOVE_SECONDS, *, keep_log: bool = False
) -> Iterator[ComputerPlayer]:
    """The player that a name on the command line means. Its process is stopped on exit."""
    if not is_outside(name, registry.agents(game)):
        yield ComputerPlayer(name, registry.agent(game, name))
        return
    with outside(name, move_seconds, registry.paths_of(game), keep_log=keep_log) as program:
        shown = Path(name).resolve().name if name.strip("./\\") == "" else name  # Such as ".".
        yield ComputerPlayer(printable(shown or name), program)


@contextmanager
def outside(
    name: str, move_seconds: float, hidden: tuple[Path, ...] = (), *, keep_log: bool = False
) -> Iterator[Program]:
    """A program that the user names. It starts at once, so that a typo is bad input.

    A command, or a file that runs as it is, is unconfined. The rest run as in a tournament.
    """
    with ExitStack() as stack:
        if _is_submission(name):
            program = stack.enter_context(_submitted(name, Limits(move_seconds), hidden))
        else:
            limits = Limits(move_seconds, start_seconds=0)
            program = Program(_words(name), limits, keep_log=keep_log)
        program.start()
        stack.callback(program.stop, patiently=True)
        yield program


def _is_submission(name: str) -> bool:
    if name.startswith(OUTSIDE) or not os.path.exists(name):  # noqa: PTH110
        return False
    path, language = Path(name), language_of(name)
    return path.is_dir() or path.suffix.lower() == ".zip" or bool(language and language.builder)


@contextmanager
def _submitted(name: str, limits: Limits, hidden: tuple[Path, ...]) -> Iterator[Program]:
    """It is built once, for all its processes. The compiler's message goes where its log would."""
    from facedown.bots.build import BuildFailed, build_at
    from facedown.bots.sandbox import Sandbox, support
    from facedown.bots.submissions import read_alone, unpacked

    submission, *others = read_alone(Path(name))
    if others:
        message = _("{file} holds the bots of several students. Name one bot.")
        raise BadInput(message.format(file=quote(name)))
    if submission.refusal:
        raise BadInput(labelled(printable(name), submission.refusal))
    say = partial(print, file=sys.stderr)
    if len(submission.bot.files) > 1:
        message = _("{name} starts from {file}.")
        say(message.format(name=submission.bot.name, file=submission.started))
    try:
        bot = build_at(Path(name), submission.bot, hidden, say)
    except BuildFailed as failure:
        if failure.output:
            say(failure.output)
        raise
    with unpacked(bot) as (folder, words):
        yield Program(words, limits, sandbox=Sandbox(folder, support(), hidden, bot.subfolder))


def _words(name: str) -> list[str]:
    if name.startswith(OUTSIDE):
        return split(name.removeprefix(OUTSIDE))
    file = Path(name).absolute()
    if not os.path.exists(file):  # noqa: PTH110
        raise cannot_start(name, FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT)))
    return [*words_for(file)[:-1], str(file)]
