"""What teachers and students ask of live events. `runner.py` then runs them."""

import asyncio
from contextlib import AbstractAsyncContextManager, suppress
from random import Random

from sqlalchemy import Connection

from facedown import registry
from facedown.accounts.service import Player, Players
from facedown.classroom.events import models, schemas, views
from facedown.classroom.events.attendance import present_since
from facedown.classroom.events.runner import EventRunner
from facedown.classroom.events.state import EventRow, Pause
from facedown.classroom.students import students_of
from facedown.db.database import Database
from facedown.db.errors import Conflict
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.environment import Environment
from facedown.errors import InvalidState
from facedown.i18n import _
from facedown.tables.manager import TableManager
from facedown.tables.set_tables import new_seed, stored_options

OVERTIME = 120.0  # Seconds in which the games in play may finish, once the time is up.
_FEW_MOVES = 10


class Events:
    def __init__(
        self, database: Database, environment: Environment, players: Players, tables: TableManager
    ) -> None:
        self.runner = EventRunner(database, environment, tables)
        self._database = database
        self._environment = environment
        self._tables = tables

    def running(self) -> AbstractAsyncContextManager[None]:
        return self.runner.running()

    async def start(self, teacher: Player, class_id: str, asked: schemas.NewEvent) -> str:
        """The id of the new event, or of the running one if this request repeats its start."""
        game = await self._tables.choose_game(teacher, asked.game, asked.options)
        agent = registry.default_agent(game.name) if asked.agent is None else asked.agent
        registry.agent(game.name, agent)  # Refuses all but the built-in agents.
        clock = asked.clock or await asyncio.to_thread(usual_clock, game)
        now = self._environment.now()
        ends = now + 60 * asked.minutes
        event = EventRow(
            id=self._environment.new_id(),
            class_id=class_id,
            running_in=class_id,
            kind=asked.kind,
            game=game.name,
            options=stored_options(game),
            agent=agent,
            clock=clock,
            seed=new_seed() if asked.kind == "shared" else None,
            nicknames=asked.nicknames,
            started=now,
            ends=ends,
            closes=ends + OVERTIME,
        )
        with suppress(Conflict):
            await self._database.transaction(lambda transaction: models.add(transaction, event))
        latest = await self._database.read(lambda connection: models.find(connection, class_id))
        if latest is None or latest.phase(now) != "running" or _terms(latest) != _terms(event):
            raise InvalidState(_("This class has an event going on. End it first."))
        await self.runner.step(class_id)
        return latest.id

    async def end(self, event: EventRow, *, stop_games: bool) -> None:
        now = self._environment.now()
        closes = now if stop_games else now + OVERTIME
        await self._database.transaction(lambda x: models.shorten(x, event, now, closes))
        await self.runner.step(event.class_id)

    async def use_nicknames(self, event: EventRow, nicknames: bool) -> None:
        await self._database.transaction(lambda x: models.change(x, event, nicknames=nicknames))

    async def pause(self, event: EventRow, student: Player, paused: bool) -> None:
        """A game in play goes on. The pause begins after it."""
        if event.running_in is None:
            raise InvalidState(_("This event has finished."))
        pause: Pause | None = "paused" if paused else None
        now = self._environment.now()
        await self._database.transaction(
            lambda transaction: models.set_pause(transaction, event, student.id, pause, now)
        )

    async def listed(self, class_id: str) -> schemas.LiveEvents:
        def query(connection: Connection) -> list[schemas.LiveEvent]:
            return [
                views.event_view(
                    event, self._environment.now(), *models.sizes(connection, event.id)
                )
                for event in models.events_of(connection, class_id)
            ]

        return {"events": await self._database.read(query)}

    async def attendance(self, class_id: str) -> schemas.Attendance:
        def query(connection: Connection) -> schemas.Attendance:
            students = students_of(connection, class_id)
            present = present_since(connection, class_id, self._environment.now())
            return {
                "students": len(students),
                "present": [views.present(x) for x in students if x.id in present],
            }

        return await self._database.read(query)


def usual_clock(game: AnyGame) -> int:
    """Seconds for each move: the more there is to choose from at the start, the longer."""
    match = Match(game, luck=Random(0))
    match.run()
    seconds = 30
    for seat in match.to_move:
        legal = match.legal(seat)
        if legal is None or registry.spec(game.name).editor(game, match.view(seat)):
            return 90
        if len(legal) > _FEW_MOVES:
            seconds = 60
    return seconds


def _terms(event: EventRow) -> object:
    length = round(event.ends - event.started)
    return event.kind, event.game, event.options, event.agent, event.clock, length
