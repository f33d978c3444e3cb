"""Hit & Blow for learning environments. There can be a million codes, so an action is a symbol."""

import numpy as np

from facedown.games.hitblow.game import Answered, HitAndBlow, View
from facedown.kit import Seat
from facedown.kit.encoding import Encoding, Mask, Observation, Parts


class HitAndBlowEncoding(Encoding[HitAndBlow, View]):
    """An observation has a row for each code: a flag, its symbols, its hits and its nears."""

    def __init__(self, game: HitAndBlow) -> None:
        super().__init__(game)
        length, symbols, _repeats = game.codes
        self.actions = len(symbols)
        guessers = 2 if game.race else 1
        self.shape = (2 + guessers * game.tries, 1 + length * len(symbols) + 2)

    def observe(self, view: View, seat: Seat, parts: Parts) -> Observation:
        rows = np.zeros(self.shape, np.float32)
        self._write(rows[0], self.spell(view, parts))
        if (secret := view["secrets"][seat]) is not None:
            self._write(rows[1], secret)
        if self.game.race:
            self._write_guesses(rows[2:], view["guesses"])
            self._write_guesses(rows[2 + self.game.tries :], view["other"])
        else:
            self._write_guesses(rows[2:], view["guesses"] or view["other"])
        # Setting or guessing: the first two flags say what the code in hand is for.
        rows[:2, 0] = view["phase"] == "set", view["phase"] == "guess"
        return rows

    def mask(self, view: View, parts: Parts) -> Mask:
        allowed = np.ones(self.actions, np.int8)
        if not self.game.codes.repeats:
            allowed[list(parts)] = 0
        return allowed

    def spell(self, view: View, parts: Parts) -> str:
        return "".join(self.game.codes.symbols[action] for action in parts)

    def is_whole(self, view: View, parts: Parts) -> bool:
        return len(parts) == self.game.codes.length

    def is_setup(self, view: View) -> bool:
        return view["phase"] == "set"

    def _write(self, row: Observation, code: str) -> None:
        for place, symbol in enumerate(code):
            row[1 + place * self.actions + self.game.codes.symbols.index(symbol)] = 1

    def _write_guesses(self, rows: Observation, guesses: list[Answered]) -> None:
        length = self.game.codes.length
        for row, guess in zip(rows, guesses, strict=False):
            self._write(row, guess["code"])
            row[0], row[-2], row[-1] = 1, guess["hits"] / length, guess["near"] / length


ENCODING = HitAndBlowEncoding
