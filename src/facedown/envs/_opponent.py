"""A learner's opponent: a game's own agent, a function, or an outside program."""

import json
import os
from collections.abc import Callable
from contextlib import ExitStack
from random import Random

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.turn import Seat
from facedown.errors import BadInput, UnreadableMove
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.text import quote

Given = str | os.PathLike[str] | Callable[[Json], str]


class Opponent:
    """Close it, since an outside program runs from now until then."""

    def __init__(self, game: str, given: Given) -> None:
        self._function = given if callable(given) else None
        self._program = None
        self._running = ExitStack()
        if callable(given):
            self.name: str = getattr(given, "__name__", type(given).__name__)
        elif given in registry.agents(game):
            self.name = str(given)
        else:
            from facedown.bots.player import computer  # A sandboxed bot's Facedown has none.

            self._program = self._running.enter_context(computer(game, os.fspath(given)))
            self.name = self._program.name

    def move(self, match: Match, seat: Seat, rng: Random) -> None:
        """A program that gives no legal move forfeits. A function that gives none raises."""
        if self._program is not None:
            self._program.move(match, seat, rng)
        elif self._function is not None:
            # Through JSON, so that it gets just what a program would, and may change it.
            line = json.loads(json.dumps(match.turn_for(seat, rng).to_json()))
            self._play(match, seat, self._function(line))
        else:
            match.ask(seat, registry.agent(match.game.name, self.name), rng)

    def close(self) -> None:
        self._running.close()
        if self._program is not None:  # It starts again if play goes on after a first `close`.
            self._program.stop()

    def _play(self, match: Match, seat: Seat, move: object) -> None:
        if not isinstance(move, str):
            message = _("{name} returned {value}, but a move is one line of text.")
            raise UnreadableMove(message.format(name=self.name, value=quote(repr(move))))
        try:
            match.play(seat, move)
        except BadInput as refusal:
            refusal.add_note(f"{self.name}: {move!r}")
            raise
