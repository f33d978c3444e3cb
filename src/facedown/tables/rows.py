"""The rows that a change to a table is saved as, and the group commit's statement for each.

A row's field is named as the column that it fills. SQLAlchemy reserves those names in an update,
so a field that only finds the row has another, such as `at_table`.
"""

from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, Engine, bindparam, insert, update
from sqlalchemy.dialects import postgresql, sqlite

from facedown.db.errors import Conflict
from facedown.db.group_commit import Change, Statement
from facedown.db.outcomes import ADD_OUTCOMES, AddOutcomes
from facedown.db.schema import discoveries, entries, results, seats, tables, uptimes

_ROWS_A_STATEMENT = 200  # Old builds of SQLite take 999 values at most.

# Every move runs these on PostgreSQL. Each takes a whole group, with an array for each column,
# since the driver's work for a row of `executemany` costs more than the move itself.
_INSERT_ENTRIES = """
    INSERT INTO entries (table_id, number, line, created)
    SELECT * FROM unnest(%b::text[], %b::integer[], %b::text[], %b::double precision[])
"""
# The rows are locked in Python's order, as by every other update, so processes cannot deadlock.
_ADVANCE = """
    UPDATE tables SET version = version + 1 WHERE id IN (
        SELECT id FROM tables
        JOIN unnest(%b::text[], %b::integer[]) AS expected (id, version) USING (id, version)
        ORDER BY id COLLATE "C" FOR NO KEY UPDATE OF tables
    )
"""


class TableRow(NamedTuple):
    id: str
    game: str
    options: str
    private: bool
    previous_id: str | None
    created: float
    clock: float | None = None
    invited_id: str | None = None
    offered_by: int | None = None
    inherited: int | None = None
    version: int = 0
    hints: bool | None = None
    rules: str | None = None
    occasion: str | None = None
    back: str | None = None
    seed: str | None = None
    closed_until: float | None = None


class Advance(NamedTuple):
    """Optimistic locking: the whole change is a Conflict unless the table is at this version."""

    table_id: str
    expected: int


class Detach(NamedTuple):
    """Unlinks a rematch that nobody took from its previous table, so that another can follow."""

    table_id: str


class SeatRow(NamedTuple):
    table_id: str
    seat: int
    name: str
    player_id: str | None
    agent: str | None
    created: float
    stand_in: str | None = None
    paused: float | None = None
    resumed: float | None = None
    helped: bool | None = False


class StandIn(NamedTuple):
    at_table: str
    in_seat: int
    stand_in: str | None


class PauseClock(NamedTuple):
    at_table: str
    in_seat: int
    paused: float
    resumed: float | None


class Attended(NamedTuple):
    at_table: str
    in_seat: int
    attended: float


class Helped(NamedTuple):
    at_table: str
    in_seat: int
    helped: bool = True


class EntryRow(NamedTuple):
    table_id: str
    number: int
    line: str
    created: float


class DiscoveryRow(NamedTuple):
    player_id: str
    game: str
    name: str
    created: float


class Finish(NamedTuple):
    table_id: str
    finished: float


class ResultRow(NamedTuple):
    table_id: str
    winner: int | None
    first_score: int
    second_score: int
    cut_short: bool
    first_counts: bool
    second_counts: bool


class UptimeRow(NamedTuple):
    began: float
    ended: float


def statements(engine: Engine) -> dict[type, Statement]:
    """The SQL for each row above, for the group commit. The order satisfies the foreign keys."""
    dialect = sqlite if engine.dialect.name == "sqlite" else postgresql
    that_table = tables.c.id == bindparam("table_id")
    that_seat = (seats.c.table_id == bindparam("at_table")) & (seats.c.seat == bindparam("in_seat"))
    uptime = dialect.insert(uptimes)
    return {
        Advance: _advance,  # Only where processes share the database, so only on PostgreSQL.
        Detach: update(tables).where(that_table).values(previous_id=None),
        TableRow: insert(tables),
        SeatRow: insert(seats),
        StandIn: update(seats).where(that_seat),
        PauseClock: update(seats).where(that_seat),
        Attended: update(seats).where(that_seat),
        Helped: update(seats).where(that_seat),
        EntryRow: _insert_entries if dialect is sqlite else _insert_entry_arrays,
        # A player may discover the same thing at two tables at once.
        DiscoveryRow: dialect.insert(discoveries).on_conflict_do_nothing(),
        Finish: update(tables).where(that_table),
        # A game whose last entries were lost can finish a second time.
        ResultRow: dialect.insert(results).on_conflict_do_nothing(),
        AddOutcomes: ADD_OUTCOMES,
        UptimeRow: uptime.on_conflict_do_update(
            index_elements=["began"], set_={"ended": uptime.excluded.ended}
        ),
    }


def _insert_entries(connection: Connection, rows: Change) -> None:
    """A multi-row INSERT, as SQLite's `executemany` waits for the GIL after every row."""
    columns, marks = ", ".join(EntryRow._fields), f"({', '.join('?' * len(EntryRow._fields))})"
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        batch = rows[start : start + _ROWS_A_STATEMENT]
        sql = f"INSERT INTO {entries.name} ({columns}) VALUES {', '.join([marks] * len(batch))}"
        connection.exec_driver_sql(sql, tuple(chain.from_iterable(batch)))


def _insert_entry_arrays(connection: Connection, rows: Change) -> None:
    connection.exec_driver_sql(_INSERT_ENTRIES, _columns(rows))


def _advance(connection: Connection, rows: Change) -> None:
    if connection.exec_driver_sql(_ADVANCE, _columns(rows)).rowcount != len(rows):
        raise Conflict("another change to the table came first")


def _columns(rows: Change) -> tuple[list[object], ...]:
    return tuple(map(list, zip(*rows, strict=True)))
