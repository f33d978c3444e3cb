"""What `facedown users` prints. It is imported late, so that other commands start quickly."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TypeVar

from facedown.accounts import models
from facedown.accounts.class_list import ClassList, Student, load_class_list
from facedown.accounts.enrolment import (
    Enrolment,
    enrol,
    find_account,
    plan_enrolment,
    remove_accounts,
    reset_password,
)
from facedown.accounts.models import Account
from facedown.classroom.classes.models import leave_all_classes
from facedown.classroom.teachers.models import remove_teacher, take_role, taught_alone
from facedown.classroom.teachers.service import appoint
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.writer import Transaction
from facedown.errors import BadInput
from facedown.i18n import _, join_list, join_sentences
from facedown.terminal.progress import showing_progress
from facedown.text import printable, quote

Outcome = TypeVar("Outcome")
_NAMES_SHOWN = 3
_SECONDS_OF_SILENCE = 2.0


def import_list(
    file: Path,
    db: str | None,
    encoding: str | None,
    out: Path | None,
    id_title: str | None = None,
    name_titles: Sequence[str] = (),
) -> None:
    listed = load_class_list(file, encoding, id_title, name_titles)
    _show_reading(listed)
    _with_database(db, lambda database: _enrol(database, listed.students, file, out))


def reset(student_id: str, db: str | None) -> None:
    account, password = _with_database(db, lambda database: reset_password(database, student_id))
    _show_password(account, password)


def make_teacher(student_id: str, db: str | None) -> None:
    async def work(database: Database) -> tuple[Account, str | None]:
        account = await find_account(database, student_id)
        return account, await appoint(database, account, time.time())

    account, password = _with_database(db, work)
    print(_about(account, _("{name} ({id}) is a teacher.")), file=sys.stderr)
    if password:
        _show_password(account, password)


def revoke_teacher(student_id: str, db: str | None) -> None:
    async def work(database: Database) -> Account:
        account = await find_account(database, student_id)
        await database.transaction(lambda tx: take_role(tx, account.player_id))
        return account

    print(_about(_with_database(db, work), _("{name} ({id}) is not a teacher.")), file=sys.stderr)


def remove(student_ids: Sequence[str], db: str | None) -> None:
    removed = _with_database(db, lambda x: remove_accounts(x, student_ids, _leave_classroom))
    for account in removed:
        print(_about(account, _("The account of {name} ({id}) is removed.")))


def list_accounts(db: str | None) -> None:
    accounts = _with_database(db, models.all_accounts)
    for account in accounts:
        print(printable(account.student_id), printable(account.name), sep="\t")
    if not accounts:
        print(_("There are no accounts. Add some with facedown users import."), file=sys.stderr)


def _leave_classroom(transaction: Transaction, player_id: str) -> None:
    if names := taught_alone(transaction.connection, player_id):
        message = _(
            "Nothing was removed, as this would leave no teacher in: {classes}. "
            "First invite a colleague to each class, or archive it."
        )
        raise BadInput(message.format(classes=join_list([*map(quote, names)])))
    remove_teacher(transaction, player_id)
    leave_all_classes(transaction, player_id)


def _about(account: Account, message: str) -> str:
    return printable(message.format(name=account.name, id=account.student_id))


def _show_password(account: Account, password: str) -> None:
    message = _("{name} ({id}) is signed out everywhere, and has this new password:")
    print(_about(account, message), file=sys.stderr)
    print(password)


def _with_database(db: str | None, work: Callable[[Database], Awaitable[Outcome]]) -> Outcome:
    async def run() -> Outcome:
        database = Database(open_engine(db))
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except StoreFailure as error:
        raise BadInput(_("The database failed ({cause}). Try again.").format(cause=error)) from None


def _show_reading(listed: ClassList) -> None:
    ids, names = (join_list([*map(quote, x)]) for x in (listed.id_titles, listed.name_titles))
    print(_("Student ids are from {ids}, and names from {names}.").format(ids=ids, names=names))
    # Only names outside ASCII can be misread, so those come first.
    first = sorted((student.name for student in listed.students), key=str.isascii)[:_NAMES_SHOWN]
    sample = _("The names were read as: {names}.").format(names=join_list([*map(quote, first)]))
    advice = _("If they are garbled, import again with --encoding.")
    may_be_garbled = listed.is_encoding_guessed and not first[0].isascii()
    print(join_sentences([sample, advice if may_be_garbled else None]))


async def _enrol(database: Database, students: list[Student], file: Path, out: Path | None) -> None:
    try:
        plan = await plan_enrolment(database, students)
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    with showing_progress(_SECONDS_OF_SILENCE) as progress:
        files = await enrol(database, plan, file, out, progress)
    _report(plan, files)


def _report(plan: Enrolment, files: Sequence[Path]) -> None:
    lines = [
        _("{id} is renamed from {old} to {new}.").format(id=x.student_id, old=x.name, new=name)
        for x, name in plan.renamed
    ]
    counts = _("Added: {added}. Renamed: {renamed}. Unchanged: {same}.")
    lines.append(
        counts.format(added=len(plan.added), renamed=len(plan.renamed), same=plan.unchanged)
    )
    if plan.passwords_ignored:
        lines.append(_("Accounts that were already there keep their passwords."))
    if len(files) == 1:
        message = _("The new passwords are in {file}. Hand them out, then delete it.")
        lines.append(message.format(file=files[0]))
    elif files:
        message = _(
            "The new passwords are in {workbook} for Excel, and in {file} for other programs. "
            "Hand them out, then delete both."
        )
        lines.append(message.format(file=files[0], workbook=files[1]))
    for line in lines:
        print(printable(line))
