"""The people at the tables, and the tokens that they are known by."""

import hashlib
from collections import OrderedDict
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.text import printable
from facedown.rooms.bulletin import Bulletin
from facedown.rooms.errors import UnknownToken
from facedown.rooms.sources import Sources
from facedown.store import people
from facedown.store.database import Database
from facedown.store.rows import PlayerRow, TokenRow

LONGEST_NAME = 64
_TOKENS_REMEMBERED = 10_000


@dataclass(eq=False)
class Player:
    """There is one object for each player in memory, which all their tables share."""

    id: str
    name: str
    _discovered: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def discovered(self, game: str) -> tuple[str, ...]:
        return self._discovered.get(game, ())

    def discover(self, game: str, name: str) -> None:
        if name not in self.discovered(game):
            self._discovered[game] = (*self.discovered(game), name)


class Players:
    def __init__(self, database: Database, bulletin: Bulletin, sources: Sources) -> None:
        self._bulletin = bulletin
        self._database = database
        self._sources = sources
        self._by_id: WeakValueDictionary[str, Player] = WeakValueDictionary()
        self._by_digest: OrderedDict[str, Player] = OrderedDict()

    async def add_guest(self, name: str) -> str:
        """A new player's token. It is not kept, so this is the only time that it is seen."""
        player = PlayerRow(self._sources.new_id(), _read_name(name), self._sources.now())
        token = self._sources.new_token()
        await self._database.commit([player, TokenRow(_digest(token), player.id, player.created)])
        return token

    async def holder_of(self, token: str) -> Player:
        digest = _digest(token)
        if digest not in self._by_digest:
            player_id = await people.token_owner(self._database, digest)
            if player_id is None:
                raise UnknownToken(_("This token is not known here."))
            self._by_digest[digest] = await self.find(player_id)
        self._by_digest.move_to_end(digest)
        if len(self._by_digest) > _TOKENS_REMEMBERED:
            self._by_digest.popitem(last=False)
        return self._by_digest[digest]

    async def find(self, player_id: str) -> Player:
        if known := self._by_id.get(player_id):
            return known
        saved = await people.player(self._database, player_id)
        player = Player(player_id, saved.player.name)
        for discovery in saved.discoveries:
            player.discover(discovery.game, discovery.name)
        return self._by_id.setdefault(player_id, player)


def _digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode()).hexdigest()


def _read_name(text: str) -> str:
    name = text.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(_("A name must have from 1 to {most} characters.").format(most=LONGEST_NAME))
    if printable(name) != name:
        raise BadInput(_("A name cannot hold line breaks or control characters."))
    return name
