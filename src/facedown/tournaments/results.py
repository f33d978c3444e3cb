"""What a finished tournament hands to its report. Paths are relative to its folder, with `/`."""

from dataclasses import dataclass
from typing import NamedTuple

from facedown.bots.limits import Limits
from facedown.core.game import AnyGame
from facedown.core.language import _
from facedown.core.turn import Seat


class Entrant(NamedTuple):
    name: str  # Printable, and unlike any other entrant's.
    built_in: bool = False
    submission: str | None = None  # What its file or folder was called.
    log: str | None = None  # None if it wrote nothing.
    refusal: str | None = None  # Why it could not be entered. Then it has no games.
    started: str | None = None  # The file that is run, under the student's name for it.
    site_id: str | None = None  # The course site's id for the student.
    late: bool | None = None  # None where the site does not say.


class Fault(NamedTuple):
    seat: Seat
    cause: str


class Outcome(NamedTuple):
    """One game. A pair's games 2k and 2k + 1 share their luck, with the seats changed."""

    players: tuple[str, str]  # In seat order.
    number: int  # Within the pair, from 0.
    winner: Seat | None  # None for a tie, or if both lost.
    forfeit: Fault | None
    record: str
    both_lost: bool = False

    def score(self, seat: int) -> float:
        if self.winner is None:
            return 0.0 if self.both_lost else 0.5
        return float(self.winner == seat)


@dataclass(frozen=True)
class Results:
    game: AnyGame
    entrants: tuple[Entrant, ...]  # By name, with those that were refused.
    outcomes: tuple[Outcome, ...]  # By pair and number, whatever order they were played in.
    games_a_pair: int
    limits: Limits
    seed: int
    support: tuple[str, ...]  # Sentences on the weakest that any game was played under.
    idle: tuple[str, ...] = ()  # The bots that never made a legal move.

    def describe_idle(self) -> list[str]:
        message = _("{name} never made a legal move, so it wins nothing.")
        return [message.format(name=name) for name in self.idle]
