"""The work of `facedown users`, apart from its flags so that other commands start quickly."""

import asyncio
import os
import re
import sys
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from pathlib import Path
from typing import TypeVar

from facedown import spreadsheets
from facedown.accounts import models
from facedown.accounts.class_list import ClassList, Student, read_class_list
from facedown.accounts.enrolment import Enrolment, plan_enrolment, remove_accounts, reset_password
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import StoreFailure, UnknownOutcome
from facedown.db.rows import AccountRow, Write
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.files import system_cause, write_output
from facedown.i18n import _, join_list, join_sentences
from facedown.terminal.progress import showing_progress
from facedown.text import printable, quote

Outcome = TypeVar("Outcome")
# Ids that Excel changes as it opens a CSV file: it drops zeros, rounds, and sees dates.
_SPOILT_BY_EXCEL = re.compile(r"0\d+|\d{12,}|\d+([-/.,Ee]\d+)+")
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
    try:
        with file.open("rb") as stream:
            content = stream.read(spreadsheets.LARGEST_FILE + 1)
        listed = read_class_list(content, encoding, id_title, name_titles)
    except OSError as error:
        message = _("{file} cannot be read: {cause}.")
        raise BadInput(message.format(file=file, cause=system_cause(error))) from None
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    _show_reading(
        listed, is_guessed=not encoding and not content.startswith(spreadsheets.WORKBOOKS)
    )
    _with_database(db, lambda database: _enrol(database, listed.students, file, out))


def reset(student_id: str, db: str | None) -> None:
    account, password = _with_database(db, lambda database: reset_password(database, student_id))
    message = _("{name} ({id}) is signed out everywhere, and has this new password:")
    print(printable(message.format(name=account.name, id=account.student_id)), file=sys.stderr)
    print(password)


def remove(student_ids: Sequence[str], db: str | None) -> None:
    for account in _with_database(db, lambda database: remove_accounts(database, student_ids)):
        message = _("The account of {name} ({id}) is removed.")
        print(printable(message.format(name=account.name, id=account.student_id)))


def list_accounts(db: str | None) -> None:
    accounts = _with_database(db, models.all_accounts)
    for account in accounts:
        print(printable(account.student_id), printable(account.name), sep="\t")
    if not accounts:
        print(_("There are no accounts. Add some with facedown users import."), file=sys.stderr)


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


def _show_reading(listed: ClassList, *, is_guessed: bool) -> None:
    ids, names = (join_list([*map(quote, x)]) for x in (listed.id_titles, listed.name_titles))
    print(_("Student ids are from {ids}, and names from {names}.").format(ids=ids, names=names))
    # Only names outside ASCII can be misread, so those come first.
    first = sorted((student.name for student in listed.students), key=str.isascii)[:_NAMES_SHOWN]
    sample = _("The names were read as: {names}.").format(names=join_list([*map(quote, first)]))
    cure = _("If they are garbled, import again with --encoding.")
    print(join_sentences([sample, cure if is_guessed and not first[0].isascii() else None]))


async def _enrol(database: Database, students: list[Student], file: Path, out: Path | None) -> None:
    try:
        plan = await plan_enrolment(database, students)
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    with showing_progress(_SECONDS_OF_SILENCE) as progress:
        writes = await plan.writes(Environment(), progress)
    files = _password_files(plan.generated, file, out)
    _write_passwords(files, plan.generated)  # First, so that no password is ever unknown.
    try:
        await database.commit(writes)
    except StoreFailure as error:
        if not await _landed(database, writes):
            if not isinstance(error, UnknownOutcome):  # That commit may yet land.
                for written in files:
                    written.unlink()
            raise
    _report(plan, files)


async def _landed(database: Database, writes: Sequence[Write]) -> bool:
    """A commit can succeed and its answer be lost. Its passwords must then be kept."""
    stored = {account.player_id for account in await models.all_accounts(database)}
    return any(isinstance(write, AccountRow) and write.player_id in stored for write in writes)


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
