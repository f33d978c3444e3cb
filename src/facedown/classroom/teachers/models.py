"""The SQL for the role of teacher, a class's teachers, and the links that give either."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from facedown.classroom import access
from facedown.classroom.schema import class_teachers, classes, teachers
from facedown.classroom.teachers.schema import teacher_links as links
from facedown.db.schema import players
from facedown.db.writer import Transaction

LINKS_KEPT = 100  # The newest of each inviter's, and of the server's own.


class Link(NamedTuple):
    inviter_id: str | None  # None for a link that `serve` printed.
    inviter: str | None
    class_id: str | None
    class_name: str | None
    created: float


class Colleague(NamedTuple):
    id: str
    name: str


def teacher_ids(connection: Connection) -> set[str]:
    return set(connection.scalars(select(teachers.c.player_id)))


def teachers_of(connection: Connection, class_id: str) -> list[Colleague]:
    wanted = select(players.c.id, players.c.name).select_from(
        class_teachers.join(players).join(teachers)
    )
    found = connection.execute(wanted.where(class_teachers.c.class_id == class_id))
    return sorted(map(Colleague._make, found), key=lambda x: (x.name.casefold(), x.id))


def in_any_class(connection: Connection, player_id: str) -> bool:
    return connection.execute(access.attends(player_id).limit(1)).first() is not None


def taught_alone(connection: Connection, player_id: str) -> list[str]:
    """The names of the classes that have no other teacher, and are not archived."""
    taught = select(class_teachers.c.class_id)
    wanted = select(classes.c.name).where(
        ~classes.c.archived,
        classes.c.id.in_(taught.where(class_teachers.c.player_id == player_id)),
        classes.c.id.not_in(taught.where(class_teachers.c.player_id != player_id)),
    )
    return sorted(connection.scalars(wanted))


def link(connection: Connection, digest: str) -> Link | None:
    columns = links.c.inviter_id, players.c.name, links.c.class_id, classes.c.name, links.c.created
    wanted = select(*columns).select_from(links.outerjoin(players).outerjoin(classes))
    row = connection.execute(wanted.where(links.c.digest == digest)).first()
    return None if row is None else Link(*row)


def add_link(
    transaction: Transaction, digest: str, inviter_id: str | None, class_id: str | None, now: float
) -> None:
    older = select(links.c.digest).filter_by(inviter_id=inviter_id).order_by(links.c.created.desc())
    transaction.execute(delete(links).where(links.c.digest.in_(older.offset(LINKS_KEPT - 1))))
    transaction.execute(
        insert(links).values(digest=digest, inviter_id=inviter_id, class_id=class_id, created=now)
    )


def remove_link(transaction: Transaction, digest: str) -> bool:
    """Whether it was there. Of two transactions that race, only one is told that it was."""
    return transaction.execute(delete(links).filter_by(digest=digest)).rowcount > 0


def remove_links(transaction: Transaction, inviter_id: str | None) -> set[str]:
    """Returns their digests."""
    removed = delete(links).filter_by(inviter_id=inviter_id).returning(links.c.digest)
    return set(transaction.execute(removed).scalars())


def give_role(transaction: Transaction, player_id: str, now: float) -> None:
    added = transaction.insert(teachers).values(player_id=player_id, created=now)
    transaction.execute(added.on_conflict_do_nothing())


def take_role(transaction: Transaction, player_id: str) -> None:
    """The rows that name their classes stay, so that giving the role back undoes this."""
    remove_links(transaction, player_id)
    transaction.execute(delete(teachers).filter_by(player_id=player_id))


def add_to_class(transaction: Transaction, class_id: str, player_id: str) -> None:
    added = transaction.insert(class_teachers).values(class_id=class_id, player_id=player_id)
    transaction.execute(added.on_conflict_do_nothing())


def remove_from_class(transaction: Transaction, class_id: str, player_id: str) -> None:
    transaction.execute(delete(links).filter_by(class_id=class_id, inviter_id=player_id))
    transaction.execute(delete(class_teachers).filter_by(class_id=class_id, player_id=player_id))


def remove_teacher(transaction: Transaction, player_id: str) -> None:
    """For an account that is being removed."""
    take_role(transaction, player_id)
    transaction.execute(delete(class_teachers).filter_by(player_id=player_id))
