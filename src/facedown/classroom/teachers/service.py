"""Makes teachers: by the link that `serve` prints, by invitation, or at the host's command."""

from sqlalchemy import Connection

from facedown.accounts import models as accounts
from facedown.accounts import passwords
from facedown.accounts.models import Account
from facedown.accounts.names import LONGEST_ID, read_name, tidy_id
from facedown.accounts.service import DAY, Player, Players, digest_of
from facedown.classroom import access
from facedown.classroom.classes.models import lock_class
from facedown.classroom.teachers import models
from facedown.classroom.teachers.models import Link
from facedown.db.database import Database
from facedown.db.errors import Conflict
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import BadInput, Forbidden, InvalidState
from facedown.i18n import _
from facedown.text import quote

INVITATION_LIFE = 7 * DAY


class Teachers:
    """A link's secret is returned once, and only its digest is stored."""

    def __init__(self, database: Database, environment: Environment, players: Players) -> None:
        self._database = database
        self._environment = environment
        self._players = players

    async def first_link(self) -> str | None:
        """The secret of a new link, while there is no teacher. Earlier ones stay valid."""
        if await self._database.read(models.teacher_ids):
            return None
        return await self._add_link(None, None)

    async def invite(self, teacher: Player, class_id: str | None = None) -> str:
        return await self._add_link(teacher.id, class_id)

    async def withdraw_invitations(self, teacher: Player) -> None:
        await self._database.transaction(lambda tx: models.remove_links(tx, teacher.id))

    async def read_link(self, secret: str) -> Link:
        """Raises Forbidden unless the link can still be used."""
        return await self._database.read(lambda connection: self._valid(connection, secret))

    async def create_account(
        self, secret: str, name: str, student_id: str, password: str, guest: Player | None
    ) -> tuple[str, Player]:
        """Signs the new teacher in. A refusal leaves the link as it was."""
        await self.read_link(secret)  # First, so that a stranger learns no ids and costs no hash.
        name, student_id = read_name(name), tidy_id(student_id)
        if not 0 < len(student_id) <= LONGEST_ID:
            message = _("A sign-in id must have from 1 to {most} characters.")
            raise BadInput(message.format(most=LONGEST_ID))
        passwords.require_fit(password)
        message = _("The id {id} is taken. Choose another, or sign in if it is yours.")
        taken = BadInput(message.format(id=quote(student_id)))
        if await accounts.account(self._database, student_id):
            raise taken
        hashed = await passwords.hashed(password)
        account = Account(student_id, self._environment.new_id(), name, hashed)

        def write(transaction: Transaction) -> None:
            link = self._use(transaction, secret)
            accounts.add_accounts(transaction, [account], self._environment.now())
            self._give(transaction, link, account.player_id)

        try:
            return await self._players.admit(account, guest, write)
        except Conflict:
            raise taken from None

    async def accept(self, secret: str, player: Player, password: str | None) -> str:
        """Gives the role to an account, and returns a new token for it.

        Another teacher may know how the account signs in: from its slip, or from a class list with
        passwords. So a new teacher needs a new password, which ends the slip and every older token.
        """
        await self.read_link(secret)
        hashed = None
        if password is not None:
            passwords.require_fit(password)
            account = await accounts.account(self._database, player.student_id or "")
            if account and not await passwords.matches(password, account.password):
                hashed = await passwords.hashed(password)

        def write(transaction: Transaction) -> None:
            link = self._use(transaction, secret)
            if not accounts.lock_accounts(transaction, [player.id]):
                raise Forbidden(_("A guest cannot be a teacher. Make an account, or sign in."))
            if _has_all(transaction.connection, link, player.id):
                raise InvalidState(_("You already have what this link gives. Pass it on."))
            is_new = not access.has_role(transaction.connection, player.id)
            if is_new and (link.inviter_id or accounts.has_slip(transaction.connection, player.id)):
                if hashed is None:
                    raise BadInput(_("A teacher may know how you sign in. Choose a new password."))
                accounts.set_password(transaction, player.id, hashed)
            self._give(transaction, link, player.id)

        return await self._players.issue_token(player.id, write)

    async def remove_from_class(self, class_id: str, player_id: str) -> None:
        def write(transaction: Transaction) -> None:
            lock_class(transaction, class_id)  # Or two teachers could remove each other.
            colleagues = models.teachers_of(transaction.connection, class_id)
            if player_id not in (colleague.id for colleague in colleagues):
                raise Forbidden(_("This is not a teacher of this class."))
            if len(colleagues) == 1:
                raise InvalidState(_("A class needs at least one teacher."))
            models.remove_from_class(transaction, class_id, player_id)

        await self._database.transaction(write)

    async def _add_link(self, inviter_id: str | None, class_id: str | None) -> str:
        secret, now = self._environment.new_token(), self._environment.now()
        await self._database.transaction(
            lambda tx: models.add_link(tx, digest_of(secret), inviter_id, class_id, now)
        )
        return secret

    def _valid(self, connection: Connection, secret: str) -> Link:
        link = models.link(connection, digest_of(secret))
        if link is None or not self._holds(connection, link):
            raise _dead_link()
        return link

    def _holds(self, connection: Connection, link: Link) -> bool:
        if link.inviter_id is None:
            return not models.teacher_ids(connection)
        is_fresh = self._environment.now() < link.created + INVITATION_LIFE
        return is_fresh and _has_all(connection, link, link.inviter_id)

    def _use(self, transaction: Transaction, secret: str) -> Link:
        link, digest = self._valid(transaction.connection, secret), digest_of(secret)
        # Each process prints its own link. Removing them all makes racing uses wait for each other.
        is_first_use = digest in models.remove_links(transaction, None)
        is_first_use |= models.remove_link(transaction, digest)
        if not (is_first_use and self._holds(transaction.connection, link)):
            raise _dead_link()
        return link

    def _give(self, transaction: Transaction, link: Link, player_id: str) -> None:
        models.give_role(transaction, player_id, self._environment.now())
        if link.class_id:
            models.add_to_class(transaction, link.class_id, player_id)


async def appoint(database: Database, account: Account, now: float) -> str | None:
    """Gives the role at the host's command. Returns the new password, if the account needs one."""
    password = passwords.generate()
    hashed = await passwords.hashed(password)

    def write(transaction: Transaction) -> str | None:
        models.remove_links(transaction, None)
        stored = accounts.lock_accounts(transaction, [account.player_id]).get(account.player_id)
        if stored is None:  # It was removed a moment ago.
            message = _("No account has the student id {id}.")
            raise BadInput(message.format(id=quote(account.student_id)))
        may_be_known = _may_be_known(transaction.connection, account.player_id)
        models.give_role(transaction, account.player_id, now)
        if accounts.has_password(stored) and not may_be_known:
            return None
        accounts.set_password(transaction, account.player_id, hashed)
        return password

    return await database.transaction(write)


def _may_be_known(connection: Connection, player_id: str) -> bool:
    """Whether a teacher may know how this student signs in, from a slip or a class list."""
    is_student = models.in_any_class(connection, player_id) and not access.has_role(
        connection, player_id
    )
    return is_student or accounts.has_slip(connection, player_id)


def _has_all(connection: Connection, link: Link, player_id: str) -> bool:
    """Whether the player has all that the link gives. Its inviter must."""
    if link.class_id is None:
        return access.has_role(connection, player_id)
    return link.class_id in connection.scalars(access.teaches(player_id)).all()


def _dead_link() -> Forbidden:
    return Forbidden(_("This link is wrong, used or expired. Ask a teacher for a new one."))
