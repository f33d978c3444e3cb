"""Classes and their members."""

import asyncio
from collections.abc import Collection
from typing import Any
from zoneinfo import available_timezones

from facedown.accounts import models as account_models
from facedown.accounts import passwords
from facedown.accounts.models import Account
from facedown.accounts.names import read_name
from facedown.accounts.service import Player
from facedown.accounts.throttle import SignInThrottle
from facedown.classroom import access
from facedown.classroom.access import Class
from facedown.classroom.classes import importing, join_codes, models, personal_data
from facedown.classroom.classes.importing import Entry, OtherName
from facedown.classroom.classes.reading import Choices, Reading, fault_of, read_list
from facedown.classroom.students import Student, students_of
from facedown.classroom.teachers import slips
from facedown.db.database import Database
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import BadInput, Forbidden, RateLimited
from facedown.i18n import _
from facedown.text import quote


class Classes:
    def __init__(self, database: Database, environment: Environment) -> None:
        self._database = database
        self._environment = environment
        self._throttle = SignInThrottle(environment.now)

    async def of(self, player: Player) -> list[Class]:
        return await self._database.read(lambda db: models.classes_of(db, player.id))

    async def create(self, teacher: Player, name: str, time_zone: str) -> Class:
        name, time_zone = read_name(name), await _read_time_zone(time_zone)
        class_id, now = self._environment.new_id(), self._environment.now()
        new = Class(class_id, name, time_zone, join_codes.generate(), False, "teacher")
        await self._database.transaction(lambda tx: models.add_class(tx, new, teacher.id, now))
        return new

    async def change(self, taught: Class, name: str, time_zone: str) -> Class:
        return await self._set(
            taught, name=read_name(name), time_zone=await _read_time_zone(time_zone)
        )

    async def archive(self, taught: Class) -> Class:
        return await self._set(taught, archived=True, join_code=None)

    async def restore(self, taught: Class) -> Class:
        return await self._set(taught, archived=False)

    async def renew_code(self, taught: Class) -> Class:
        return await self._set(taught, join_code=join_codes.generate())

    async def close_code(self, taught: Class) -> Class:
        return await self._set(taught, join_code=None)

    async def with_code(self, typed: str, address: str) -> Class:
        """Wrong codes from one network wait their turn, as wrong passwords do."""
        code, found = join_codes.tidy(typed), None

        async def exists() -> bool:
            nonlocal found
            found = await self._database.read(lambda db: models.class_to_join(db, code))
            return found is not None

        try:
            await self._throttle.attempt(("join",), address, code, exists)
        except RateLimited as error:
            message = _("Too many wrong codes are being tried. Try again soon.")
            raise RateLimited(message, error.retry_after) from None
        if found is None:
            raise BadInput(_("No class has this join code. Ask your teacher for the current one."))
        return found

    async def join(self, player: Player, typed: str, address: str) -> Class:
        class_id, now = (await self.with_code(typed, address)).id, self._environment.now()
        await self._database.transaction(
            lambda tx: models.add_members(tx, class_id, [player.id], now)
        )
        return await access.class_of(self._database, player, class_id)

    async def members(self, class_id: str) -> list[models.Member]:
        return await self._database.read(lambda db: models.members_of(db, class_id))

    async def other_accounts(self, class_id: str) -> list[Account]:
        """Those that could be put into the class."""
        inside = {member.student.id for member in await self.members(class_id)}
        inside |= await self._database.read(lambda db: models.teachers_of(db, class_id))
        accounts = await account_models.all_accounts(self._database)
        return [account for account in accounts if account.player_id not in inside]

    async def add_accounts(self, class_id: str, player_ids: Collection[str]) -> None:
        def write(transaction: Transaction) -> None:
            models.lock_class(transaction, class_id)
            known = account_models.lock_accounts(
                transaction, [*filter(str.isprintable, player_ids)]
            )
            if known.keys() != set(player_ids):
                raise BadInput(_("One of these accounts does not exist."))
            models.add_members(transaction, class_id, known, self._environment.now())

        await self._database.transaction(write)

    async def preview(
        self, class_id: str, content: bytes, choices: Choices
    ) -> tuple[Reading, list[Entry]]:
        """It changes nothing. A list that cannot be imported has a fault and no entries."""
        reading = await asyncio.to_thread(read_list, content, choices)
        if reading.fault:
            return reading, []
        try:
            students = reading.students
            entries = await self._database.read(lambda db: importing.plan(db, class_id, students))
        except BadInput as error:
            return reading._replace(fault=fault_of(error)), []
        return reading, entries

    async def import_list(
        self, class_id: str, content: bytes, choices: Choices, other_name: OtherName
    ) -> None:
        """All of it or none. Only a password from the list itself takes time to hash."""
        reading, entries = await self.preview(class_id, content, choices)
        if reading.fault:
            raise BadInput(reading.fault)
        # One at a time, so that nobody who signs in meanwhile waits behind the whole class.
        hashes = {
            at: await passwords.hashed(student.password)
            for at, (student, account, _status) in enumerate(entries)
            if student.password and account is None
        }
        await self._database.transaction(
            lambda tx: importing.carry_out(
                tx, class_id, reading.students, other_name, hashes, self._environment
            )
        )

    async def issue_slips(
        self, class_id: str, player_ids: Collection[str], *, replace: bool
    ) -> list[tuple[Student, str]]:
        """Students and their codes. Whoever has a slip is skipped, unless it is to be replaced."""

        def write(transaction: Transaction) -> list[tuple[Student, str]]:
            models.lock_class(transaction, class_id)
            wanted = set(player_ids)
            students = [x for x in students_of(transaction.connection, class_id) if x.id in wanted]
            if len(students) < len(wanted):
                raise Forbidden(_("This student is not in this class."))
            if not replace:
                wanted -= models.slip_holders(transaction.connection, class_id)
            codes = slips.issue(transaction, wanted, self._environment.now())
            return [(student, codes[student.id]) for student in students if student.id in codes]

        return await self._database.transaction(write)

    async def reset(self, class_id: str, player_id: str) -> tuple[Student, str]:
        """Ends the student's password, slip and sign-ins. Returns the code of a new slip."""

        def write(transaction: Transaction) -> tuple[Student, str]:
            student = models.student_in(transaction.connection, class_id, player_id)
            access.require_manageable(transaction, player_id)
            if student.student_id is None:
                raise BadInput(_("A guest has no password."))
            slips.revoke(transaction, [player_id])
            codes = slips.issue(transaction, [player_id], self._environment.now())
            return student, codes[player_id]

        return await self._database.transaction(write)

    async def rename(self, class_id: str, player_id: str, name: str, nickname: str) -> None:
        def write(transaction: Transaction) -> None:
            student = models.student_in(transaction.connection, class_id, player_id)
            models.set_nickname(transaction, class_id, player_id, read_name(nickname))
            if read_name(name) != student.name:
                access.require_manageable(transaction, player_id)
                models.rename_everywhere(transaction, player_id, read_name(name))

        await self._database.transaction(write)

    async def remove(self, class_id: str, player_id: str) -> None:
        """Their work is kept, and counts again if they come back."""

        def write(transaction: Transaction) -> None:
            access.require_member(transaction.connection, class_id, player_id)
            models.remove_member(transaction, class_id, player_id)

        await self._database.transaction(write)

    async def plan_erasure(
        self, teacher: Player, class_id: str, player_id: str
    ) -> personal_data.Erasure:
        return await self._database.read(
            lambda db: personal_data.plan_erasure(db, teacher.id, class_id, player_id)
        )

    async def erase(self, teacher: Player, class_id: str, player_id: str, *, whole: bool) -> None:
        await self._database.transaction(
            lambda tx: personal_data.erase(tx, teacher.id, class_id, player_id, whole=whole)
        )
        await self._database.empty_log()

    async def pass_on(self, guest_id: str, account: Account) -> None:
        """Gives a guest's classes and events to the account that they have signed in to."""
        await self._database.transaction(
            lambda tx: personal_data.merge(tx, guest_id, account.player_id)
        )

    async def _set(self, taught: Class, **values: Any) -> Class:
        await self._database.transaction(lambda tx: models.change_class(tx, taught.id, **values))
        return taught._replace(**values)


async def _read_time_zone(name: str) -> str:
    if name not in await asyncio.to_thread(available_timezones):  # It reads some hundred files.
        raise BadInput(_("{name} is not a time zone.").format(name=quote(name)))
    return name
