"""Which of an event's games count, so that giving up at once cannot make points for a friend."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from facedown.engine.schemas import Ending
from facedown.engine.turn import SEATS, other

WIN, DRAW = 2, 1  # Points.
QUICK = 60.0  # Seconds. A game that is given up sooner counts once for each winner and loser.


class Verdict(StrEnum):
    COUNTS = "counts"
    QUICK = "quick"  # It counts, and the next such game between the two will not.
    VOID = "void"


class Game(NamedTuple):
    """One of an event's games that has no verdict yet."""

    table_id: str
    players: tuple[str | None, str | None]  # By seat. None is the computer.
    began: float
    finished: float | None
    moved: tuple[bool, bool] | None  # By seat. None without a result, as for a damaged table.
    ending: Ending | None  # How it was cut short.

    @property
    def winner_and_loser(self) -> tuple[str | None, str | None] | None:
        """Only of a game that one side has given up or lost on time."""
        if self.ending is None or (seat := self.ending["seat"]) is None:
            return None
        return self.players[other(seat)], self.players[seat]


def verdict_on(game: Game, closes: float, quick_wins: Container[object]) -> Verdict:
    """`quick_wins` has the winner and loser of each earlier game with that verdict."""
    if game.finished is None or game.finished > closes or game.moved is None:
        return Verdict.VOID
    if game.ending is None:
        return Verdict.COUNTS
    if (loser := game.ending["seat"]) is None:
        return Verdict.VOID
    if None in game.players:
        return Verdict.COUNTS
    if not game.moved[loser]:
        return Verdict.VOID
    if game.finished - game.began >= QUICK:
        return Verdict.COUNTS
    return Verdict.VOID if game.winner_and_loser in quick_wins else Verdict.QUICK


def dropouts(game: Game) -> list[str | None]:
    """Who ran out of time, or gave up without a move. Their next opponent would wait too."""
    if game.ending is None or game.moved is None:
        return []
    seat = game.ending["seat"]
    if game.ending["how"] == "timeout":
        return [game.players[late] for late in SEATS if seat in (late, None)]
    return [] if seat is None or game.moved[seat] else [game.players[seat]]
