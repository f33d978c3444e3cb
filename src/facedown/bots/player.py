"""A computer player: a built-in agent, a bot's file, or `cmd:` and an outside program."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from facedown import catalog
from facedown.bots.faults import Forfeit, refused
from facedown.bots.launch import cannot_start, split, words_for
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.bots.program import Program
from facedown.engine.agent import Agent, Turn
from facedown.engine.match import Match
from facedown.engine.record import Ending
from facedown.engine.turn import Seat
from facedown.errors import IllegalMove, UnreadableMove
from facedown.text import printable

OUTSIDE = "cmd:"


@dataclass(frozen=True)
class ComputerPlayer:
    name: str
    agent: Agent

    def copy(self) -> "ComputerPlayer":
        """The same player, with none of this one's memory."""
        return (
            ComputerPlayer(self.name, self.agent.copy())
            if isinstance(self.agent, Program)
            else self
        )

    def stop(self) -> None:
        """End its process, if it has one. Its next move starts another."""
        if isinstance(self.agent, Program):
            self.agent.stop(patiently=True)

    def move(self, match: Match, seat: Seat, rng: Random) -> None:
        """Make the seat's move. An outside program that fails to loses the game."""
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


def is_outside(name: str) -> bool:
    """An agent's name comes before a file's. One with a suffix means a file, even a missing one."""
    if name in catalog.AGENTS:
        return False
    return name.startswith(OUTSIDE) or bool(Path(name).suffix) or os.path.isfile(name)  # noqa: PTH113


@contextmanager
def computer(game: str, name: str, move_seconds: float = MOVE_SECONDS) -> Iterator[ComputerPlayer]:
    if not is_outside(name):
        yield ComputerPlayer(name, catalog.agent(game, name))
        return
    with outside(name, move_seconds) as program:
        yield ComputerPlayer(printable(name), program)


@contextmanager
def outside(name: str, move_seconds: float) -> Iterator[Program]:
    """The user's own program, unconfined. It starts at once, so that a typo is bad input."""
    program = Program(_words(name), Limits(move_seconds, start_seconds=0))
    program.start()
    try:
        yield program
    finally:
        program.stop(patiently=True)


def _words(name: str) -> list[str]:
    if name.startswith(OUTSIDE):
        return split(name.removeprefix(OUTSIDE))
    file = Path(name).absolute()
    if not os.path.exists(file):  # noqa: PTH110
        raise cannot_start(name, FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT)))
    return [*words_for(file)[:-1], str(file)]
