"""Builds each feature's service and wires them together. Nothing else constructs one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from sqlalchemy import select

from facedown.accounts.service import MergeHook, Players
from facedown.classroom.assignments.service import Assignments
from facedown.classroom.classes.service import Classes
from facedown.classroom.events.service import Events
from facedown.classroom.homework.queue import Queue
from facedown.classroom.homework.service import Homework
from facedown.classroom.homework.workers import BotWorkers, DaskWorkers
from facedown.classroom.ladder.playing import LadderBots
from facedown.classroom.ladder.runner import Ladders
from facedown.classroom.overview.service import Overview
from facedown.classroom.puzzles.sets import PuzzleSets, require_all_tried
from facedown.classroom.puzzles.votes import Votes
from facedown.classroom.schema import members
from facedown.classroom.teachers.service import Teachers
from facedown.coaching.background import BackgroundReviews
from facedown.coaching.progress import Progress
from facedown.coaching.service import CoachService
from facedown.daily.service import Daily
from facedown.db.database import Database
from facedown.environment import Environment
from facedown.puzzles import service as puzzles
from facedown.puzzles.search import MistakeSearch
from facedown.tables import models, rows
from facedown.tables.lobby_routes import table_lobby
from facedown.tables.manager import HostLists, TableManager
from facedown.tables.repository import TableRepository
from facedown.tables.uptime import Uptime
from facedown.uploads.service import UploadStore
from facedown.warm_up.background import BACKGROUND


class Services:
    """The services of one server process."""

    def __init__(
        self,
        database: Database,
        environment: Environment,
        host_lists: HostLists | None = None,
        scheduler: str | None = None,
    ) -> None:
        host_lists = host_lists or {}
        database.register_statements(rows.statements)
        self.database = database
        self.environment = environment
        self.event_bus = database.event_bus
        self.uploads = UploadStore(database, environment.now)
        self.uploads.add_hosts(x for lists in host_lists.values() for x in lists.values())
        self.classes = Classes(database, environment)
        # What a guest brings along to the account that they sign in to.
        merge_hooks: list[MergeHook] = [
            partial(models.pass_seats, database),
            partial(puzzles.pass_on, database),
            self.uploads.pass_on,
            self.classes.pass_on,
        ]
        self.players = Players(database, environment, merge_hooks)
        uptime = Uptime(database, self.event_bus, environment.now)
        repository = TableRepository(
            database,
            self.event_bus,
            self.players,
            self.uploads,
            environment,
            uptime,
            LadderBots(database),
        )
        self.tables = TableManager(
            database, self.event_bus, environment, repository, uptime, self.uploads, host_lists
        )
        self.lobby = table_lobby(database, self.event_bus)
        check_paper = partial(require_all_tried, database, environment)
        self.coach = CoachService(environment, repository, check_paper)
        students = select(members.c.player_id)
        self.reviews = BackgroundReviews(
            database, environment, self.coach, repository.load, students
        )
        self.progress = Progress(database, self.reviews)
        self.daily = Daily(database, environment, self.tables, self.reviews)
        self.mistake_search = MistakeSearch(database, environment, self.coach, repository.load)
        self.puzzles = puzzles.Puzzles(database, environment, self.coach, self.mistake_search)
        self.teachers = Teachers(database, environment, self.players)
        self.overview = Overview(database, environment, self.tables, self.reviews)
        self.assignments = Assignments(database, environment, self.tables, self.coach)
        self.puzzle_sets = PuzzleSets(database, environment, self.coach)
        self.votes = Votes(database, environment, self.coach)
        self.events = Events(database, environment, self.players, self.tables)
        self.bot_workers = (
            BotWorkers(database, self.tables)
            if scheduler is None
            else DaskWorkers(database, self.tables, scheduler)
        )
        self.bot_queue = Queue(database, environment, self.bot_workers)
        self.homework = Homework(database, environment, self.bot_workers)
        self.ladders = Ladders(database, environment, self.bot_workers, self.bot_queue)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Starts the services, and stops them in the reverse order."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.database.close)
            stack.enter_context(BACKGROUND.running())
            await self.database.listen()
            await stack.enter_async_context(self.tables.running())
            await stack.enter_async_context(self.reviews.running())
            await stack.enter_async_context(self.mistake_search.running())
            await stack.enter_async_context(self.daily.running())
            await stack.enter_async_context(self.events.running())
            await stack.enter_async_context(self.bot_queue.running())
            await stack.enter_async_context(self.ladders.running())
            yield
