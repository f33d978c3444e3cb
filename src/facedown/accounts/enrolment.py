"""What the host does to accounts: adding a class, resetting a password and removing students."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from facedown.accounts import models, passwords
from facedown.accounts.class_list import Student
from facedown.accounts.models import Account
from facedown.accounts.names import tidy_id
from facedown.accounts.service import password_change
from facedown.db.database import Database
from facedown.db.rows import AccountRow, DropAccount, DropTokensOf, Event, PlayerRow, Rename, Write
from facedown.engine.expert import Progress
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import quote


@dataclass
class Enrolment:
    """How a class list differs from the accounts that there are."""

    added: list[Student] = field(default_factory=list)
    generated: list[Student] = field(default_factory=list)  # Those added with our password.
    renamed: list[tuple[Account, str]] = field(default_factory=list)
    unchanged: int = 0
    passwords_ignored: int = 0

    async def writes(self, environment: Environment, progress: Progress) -> list[Write]:
        hashes = [asyncio.ensure_future(passwords.hashed(x.password)) for x in self.added]
        writes: list[Write] = []
        for done, (student, hashing) in enumerate(zip(self.added, hashes, strict=True), 1):
            hashed = await hashing
            progress(_("Hashing the passwords..."), done, len(hashes))
            player = PlayerRow(environment.new_id(), student.name, environment.now())
            writes += [player, AccountRow(student.student_id, player.id, hashed, player.created)]
        for account, name in self.renamed:
            writes += [Rename(account.player_id, name), Event("player", account.player_id)]
        return writes


async def plan_enrolment(database: Database, students: Sequence[Student]) -> Enrolment:
    """An account that exists keeps its password, which its student may have changed."""
    accounts = await models.all_accounts(database)
    by_id = {account.student_id.lower(): account for account in accounts}
    exactly = {account.student_id: account for account in accounts}
    by_number = {(_number(account.student_id), account.name): account for account in accounts}
    plan = Enrolment()
    for student in students:
        account = exactly.get(student.student_id) or by_id.get(student.student_id.lower())
        if account is None:
            _refuse_second_account(student, by_number)
            if not student.password:
                student = student._replace(password=passwords.generate())
                plan.generated.append(student)
            plan.added.append(student)
            continue
        plan.passwords_ignored += bool(student.password)
        if student.name in (account.name, student.student_id):  # An id is no better name.
            plan.unchanged += 1
        else:
            plan.renamed.append((account, student.name))
    return plan


async def reset_password(database: Database, student_id: str) -> tuple[Account, str]:
    """The account and its new password. It is signed out everywhere."""
    account = await _account(database, student_id)
    password = passwords.generate()
    await database.commit(await password_change(account.player_id, password))
    return account, password


async def remove_accounts(database: Database, student_ids: Sequence[str]) -> list[Account]:
    """All of them or none. Each is signed out everywhere."""
    accounts = list(dict.fromkeys([await _account(database, each) for each in student_ids]))
    writes: list[Write] = []
    for player_id in (account.player_id for account in accounts):
        writes += [DropAccount(player_id), DropTokensOf(player_id), Event("player", player_id)]
    await database.commit(writes)
    return accounts


async def _account(database: Database, student_id: str) -> Account:
    account = await models.account(database, tidy_id(student_id))
    if account is None:
        raise BadInput(_("No account has the student id {id}.").format(id=quote(student_id)))
    return account


def _refuse_second_account(student: Student, by_number: Mapping[tuple[str, str], Account]) -> None:
    """A spreadsheet may have dropped zeros, or an earlier import read another column."""
    row = student.row
    if twin := by_number.get((_number(student.student_id), student.name)):
        message = _("{name} already has the id {id}. Only its leading zeros differ here.")
        raise row.refusal(message.format(name=quote(twin.name), id=quote(twin.student_id)))
    for title, cell in row.candidates["student_id"].items():
        if cell.text and (twin := by_number.get((_number(cell.text), student.name))):
            message = _(
                "{name} already has the id {id}. To keep such ids, give --id-column {title}. "
                "To change them, first use facedown users remove."
            )
            name, known = quote(twin.name), quote(twin.student_id)
            raise row.refusal(message.format(name=name, id=known, title=quote(title, to_type=True)))


def _number(student_id: str) -> str:
    return student_id.lower().lstrip("0")
