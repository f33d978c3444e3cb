"""Builds each feature's service and wires them together. Nothing else constructs one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from facedown.rooms.bulletin import Bulletin
from facedown.rooms.coaching.desk import Desk
from facedown.rooms.coaching.progress import Progress
from facedown.rooms.house import House, HouseRosters
from facedown.rooms.ledger import Ledger
from facedown.rooms.players import Players
from facedown.rooms.sources import Sources
from facedown.rooms.uptime import Uptime
from facedown.rooms.workshop import Workshop
from facedown.store.database import Database


class Services:
    """The services of one server process."""

    def __init__(
        self, database: Database, sources: Sources, host_lists: HouseRosters | None = None
    ) -> None:
        host_lists = host_lists or {}
        self.database = database
        self.sources = sources
        self.bulletin = Bulletin(database)
        self.players = Players(database, self.bulletin, sources)
        uptime, workshop = Uptime(database, self.bulletin, sources.now), Workshop()
        ledger = Ledger(database, self.bulletin, self.players, sources, uptime)
        self.shelf = ledger.shelf
        self.shelf.add_hosts(x for lists in host_lists.values() for x in lists.values())
        self.tables = House(database, self.bulletin, sources, ledger, uptime, workshop, host_lists)
        self.coach = Desk(sources, workshop, ledger)
        self.progress = Progress(database, self.coach, ledger.load)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Starts the services, and stops them in the reverse order."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.database.close)
            await self.bulletin.start()
            await stack.enter_async_context(self.tables.running())
            stack.push_async_callback(self.progress.close)
            yield
