"""The public face of the engine. It is kept thin, so that all behind it is free to change."""

import os
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Self

from facedown import catalog
from facedown.core import match as engine
from facedown.core.luck import generator
from facedown.core.replay import replay
from facedown.core.turn import SEATS

GAMES: tuple[str, ...] = catalog.GAMES


class Match:
    """One game from its first move to its result. Chance events are drawn as they fall due.

    `options` are those of the command line, such as `{"preset": "western"}`. With a `seed`,
    the same moves always meet the same luck. An option that is read from a spreadsheet, such as
    `bestiary`, takes the file's path or a list of rows; `encoding` is that file's.
    """

    def __init__(
        self,
        game: str,
        options: Mapping[str, object] | None = None,
        *,
        players: tuple[str, str] = ("", ""),
        seed: int | None = None,
        encoding: str | None = None,
    ) -> None:
        read = catalog.listing(game).game.sheet.with_files_read(options or {}, encoding)
        luck = generator(seed, "luck")
        self._begin(engine.Match(catalog.open_game(game, read), players, luck=luck), seed)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, seed: int | None = None) -> Self:
        """The match in a record file. An unfinished one can be played on."""
        luck = generator(seed, "luck")
        recorded = replay(Path(path).read_bytes(), catalog.open_game, source=str(path), luck=luck)
        match = cls.__new__(cls)
        match._begin(recorded, seed)
        return match

    def _begin(self, match: engine.Match, seed: int | None) -> None:
        self._match = match
        self._rngs = [generator(seed, seat) for seat in SEATS]
        match.run()

    @property
    def game(self) -> str:
        return self._match.game.name

    @property
    def options(self) -> dict[str, Any]:
        """Every option written out."""
        return deepcopy(self._match.game.whole_options())

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move: both during a secret choice, and none at the end."""
        return self._match.to_move

    @property
    def result(self) -> dict[str, Any] | None:
        """`{"winner": 0, 1 or None, "scores": [a, b]}`, or None until the game ends."""
        result = self._match.result
        return None if result is None else result.to_json()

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

    def suggest(self, seat: int, agent: str = catalog.DEFAULT_AGENT) -> str:
        """The move that a built-in agent would make from this seat's view."""
        turn = self._match.offer(_seat(seat), self._rngs[seat])
        return catalog.agent(self.game, agent)(turn)

    def record(self) -> str:
        """The record so far, as JSON Lines. It holds both seats' secrets."""
        return self._match.record.text()


def _seat(seat: int) -> int:
    if seat not in SEATS:
        raise ValueError(f"a seat is 0 or 1, not {seat!r}")
    return int(seat)
