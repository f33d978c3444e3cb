"""The queue's SQL. A process claims a version's next job, and renews the claim while it runs.

A result is stored only together with the end of its claim, so it is stored once, even if the
claim had expired and another process had run the job too.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from facedown.classroom.homework import versions as models
from facedown.classroom.homework.schema import BOTS_CHANGED, versions
from facedown.db.database import rows_of
from facedown.db.events import Event
from facedown.db.writer import Transaction

SECONDS_A_CLAIM = 20.0
_RECENT = 600.0  # Seconds for which a version's work counts against its student.
_FIRST_PAUSE, _LONGEST_PAUSE = 2.0, 600.0  # Before a failed job is tried again.

Store = Callable[[Transaction], None]


class Waiting(NamedTuple):
    """A version that has a job to be run, or running."""

    version: models.Version
    work: float  # The seconds that its student's jobs have taken lately.
    # For a guest, those of all the assignment's guests, since one person can make many of them.
    joint_work: float


def waiting(connection: Connection, now: float) -> list[Waiting]:
    """The latest versions first. A student who has left the class has none until they return."""
    own = versions.alias()
    lately = (own.c.player_id == versions.c.player_id) & (own.c.worked > now - _RECENT)
    work = select(func.coalesce(func.sum(own.c.seconds), 0)).where(lately).scalar_subquery()
    wanted = (
        rows_of(versions, models.Version)
        .add_columns(work, models.IS_GUESTS)
        .select_from(models.OF_MEMBERS)
        .where(versions.c.step.in_(models.STEPS))
        .order_by(versions.c.number.desc())
    )

    @cache
    def guests_work(assignment_id: str) -> float:
        theirs = select(func.sum(versions.c.seconds)).filter_by(assignment_id=assignment_id)
        theirs = theirs.where(models.IS_GUESTS, versions.c.worked > now - _RECENT)
        return connection.scalar(theirs) or 0

    found = []
    for *columns, seconds, is_guest in connection.execute(wanted).all():
        version = models.Version._make(columns)
        joint = guests_work(version.assignment_id) if is_guest else seconds
        found.append(Waiting(version, seconds, joint))
    return found


def take(transaction: Transaction, version: models.Version, token: str, now: float) -> bool:
    """False if it has changed since it was read."""
    same = update(versions).filter_by(id=version.id, step=version.step, claim=version.claim)
    taken = same.where(versions.c.due <= now).values(claim=token, due=now + SECONDS_A_CLAIM)
    return transaction.execute(taken).rowcount > 0


def renew(transaction: Transaction, claimed: Iterable[models.Version], now: float) -> None:
    for version in sorted(claimed, key=lambda x: x.id):
        held = update(versions).filter_by(id=version.id, claim=version.claim)
        transaction.execute(held.values(due=now + SECONDS_A_CLAIM))


def finish(
    transaction: Transaction, claimed: models.Version, store: Store, seconds: float, now: float
) -> None:
    """Ends a claim. If it was still held, `store` runs in the same transaction."""
    models.lock(transaction, claimed.assignment_id)
    # Work counts even if it came to nothing, or a flood of uploads would cost its sender no turn.
    models.change(transaction, claimed.id, seconds=versions.c.seconds + seconds, worked=now)
    held = update(versions).filter_by(id=claimed.id, claim=claimed.claim)
    if transaction.execute(held.values(claim=None, due=0, failures=0, trouble=None)).rowcount:
        store(transaction)


def postponed(claimed: models.Version, trouble: str, now: float) -> Store:
    """For a job that failed. A fault of the server's never becomes a student's grade."""
    pause = min(_FIRST_PAUSE * 2 ** min(claimed.failures, 16), _LONGEST_PAUSE)
    values = {"failures": claimed.failures + 1, "trouble": trouble, "due": now + pause}
    return lambda transaction: models.change(transaction, claimed.id, **values)


def released(transaction: Transaction) -> None:
    """For a job that was stopped. Another process may take it at once."""
    transaction.notify_others(Event(BOTS_CHANGED))


def resume(transaction: Transaction, *, alone: bool) -> None:
    """At a server's start, failed jobs are due again. If it is `alone`, so are claimed ones."""
    stuck = update(versions).where(versions.c.step.in_(models.STEPS), versions.c.due > 0)
    transaction.execute((stuck if alone else stuck.filter_by(claim=None)).values(claim=None, due=0))
