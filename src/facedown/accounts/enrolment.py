"""What the host does to accounts: adding a class, resetting a password and removing students."""

import asyncio
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from facedown import spreadsheets
from facedown.accounts import models, passwords
from facedown.accounts.class_list import Student
from facedown.accounts.models import Account
from facedown.accounts.names import tidy_id
from facedown.db.database import Database
from facedown.db.errors import StoreFailure, UnknownOutcome
from facedown.db.writer import Transaction
from facedown.engine.expert import Progress
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.files import write_output
from facedown.i18n import _, join_sentences
from facedown.text import quote

# Ids that Excel changes as it opens a CSV file: it drops zeros, rounds, and sees dates.
_SPOILT_BY_EXCEL = re.compile(r"0\d+|\d{12,}|\d+([-/.,Ee]\d+)+")


@dataclass
class Enrolment:
    """How a class list differs from the existing accounts."""

    added: list[Student] = field(default_factory=list)
    generated: list[Student] = field(default_factory=list)  # The added ones whose password we made.
    renamed: list[tuple[Account, str]] = field(default_factory=list)
    unchanged: int = 0
    passwords_ignored: int = 0


async def plan_enrolment(database: Database, students: Sequence[Student]) -> Enrolment:
    """An account that exists keeps its password, which its student may have changed."""
    plan = Enrolment()
    for student, account in match_accounts(students, await models.all_accounts(database)):
        if account is None:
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


def match_accounts(
    students: Sequence[Student], accounts: Sequence[Account]
) -> Iterator[tuple[Student, Account | None]]:
    """Each student with the account that has their id. Refuses one who would get a second."""
    by_id = {account.student_id.lower(): account for account in accounts}
    exactly = {account.student_id: account for account in accounts}
    by_number = {(_number(account.student_id), account.name): account for account in accounts}
    for student in students:
        account = exactly.get(student.student_id) or by_id.get(student.student_id.lower())
        if account is None:
            _refuse_second_account(student, by_number)
        yield student, account


async def enrol(
    database: Database, plan: Enrolment, class_list: Path, out: Path | None, progress: Progress
) -> list[Path]:
    """Carries out the whole plan or none of it, and returns the files of generated passwords.

    They are written to `out`, or by default beside `class_list`.
    """
    environment = Environment()
    new = await _new_accounts(plan.added, environment, progress)
    files = _password_files(plan.generated, class_list, out)
    _write_passwords(files, plan.generated)  # First, so that no password is ever unknown.

    def write(transaction: Transaction) -> None:
        models.add_accounts(transaction, new, environment.now())
        for account, name in plan.renamed:
            models.rename(transaction, account.player_id, name)

    try:
        await database.transaction(write)
    except StoreFailure as error:
        # A commit can succeed and its answer be lost. Its passwords must then be kept.
        stored = {account.player_id for account in await models.all_accounts(database)}
        if not any(account.player_id in stored for account in new):
            if not isinstance(error, UnknownOutcome):  # That commit may still succeed.
                for written in files:
                    written.unlink()
            raise
    return files


async def reset_password(database: Database, student_id: str) -> tuple[Account, str]:
    """The account and its new password. It is signed out everywhere."""
    account = await find_account(database, student_id)
    password = passwords.generate()
    hashed = await passwords.hashed(password)
    await database.transaction(lambda tx: models.set_password(tx, account.player_id, hashed))
    return account, password


async def remove_accounts(
    database: Database,
    student_ids: Sequence[str],
    along_with: Callable[[Transaction, str], None] = lambda *_: None,
) -> list[Account]:
    """All of them or none. Each is signed out everywhere. `along_with` gets each player's id."""
    accounts = list(dict.fromkeys([await find_account(database, each) for each in student_ids]))

    def write(transaction: Transaction) -> None:
        for account in accounts:
            along_with(transaction, account.player_id)
            models.remove_account(transaction, account.player_id)

    await database.transaction(write)
    return accounts


async def find_account(database: Database, student_id: str) -> Account:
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
            advised = message.format(name=name, id=known, title=quote(title, to_type=True))
            cause = _("{name} already has the id {id}, from the column {title}. Choose that one.")
            raise row.refusal(
                spreadsheets.NeedsFlag(
                    advised, cause.format(name=name, id=known, title=quote(title))
                )
            )


def _number(student_id: str) -> str:
    return student_id.lower().lstrip("0")


async def _new_accounts(
    students: Sequence[Student], environment: Environment, progress: Progress
) -> list[Account]:
    hashes = [asyncio.ensure_future(passwords.hashed(x.password)) for x in students]
    accounts: list[Account] = []
    for student, hashing in zip(students, hashes, strict=True):
        hashed = await hashing
        accounts.append(Account(student.student_id, environment.new_id(), student.name, hashed))
        progress(_("Hashing the passwords..."), len(accounts), len(students))
    return accounts


def _password_files(students: Sequence[Student], file: Path, out: Path | None) -> list[Path]:
    """By default a CSV file, and a workbook too if Excel would show wrong ids in the first."""
    if not students:
        return []
    if out:
        return [out]
    needs_workbook = any(_SPOILT_BY_EXCEL.fullmatch(student.student_id) for student in students)
    suffixes = (".csv", ".xlsx") if needs_workbook else (".csv",)
    stems = (f"{file.stem}-passwords{f'-{n}' if n > 1 else ''}" for n in count(1))
    choices = ([file.with_name(stem + suffix) for suffix in suffixes] for stem in stems)
    return next(paths for paths in choices if not any(map(os.path.lexists, paths)))


def _write_passwords(files: Sequence[Path], students: Sequence[Student]) -> None:
    rows = [("student_id", "name", "password")]
    rows += [(student.student_id, student.name, student.password) for student in students]
    for done, file in enumerate(files):
        write = spreadsheets.as_xlsx if file.suffix.lower() == ".xlsx" else spreadsheets.as_csv
        try:
            write_output(file, write(rows), private=True)
        except BadInput as error:
            for written in files[:done]:
                written.unlink()
            outcome = _("Nothing was imported. Name another file with --passwords.")
            raise BadInput(join_sentences([str(error), outcome])) from None
