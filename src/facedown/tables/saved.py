"""Reads saved tables back. Those that are asked for at the same moment share their queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ARRAY, BindParameter, Connection, Integer, Text, bindparam, func, select

from facedown.db.database import Database, rows_of
from facedown.db.schema import entries, seats, tables
from facedown.tables.rows import EntryRow, SeatRow, TableRow


class SavedTable(NamedTuple):
    table: TableRow
    seats: list[SeatRow]
    entries: list[EntryRow]
    next_id: str | None
    next_offered_by: int | None


class _Wanted(NamedTuple):
    table_id: str
    first_entry: int


# Built once, since building a statement costs more than running it.
_IDS: BindParameter[Any] = bindparam("ids", expanding=True)
_VERSIONS = (
    select(tables.c.id, tables.c.version, seats.c.player_id)
    .join(seats)
    .where(tables.c.id.in_(_IDS))
)
_next = tables.alias()
_TABLES = (
    rows_of(tables, TableRow)
    .add_columns(_next.c.id, _next.c.offered_by)
    .outerjoin_from(tables, _next, _next.c.previous_id == tables.c.id)
    .where(tables.c.id.in_(_IDS))
)
_SEATS = rows_of(seats, SeatRow).where(seats.c.table_id.in_(_IDS))
_ENTRIES = rows_of(entries, EntryRow).order_by(entries.c.number)
_ENTRIES_OF_ONE = _ENTRIES.where(
    entries.c.table_id == bindparam("table_id"), entries.c.number >= bindparam("first_entry")
)
_wanted = (
    func.unnest(bindparam("ids", type_=ARRAY(Text)), bindparam("firsts", type_=ARRAY(Integer)))
    .table_valued(*_Wanted._fields)
    .render_derived()
)
_ENTRIES_OF_MANY = _ENTRIES.where(
    entries.c.table_id == _wanted.c.table_id, entries.c.number >= _wanted.c.first_entry
)


async def table(database: Database, table_id: str, first_entry: int = 0) -> SavedTable | None:
    """A table, with its entries from one number on."""
    return await database.find(_tables, _Wanted(table_id, first_entry))


async def version_and_people(database: Database, table_id: str) -> tuple[int, set[str]] | None:
    """A table's version and its people: enough to tell whether a copy of it is stale."""
    return await database.find(_versions_and_people, table_id)


def _tables(connection: Connection, wanted: Sequence[_Wanted]) -> dict[_Wanted, SavedTable]:
    # Of two requests for one table, the one that starts earlier sets the first entry to read.
    firsts = dict(sorted(wanted, reverse=True))
    given = {"ids": list(firsts)}
    # A change may commit between these reads. In the order version, entries, seats, the
    # version is never newer than the entries, and every move's seat is found.
    found = {row[0]: row for row in connection.execute(_TABLES, given).all()}
    lines, seated = defaultdict(list), defaultdict(list)
    for row in _entries(connection, firsts):
        lines[row.table_id].append(row)
    for seat in map(SeatRow._make, connection.execute(_SEATS, given).all()):
        seated[seat.table_id].append(seat)
    return {
        _Wanted(id, first): SavedTable(
            TableRow(*found[id][:-2]),
            seated[id],
            lines[id][first - firsts[id] :],
            *found[id][-2:],
        )
        for id, first in wanted
        if id in found
    }


def _entries(connection: Connection, firsts: dict[str, int]) -> Iterator[EntryRow]:
    if connection.dialect.name == "postgresql":
        given = {"ids": list(firsts), "firsts": list(firsts.values())}
        yield from map(EntryRow._make, connection.execute(_ENTRIES_OF_MANY, given).all())
        return
    for table_id, first in firsts.items():  # SQLite has no arrays, but no round trips either.
        one = {"table_id": table_id, "first_entry": first}
        yield from map(EntryRow._make, connection.execute(_ENTRIES_OF_ONE, one).all())


def _versions_and_people(
    connection: Connection, ids: Sequence[str]
) -> dict[str, tuple[int, set[str]]]:
    found: dict[str, tuple[int, set[str]]] = {}
    for id, version, player_id in connection.execute(_VERSIONS, {"ids": ids}).all():
        _version, people = found.setdefault(id, (version, set()))
        if player_id:
            people.add(player_id)
    return found
