"""Builds each feature's service and wires them together. Nothing else constructs one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from facedown.accounts.service import Players
from facedown.coaching.progress import Progress
from facedown.coaching.service import CoachService
from facedown.db.database import Database
from facedown.db.events import EventBus
from facedown.environment import Environment
from facedown.tables.manager import HostLists, TableManager
from facedown.tables.repository import TableRepository
from facedown.tables.uptime import Uptime
from facedown.tables.workshop import Workshop


class Services:
    """The services of one server process."""

    def __init__(
        self, database: Database, environment: Environment, host_lists: HostLists | None = None
    ) -> None:
        host_lists = host_lists or {}
        self.database = database
        self.environment = environment
        self.event_bus = EventBus(database)
        self.players = Players(database, self.event_bus, environment)
        uptime, workshop = Uptime(database, self.event_bus, environment.now), Workshop()
        repository = TableRepository(database, self.event_bus, self.players, environment, uptime)
        self.uploads = repository.uploads
        self.uploads.add_hosts(x for lists in host_lists.values() for x in lists.values())
        self.tables = TableManager(
            database, self.event_bus, environment, repository, uptime, workshop, host_lists
        )
        self.coach = CoachService(environment, workshop, repository)
        self.progress = Progress(database, self.coach, repository.load)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Starts the services, and stops them in the reverse order."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.database.close)
            await self.event_bus.start()
            await stack.enter_async_context(self.tables.running())
            stack.push_async_callback(self.progress.close)
            yield
