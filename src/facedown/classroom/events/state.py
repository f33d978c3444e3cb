"""An event at one moment, as an immutable value: its terms, its students and their ranks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from facedown.classroom.events.schemas import Kind, Phase, Status
from facedown.classroom.events.scoring import DRAW, WIN, Game
from facedown.classroom.students import Student

Pause = Literal["paused", "away"]


class EventRow(NamedTuple):
    id: str
    class_id: str
    running_in: str | None
    kind: Kind
    game: str
    options: str
    agent: str
    clock: int
    seed: str | None
    nicknames: bool
    started: float
    ends: float
    closes: float
    version: int = 0

    def phase(self, now: float) -> Phase:
        if self.running_in is None:
            return "finished"
        return "running" if now < self.ends else "overtime"


class Tally(NamedTuple):
    """The sums over one student's games."""

    games: int = 0  # Also those that do not count, or are in play.
    balance: int = 0  # Games in the first seat, less games in the second.
    wins: int = 0
    draws: int = 0
    defeats: int = 0
    gave_up: bool = False  # This and the loss are only for the one game of a `shared` event.
    loss: float | None = None

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    @property
    def counted(self) -> int:
        return self.wins + self.draws + self.defeats


class Entrant(NamedTuple):
    student: Student
    tally: Tally
    pause: Pause | None
    ready: float | None  # None for a newcomer, who has no row yet.
    present_since: float | None
    last_table: str | None
    last_opponent: str | None
    is_barred: bool = False  # Until they sign in.


class Place(NamedTuple):
    rank: int
    entrant: Entrant


@dataclass(frozen=True)
class State:
    """It is read once for all who watch, so the standings are also worked out once."""

    event: EventRow
    entrants: list[Entrant]
    games: list[Game]  # Those with no verdict yet.
    quick_wins: set[tuple[str | None, str | None]]  # Read only if a game was cut short.
    now: float

    @cached_property
    def places(self) -> dict[str, Place]:
        """By player, the best first. Equal students share a rank, and keep their order."""
        merit = _by_result_and_loss if self.event.kind == "shared" else _by_points
        first_with: dict[tuple[float, ...], int] = {}
        ordered = sorted(self.entrants, key=lambda x: (merit(x.tally), x.student.id))
        return {
            entrant.student.id: Place(first_with.setdefault(merit(entrant.tally), number), entrant)
            for number, entrant in enumerate(ordered, 1)
        }

    @cached_property
    def tables(self) -> dict[str, str]:
        """The table of each student who is at one."""
        return {player: game.table_id for game in self.games for player in game.players if player}

    def status(self, entrant: Entrant) -> Status:
        if entrant.student.id in self.tables:
            return "playing"
        has_had_turn = self.event.kind == "shared" and entrant.tally.games > 0
        if has_had_turn or self.event.phase(self.now) != "running":
            return "done"
        if entrant.is_barred:
            return "barred"
        return entrant.pause or ("absent" if entrant.present_since is None else "waiting")


def _by_points(tally: Tally) -> tuple[float, ...]:
    # Someone who has lost every game is not put behind someone who has played none.
    return -tally.points, -tally.wins, tally.defeats if tally.points else 0


def _by_result_and_loss(tally: Tally) -> tuple[float, ...]:
    # Giving up early leaves few moves to lose anything on, so it ranks behind playing on.
    loss = math.inf if tally.loss is None else round(tally.loss, 9)
    return not tally.counted, -tally.points, tally.gave_up, loss
