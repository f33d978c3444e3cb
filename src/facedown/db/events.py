"""Word of changes, for the parts of this process and of every other that keep things in memory."""

from collections import defaultdict
from collections.abc import Callable

from facedown.db.database import Database
from facedown.db.group_commit import Change
from facedown.db.pg_notify import MISSED
from facedown.db.rows import Event

Listener = Callable[[Event], None]


class EventBus:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)

    def subscribe(self, topic: str, listener: Listener) -> None:
        """The listener also gets `MISSED`, when it must assume that anything has changed."""
        self._listeners[topic].append(listener)

    async def start(self) -> None:
        await self._database.listen(self.tell)

    async def commit(self, change: Change) -> None:
        """Commit a change, and let this process hear its notices as the others will."""
        await self._database.commit(change)
        for write in change:
            if isinstance(write, Event):
                self.tell(write)

    def tell(self, event: Event) -> None:
        """Tell this process alone."""
        for topic in list(self._listeners) if event == MISSED else [event.topic]:
            for listener in self._listeners.get(topic, ()):
                listener(event)
