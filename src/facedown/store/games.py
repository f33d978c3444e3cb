"""Queries about tables."""

from sqlalchemy import Connection, select

from facedown.store.database import Database
from facedown.store.rows import EntryRow, SavedTable, SeatRow, TableRow
from facedown.store.schema import entries, seats, tables
from facedown.store.selecting import rows_of


async def table(database: Database, table_id: str) -> SavedTable | None:
    def query(connection: Connection) -> SavedTable | None:
        row = connection.execute(rows_of(tables, TableRow, id=table_id)).first()
        if row is None:
            return None
        # Entries before seats: if a move commits in between, its player must not be missing.
        played = rows_of(entries, EntryRow, table_id=table_id).order_by(entries.c.number)
        lines = [EntryRow(*entry) for entry in connection.execute(played)]
        taken = rows_of(seats, SeatRow, table_id=table_id)
        return SavedTable(
            TableRow(*row),
            [SeatRow(*seat) for seat in connection.execute(taken)],
            lines,
            connection.scalar(select(tables.c.id).filter_by(previous_id=table_id)),
        )

    return await database.read(query)


async def unfinished_tables(database: Database, player_id: str) -> list[str]:
    playing = (
        select(tables.c.id)
        .join(seats)
        .where(seats.c.player_id == player_id, tables.c.finished.is_(None))
    )
    return await database.read(lambda connection: list(connection.scalars(playing)))
