"""The SQL for assigned puzzles, students' attempts at them, and votes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, exists, func, insert, select

from facedown.classroom.puzzles.schema import ballots, set_attempts, set_puzzles, votes
from facedown.classroom.schema import members
from facedown.coach.puzzles import Puzzle
from facedown.db.database import rows_of
from facedown.db.writer import Transaction
from facedown.engine.turn import Seat
from facedown.errors import NoSuchTable
from facedown.http.schemas import timestamp
from facedown.i18n import _
from facedown.jsonl import Json

# A teacher may just close the projector, and the class must not be called to that vote for ever.
VOTE_SECONDS = 3 * 60 * 60


class Position(NamedTuple):
    """A puzzle as it is stored."""

    record: str
    seat: Seat

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Position":
        return cls(puzzle.text(), puzzle.seat)

    def puzzle(self) -> Puzzle:
        """It replays the game, so use a thread. Raises BadInput if the rules have changed."""
        return Puzzle.from_text(self.record, self.seat)


class SetAttempt(NamedTuple):
    assignment_id: str
    number: int
    player_id: str
    class_id: str
    move: str
    is_right: bool
    created: float


class Vote(NamedTuple):
    id: str
    class_id: str
    record: str
    seat: Seat
    revealed: bool
    created: float

    @property
    def position(self) -> Position:
        return Position(self.record, self.seat)


def add_set(transaction: Transaction, assignment_id: str, positions: Sequence[Position]) -> None:
    for number, position in enumerate(positions, 1):
        row = insert(set_puzzles).values(assignment_id=assignment_id, number=number)
        transaction.execute(row.values(position._asdict()))


def positions_of(connection: Connection, assignment_id: str) -> list[Position]:
    wanted = rows_of(set_puzzles, Position, assignment_id=assignment_id)
    return list(map(Position._make, connection.execute(wanted.order_by(set_puzzles.c.number))))


def position_of(connection: Connection, assignment_id: str, number: int) -> Position:
    wanted = rows_of(set_puzzles, Position, assignment_id=assignment_id).filter_by(number=number)
    if row := connection.execute(wanted).first():
        return Position(*row)
    raise NoSuchTable(_("This assignment has no puzzle {number}.").format(number=number))


def attempts_at(
    connection: Connection, assignment_ids: Collection[str], player_id: str | None = None
) -> defaultdict[tuple[str, str], dict[int, SetAttempt]]:
    """One student's or everyone's: by assignment and player, and then by the puzzle's number."""
    found = defaultdict[tuple[str, str], dict[int, SetAttempt]](dict)
    if assignment_ids:
        wanted = rows_of(set_attempts, SetAttempt)
        wanted = wanted.filter_by(player_id=player_id) if player_id else wanted
        wanted = wanted.where(set_attempts.c.assignment_id.in_(assignment_ids))
        for attempt in map(SetAttempt._make, connection.execute(wanted).all()):
            found[attempt.assignment_id, attempt.player_id][attempt.number] = attempt
    return found


def add_attempt(transaction: Transaction, attempt: SetAttempt) -> None:
    """Only a student's first is kept."""
    transaction.execute(
        transaction.insert(set_attempts).values(attempt._asdict()).on_conflict_do_nothing()
    )


def drop_later_attempts(transaction: Transaction, guest_id: str, player_id: str) -> None:
    """Before a merge: an account's attempt gives way to one that the guest made earlier."""
    own, guests = set_attempts.c, set_attempts.alias().c
    has_earlier = exists().where(
        guests.player_id == guest_id,
        guests.assignment_id == own.assignment_id,
        guests.number == own.number,
        guests.created < own.created,
    )
    transaction.execute(delete(set_attempts).where(own.player_id == player_id, has_earlier))


def replace_vote(transaction: Transaction, vote: Vote) -> None:
    transaction.execute(delete(votes).filter_by(class_id=vote.class_id))
    transaction.execute(insert(votes).values(vote._asdict()))


def current_vote(connection: Connection, class_id: str, now: float) -> tuple[str | None, bool]:
    """Its id, or None, and whether its answer has been shown."""
    wanted = select(*votes.c["id", "revealed"]).filter_by(class_id=class_id)
    row = connection.execute(wanted.where(votes.c.created > now - VOTE_SECONDS)).first()
    return (row.id, row.revealed) if row else (None, False)


def takes_ballots(connection: Connection, class_id: str, now: float) -> bool:
    id, revealed = current_vote(connection, class_id, now)
    return id is not None and not revealed


def find_vote(connection: Connection, class_id: str, id: str, *, lock: bool = False) -> Vote:
    wanted = rows_of(votes, Vote, class_id=class_id, id=id)
    wanted = wanted.with_for_update() if lock else wanted
    # Some databases answer a NUL in a query with an error.
    if id.isprintable() and (row := connection.execute(wanted).first()):
        return Vote(*row)
    raise NoSuchTable(_("This vote is over."))


def cast(transaction: Transaction, vote: Vote, player_id: str, move: str) -> None:
    ballot = transaction.insert(ballots).values(
        vote_id=vote.id, player_id=player_id, class_id=vote.class_id, move=move
    )
    transaction.execute(
        ballot.on_conflict_do_update(index_elements=ballots.primary_key, set_={"move": move})
    )


def ballot_of(connection: Connection, vote_id: str, player_id: str) -> str | None:
    wanted = select(ballots.c.move).filter_by(vote_id=vote_id, player_id=player_id)
    move: str | None = connection.scalar(wanted)
    return move


def moves_voted(connection: Connection, class_id: str, vote_id: str) -> Counter[str]:
    """A student who has left the class is not counted."""
    wanted = select(ballots.c.move).filter_by(vote_id=vote_id).order_by(ballots.c.move)
    return Counter(connection.scalars(wanted.where(ballots.c.player_id.in_(_students(class_id)))))


def count_students(connection: Connection, class_id: str) -> int:
    counted = select(func.count()).select_from(_students(class_id).subquery())
    return connection.execute(counted).scalar_one()


def _students(class_id: str) -> Select[str]:
    return select(members.c.player_id).filter_by(class_id=class_id)


def exported(connection: Connection, class_id: str, player_id: str) -> Json:
    """A student's attempts and ballot in one class."""
    theirs = {"class_id": class_id, "player_id": player_id}
    attempts = select(*set_attempts.c["assignment_id", "number", "move", "is_right", "created"])
    attempts = attempts.filter_by(**theirs).order_by(*set_attempts.c["created", "number"])
    return {
        "assigned_puzzles": [
            row._asdict() | {"created": timestamp(row.created)}
            for row in connection.execute(attempts)
        ],
        "ballot": connection.scalar(select(ballots.c.move).filter_by(**theirs)),
    }
