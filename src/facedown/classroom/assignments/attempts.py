"""The students' games that an assignment may count, and the checks that every kind shares."""

from collections import defaultdict
from collections.abc import Collection
from enum import Enum
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, select

from facedown.coaching.models import is_pending
from facedown.db.schema import losses, results, seats, tables
from facedown.i18n import N_

Outcome = Literal["won", "tied", "lost"]


class Attempt(NamedTuple):
    """A game from one student's side. The fields after `opponent` mean nothing until its end."""

    player_id: str
    table_id: str
    game: str
    rules: str | None
    options: str
    occasion: str | None  # The assignment or the event that opened it.
    hints: bool | None
    inherited: int | None
    created: float
    finished: float | None
    seat: int
    helped: bool | None
    opponent: str | None  # The agent in the other seat: a built-in one, or an uploaded bot.
    winner: int | None
    cut_short: bool | None  # None if it has no result.
    is_own: bool | None  # Whether the student made every move of their seat.
    loss: float | None
    is_pending: bool  # Whether the coach has yet to review it.

    @property
    def outcome(self) -> Outcome | None:
        if self.cut_short is None:
            return None
        if self.winner is None:
            return "tied"
        return "won" if self.winner == self.seat else "lost"

    @property
    def whole_loss(self) -> float | None:
        """The loss a move, if it is over a whole game. One good move would prove nothing."""
        return self.loss if self.is_own and not self.cut_short else None

    @property
    def awaits_review(self) -> bool:
        return bool(self.is_pending and self.is_own and not self.cut_short)


class Verdict(Enum):
    """Whether a game counts, or why not."""

    COUNTS = N_("This game counts.")
    PLAYING = N_("This game is not over yet.")
    REVIEWING = N_("The coach is still reviewing this game.")
    EARLY = N_("It began before the assignment was set.")
    LATE = N_("It was not finished by the deadline.")
    OTHER_RULES = N_("It was played under other rules.")
    OTHER_SEAT = N_("It was played from the other seat.")
    CUT_SHORT = N_("It was not played to the end.")
    PLAYED_ON = N_("It was played on from a record.")
    STAND_IN = N_("The computer made some of the moves.")
    HELPED = N_("The coach gave hints or other help while it was being played.")
    OTHER_OPPONENT = N_("The opponent was not that level or a stronger one.")
    UPLOADED_BOT = N_("The opponent was a student's bot.")
    NOT_WON = N_("It was not won.")
    NOT_JUDGED = N_("The coach found no move to judge, or could not review it.")
    HIGH_LOSS = N_("Its loss a move was too high.")
    SECOND_ATTEMPT = N_("Only the first attempt counts.")


def unearned(attempt: Attempt) -> Verdict | None:
    """Why some of the moves were not the student's own, if so."""
    if attempt.inherited:
        return Verdict.PLAYED_ON
    return None if attempt.is_own else Verdict.STAND_IN


def attempts_by_game(
    connection: Connection,
    is_wanted: ColumnElement[bool],
    games: Collection[str],
    since: float,
    until: float,
) -> dict[tuple[str, str], list[Attempt]]:
    """The games that were being played at any moment between two times, the earliest first.

    `is_wanted` chooses among `seats`. Each key is a player's id and a game's name.
    """
    theirs = seats.alias()
    is_reviewed = (losses.c.table_id == seats.c.table_id) & (losses.c.seat == seats.c.seat)
    wanted = (
        select(
            seats.c.player_id,
            *tables.c["id", "game", "rules", "options", "occasion", "hints", "inherited"],
            *tables.c["created", "finished"],
            *seats.c["seat", "helped"],
            theirs.c.agent,
            *results.c["winner", "cut_short"],
            case({0: results.c.first_counts, 1: results.c.second_counts}, value=seats.c.seat),
            losses.c.mean,
            # Unlike AND, CASE makes SQLite skip the subqueries for a game that has its loss.
            case((losses.c.seat.is_(None), is_pending(*seats.c["table_id", "seat"])), else_=False),
        )
        .select_from(seats.join(tables).outerjoin(results))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != seats.c.seat))
        .outerjoin(losses, is_reviewed)
        .where(is_wanted, tables.c.game.in_(games), tables.c.created < until)
        .where(tables.c.finished.is_(None) | (tables.c.finished >= since))
    )
    found = defaultdict(list)
    for attempt in map(Attempt._make, connection.execute(wanted).all()):
        found[attempt.player_id, attempt.game].append(attempt)
    for attempts in found.values():  # Many short sorts are quicker than one ORDER BY.
        attempts.sort(key=lambda attempt: (attempt.created, attempt.table_id))
    return found
