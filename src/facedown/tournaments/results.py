"""What a finished tournament hands to its report. Paths are relative to its folder, with `/`."""

from dataclasses import dataclass
from typing import NamedTuple

from facedown.bots.limits import Limits
from facedown.core.game import AnyGame
from facedown.core.turn import Seat


class Entrant(NamedTuple):
    name: str  # Printable, and unlike any other entrant's.
    built_in: bool = False
    submission: str | None = None  # What its file or folder was called.
    log: str | None = None  # None if it wrote nothing.
    refusal: str | None = None  # Why it could not be entered. Then it has no games.


class Fault(NamedTuple):
    seat: Seat
    cause: str


class Outcome(NamedTuple):
    """One game. A pair's games 2k and 2k + 1 share their luck, with the seats changed."""

    players: tuple[str, str]  # In seat order.
    number: int  # Within the pair, from 0.
    winner: Seat | None  # None for a tie.
    forfeit: Fault | None
    record: str


@dataclass(frozen=True)
class Results:
    game: AnyGame
    entrants: tuple[Entrant, ...]  # By name, with those that were refused.
    outcomes: tuple[Outcome, ...]  # By pair and number, whatever order they were played in.
    games_a_pair: int
    limits: Limits
    seed: int
    protection: tuple[str, ...]  # Sentences on the weakest that any game was played under.
