"""Who may do what in the classroom. Every route names one of these dependencies.

The role of teacher lets an account make classes and invite colleagues. It opens no class by
itself: a teacher sees only the classes that they teach.
"""

from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends
from sqlalchemy import BindParameter, Connection, Select, bindparam, case, select

from facedown.accounts.deps import Caller
from facedown.accounts.models import lock_accounts
from facedown.accounts.service import Player
from facedown.classroom.schema import class_teachers, classes, members, teachers
from facedown.db.database import Database
from facedown.db.writer import Transaction
from facedown.errors import Forbidden, InvalidState
from facedown.http.deps import service
from facedown.i18n import _

TheDatabase = Annotated[Database, service("database")]
Role = Literal["teacher", "student"]


class Class(NamedTuple):
    """A class, and the caller's role in it."""

    id: str
    name: str
    time_zone: str
    join_code: str | None
    archived: bool
    role: Role


def has_role(connection: Connection, player_id: str) -> bool:
    return connection.execute(select(teachers).filter_by(player_id=player_id)).first() is not None


async def is_teacher(database: Database, player: Player) -> bool:
    return await database.read(lambda connection: has_role(connection, player.id))


def teaches(player_id: str | BindParameter[str]) -> Select[str]:
    """The ids of a teacher's classes. Whoever loses the role has none, until it is given back."""
    with_role = class_teachers.c.player_id.in_(select(teachers.c.player_id))
    return select(class_teachers.c.class_id).filter_by(player_id=player_id).where(with_role)


def attends(player_id: str | BindParameter[str]) -> Select[str]:
    """The ids of a student's classes."""
    return select(members.c.class_id).filter_by(player_id=player_id)


def require_member(connection: Connection, class_id: str, player_id: str) -> None:
    """For a student's id in a request, which may be from any class."""
    wanted = select(members).filter_by(class_id=class_id, player_id=player_id)
    if not player_id.isprintable() or connection.execute(wanted).first() is None:
        raise Forbidden(_("This student is not in this class."))


def manageable(transaction: Transaction, player_ids: Collection[str]) -> set[str]:
    """Those whom a teacher may rename, reset, erase or print a slip for: anybody but a teacher.

    Their accounts are locked, so that none becomes a teacher before the transaction ends.
    """
    lock_accounts(transaction, player_ids)
    return set(player_ids) - set(transaction.execute(select(teachers.c.player_id)).scalars())


def require_manageable(transaction: Transaction, player_id: str) -> None:
    if not manageable(transaction, [player_id]):
        raise Forbidden(_("This is a teacher's account, so you cannot change it."))


# Every request and every open socket runs this, and building it costs more than running it.
_teaches = classes.c.id.in_(teaches(bindparam("player_id")))
_CLASS_OF = (
    select(*classes.c["id", "name", "time_zone", "join_code", "archived"])
    .add_columns(case((_teaches, "teacher"), else_="student"))
    .where(classes.c.id == bindparam("class_id"))
    .where(_teaches | classes.c.id.in_(attends(bindparam("player_id"))))
)


async def class_of(database: Database, player: Player, class_id: str) -> Class:
    """Raises Forbidden for an outsider, who is not told whether the class exists."""
    key, found = {"class_id": class_id, "player_id": player.id}, None
    if class_id.isprintable():  # Some databases answer a NUL in a query with an error.
        found = await database.read(lambda db: db.execute(_CLASS_OF, key).first())
    if found is None:
        raise Forbidden(_("You are not in this class."))
    return Class._make(found)


async def _teacher(database: TheDatabase, caller: Caller) -> Player:
    if not await is_teacher(database, caller):
        raise Forbidden(_("Only a teacher may do this."))
    return caller


async def _own(database: TheDatabase, caller: Caller, class_id: str) -> Class:
    return await class_of(database, caller, class_id)


Teacher = Annotated[Player, Depends(_teacher)]
OwnClass = Annotated[Class, Depends(_own)]  # The caller teaches it or studies in it.


async def _taught(own: OwnClass) -> Class:
    if own.role != "teacher":
        raise Forbidden(_("Only a teacher may do this."))
    return own


async def _attended(own: OwnClass) -> Class:
    if own.role != "student":
        raise Forbidden(_("Only a student of this class may do this."))
    return _current(own)


TaughtClass = Annotated[Class, Depends(_taught)]
AttendedClass = Annotated[Class, Depends(_attended)]  # For what a student does. Not archived.


async def _editable(taught: TaughtClass) -> Class:
    return _current(taught)


EditableClass = Annotated[Class, Depends(_editable)]  # For what a teacher changes.


def _current(found: Class) -> Class:
    if found.archived:
        raise InvalidState(_("This class is archived."))
    return found
