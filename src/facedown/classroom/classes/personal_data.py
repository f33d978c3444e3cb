"""Erases a student's data, and moves a guest's to their account.

Both follow the foreign keys to `players`, so a table that is added later is covered too.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, and_, delete, exists, select, update

from facedown.accounts import models as account_models
from facedown.classroom import access
from facedown.classroom.classes import models
from facedown.classroom.events.schema import entrants, events
from facedown.classroom.homework import versions
from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.puzzles.models import drop_later_attempts
from facedown.classroom.schema import class_teachers, classes, members
from facedown.db.events import Event
from facedown.db.schema import metadata, players, seats
from facedown.db.writer import Transaction
from facedown.errors import InvalidState
from facedown.i18n import _


class Erasure(NamedTuple):
    """What erasing a student would do."""

    whole: bool  # Otherwise they only leave the class.
    other_classes: list[str]  # The names of the same teacher's, which they would leave too.


def plan_erasure(connection: Connection, teacher_id: str, class_id: str, player_id: str) -> Erasure:
    """An account that teaches, or that another teacher has in class, is not this teacher's."""
    access.require_member(connection, class_id, player_id)
    is_own = classes.c.id.in_(access.teaches(teacher_id)).label("is_own")
    taught = select(class_teachers.c.class_id)
    attended = select(classes.c.name, is_own).where(classes.c.id.in_(access.attends(player_id)))
    # A class whose teachers' accounts were all removed has nobody left to ask.
    others = connection.execute(
        attended.where(classes.c.id != class_id, classes.c.id.in_(taught))
    ).all()
    # Someone who has lost the role still has their classes.
    has_classes = connection.execute(taught.filter_by(player_id=player_id)).first() is not None
    if has_classes or access.has_role(connection, player_id) or not all(x.is_own for x in others):
        return Erasure(False, [])
    return Erasure(True, sorted(row.name for row in others))


def erase(
    transaction: Transaction, teacher_id: str, class_id: str, player_id: str, *, whole: bool
) -> None:
    """`whole` is what the teacher was told would happen. Anything else is refused."""
    access.require_member(transaction.connection, class_id, player_id)
    # These locks keep the student from joining a class, or becoming a teacher, meanwhile.
    account_models.lock_accounts(transaction, [player_id])
    transaction.execute(select(players.c.id).filter_by(id=player_id).with_for_update())
    if plan_erasure(transaction.connection, teacher_id, class_id, player_id).whole != whole:
        raise InvalidState(_("This student's classes have changed. Nothing was erased."))
    if whole:
        # The seats stay, with no name, as they are part of other people's games.
        models.rename_everywhere(transaction, player_id, _("Former student"))
        for column in _player_columns():
            if column.table is not seats:
                transaction.execute(delete(column.table).where(column == player_id))
    else:
        versions.erase(transaction, class_id, player_id)
        its_events = entrants.c.event_id.in_(select(events.c.id).filter_by(class_id=class_id))
        transaction.execute(delete(entrants).filter_by(player_id=player_id).where(its_events))
        for column in _class_rows():
            if "class_id" in column.table.c:
                theirs = delete(column.table).where(column == player_id)
                transaction.execute(theirs.filter_by(class_id=class_id))
    transaction.publish(Event(BOTS_CHANGED))


def merge(transaction: Transaction, guest_id: str, player_id: str) -> None:
    """Gives the account a guest's bots and attempts, and the places in classes that it lacks."""
    taught = members.c.class_id.in_(access.teaches(player_id))
    transaction.execute(delete(members).filter_by(player_id=guest_id).where(taught))
    versions.pass_on(transaction, guest_id, player_id)
    drop_later_attempts(transaction, guest_id, player_id)
    for column in _class_rows():
        table, twin = column.table, column.table.alias()
        same_key = (twin.c[x.name] == (player_id if x is column else x) for x in table.primary_key)
        theirs = update(table).where(column == guest_id, ~exists().where(and_(*same_key)))
        transaction.execute(theirs.values({column.name: player_id}))
        transaction.execute(delete(table).where(column == guest_id))
    # Nothing leads from the account to the guest, so a later erasure could not find this name.
    if transaction.execute(select(seats).filter_by(player_id=guest_id)).first() is None:
        account_models.rename(transaction, guest_id, _("Guest"))


def _player_columns() -> Iterator[Column[Any]]:
    """Each column that names a player, in an order in which their rows can be deleted."""
    for table in reversed(metadata.sorted_tables):
        yield from (key.parent for key in table.foreign_keys if key.column is players.c.id)


def _class_rows() -> Iterator[Column[Any]]:
    """The player columns of the tables that hold a student's place in a class or an event."""
    for column in _player_columns():
        belongs = any(key.column.table in (classes, events) for key in column.table.foreign_keys)
        if belongs and column.primary_key and column.table is not class_teachers:
            yield column
