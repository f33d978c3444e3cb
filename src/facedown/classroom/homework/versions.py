"""A student's uploads for one assignment, and their SQL.

The version that counts is the latest that passed its check, so a broken upload loses nothing.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from sqlalchemy import Connection, Select, delete, func, select, update

from facedown.classroom.assignments.schema import assignments
from facedown.classroom.homework.schema import BOTS_CHANGED, parts, versions
from facedown.classroom.schema import members
from facedown.db.database import rows_of
from facedown.db.events import Event
from facedown.db.schema import accounts, players
from facedown.db.writer import Transaction

if TYPE_CHECKING:
    from facedown.bots.submissions import Bot
    from facedown.feedback.schemas import Score

Status = Literal["waiting", "checking", "faulty", "grading", "graded", "skipped"]
Step = Literal["check", "grade", "probe", "review"]
STEPS = get_args(Step)
# The upload and the built program are bytes, the record is text, and the others are JSON.
Part = Literal["upload", "program", "check", "record", "results", "feedback", "choices"]

OF_MEMBERS = versions.join(assignments).join(
    members,
    (members.c.class_id == assignments.c.class_id) & (members.c.player_id == versions.c.player_id),
)
IS_GUESTS = ~select(accounts).where(accounts.c.player_id == versions.c.player_id).exists()


class Version(NamedTuple):
    """A row of `schema.versions`."""

    id: str
    assignment_id: str
    player_id: str
    number: int
    file: str
    digest: str
    locale: str
    created: float
    works: bool | None = None
    counts: bool = False
    language: str | None = None
    fingerprint: str | None = None
    progress: float = 0
    scores: str | None = None
    forfeits: int | None = None
    grade: float | None = None
    has_feedback: bool = False
    step: Step | None = "check"
    claim: str | None = None
    due: float = 0
    failures: int = 0
    trouble: str | None = None
    seconds: float = 0
    worked: float = 0

    @property
    def is_unchecked(self) -> bool:
        return self.step == "check"

    @property
    def status(self) -> Status:
        if self.works is False:
            return "faulty"
        if self.grade is not None:
            return "graded"
        if self.step is None:
            return "skipped"
        if self.works:
            return "grading"
        return "checking" if self.claim else "waiting"


class Standing(NamedTuple):
    """All of one student's versions for one assignment, the latest first."""

    versions: list[Version]

    @property
    def latest(self) -> Version:
        return self.versions[0]

    @property
    def counting(self) -> Version | None:
        return next((x for x in self.versions if x.counts), None)

    @property
    def is_pending(self) -> bool:
        return any(x.step in ("check", "grade") for x in self.versions)

    @property
    def grade(self) -> float | None:
        """None while it is pending, and 0 if no version works."""
        if self.is_pending:
            return None
        return self.counting.grade if self.counting else 0


def standings(
    connection: Connection, assignment_ids: Collection[str], player_id: str | None = None
) -> dict[tuple[str, str], Standing]:
    """By assignment and player, for all who have uploaded anything or for one of them."""
    wanted = rows_of(versions, Version).where(versions.c.assignment_id.in_(assignment_ids))
    wanted = wanted.filter_by(player_id=player_id) if player_id else wanted
    found = defaultdict(list)
    for row in connection.execute(wanted.order_by(versions.c.number.desc())):
        found[row.assignment_id, row.player_id].append(Version._make(row))
    return {key: Standing(own) for key, own in found.items()}


def of_student(connection: Connection, assignment_id: str, player_id: str) -> list[Version]:
    """The latest first."""
    found = standings(connection, [assignment_id], player_id).get((assignment_id, player_id))
    return found.versions if found else []


def find(connection: Connection, id: str) -> Version | None:
    """None also while its author is not in the class."""
    wanted = rows_of(versions, Version, id=id).select_from(OF_MEMBERS)
    # Some databases answer a NUL in a query with an error.
    row = connection.execute(wanted).first() if id.isprintable() else None
    return None if row is None else Version._make(row)


def counting(assignment_id: str) -> Select[*tuple[Any, ...]]:
    """The version that counts, for each student who is in the class and has one."""
    wanted = select(*versions.c["id", "player_id", "number", "scores"]).select_from(OF_MEMBERS)
    return wanted.where(versions.c.assignment_id == assignment_id, versions.c.counts)


def read_parts(
    connection: Connection, version_ids: Collection[str], name: Part
) -> dict[str, bytes]:
    wanted = select(parts.c.version_id, parts.c.content).filter_by(name=name)
    found = connection.execute(wanted.where(parts.c.version_id.in_(version_ids)))
    return {row.version_id: row.content for row in found}


def read_part(connection: Connection, version_id: str, name: Part) -> bytes | None:
    return read_parts(connection, [version_id], name).get(version_id)


def program(connection: Connection, version_id: str) -> "Bot | None":
    """The built bot of a version that works."""
    from facedown.bots.submissions import Bot

    content = read_part(connection, version_id, "program")
    return None if content is None else Bot.from_bytes(version_id, content)


def read_scores(scores: str | None) -> list["Score"]:
    from facedown.feedback.schemas import Score

    return [Score(**each) for each in json.loads(scores or "[]")]


def tallies(scores: str | None) -> dict[str, tuple[float, int]]:
    """The points and the games against each level."""
    return {
        x["opponent"]: (x["score"] * x["games"], x["games"]) for x in json.loads(scores or "[]")
    }


def change(transaction: Transaction, version_id: str, **values: object) -> None:
    transaction.execute(update(versions).filter_by(id=version_id).values(**values))


def write_part(transaction: Transaction, version_id: str, name: Part, content: bytes) -> None:
    new = transaction.insert(parts).values(version_id=version_id, name=name, content=content)
    again = {"content": new.excluded.content}
    transaction.execute(new.on_conflict_do_update(index_elements=parts.primary_key, set_=again))


def lock(transaction: Transaction, assignment_id: str) -> bool:
    """Makes other processes wait to change the assignment or its bots. False if it is deleted."""
    row = select(assignments.c.id).filter_by(id=assignment_id)
    return transaction.execute(row.with_for_update(key_share=True)).first() is not None


def settle(transaction: Transaction, version_id: str) -> None:
    """Makes its author's latest version that works count, and takes earlier ones off the queue."""
    whose = select(*versions.c["assignment_id", "player_id"]).filter_by(id=version_id)
    theirs = transaction.execute(whose).one()._asdict()
    latest = select(func.max(versions.c.number)).filter_by(**theirs).where(versions.c.works)
    if (number := transaction.execute(latest).scalar()) is not None:
        own = update(versions).filter_by(**theirs)
        earlier = own.where(versions.c.number < number)
        transaction.execute(earlier.values(counts=False, step=None, claim=None, trouble=None))
        transaction.execute(own.filter_by(number=number).values(counts=True))
    transaction.publish(Event(BOTS_CHANGED, theirs["assignment_id"]))


def regrade(
    transaction: Transaction, assignment_id: str, grade: Callable[[Sequence["Score"]], float]
) -> None:
    graded = select(versions.c.id, versions.c.scores).filter_by(assignment_id=assignment_id)
    for row in transaction.execute(graded.where(versions.c.scores.is_not(None))).all():
        change(transaction, row.id, grade=grade(read_scores(row.scores)))


def erase(transaction: Transaction, class_id: str, player_id: str) -> None:
    of_class = versions.c.assignment_id.in_(select(assignments.c.id).filter_by(class_id=class_id))
    transaction.execute(delete(versions).filter_by(player_id=player_id).where(of_class))


def pass_on(transaction: Transaction, guest_id: str, player_id: str) -> None:
    """Gives a guest's versions to an account, numbered together with its own by their times."""
    # An upload under way holds the guest's row, and would otherwise be left behind with the guest.
    transaction.execute(select(players.c.id).filter_by(id=guest_id).with_for_update(key_share=True))
    of_guest = select(versions.c.assignment_id).filter_by(player_id=guest_id).distinct()
    for assignment_id in sorted(transaction.execute(of_guest).scalars()):
        lock(transaction, assignment_id)
        both = (
            select(versions.c.id)
            .filter_by(assignment_id=assignment_id)
            .where(versions.c.player_id.in_([guest_id, player_id]))
            .order_by(*versions.c["created", "number"])
        )
        ids = transaction.execute(both).scalars().all()
        for sign in (-1, 1):  # In two passes, so that no number is ever used twice.
            for number, id in enumerate(ids, 1):
                change(transaction, id, player_id=player_id, number=sign * number)
        if ids:
            settle(transaction, ids[-1])
