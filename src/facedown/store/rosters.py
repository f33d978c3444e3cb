"""Uploaded lists. Each is kept once, however many tables name it."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects import postgresql, sqlite

from facedown.store.database import Database
from facedown.store.schema import rosters


class RosterRow(NamedTuple):
    id: str
    player_id: str
    size: int
    created: float
    content: str


class Usage(NamedTuple):
    own: int
    everyones: int


async def content(database: Database, roster_id: str) -> str | None:
    wanted = select(rosters.c.content).filter_by(id=roster_id)
    found: str | None = await database.read(lambda connection: connection.scalar(wanted))
    return found


async def is_kept(database: Database, roster_id: str) -> bool:
    wanted = select(rosters.c.id).filter_by(id=roster_id)
    return await database.read(lambda connection: connection.scalar(wanted) is not None)


async def usage(database: Database, player_id: str) -> Usage:
    total = func.sum(rosters.c.size)
    wanted = select(total.filter(rosters.c.player_id == player_id), total)
    own, everyones = await database.read(lambda connection: connection.execute(wanted).one())
    return Usage(own or 0, everyones or 0)


async def keep(database: Database, row: RosterRow) -> None:
    """It may be large, so it shares no move's commit. An id is a digest, so repeats are equal."""

    def write(connection: Connection) -> None:
        dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
        connection.execute(dialect.insert(rosters).values(row._asdict()).on_conflict_do_nothing())
        connection.commit()

    await database.read(write)
