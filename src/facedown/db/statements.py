"""The SQL for each kind of write."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection, Engine, Executable, bindparam, case, delete, func, insert, update
from sqlalchemy.dialects import postgresql, sqlite

from facedown.db import rows
from facedown.db.schema import (
    accounts,
    discoveries,
    entries,
    players,
    seats,
    tables,
    tokens,
    uptimes,
)

_ROWS_A_STATEMENT = 200  # Old builds of SQLite take 999 values at most.


def statements(engine: Engine) -> dict[type[rows.Write], Executable]:
    """In the order in which a transaction runs them, which satisfies the foreign keys."""
    dialect = sqlite if engine.dialect.name == "sqlite" else postgresql
    that_token = tokens.c.digest == bindparam("which")
    that_seat = (seats.c.table_id == bindparam("at_table")) & (seats.c.seat == bindparam("in_seat"))
    last_used = func.coalesce(tokens.c.renewed, tokens.c.created)
    that_table = tables.c.id == bindparam("table_id")
    # At any other version this is NULL, which the column refuses as it would a duplicate key.
    next_version = case((tables.c.version == bindparam("expected"), tables.c.version + 1))
    uptime = dialect.insert(uptimes)
    return {
        rows.Advance: update(tables).where(that_table).values(version=next_version),
        rows.PlayerRow: insert(players),
        rows.Rename: update(players).where(players.c.id == bindparam("whose")),
        rows.AccountRow: insert(accounts),
        rows.NewPassword: update(accounts).where(accounts.c.player_id == bindparam("whose")),
        rows.DropAccount: delete(accounts).where(accounts.c.player_id == bindparam("whose")),
        # Before new tokens, so that one change can replace all of a player's.
        rows.DropTokensOf: delete(tokens).where(tokens.c.player_id == bindparam("whose")),
        rows.DropTokensUnusedSince: delete(tokens).where(last_used < bindparam("moment")),
        rows.DropToken: delete(tokens).where(that_token),
        rows.TokenRow: insert(tokens),
        rows.RenewToken: update(tokens).where(that_token),
        rows.Detach: update(tables).where(that_table).values(previous_id=None),
        rows.TableRow: insert(tables),
        rows.SeatRow: insert(seats),
        rows.StandIn: update(seats).where(that_seat),
        rows.PauseClock: update(seats).where(that_seat),
        rows.Attended: update(seats).where(that_seat),
        rows.PassSeat: update(seats).where(that_seat),
        rows.EntryRow: insert(entries),
        # A player may discover the same thing at two tables at once.
        rows.DiscoveryRow: dialect.insert(discoveries).on_conflict_do_nothing(),
        rows.Finish: update(tables).where(that_table),
        rows.UptimeRow: uptime.on_conflict_do_update(
            index_elements=["began"], set_={"ended": uptime.excluded.ended}
        ),
    }


def insert_entries_at_once(connection: Connection, new: Sequence[rows.Write]) -> None:
    """For SQLite, whose driver would wait for the busy event loop's lock after every row."""
    columns = ", ".join(rows.EntryRow._fields)
    row = f"({', '.join('?' * len(rows.EntryRow._fields))})"
    for start in range(0, len(new), _ROWS_A_STATEMENT):
        batch = new[start : start + _ROWS_A_STATEMENT]
        sql = f"INSERT INTO {entries.name} ({columns}) VALUES {', '.join([row] * len(batch))}"
        connection.exec_driver_sql(sql, tuple(chain.from_iterable(batch)))
