"""The SQL for classes and their members."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from facedown.accounts import models as account_models
from facedown.classroom import access
from facedown.classroom.access import Class
from facedown.classroom.classes import nicknames
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.schema import class_teachers, classes, members, teachers
from facedown.classroom.students import Student, students_of
from facedown.db.events import Event
from facedown.db.schema import accounts, seats, slips
from facedown.db.writer import Transaction
from facedown.errors import BadInput, Forbidden
from facedown.i18n import _
from facedown.tables.models import LOBBY_CHANGED, SEATS_CHANGED
from facedown.text import fold

MOST_STUDENTS = 2000

_CLASSES = select(*classes.c["id", "name", "time_zone", "join_code", "archived"])


class Member(NamedTuple):
    """A student, and how they can sign in."""

    student: Student
    has_slip: bool
    has_password: bool
    is_teacher: bool


def classes_of(connection: Connection, player_id: str) -> list[Class]:
    """Those that the player teaches, then the others. The latest come first."""
    taught, attended = access.teaches(player_id), access.attends(player_id)
    latest = _CLASSES.order_by(classes.c.created.desc(), classes.c.id)
    roles = {
        "teacher": latest.where(classes.c.id.in_(taught)),
        "student": latest.where(classes.c.id.in_(attended), classes.c.id.not_in(taught)),
    }
    return [Class._make((*row, role)) for role in roles for row in connection.execute(roles[role])]


def class_to_join(connection: Connection, join_code: str) -> Class | None:
    row = connection.execute(_CLASSES.where(classes.c.join_code == join_code)).first()
    return None if row is None or row.archived else Class._make((*row, "student"))


def members_of(connection: Connection, class_id: str) -> list[Member]:
    ids = select(members.c.player_id).filter_by(class_id=class_id)
    stored = select(accounts.c.player_id, accounts.c.password).where(accounts.c.player_id.in_(ids))
    with_password = {
        x for x, hashed in connection.execute(stored) if account_models.has_password(hashed)
    }
    with_slip = slip_holders(connection, class_id)
    with_role = set(connection.scalars(select(teachers.c.player_id)))
    return [
        Member(x, x.id in with_slip, x.id in with_password, x.id in with_role)
        for x in students_of(connection, class_id)
    ]


def student_in(connection: Connection, class_id: str, player_id: str) -> Student:
    """Raises Forbidden."""
    for student in students_of(connection, class_id):
        if student.id == player_id:
            return student
    raise Forbidden(_("This student is not in this class."))


def slip_holders(connection: Connection, class_id: str) -> set[str]:
    wanted = select(members.c.player_id).filter_by(class_id=class_id)
    return set(connection.scalars(wanted.where(members.c.player_id.in_(select(slips.c.player_id)))))


def teachers_of(connection: Connection, class_id: str) -> set[str]:
    return set(connection.scalars(select(class_teachers.c.player_id).filter_by(class_id=class_id)))


def add_class(transaction: Transaction, new: Class, teacher_id: str, now: float) -> None:
    values = {name: value for name, value in new._asdict().items() if name != "role"}
    transaction.execute(insert(classes).values(**values, created=now))
    transaction.execute(insert(class_teachers).values(class_id=new.id, player_id=teacher_id))


def change_class(transaction: Transaction, class_id: str, **values: object) -> None:
    transaction.execute(update(classes).filter_by(id=class_id).values(**values))
    transaction.publish(Event(BOTS_CHANGED))


def lock_class(transaction: Transaction, class_id: str) -> None:
    """Makes other processes wait to change the class's members. Foreign key checks do not wait."""
    row = select(classes.c.id).filter_by(id=class_id)
    transaction.execute(row.with_for_update(key_share=True))


def require_space(count: int) -> None:
    if count > MOST_STUDENTS:
        raise BadInput(_("A class may have at most {most} students.").format(most=MOST_STUDENTS))


def add_members(
    transaction: Transaction, class_id: str, player_ids: Iterable[str], now: float
) -> None:
    """Skips the class's own teachers, and those who are in it already."""
    lock_class(transaction, class_id)
    taken = _nicknames(transaction, class_id)
    new = set(player_ids) - taken.keys() - teachers_of(transaction.connection, class_id)
    if new:
        require_space(len(taken) + len(new))
        given = zip(new, nicknames.generate(len(new), taken.values()), strict=True)
        rows = [{"player_id": player_id, "nickname": nickname} for player_id, nickname in given]
        transaction.execute(insert(members).values(class_id=class_id, created=now), rows)
        transaction.publish(Event(BOTS_CHANGED))


def set_nickname(transaction: Transaction, class_id: str, player_id: str, nickname: str) -> None:
    lock_class(transaction, class_id)
    others = (taken for x, taken in _nicknames(transaction, class_id).items() if x != player_id)
    if fold(nickname) in map(fold, others):
        raise BadInput(_("Another student in this class has this nickname."))
    member = update(members).filter_by(class_id=class_id, player_id=player_id)
    transaction.execute(member.values(nickname=nickname))


def rename_everywhere(transaction: Transaction, player_id: str, name: str) -> None:
    """A seat keeps a copy of its player's name, which replays and records show."""
    account_models.rename(transaction, player_id, name)
    held = (seats.c.player_id == player_id) & (seats.c.name != name)
    if table_ids := transaction.execute(select(seats.c.table_id).where(held)).scalars().all():
        transaction.execute(update(seats).where(held).values(name=name))
        transaction.publish(Event(LOBBY_CHANGED), *(Event(SEATS_CHANGED, x) for x in table_ids))


def remove_member(transaction: Transaction, class_id: str, player_id: str) -> None:
    transaction.execute(delete(members).filter_by(class_id=class_id, player_id=player_id))
    transaction.publish(Event(BOTS_CHANGED))


def leave_all_classes(transaction: Transaction, player_id: str) -> None:
    transaction.execute(delete(members).filter_by(player_id=player_id))


def _nicknames(transaction: Transaction, class_id: str) -> dict[str, str]:
    wanted = select(members.c.player_id, members.c.nickname).filter_by(class_id=class_id)
    return {row.player_id: row.nickname for row in transaction.execute(wanted)}
