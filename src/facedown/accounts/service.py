"""The people at the tables, and the tokens that they are known by."""

import asyncio
import hashlib
import math
import secrets
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from facedown.accounts import models, passwords
from facedown.accounts.merge_guest import merge_guest
from facedown.accounts.models import Account, Profile
from facedown.accounts.names import read_name, tidy_id
from facedown.accounts.throttle import SignInThrottle
from facedown.db import rows
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.events import EventBus
from facedown.db.pg_notify import MISSED
from facedown.db.rows import Event, Write
from facedown.environment import Environment
from facedown.errors import Forbidden, UnknownToken, WrongPassword
from facedown.i18n import _

DAY = 86_400.0
TOKEN_LIFE = 90 * DAY  # Since its last use, to within a day.
GUEST_TOKEN_LIFE = 400 * DAY  # A guest has no other way back to their games after a holiday.
# On SQLite no notice comes from `facedown users`, so an account's token is looked up this often.
RECHECK_AFTER = 2.0
_TOKENS_REMEMBERED = 10_000


@dataclass(eq=False)
class Player:
    """There is one object for each player in memory, which all their tables share."""

    id: str
    name: str
    student_id: str | None = None  # None for a guest.
    changes: int = 0  # How many times this process has heard that the player changed.
    _discovered: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def discovered(self, game: str) -> tuple[str, ...]:
        return self._discovered.get(game, ())

    def discover(self, game: str, name: str) -> None:
        if name not in self.discovered(game):
            self._discovered[game] = (*self.discovered(game), name)


class _Checked(NamedTuple):
    """A token that is taken on trust until a time, or until its player changes."""

    player: Player
    changes: int
    until: float


class Players:
    def __init__(self, database: Database, event_bus: EventBus, environment: Environment) -> None:
        self._event_bus = event_bus
        self._database = database
        self._environment = environment
        self._throttle = SignInThrottle(environment.now)
        self._by_id: WeakValueDictionary[str, Player] = WeakValueDictionary()
        self._by_digest: OrderedDict[str, _Checked] = OrderedDict()
        self._events_heard = 0
        self._swept = -math.inf
        self._refreshing: set[asyncio.Task[None]] = set()
        event_bus.subscribe("player", self._hear)

    async def holder_of(self, token: str) -> Player:
        digest = _digest(token)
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
        player = rows.PlayerRow(
            self._environment.new_id(), read_name(name), self._environment.now()
        )
        return await self._issue(player.id, player)

    async def rename(self, guest: Player, name: str) -> None:
        if guest.student_id is not None:
            raise Forbidden(_("An account's name comes from the class list."))
        name = read_name(name)
        await self._event_bus.commit([rows.Rename(guest.id, name), Event("player", guest.id)])
        guest.name = name

    async def sign_in(
        self,
        student_id: str,
        password: str,
        address: str,
        guest: Player | None = None,
        device: str = "",
    ) -> tuple[str, Player]:
        """Raises WrongPassword or TooMany. A guest's games become the account's.

        `device` is what `device_cookie` gave the caller at an earlier sign-in.
        """
        wrong = WrongPassword(_("The student id or the password is wrong."))
        account = await self._verify(student_id, password, address, wrong, device=device)
        token = await self._issue(account.player_id)
        # A reset while the password was being checked could not yet end this token.
        latest = await models.account(self._database, account.student_id)
        if latest is None or latest.password != account.password:
            await self._database.commit([rows.DropToken(_digest(token))])
            raise wrong
        if guest is not None and guest.student_id is None:
            await merge_guest(self._database, self._event_bus, guest.id, account)
        return token, await self.holder_of(token)

    async def device_cookie(self, player: Player) -> str:
        """Proof that a browser has signed in to this account. It only gives a separate queue."""
        return _device_cookie(await models.account(self._database, player.student_id or ""))

    async def sign_out(self, token: str) -> None:
        digest = _digest(token)
        if owner := await models.token_owner(self._database, digest):
            await self._event_bus.commit([rows.DropToken(digest), Event("player", owner)])

    async def change_password(self, player: Player, old: str, new: str, address: str) -> str:
        """A new token, which takes the place of all the player's others."""
        if player.student_id is None:
            raise Forbidden(_("A guest has no password."))
        passwords.require_fit(new)
        wrong = WrongPassword(_("The old password is wrong."))
        # Counted apart, so that a classmate who guesses at the sign-in cannot hold this up.
        await self._verify(player.student_id, old, address, wrong, purpose="change")
        return await self._issue(player.id, *await password_change(player.id, new))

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
        if account and secrets.compare_digest(_digest(device), _digest(_device_cookie(account))):
            purpose = "known device"
        # Failures count against the stored hash, so that a reset also ends the wait.
        target = (purpose, stored or student_id.lower())
        check = partial(passwords.matches, password, stored)
        if not await self._throttle.attempt(target, address, password, check) or account is None:
            raise wrong
        return account

    async def _issue(self, player_id: str, *along_with: Write) -> str:
        token, now = self._environment.new_token(), self._environment.now()
        change = [*along_with, rows.TokenRow(_digest(token), player_id, now)]
        if now - self._swept >= DAY:  # Tokens pile up only here, so this is where they are swept.
            self._swept = now
            change.append(rows.DropTokensUnusedSince(now - GUEST_TOKEN_LIFE))
        await self._event_bus.commit(change)
        return token

    async def _check(self, digest: str) -> Player:
        heard, now = self._events_heard, self._environment.now()
        saved = await models.token(self._database, digest)
        life = TOKEN_LIFE if saved and saved.profile.student_id else GUEST_TOKEN_LIFE
        if saved is None or now - saved.renewed > life:
            self._by_digest.pop(digest, None)
            raise UnknownToken(_("This token is not known here."))
        player, renewed = self._update(saved.player_id, saved.profile), saved.renewed
        if now - renewed >= DAY:
            renewed = now
            with suppress(StoreFailure):  # A full disk is no reason to turn a reader away.
                await self._database.commit([rows.RenewToken(digest, now)])
        if heard == self._events_heard:  # Else what was read may be stale already.
            until = renewed + DAY if player.student_id is None else now + RECHECK_AFTER
            self._by_digest[digest] = _Checked(player, player.changes, until)
            if len(self._by_digest) > _TOKENS_REMEMBERED:
                self._by_digest.popitem(last=False)
        return player

    def _update(self, player_id: str, profile: Profile) -> Player:
        player = self._by_id.setdefault(player_id, Player(player_id, profile.name))
        player.name, player.student_id = profile.name, profile.student_id
        for discovery in profile.discoveries:
            player.discover(discovery.game, discovery.name)
        return player

    def _hear(self, event: Event) -> None:
        self._events_heard += 1
        if event == MISSED:
            self._by_digest.clear()
        elif player := self._by_id.get(event.id):
            player.changes += 1
            # A player on an open socket shows no token, and yet must see their discoveries.
            task = asyncio.create_task(self._refresh(player))
            self._refreshing.add(task)
            task.add_done_callback(self._refreshing.discard)

    async def _refresh(self, player: Player) -> None:
        # RuntimeError is the database's answer once the server is stopping.
        with suppress(StoreFailure, RuntimeError):
            for found in (await models.profile(self._database, player.id)).discoveries:
                player.discover(found.game, found.name)


async def password_change(player_id: str, password: str) -> list[Write]:
    """What gives an account a new password and signs it out everywhere."""
    return [
        rows.NewPassword(player_id, await passwords.hashed(password)),
        rows.DropTokensOf(player_id),
        Event("player", player_id),
    ]


def _device_cookie(account: Account | None) -> str:
    # The stored hash has a random salt, so this can neither be forged nor tell of the password.
    return _digest(account.password) if account else ""


def _digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
