"""A class's students, as every part of the classroom lists them."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from facedown.classroom.schema import members
from facedown.db.schema import accounts, players


class Student(NamedTuple):
    id: str  # The player's.
    student_id: str | None  # None for a guest.
    name: str
    nickname: str


def students_of(connection: Connection, class_id: str) -> list[Student]:
    wanted = (
        select(players.c.id, accounts.c.student_id, players.c.name, members.c.nickname)
        .select_from(members.join(players).outerjoin(accounts))
        .where(members.c.class_id == class_id)
    )
    found = map(Student._make, connection.execute(wanted).all())
    return sorted(found, key=lambda student: (student.name.casefold(), student.id))
