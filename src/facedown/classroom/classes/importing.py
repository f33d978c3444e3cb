"""Puts the students of a list into a class: what would happen to each one, and then doing it."""

import secrets
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from facedown.accounts import models as account_models
from facedown.accounts.class_list import Student
from facedown.accounts.enrolment import match_accounts
from facedown.accounts.models import Account
from facedown.classroom import access
from facedown.classroom.classes import models
from facedown.classroom.students import students_of
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.text import fold

Status = Literal["new", "existing", "member", "other_name", "teacher"]
# What becomes of a student whose id belongs to an account of another name.
OtherName = Literal["skip", "keep", "rename"]


class Entry(NamedTuple):
    student: Student
    account: Account | None
    status: Status


def plan(connection: Connection, class_id: str, students: Sequence[Student]) -> list[Entry]:
    """Raises BadInput. A list without ids is matched by name, and only with the class itself."""
    models.require_space(len(students))
    accounts = account_models.accounts_in(connection)
    in_class = {member.id for member in students_of(connection, class_id)}
    teaching = models.teachers_of(connection, class_id)
    if students[0].student_id:
        matches = list(match_accounts(students, accounts))
    else:
        namesakes = defaultdict(list)
        for each in accounts:
            if each.player_id in in_class:
                namesakes[fold(each.name)].append(each)
        matches = [(x, same.pop() if (same := namesakes[fold(x.name)]) else None) for x in students]
    entries = [Entry(x, found, _status(x, found, in_class, teaching)) for x, found in matches]
    models.require_space(len(in_class) + sum(x.status in ("new", "existing") for x in entries))
    return entries


def carry_out(
    transaction: Transaction,
    class_id: str,
    students: Sequence[Student],
    other_name: OtherName,
    hashes: Mapping[int, str],
    environment: Environment,
) -> None:
    """`hashes` has the list's own passwords, by position. Doing it again changes nothing."""
    models.lock_class(transaction, class_id)
    entries, now = plan(transaction.connection, class_id, students), environment.now()
    new = [
        Account(
            student.student_id or _made_up_id(),
            environment.new_id(),
            student.name,
            hashes.get(at) or account_models.no_password(),
        )
        for at, (student, account, _status) in enumerate(entries)
        if account is None
    ]
    account_models.add_accounts(transaction, new, now)
    joining = [
        account
        for _student, account, status in entries
        if account and (status != "other_name" or other_name != "skip")
    ]
    models.add_members(transaction, class_id, (x.player_id for x in new + joining), now)
    if other_name == "rename":
        names = {x.player_id: y.name for y, x, status in entries if x and status == "other_name"}
        for player_id in access.manageable(transaction, names):
            models.rename_everywhere(transaction, player_id, names[player_id])


def _status(
    student: Student, account: Account | None, in_class: Container[str], teaching: Container[str]
) -> Status:
    if account is None:
        return "new"
    # A list with no names gives each id as the name.
    if fold(student.name) != fold(account.name) and student.name != student.student_id:
        return "other_name"
    if account.player_id in teaching:
        return "teacher"
    return "member" if account.player_id in in_class else "existing"


def _made_up_id() -> str:
    """The letters keep it apart from any id that a school hands out."""
    return "fd-" + "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(8))
