"""What a guesser knows, and what follows from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.game import HitAndBlow, RacePosition
from facedown.games.hitblow.rules import Code, Codes, Guess
from facedown.kit.coach import conflict_among


@dataclass(frozen=True)
class Knowledge:
    """A guesser's answers and tries. It is hashable, so evaluations can be cached by it."""

    codes: Codes
    guesses: tuple[Guess, ...]
    tries: int  # Those that are left, this one included.
    rival_is_close: bool = False  # Whether the other racer can be expected to finish in this round.

    @classmethod
    def seen_in(cls, game: HitAndBlow, view: RacePosition) -> Self:
        guesses = tuple(Guess(**line) for line in view["guesses"])
        theirs = [Guess(**line) for line in view["other"]] if game.race else []
        # A racer who had one code left a round ago, and missed it, may well miss it again.
        rival_is_close = (
            len(Candidates(game.codes, theirs)) == 1 < len(Candidates(game.codes, theirs[:-1]))
        )
        return cls(game.codes, guesses, game.tries - len(guesses), rival_is_close)

    @property
    def chances(self) -> int:
        """How many more guesses can count."""
        return 1 if self.rival_is_close else self.tries

    @property
    def all_guesses_alike(self) -> bool:
        """Whether every guess is the same as every other, but for the names of the symbols."""
        return not self.guesses and not self.codes.repeats

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.codes, self.guesses)

    @cached_property
    def count(self) -> int:
        return len(self.candidates)

    @cached_property
    def absent(self) -> list[str]:
        """The symbols that cannot be in the code."""
        return [symbol for symbol in self.codes.symbols if not self.candidates.holding(symbol)]

    @cached_property
    def present(self) -> list[str]:
        """The symbols that must be in the code."""
        holding = self.candidates.holding
        return [symbol for symbol in self.codes.symbols if len(holding(symbol)) == self.count]

    def fits(self, code: Code) -> bool:
        return Guess(code, len(code), 0) in self.candidates.split(code)

    def ruling_out(self, suspects: Candidates) -> tuple[int, ...]:
        """The indices of a minimal set of guesses whose answers rule out all of these codes."""
        allowed = [Candidates(self.codes, [guess]) for guess in self.guesses]

        def leave_any(chosen: list[Candidates]) -> bool:
            left = suspects
            for fitting in chosen:
                left &= fitting
            return bool(left)

        alone = (index for index, fitting in enumerate(allowed) if not leave_any([fitting]))
        return next(((index,) for index in alone), None) or conflict_among(allowed, leave_any)
