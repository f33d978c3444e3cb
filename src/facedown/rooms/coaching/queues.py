"""Who is waiting for the coach."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from facedown.core.language import _
from facedown.rooms.errors import RateLimited
from facedown.rooms.players import Player

MOST_EACH = 8
MOST_IN_ALL = 200


class PerUserLimit:
    """One kind of work. A player's requests go one by one, so nobody takes all the workers."""

    def __init__(self) -> None:
        self._places: Counter[str] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @contextmanager
    def place(self, player: Player) -> Iterator[None]:
        """Raises TooMany."""
        if self._places[player.id] >= MOST_EACH:
            message = _("At most {most} of your requests may wait for the coach. Wait a moment.")
            raise RateLimited(message.format(most=MOST_EACH), retry_after=1)
        if self._places.total() >= MOST_IN_ALL:
            raise RateLimited(_("The coach is busy. Wait a moment."), retry_after=5)
        self._places[player.id] += 1
        try:
            yield
        finally:
            self._places -= Counter([player.id])

    @asynccontextmanager
    async def turn(self, player: Player) -> AsyncIterator[None]:
        async with self._turns.setdefault(player.id, asyncio.Lock()):
            yield
