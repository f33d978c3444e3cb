"""Stores the lists that players upload, and decides who may read them.

A table's options hold only a list's id, so showing a table never reveals the list.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, cast
from weakref import WeakValueDictionary

from facedown import jsonl, registry
from facedown.accounts.models import Account
from facedown.accounts.service import Player
from facedown.db.database import Database
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame, list_options, lists_of
from facedown.engine.list_option import AnyOptionList, ListOption, is_list_id
from facedown.engine.record import entry_from_json
from facedown.engine.replay import rows_used
from facedown.errors import BadInput, BadOptions, RateLimited
from facedown.i18n import _
from facedown.uploads import models

LARGEST_SHEET = 2 * 2**20
ROOM_FOR_EACH = 8 * 2**20
ROOM_IN_ALL = 128 * 2**20  # Guests cost nothing to make, so this is the real bound.
DAYS_KEPT = 30  # After its upload, or the last table that was opened with it.
_DAY = 24 * 60 * 60
_GRACE = 60  # Seconds in which a table that was opened just before the expiry reaches the disk.
_LEAST_SIZE = 8 * 2**10  # What a list counts for, so that the number of them is bounded too.
_MOST_WAITING = 8
_RECENT_CACHED = 4


class UploadStore:
    """Uploaded lists, with their quotas and expiry, and a cache of those that are in use."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._hosts: dict[str, AnyOptionList] = {}
        # Weak references: all the tables of one list share one copy, for as long as they need it.
        self._cached: WeakValueDictionary[str, AnyOptionList] = WeakValueDictionary()
        self._recent: deque[AnyOptionList] = deque(maxlen=_RECENT_CACHED)
        self._reading = asyncio.Lock()  # One sheet at a time, so that games in play keep going.
        self._waiting: set[str] = set()

    def add_hosts(self, lists: Iterable[AnyOptionList]) -> None:
        """The host's lists belong to no player, and are there for as long as the server runs."""
        for option_list in lists:
            self._hosts[option_list.id] = self._cached[option_list.id] = option_list

    async def upload(
        self,
        player: Player,
        game: str,
        option: ListOption[Any],
        content: bytes,
        *,
        encoding: str | None,
        file: str,
    ) -> AnyOptionList:
        if player.id in self._waiting or len(self._waiting) >= _MOST_WAITING:
            raise RateLimited(_("Other spreadsheets are being read. Wait a moment."), retry_after=2)
        self._waiting.add(player.id)
        try:
            async with self._reading:
                read = await asyncio.to_thread(option.from_sheet, content, encoding, LARGEST_SHEET)
                await self._save_for(player, game, option.name, read, file)
                return self._cache(read)
        finally:
            self._waiting.remove(player.id)

    async def uploads_of(self, player: Player, game: str, option: str) -> list[models.Upload]:
        return await models.uploads_of(self._database, player.id, game, option, self._now())

    async def delete(self, player: Player, list_id: str) -> bool:
        """False if it is not theirs. Games in play keep the list until they end."""
        return is_list_id(list_id) and await models.disown(
            self._database, player.id, list_id, self._now()
        )

    async def pass_on(self, guest_id: str, account: Account) -> None:
        """A guest's uploads go to the account that they have signed in to."""
        await models.pass_on(self._database, guest_id, account.player_id)

    async def owns(self, player: Player, game: AnyGame) -> bool:
        """Whether the player may read every row of the game's lists."""
        for option_list in lists_of(game).values():
            if not await models.is_owner(self._database, player.id, option_list.id):
                return False
        return True

    async def save_lists(self, player: Player, game: AnyGame) -> AnyGame:
        """The game for a new table. A player who gives all of a list's rows becomes its owner."""
        for name, option_list in lists_of(game).items():
            # An excerpt's id cannot be verified, so it must never be stored or make an owner.
            if not option_list.withheld and option_list is not self._hosts.get(option_list.id):
                await self._save_for(player, game.name, name, option_list, "")
                self._cache(option_list)
        return await self.load_lists(game)

    async def load_lists(self, game: AnyGame) -> AnyGame:
        """The same game with its whole lists loaded. Using a list postpones its expiry."""
        if not isinstance(game, ListGame):
            return game
        for name, list_id in game.list_ids.items():
            await self._renew(game.name, name, list_id)
        found = await self.lists_for(game.name, game.list_ids)
        return await asyncio.to_thread(game.with_lists, found) if found else game

    async def lists_for(self, game: str, options: Mapping[str, object]) -> dict[str, AnyOptionList]:
        """The lists that the options name by id. The game will refuse an id that is unknown."""
        return {
            name: option_list
            for name, option in list_options(registry.spec(game).game.schema).items()
            if is_list_id(wanted := options.get(name))
            and (option_list := self._cached.get(wanted) or await self._load(option, wanted))
        }

    async def remove_expired(self) -> None:
        """Of an expired list, keep only the rows that its finished games need to be replayed."""
        for row in await models.expired(self._database, self._now() - _GRACE):
            lines, excerpt = await models.lines_played(self._database, row.id), None
            found = await self.lists_for(row.game, {row.option: row.id})
            if lines is not None and found:
                excerpt = await asyncio.to_thread(_excerpt, row, found, lines)
            await models.retire(self._database, row, excerpt)

    async def _load(self, option: ListOption[Any], list_id: str) -> AnyOptionList | None:
        if (content := await models.content(self._database, list_id)) is None:
            return None
        try:
            option_list = await asyncio.to_thread(lambda: option.from_json(json.loads(content)))
        except (BadInput, ValueError, TypeError):  # Damaged, and the cause may quote a secret.
            return None
        # An excerpt is not cached, since the whole list may be uploaded again.
        return option_list if option_list.withheld else self._cache(option_list)

    async def _renew(self, game: str, option: str, list_id: str) -> None:
        now = self._now()
        if await models.renew(self._database, list_id, now, now + DAYS_KEPT * _DAY, _DAY):
            return
        if (hosts := self._hosts.get(list_id)) is None:
            message = _("This list is not on the server. It may have expired, so upload it again.")
            raise BadOptions(message)
        await models.save(self._database, self._row(game, option, hosts), None)

    async def _save_for(
        self, player: Player, game: str, option: str, option_list: AnyOptionList, file: str
    ) -> None:
        row = self._row(game, option, option_list)
        used = await models.usage(self._database, player.id, option_list.id, self._now())
        if used.own + row.size > ROOM_FOR_EACH:
            message = _("Your uploaded lists may take at most {size} MB. Delete one first.")
            raise RateLimited(message.format(size=ROOM_FOR_EACH // 2**20))
        if used.everyones + row.size > ROOM_IN_ALL:
            raise RateLimited(_("This server has no room for another uploaded list."))
        owner = models.UploadRow(player.id, option_list.id, file, self._now())
        await models.save(self._database, row, owner)

    def _row(self, game: str, option: str, option_list: AnyOptionList) -> models.ListRow:
        size = max(_LEAST_SIZE, len(option_list.text.encode()))
        expires = self._now() + DAYS_KEPT * _DAY
        return models.ListRow(option_list.id, game, option, size, expires, option_list.text)

    def _cache(self, option_list: AnyOptionList) -> AnyOptionList:
        cached = self._cached.setdefault(option_list.id, option_list)
        self._recent.append(cached)
        return cached


def _excerpt(row: models.Expired, found: Mapping[str, AnyOptionList], lines: Iterable[str]) -> str:
    entries = []
    for line in lines:
        with suppress(BadInput, TypeError):  # One damaged game must not keep the list for good.
            entries.append(entry_from_json(jsonl.load(line)))
    game = cast(ListGame[Any, Any], registry.open_game(row.game, found))
    return jsonl.dump(game.excerpt(rows_used(game, entries)).option_lists[row.option].to_json())
