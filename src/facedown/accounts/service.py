"""Signing in and out, and finding the player who holds a token."""

import asyncio
import hashlib
import math
import re
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from facedown.accounts import models, passwords
from facedown.accounts.models import Account, Profile
from facedown.accounts.names import read_name, tidy_id
from facedown.accounts.throttle import SignInThrottle
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.events import MISSED, Event
from facedown.db.writer import Transaction
from facedown.environment import Environment
from facedown.errors import Forbidden, UnknownToken, WrongPassword
from facedown.i18n import _
from facedown.text import fold

DAY = 86_400.0
TOKEN_LIFE = 90 * DAY  # Since its last use, to within a day.
GUEST_TOKEN_LIFE = 400 * DAY  # A guest has no other way back to their games after a holiday.
# On SQLite, `facedown users` cannot send events, so an account's token is looked up this often.
RECHECK_AFTER = 2.0
_TOKENS_CACHED = 10_000
_SLIP_GROUP = 4  # Letters.

# Moves what another feature keeps for a guest, given by id, to the account they signed in to.
MergeHook = Callable[[str, Account], Awaitable[None]]


@dataclass(eq=False)
class Player:
    """A guest or an account. A process has one object for each, which all their tables share."""

    id: str
    name: str
    student_id: str | None = None  # None for a guest.
    changes: int = 0  # How many events about this player the process has received.
    _discovered: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def discovered(self, game: str) -> tuple[str, ...]:
        return self._discovered.get(game, ())

    def discover(self, game: str, name: str) -> None:
        if name not in self.discovered(game):
            self._discovered[game] = (*self.discovered(game), name)


class _CachedToken(NamedTuple):
    """A cached token. It is valid until a time, or until its player changes."""

    player: Player
    changes: int
    until: float


class Players:
    """Issues tokens and checks them. Players and tokens are cached until an event names them."""

    def __init__(
        self, database: Database, environment: Environment, merge_hooks: Sequence[MergeHook] = ()
    ) -> None:
        self._merge_hooks = merge_hooks
        self._database = database
        self._environment = environment
        self._throttle = SignInThrottle(environment.now)
        self._by_id: WeakValueDictionary[str, Player] = WeakValueDictionary()
        self._by_digest: OrderedDict[str, _CachedToken] = OrderedDict()
        self._events_received = 0
        self._swept = -math.inf
        self._refreshing: set[asyncio.Task[None]] = set()
        database.event_bus.subscribe(models.TOPIC, self._on_change)

    async def holder_of(self, token: str) -> Player:
        digest = digest_of(token)
        known = self._by_digest.get(digest)
        if (
            known
            and known.changes == known.player.changes
            and self._environment.now() < known.until
        ):
            self._by_digest.move_to_end(digest)
            return known.player
        return await self._check(digest)

    async def find(self, player_id: str) -> Player:
        if known := self._by_id.get(player_id):
            return known
        return self._update(player_id, await models.profile(self._database, player_id))

    async def add_guest(self, name: str) -> str:
        """A new player's token. It is not kept, so this is the only time that it is seen."""
        player_id, now = self._environment.new_id(), self._environment.now()
        add = partial(models.add_guest, player_id=player_id, name=read_name(name), now=now)
        return await self.issue_token(player_id, along_with=add)

    async def rename(self, guest: Player, name: str) -> None:
        if guest.student_id is not None:
            raise Forbidden(_("An account's name comes from the class list."))
        name = read_name(name)
        await self._database.transaction(lambda tx: models.rename(tx, guest.id, name))
        guest.name = name

    async def sign_in(
        self,
        student_id: str,
        password: str,
        address: str,
        guest: Player | None = None,
        device: str = "",
    ) -> tuple[str, Player]:
        """Raises WrongPassword or RateLimited. A guest's games become the account's.

        `device` is what `device_cookie` gave the caller at an earlier sign-in.
        """
        wrong = WrongPassword(_("The student id or the password is wrong."))
        account = await self._verify(student_id, password, address, wrong, device=device)
        return await self.admit(account, guest, partial(_require_unchanged, account, wrong))

    async def sign_in_by_slip(
        self, code: str, address: str, guest: Player | None = None
    ) -> tuple[str, Player]:
        """Raises WrongPassword or RateLimited. A guest's games become the account's."""
        wrong = WrongPassword(_("This code is wrong, or its slip is no longer valid."))
        code = _slip_letters(code)
        account = await models.slip_holder(self._database, digest_of(code))

        async def check() -> bool:
            return account is not None

        # The first letters stand for the account, so a class that signs in at once does not queue.
        target = ("slip", code[:_SLIP_GROUP])
        if not await self._throttle.attempt(target, address, code, check) or account is None:
            raise wrong
        return await self.admit(account, guest, partial(_require_unchanged, account, wrong))

    async def admit(
        self, account: Account, guest: Player | None, along_with: Callable[[Transaction], None]
    ) -> tuple[str, Player]:
        """Signs in a caller who has been checked. `along_with` runs first, and may still refuse."""
        token = await self.issue_token(account.player_id, along_with)
        if guest is not None and guest.student_id is None:
            await self._merge_guest(guest.id, account)
        return token, await self.holder_of(token)

    async def device_cookie(self, player: Player) -> str:
        """Proof that a browser has signed in to this account, so that it is throttled apart."""
        return _device_cookie(await models.account(self._database, player.student_id or ""))

    async def sign_out(self, token: str) -> None:
        digest = digest_of(token)
        if owner := await models.token_owner(self._database, digest):
            await self._database.transaction(lambda tx: models.remove_token(tx, digest, owner))

    async def change_password(self, player: Player, old: str, new: str, address: str) -> str:
        """A new token, which takes the place of all the player's others, and of their slip."""
        if player.student_id is None:
            raise Forbidden(_("A guest has no password."))
        passwords.require_fit(new)
        wrong = WrongPassword(_("The old password is wrong."))
        # Counted apart, so that a classmate who guesses at the sign-in cannot hold this up.
        account = await self._verify(player.student_id, old, address, wrong, purpose="change")
        hashed = await passwords.hashed(new)

        def change(transaction: Transaction) -> None:
            _require_unchanged(account, wrong, transaction)
            models.set_password(transaction, player.id, hashed)

        return await self.issue_token(player.id, along_with=change)

    async def _merge_guest(self, guest_id: str, account: Account) -> None:
        """Each step is safe to repeat, so signing in again completes a merge that failed."""
        await self._database.transaction(
            lambda tx: models.copy_discoveries(tx, guest_id, account.player_id)
        )
        for hook in self._merge_hooks:
            await hook(guest_id, account)

    async def _verify(
        self,
        student_id: str,
        password: str,
        address: str,
        wrong: WrongPassword,
        purpose: str = "",
        device: str = "",
    ) -> Account:
        student_id = tidy_id(student_id)
        account = await models.account(self._database, student_id)
        stored = account.password if account else None
        if account and secrets.compare_digest(
            digest_of(device), digest_of(_device_cookie(account))
        ):
            purpose = "known device"
        # Failures count against the stored hash, so that a reset also ends the wait.
        target = (purpose, stored or student_id.lower())
        check = partial(self._opens, account, password)
        if not await self._throttle.attempt(target, address, password, check) or account is None:
            raise wrong
        return account

    async def _opens(self, account: Account | None, password: str) -> bool:
        """A slip's code serves as its account's password too."""
        holder = await models.slip_holder(self._database, slip_digest(password))
        if account and holder == account:
            return True
        hashed = account.password if account and models.has_password(account.password) else None
        return await passwords.matches(password, hashed)

    async def issue_token(
        self, player_id: str, along_with: Callable[[Transaction], None] | None = None
    ) -> str:
        token, now = self._environment.new_token(), self._environment.now()
        # Tokens are only added here, so this is where old ones are removed, once a day.
        if must_sweep := now - self._swept >= DAY:
            self._swept = now

        def write(transaction: Transaction) -> None:
            if along_with:
                along_with(transaction)
            if must_sweep:
                models.remove_tokens_unused_since(transaction, now - GUEST_TOKEN_LIFE)
            models.add_token(transaction, digest_of(token), player_id, now)

        await self._database.transaction(write)
        return token

    async def _check(self, digest: str) -> Player:
        received, now = self._events_received, self._environment.now()
        saved = await models.token(self._database, digest)
        life = TOKEN_LIFE if saved and saved.profile.student_id else GUEST_TOKEN_LIFE
        if saved is None or now - saved.renewed > life:
            self._by_digest.pop(digest, None)
            raise UnknownToken(_("This token is not known here."))
        player, renewed = self._update(saved.player_id, saved.profile), saved.renewed
        if now - renewed >= DAY:
            renewed = now
            with suppress(StoreFailure):  # Reading must still work on a full disk.
                await self._database.transaction(lambda tx: models.renew_token(tx, digest, now))
        if received == self._events_received:  # Otherwise what was read may be stale already.
            until = renewed + DAY if player.student_id is None else now + RECHECK_AFTER
            self._by_digest[digest] = _CachedToken(player, player.changes, until)
            if len(self._by_digest) > _TOKENS_CACHED:
                self._by_digest.popitem(last=False)
        return player

    def _update(self, player_id: str, profile: Profile) -> Player:
        player = self._by_id.setdefault(player_id, Player(player_id, profile.name))
        player.name, player.student_id = profile.name, profile.student_id
        for discovery in profile.discoveries:
            player.discover(discovery.game, discovery.name)
        return player

    def _on_change(self, event: Event) -> None:
        self._events_received += 1
        if event == MISSED:
            self._by_digest.clear()
        elif player := self._by_id.get(event.id):
            player.changes += 1
            # An open socket does not send its token again, so reload the discoveries now.
            task = asyncio.create_task(self._refresh(player))
            self._refreshing.add(task)
            task.add_done_callback(self._refreshing.discard)

    async def _refresh(self, player: Player) -> None:
        # The database's threads raise RuntimeError once the server is stopping.
        with suppress(StoreFailure, RuntimeError):
            for found in (await models.profile(self._database, player.id)).discoveries:
                player.discover(found.game, found.name)


def new_slip_code() -> str:
    """72 bits, which is enough for a fast hash: a class's slips are made in one request."""
    return f"{passwords.generate()}-{passwords.generate()[:_SLIP_GROUP]}"


def slip_digest(code: str) -> str:
    return digest_of(_slip_letters(code))


def _slip_letters(code: str) -> str:
    # A Japanese keyboard types its long vowel mark for a hyphen, so only ASCII letters count.
    return re.sub("[^a-z]", "", fold(code))


def _require_unchanged(account: Account, wrong: WrongPassword, transaction: Transaction) -> None:
    """The account may have been reset or removed while its password was being checked."""
    stored = models.lock_accounts(transaction, [account.player_id])
    if stored.get(account.player_id) != account.password:
        raise wrong


def _device_cookie(account: Account | None) -> str:
    # The stored hash has a random salt, so this cannot be forged and reveals no password.
    return digest_of(account.password) if account else ""


def digest_of(token: str) -> str:
    # A token is 256 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
