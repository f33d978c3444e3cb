"""The course API's one query: who opened a table, and when."""

from typing import NamedTuple

from sqlalchemy import select

from facedown.db.database import Database
from facedown.db.schema import seats


class Opening(NamedTuple):
    seat: int  # Of the player who opened the table.
    created: float


async def opening(database: Database, table_id: str) -> Opening:
    first_to_sit = (
        select(seats.c.seat, seats.c.created)
        .filter_by(table_id=table_id)
        .order_by(seats.c.created, seats.c.player_id.is_(None), seats.c.seat)
        .limit(1)
    )
    return await database.read(lambda connection: Opening(*connection.execute(first_to_sit).one()))
