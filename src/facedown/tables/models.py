"""SQL queries about tables and the lobby."""

import math
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from facedown.db.database import Database, rows_of
from facedown.db.rows import EntryRow, SavedTable, SeatRow, TableRow, UnfinishedTable, UptimeRow
from facedown.db.schema import entries, seats, tables, uptimes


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


async def table(database: Database, table_id: str, first_entry: int = 0) -> SavedTable | None:
    """A table, with its entries from one number on."""

    def query(connection: Connection) -> SavedTable | None:
        # If a change commits in between, the version must not claim it, and no move may lack
        # its player. So the order is version, entries, seats.
        row = connection.execute(rows_of(tables, TableRow, id=table_id)).first()
        if row is None:
            return None
        played = rows_of(entries, EntryRow, table_id=table_id).order_by(entries.c.number)
        played = played.where(entries.c.number >= first_entry)
        lines = [EntryRow(*entry) for entry in connection.execute(played)]
        taken = rows_of(seats, SeatRow, table_id=table_id)
        following = select(tables.c.id, tables.c.offered_by).filter_by(previous_id=table_id)
        return SavedTable(
            TableRow(*row),
            [SeatRow(*seat) for seat in connection.execute(taken)],
            lines,
            *(connection.execute(following).first() or (None, None)),
        )

    return await database.read(query)


async def standing(database: Database, table_id: str) -> tuple[int | None, set[str]]:
    """A table's version and its people: enough to tell whether a copy of it is stale."""
    brief = select(tables.c.version, seats.c.player_id).join(seats).where(tables.c.id == table_id)
    found = await database.read(lambda connection: connection.execute(brief).all())
    return found[0].version if found else None, {row.player_id for row in found if row.player_id}


async def unfinished_tables(database: Database, player_id: str) -> list[str]:
    playing = (
        select(tables.c.id)
        .join(seats)
        .where(seats.c.player_id == player_id, tables.c.finished.is_(None))
    )
    return await database.read(lambda connection: list(connection.scalars(playing)))


async def plays_without_hints(database: Database, player_id: str, game: str) -> bool:
    """Whether a player is in the middle of this game against a person, with hints off."""
    mine, theirs = seats.alias(), seats.alias()
    running = (
        select(tables.c.id)
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .where(tables.c.game == game, tables.c.finished.is_(None))
        .where(tables.c.hints.is_not(True), theirs.c.agent.is_(None))
    )
    return await database.read(lambda connection: connection.execute(running).first() is not None)


async def finished_tables(
    database: Database, player_id: str, before: float | None, limit: int
) -> list[tuple[str, float]]:
    """The ids and ends of a player's games that had an opponent, the latest first."""
    mine, theirs = seats.alias(), seats.alias()
    played = (
        select(tables.c.id, tables.c.finished)
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .where(tables.c.finished < (math.inf if before is None else before))
        .order_by(tables.c.finished.desc(), tables.c.id.desc())
    )

    def query(connection: Connection) -> list[tuple[str, float]]:
        page = connection.execute(played.limit(limit)).all()
        if len(page) == limit:
            # The next page starts before this millisecond, so this one must have all of it.
            edge = math.floor(page[-1].finished * 1000) / 1000
            whole = connection.execute(played.where(tables.c.finished >= edge)).all()
            page = max(page, whole, key=len)
        return [(row.id, row.finished) for row in page]

    return await database.read(query)


async def all_unfinished(database: Database) -> list[UnfinishedTable]:
    last_move = (
        select(entries.c.created)
        .where(entries.c.table_id == tables.c.id)
        .order_by(entries.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    summary = (
        select(
            tables.c.id,
            func.count(seats.c.player_id),
            func.count(seats.c.agent),
            func.count(seats.c.stand_in) + func.count(tables.c.clock),
            func.max(seats.c.created),
            last_move,
            func.max(seats.c.attended),
        )
        .select_from(tables.outerjoin(seats))
        .where(tables.c.finished.is_(None))
        .group_by(tables.c.id)
    )

    def query(connection: Connection) -> list[UnfinishedTable]:
        return [
            UnfinishedTable(
                id, people, agents, agents + others > 0, _latest(seated, moved), _latest(seen)
            )
            for id, people, agents, others, seated, moved, seen in connection.execute(summary)
        ]

    return await database.read(query)


async def spans_of_uptime(database: Database) -> list[UptimeRow]:
    spans = rows_of(uptimes, UptimeRow)
    return await database.read(
        lambda connection: [UptimeRow(*x) for x in connection.execute(spans)]
    )


def _latest(*times: object) -> float:
    """One table's damaged column, which may hold anything, must not fail a query about all."""
    return max((time for time in times if isinstance(time, int | float)), default=0)
