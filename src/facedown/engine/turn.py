"""What a game needs next: a seat's move, a chance event, or nothing more."""

from collections.abc import Sequence
from enum import Enum
from random import Random
from typing import NamedTuple

from facedown.engine import schemas

Seat = int
SEATS: tuple[Seat, Seat] = (0, 1)


def other(seat: Seat) -> Seat:
    return 1 - seat


class Result(NamedTuple):
    """How a game ended. A winner of None is a tie."""

    winner: Seat | None
    scores: tuple[int, int]

    def to_json(self) -> schemas.Result:
        return {"winner": self.winner, "scores": list(self.scores)}


class Waiting(NamedTuple):
    """These seats are to move. When there are two, neither sees the other's move."""

    seats: tuple[Seat, ...]


class Chance(NamedTuple):
    """One of the outcomes is to be drawn: by weight, or uniformly if there are no weights.

    Weights are whole numbers in any proportion, or else probabilities that add up to 1.
    """

    outcomes: Sequence[str]
    weights: Sequence[float] | None = None

    def draw(self, rng: Random) -> str:
        if self.weights is None:
            return rng.choice(self.outcomes)
        return rng.choices(self.outcomes, self.weights)[0]

    def probabilities(self) -> dict[str, float]:
        """Each outcome that can happen, once.

        >>> Chance(["J", "J", "Q", "K"]).probabilities()
        {'J': 0.5, 'Q': 0.25, 'K': 0.25}
        """
        weights = [1] * len(self.outcomes) if self.weights is None else self.weights
        total, found = sum(weights), dict[str, float]()
        for outcome, weight in zip(self.outcomes, weights, strict=True):
            if weight:
                found[outcome] = found.get(outcome, 0) + weight / total
        return found


class Simultaneous(Enum):
    BOTH = "both"


# Both seats choose unseen. The table gets one event once both have, with the two `moves`.
BOTH = Simultaneous.BOTH

# What a state waits for. A bare seat is short for `Waiting((seat,))`.
Slot = Seat | Waiting | Chance | Simultaneous


class Over(NamedTuple):
    result: Result
