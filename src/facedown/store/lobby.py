"""The query behind the lists of public tables."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from facedown.store.database import Database
from facedown.store.rows import SeatRow, TableRow
from facedown.store.schema import seats, tables
from facedown.store.selecting import rows_of


class PublicTable(NamedTuple):
    table: TableRow
    seats: dict[int, SeatRow]


async def public_tables(
    database: Database, *, game: str | None = None, most: int | None = None
) -> list[PublicTable]:
    """Unfinished tables between people, open to all: free seats first, then the latest."""
    chosen = (
        select(tables.c.id, tables.c.created, func.count().label("taken"))
        .join(seats)
        .where(~tables.c.private, tables.c.finished.is_(None), tables.c.invited_id.is_(None))
        .group_by(tables.c.id)
        .having(func.count(seats.c.agent) == 0)
        .order_by("taken", tables.c.created.desc(), tables.c.id)
        .limit(most)
    )
    listed = (chosen if game is None else chosen.where(tables.c.game == game)).subquery()
    # One statement, so that a table and its seats are of one moment.
    with_seats = (
        rows_of(tables, TableRow)
        .add_columns(*rows_of(seats, SeatRow).selected_columns)
        .select_from(tables.join(seats).join(listed, listed.c.id == tables.c.id))
        .order_by(listed.c.taken, listed.c.created.desc(), listed.c.id)
    )

    def query(connection: Connection) -> list[PublicTable]:
        found: dict[str, PublicTable] = {}
        width = len(TableRow._fields)
        for row in connection.execute(with_seats):
            table, seat = TableRow(*row[:width]), SeatRow(*row[width:])
            found.setdefault(table.id, PublicTable(table, {})).seats[seat.seat] = seat
        return list(found.values())

    return await database.read(query)
