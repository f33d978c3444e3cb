"""Symbols and answers in the words of a game's style."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from facedown.games.hitblow.game import HitAndBlow, Style
from facedown.games.hitblow.presenter import BLOW_APART
from facedown.games.hitblow.rules import Guess
from facedown.kit.text import N_, _, join_list

# A peg keeps its digit, as that is how it is typed.
_PEGS = {
    "1": N_("1 (red)"),
    "2": N_("2 (blue)"),
    "3": N_("3 (green)"),
    "4": N_("4 (yellow)"),
    "5": N_("5 (purple)"),
    "6": N_("6 (orange)"),
    "7": N_("7 (turquoise)"),
    "8": N_("8 (pink)"),
    "9": N_("9 (brown)"),
    "0": N_("0 (grey)"),
}
_ANSWERS: dict[Style, str] = {
    "hitblow": N_("Hit {first}, Blow {second}"),
    "bulls": N_("Bulls {first}, Cows {second}"),
    "mastermind": N_("Black {first}, White {second}"),
}


class Wording(NamedTuple):
    """The names that a style of game has for symbols and answers."""

    style: Style
    with_hits: bool  # Whether an answer's second number includes its first.

    @classmethod
    def of(cls, game: HitAndBlow, settings: frozenset[str]) -> Self:
        return cls(game.style, game.style == "hitblow" and BLOW_APART not in settings)

    def symbol(self, symbol: str) -> str:
        return _(_PEGS[symbol]) if self.style == "mastermind" else symbol

    def symbols(self, symbols: Iterable[str]) -> str:
        return join_list(map(self.symbol, symbols))

    def unmistakably(self, guess: Guess) -> str:
        """For a sentence that may be read beside a board that counts Blow either way."""
        if self.style != "hitblow":
            return self.answer(guess)
        return _("{hits} in place and {near} out of place").format(hits=guess.hits, near=guess.near)

    def answer(self, guess: Guess) -> str:
        second = guess.near + (guess.hits if self.with_hits else 0)
        return _(_ANSWERS[self.style]).format(first=guess.hits, second=second)
