"""What a game needs next: a seat's move, a chance event, or nothing more."""

from collections.abc import Sequence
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
    """One of the outcomes is to be drawn: by weight, or uniformly if there are no weights."""

    outcomes: Sequence[str]
    weights: Sequence[int] | None = None

    def draw(self, rng: Random) -> str:
        if self.weights is None:
            return rng.choice(self.outcomes)
        return rng.choices(self.outcomes, self.weights)[0]


class Over(NamedTuple):
    result: Result
