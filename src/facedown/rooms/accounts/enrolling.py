"""What the host does to accounts: adding a class, and resetting a password."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.text import quote
from facedown.rooms.accounts import passwords
from facedown.rooms.accounts.class_list import Student
from facedown.rooms.accounts.names import tidy_id
from facedown.rooms.players import password_change
from facedown.rooms.sources import Sources
from facedown.store import people
from facedown.store.database import Database
from facedown.store.people import Account
from facedown.store.rows import AccountRow, Notice, PlayerRow, Rename, Write


@dataclass
class Enrolment:
    """How a class list differs from the accounts that there are."""

    added: list[Student] = field(default_factory=list)
    generated: list[Student] = field(default_factory=list)  # Those added with our password.
    renamed: list[tuple[Account, str]] = field(default_factory=list)
    unchanged: int = 0
    passwords_ignored: int = 0

    async def writes(self, sources: Sources) -> list[Write]:
        hashes = await asyncio.gather(*(passwords.hashed(x.password) for x in self.added))
        writes: list[Write] = []
        for student, hashed in zip(self.added, hashes, strict=True):
            player = PlayerRow(sources.new_id(), student.name, sources.now())
            writes += [player, AccountRow(student.student_id, player.id, hashed, player.created)]
        for account, name in self.renamed:
            writes += [Rename(account.player_id, name), Notice("player", account.player_id)]
        return writes


async def plan_enrolment(database: Database, students: Sequence[Student]) -> Enrolment:
    """An account that exists keeps its password, which its student may have changed."""
    accounts = await people.all_accounts(database)
    by_id = {account.student_id.lower(): account for account in accounts}
    by_number = {(account.student_id.lstrip("0"), account.name): account for account in accounts}
    plan = Enrolment()
    for student in students:
        account = by_id.get(student.student_id.lower())
        if account is None:
            if twin := by_number.get((student.student_id.lstrip("0"), student.name)):
                message = _("{name} already has the id {id}. Only its leading zeros differ here.")
                cause = message.format(name=quote(twin.name), id=quote(twin.student_id))
                raise student.row.refusal(cause)
            if not student.password:
                student = student._replace(password=passwords.generate())
                plan.generated.append(student)
            plan.added.append(student)
            continue
        plan.passwords_ignored += bool(student.password)
        if account.name == student.name:
            plan.unchanged += 1
        else:
            plan.renamed.append((account, student.name))
    return plan


async def reset_password(database: Database, student_id: str) -> tuple[Account, str]:
    """The account and its new password. It is signed out everywhere."""
    account = await people.account(database, tidy_id(student_id))
    if account is None:
        raise BadInput(_("No account has the student id {id}.").format(id=quote(student_id)))
    password = passwords.generate()
    await database.commit(await password_change(account.player_id, password))
    return account, password
