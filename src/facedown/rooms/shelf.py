"""The rosters that players have uploaded. Tables hold their ids, so no list leaves with one."""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from facedown import catalog
from facedown.core.errors import BadInput
from facedown.core.game import AnyGame
from facedown.core.language import _
from facedown.core.roster import AnyRoster, RosterOption, is_roster_id
from facedown.rooms.errors import TooMany
from facedown.rooms.players import Player
from facedown.store import rosters
from facedown.store.database import Database

LARGEST_SHEET = 2 * 2**20
ROOM_FOR_EACH = 8 * 2**20
ROOM_IN_ALL = 128 * 2**20  # Guests cost nothing to make, so this is the real bound.
_LEAST_SIZE = 8 * 2**10  # What a list counts for, so that the number of them is bounded too.
_MOST_WAITING = 8
_KEPT_WARM = 4


class Shelf:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        # All the tables of one roster share one copy, which goes when the last of them does.
        self._held: WeakValueDictionary[str, AnyRoster] = WeakValueDictionary()
        self._recent: deque[AnyRoster] = deque(maxlen=_KEPT_WARM)
        self._reading = asyncio.Lock()  # One sheet at a time, so that games in play keep going.
        self._waiting: set[str] = set()

    async def upload(
        self, player: Player, option: RosterOption[Any], content: bytes, encoding: str | None
    ) -> AnyRoster:
        if player.id in self._waiting or len(self._waiting) >= _MOST_WAITING:
            raise TooMany(_("Other spreadsheets are being read. Wait a moment."), retry_after=2)
        self._waiting.add(player.id)
        try:
            async with self._reading:
                read = await asyncio.to_thread(option.from_sheet, content, encoding, LARGEST_SHEET)
                return await self._keep(player, read)
        finally:
            self._waiting.remove(player.id)

    async def adopt(self, player: Player, game: AnyGame) -> AnyGame:
        """The same game, once its rosters are on disk, so that a table may name them."""
        kept = {name: await self._keep(player, roster) for name, roster in game.rosters.items()}
        return await _reopened(game, kept)

    async def unseal(self, game: AnyGame) -> AnyGame:
        """The same game, with the rosters of which it had only the ids."""
        ids = {name: value for name, value in game.options.items() if name not in game.rosters}
        return await _reopened(game, await self.rosters_for(game.name, ids))

    async def rosters_for(self, game: str, options: Mapping[str, object]) -> dict[str, AnyRoster]:
        """Those that the options name by id. An unknown one is left for the game to refuse."""
        return {
            name: roster
            for name, option in catalog.listing(game).game.sheet.roster_options.items()
            if is_roster_id(wanted := options.get(name))
            and (roster := self._held.get(wanted) or await self._load(option, wanted))
        }

    async def _load(self, option: RosterOption[Any], roster_id: str) -> AnyRoster | None:
        if (content := await rosters.content(self._database, roster_id)) is None:
            return None
        try:
            return self._hold(
                await asyncio.to_thread(lambda: option.from_rows(json.loads(content)))
            )
        except (BadInput, ValueError, TypeError):  # Damaged, and the cause may quote a secret.
            return None

    async def _keep(self, player: Player, roster: AnyRoster) -> AnyRoster:
        if not await rosters.is_kept(self._database, roster.id):
            size = max(_LEAST_SIZE, len(roster.text.encode()))
            used = await rosters.usage(self._database, player.id)
            if used.own + size > ROOM_FOR_EACH:
                message = _("Your uploaded lists may take at most {size} MB on this server.")
                raise TooMany(message.format(size=ROOM_FOR_EACH // 2**20))
            if used.everyones + size > ROOM_IN_ALL:
                raise TooMany(_("This server has no room for another uploaded list."))
            row = rosters.RosterRow(roster.id, player.id, size, self._now(), roster.text)
            await rosters.keep(self._database, row)
        return self._hold(roster)

    def _hold(self, roster: AnyRoster) -> AnyRoster:
        held = self._held.setdefault(roster.id, roster)
        self._recent.append(held)
        return held


async def _reopened(game: AnyGame, found: Mapping[str, AnyRoster]) -> AnyGame:
    if all(game.rosters.get(name) is roster for name, roster in found.items()):
        return game
    preset = {} if game.preset is None else {"preset": game.preset}
    options = {**preset, **game.options, **game.rosters, **found}
    return await asyncio.to_thread(catalog.open_game, game.name, options)
