"""The queries about tables, and the topics of their events. `rows.py` has what a move writes."""

import math
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    case,
    func,
    or_,
    select,
    update,
)

from facedown import registry
from facedown.accounts.models import Account
from facedown.db.database import Database, rows_of
from facedown.db.events import Event
from facedown.db.schema import accounts, entries, results, seats, tables, uptimes
from facedown.db.writer import Transaction
from facedown.engine.record import FIRST_RULES
from facedown.tables.rows import Helped, SeatRow, TableRow, UptimeRow

# The topics of the events about tables. An event's id is the table's.
TABLE_CHANGED = "table"  # Only to other processes. Its detail is the new version.
SEATS_CHANGED = "seats"  # Or anything else that a room must reload.
TABLE_SET = "table_set"  # Only in the process that inserted it.
LOBBY_CHANGED = "lobby"  # It has no id.
GAME_FINISHED = "game_finished"  # Once in every process, when the result has been stored.


class UnfinishedTable(NamedTuple):
    id: str
    people: int
    computers: int  # In seats of their own.
    changes_by_itself: bool  # It has a clock or a computer.
    changed: float
    attended: float
    is_playable: bool


class PublicTable(NamedTuple):
    table: TableRow
    seats: dict[int, SeatRow]
    guests: set[int]  # Their seats.


def is_playable() -> ColumnElement[bool]:
    """Whether a table's game is loaded, with the rules that it began under."""
    rules = func.coalesce(tables.c.rules, str(FIRST_RULES))
    versions = {name: str(registry.spec(name).game.version) for name in registry.names()}
    return or_(*((tables.c.game == name) & (rules == now) for name, now in versions.items()))


def is_unaided(seat: FromClause) -> ColumnElement[bool]:
    """Whether a seat's result is known to be its person's own work.

    `seat` is `seats` or an alias of it, in a query that joins `results`.
    """
    counts = case({0: results.c.first_counts, 1: results.c.second_counts}, value=seat.c.seat)
    return seat.c.helped.is_(False) & counts


async def public_tables(
    database: Database, *, game: str | None = None, most: int | None = None
) -> list[PublicTable]:
    """Unfinished tables between people, open to all: free seats first, then the latest."""
    chosen = (
        select(tables.c.id, tables.c.created, func.count().label("taken"))
        .join(seats)
        .where(~tables.c.private, tables.c.finished.is_(None), tables.c.invited_id.is_(None))
        .where(tables.c.occasion.is_(None), is_playable())
        .group_by(tables.c.id)
        .having(func.count(seats.c.agent) == 0)
        .order_by("taken", tables.c.created.desc(), tables.c.id)
        .limit(most)
    )
    listed = (chosen if game is None else chosen.where(tables.c.game == game)).subquery()
    # One statement, so that a table and its seats come from the same snapshot.
    with_seats = (
        rows_of(tables, TableRow)
        .add_columns(*rows_of(seats, SeatRow).selected_columns, accounts.c.student_id)
        .select_from(tables.join(seats).join(listed, listed.c.id == tables.c.id))
        .outerjoin(accounts, accounts.c.player_id == seats.c.player_id)
        .order_by(listed.c.taken, listed.c.created.desc(), listed.c.id)
    )

    def query(connection: Connection) -> list[PublicTable]:
        found: dict[str, PublicTable] = {}
        width = len(TableRow._fields)
        for row in connection.execute(with_seats):
            table, seat = TableRow(*row[:width]), SeatRow(*row[width:-1])
            public = found.setdefault(table.id, PublicTable(table, {}, set()))
            public.seats[seat.seat] = seat
            if row.student_id is None:
                public.guests.add(seat.seat)
        return list(found.values())

    return await database.read(query)


async def unfinished_tables(database: Database, player_id: str) -> list[str]:
    playing = (
        select(tables.c.id)
        .join(seats)
        .where(seats.c.player_id == player_id, tables.c.finished.is_(None), is_playable())
    )
    return await database.read(lambda connection: list(connection.scalars(playing)))


async def plays_without_hints(database: Database, player_id: str, game: str, now: float) -> bool:
    """Whether a player is in the middle of this game at a table that gives no hints.

    A game whose shared secret has opened counts for nothing, so it is no longer in the way.
    """
    mine, theirs = seats.alias(), seats.alias()
    running = (
        select(tables.c.id)
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .where(tables.c.game == game, tables.c.finished.is_(None), is_playable())
        .where(tables.c.hints.is_not(True), func.coalesce(tables.c.closed_until > now, True))
        .where(theirs.c.agent.is_(None) | tables.c.occasion.is_not(None))
    )
    return await database.read(lambda connection: connection.execute(running).first() is not None)


async def note_help(
    database: Database, player_id: str, game: str, table_id: str | None = None
) -> None:
    """Marks a player's seat as helped at one unfinished table, or else at all of this game."""
    unmarked = (
        select(seats.c.table_id, seats.c.seat)
        .join(tables)
        .where(seats.c.player_id == player_id, seats.c.helped.is_not(True))
        .where(tables.c.game == game, tables.c.finished.is_(None))
    )
    wanted = unmarked if table_id is None else unmarked.where(tables.c.id == table_id)
    if rows := await database.read(lambda connection: [*connection.execute(wanted)]):
        await database.commit([Helped(*row) for row in rows])


async def unfinished_on(database: Database, occasion: str) -> list[str]:
    running = select(tables.c.id).filter_by(occasion=occasion, finished=None)
    return await database.read(lambda connection: list(connection.scalars(running)))


async def finished_tables(
    database: Database, player_id: str, before: float | None, limit: int
) -> list[tuple[str, float]]:
    """The ids and ends of a player's games that had an opponent, the latest first."""
    mine, theirs = seats.alias(), seats.alias()
    played = (
        select(tables.c.id, tables.c.finished)
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .where(tables.c.finished < (math.inf if before is None else before), is_playable())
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
            is_playable(),
        )
        .select_from(tables.outerjoin(seats))
        .where(tables.c.finished.is_(None))
        .group_by(tables.c.id)
    )

    def query(connection: Connection) -> list[UnfinishedTable]:
        return [
            UnfinishedTable(
                id, people, agents, agents + others > 0, _latest(seated, moved), _latest(seen), ok
            )
            for id, people, agents, others, seated, moved, seen, ok in connection.execute(summary)
        ]

    return await database.read(query)


async def spans_of_uptime(database: Database) -> list[UptimeRow]:
    spans = rows_of(uptimes, UptimeRow)
    return await database.read(
        lambda connection: [UptimeRow(*x) for x in connection.execute(spans)]
    )


async def finish_damaged(database: Database, table_id: str, now: float) -> None:
    """Takes a table that cannot be loaded off the lists of unfinished ones. It gets no result."""

    def write(transaction: Transaction) -> None:
        transaction.execute(update(tables).filter_by(id=table_id).values(finished=now))
        transaction.publish(Event(LOBBY_CHANGED))

    await database.transaction(write)


async def seats_of(database: Database, player_id: str) -> list[SeatRow]:
    held = rows_of(seats, SeatRow, player_id=player_id).order_by(seats.c.table_id)
    return await database.read(lambda connection: [SeatRow(*x) for x in connection.execute(held)])


async def pass_seats(database: Database, guest_id: str, account: Account) -> None:
    """Gives a guest's seats to the account that they have signed in to.

    A game against that account stays the guest's, as nobody may hold both seats.
    """
    taken = {x.table_id for x in await seats_of(database, account.player_id)}
    passing = [x for x in await seats_of(database, guest_id) if x.table_id not in taken]
    await _reassign(
        database, [x._replace(player_id=account.player_id, name=account.name) for x in passing]
    )
    # No constraint forbids it, so the account may have joined one of these tables meanwhile.
    held = {(x.table_id, x.seat) for x in await seats_of(database, account.player_id)}
    await _reassign(database, [x for x in passing if (x.table_id, 1 - x.seat) in held])


async def _reassign(database: Database, rows: list[SeatRow]) -> None:
    def write(transaction: Transaction) -> None:
        for row in rows:
            that_seat = update(seats).filter_by(table_id=row.table_id, seat=row.seat)
            transaction.execute(that_seat.values(player_id=row.player_id, name=row.name))
            transaction.publish(Event(SEATS_CHANGED, row.table_id))

    if rows:
        await database.transaction(write)


def _latest(*times: object) -> float:
    """Skips what is not a number, so that one damaged table does not fail the whole query."""
    return max((time for time in times if isinstance(time, int | float)), default=0)
