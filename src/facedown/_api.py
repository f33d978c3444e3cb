"""The public Python API. It is a thin facade, so that the engine behind it can change."""

import json
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from pathlib import Path
from typing import Any, Self

from facedown import registry
from facedown.engine import match as engine
from facedown.engine.agent import make_rng
from facedown.engine.list_game import require_whole, whole_options, with_files_read
from facedown.engine.replay import replay
from facedown.engine.turn import SEATS
from facedown.errors import BadInput, UnreadableMove
from facedown.i18n import _
from facedown.text import quote

GAMES: tuple[str, ...] = registry.GAMES

Bot = Callable[[dict[str, Any]], str]


class Match:
    """One game from its first move to its result. Chance events are drawn as they fall due.

    `game` is a game's name, or the path of its file, which is then run.

    `options` are those of the command line, such as `{"preset": "western"}`. With a `seed`,
    the same moves always meet the same luck. An option that is read from a spreadsheet, such as
    `bestiary`, takes the file's path or a list of rows; `encoding` is that file's.
    """

    def __init__(
        self,
        game: str | os.PathLike[str],
        options: Mapping[str, object] | None = None,
        *,
        players: tuple[str, str] = ("", ""),
        seed: int | None = None,
        encoding: str | None = None,
    ) -> None:
        game = registry.find(game)
        read = with_files_read(registry.spec(game).game.schema, options or {}, encoding)
        luck = make_rng(seed, "luck")
        self._begin(engine.Match(registry.open_game(game, read), players, luck=luck), seed)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        game: str | os.PathLike[str] | None = None,
        seed: int | None = None,
    ) -> Self:
        """The match in a record file. An unfinished one can be played on.

        A record never makes a file run, so give a game's file as `game` unless it is loaded.
        """
        if game is not None:
            registry.find(game)
        luck = make_rng(seed, "luck")
        recorded = replay(Path(path).read_bytes(), registry.open_game, source=str(path), luck=luck)
        if recorded.result is None:
            require_whole(recorded.game)
        match = cls.__new__(cls)
        match._begin(recorded, seed)
        return match

    def _begin(self, match: engine.Match, seed: int | None) -> None:
        self._match = match
        self._rngs = [make_rng(seed, seat) for seat in SEATS]
        match.run()

    @property
    def game(self) -> str:
        return self._match.game.name

    @property
    def options(self) -> dict[str, Any]:
        """Every option written out."""
        return deepcopy(whole_options(self._match.game))

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move: both during a secret choice, and none at the end."""
        return self._match.to_move

    @property
    def result(self) -> dict[str, Any] | None:
        """`{"winner": 0, 1 or None, "scores": [a, b]}`, or None until the game ends."""
        result = self._match.result
        return None if result is None else dict(result.to_json())

    def view(self, seat: int | None) -> dict[str, Any]:
        """What a seat knows, as in a turn line. A seat of None is a spectator."""
        view: dict[str, Any] = self._match.view(None if seat is None else _seat(seat))
        return view

    def legal(self, seat: int) -> list[str] | None:
        """The seat's moves: none out of turn, and None for a code, a fleet or a name."""
        return self._match.legal(_seat(seat))

    def play(self, seat: int, move: str) -> str:
        """Make a move, typed in any form that the game reads, and return it in notation.

        Raises UnreadableMove or IllegalMove, and then nothing has changed.
        """
        return self._match.play(_seat(seat), move)

    def suggest(self, seat: int, agent: str | None = None) -> str:
        """The move that one of the game's agents, by default `classic`, would make here."""
        turn = self._match.turn_for(_seat(seat), self._rngs[seat])
        return registry.agent_for(turn.game, agent)(turn)

    def record(self) -> str:
        """The record so far, as JSON Lines. It holds both seats' secrets."""
        return self._match.record.text()


def play(
    game: str | os.PathLike[str],
    first: Bot | str,
    second: Bot | str | None = None,
    *,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> Match:
    """Play one game to its end, with `first` in seat 0.

    A player is an agent's name, or a function from a turn line to a move. Whatever a
    function raises comes through, as does UnreadableMove or IllegalMove for its answer.
    """
    game = registry.find(game)
    second = registry.default_agent(game) if second is None else second
    players = (first, second)
    for player in players:
        if isinstance(player, str):
            registry.agent(game, player)  # A wrong name is refused even if it never has to move.
    match = Match(game, options, players=(_name(first), _name(second)), seed=seed)
    while match.to_move:
        seat = match.to_move[0]
        player = players[seat]
        if isinstance(player, str):
            match.play(seat, match.suggest(seat, player))
            continue
        # Through JSON, so that it gets just what a program would, and may change it.
        move = _ask(player, json.dumps(match._match.turn_for(seat, match._rngs[seat]).to_json()))
        try:
            match.play(seat, move)
        except BadInput as refusal:
            refusal.add_note(f"{_name(player)}: {move!r}")
            raise
    return match


def run_bot(function: Bot) -> None:
    """Answer turn lines on standard input with a function, until the input ends.

    What the function prints goes to standard error, which is a bot's log.
    """
    moves = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            if line.strip():
                moves.write(_ask(function, line).encode() + b"\n")
                moves.flush()


def _ask(function: Bot, turn_line: str | bytes) -> str:
    move: object = function(json.loads(turn_line))
    if not isinstance(move, str) or "\n" in move:
        message = _("{name} returned {value}, but a move is one line of text.")
        raise UnreadableMove(message.format(name=_name(function), value=quote(repr(move))))
    return move


def _name(player: Bot | str) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def _seat(seat: int) -> int:
    if seat not in SEATS:
        raise ValueError(f"a seat is 0 or 1, not {seat!r}")
    return int(seat)
