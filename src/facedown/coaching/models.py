"""What finished games add to progress. It is kept by seat, so it follows a guest who signs in."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects import postgresql, sqlite

from facedown.db.database import Database, rows_of
from facedown.db.schema import losses, results, seats, tables


class ResultRow(NamedTuple):
    table_id: str
    winner: int | None
    first_score: int
    second_score: int
    cut_short: bool
    first_counts: bool
    second_counts: bool


class LossRow(NamedTuple):
    table_id: str
    seat: int
    mean: float | None


class Played(NamedTuple):
    table_id: str
    game: str
    options: str
    finished: float
    seat: int
    opponent: str | None  # A built-in agent.
    is_reviewed: bool
    loss: float | None
    result: ResultRow | None

    @property
    def counts(self) -> bool:
        """Whether it is part of this seat's progress. Until its result is known, it may be."""
        return not self.result or (self.result.first_counts, self.result.second_counts)[self.seat]


async def played(
    database: Database, player_id: str, *, against: tuple[str, str] | None = None
) -> list[Played]:
    """Games that a player played from start to end, the latest first.

    `against` is a game and a built-in agent.
    """
    mine, theirs = seats.alias(), seats.alias()
    wanted = (
        select(tables.c.id, tables.c.game, tables.c.options, tables.c.finished)
        .add_columns(mine.c.seat, theirs.c.agent, losses.c.seat.is_not(None), losses.c.mean)
        .add_columns(*rows_of(results, ResultRow).selected_columns)
        .select_from(tables)
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .outerjoin(results, results.c.table_id == tables.c.id)
        .outerjoin(losses, (losses.c.table_id == tables.c.id) & (losses.c.seat == mine.c.seat))
        .where(tables.c.finished.is_not(None), func.coalesce(tables.c.inherited, 0) == 0)
        .order_by(tables.c.finished.desc(), tables.c.id.desc())
    )
    if against is not None:
        wanted = wanted.where(tables.c.game == against[0], theirs.c.agent == against[1])

    def query(connection: Connection) -> list[Played]:
        width = len(Played._fields) - 1
        return [
            Played._make((*row[:width], ResultRow._make(row[width:]) if row[width] else None))
            for row in connection.execute(wanted)
        ]

    return await database.read(query)


async def is_reviewed(database: Database, table_id: str, seat: int) -> bool:
    kept = select(losses).filter_by(table_id=table_id, seat=seat)
    return await database.read(lambda connection: connection.execute(kept).first() is not None)


async def keep(database: Database, rows: Sequence[ResultRow] | Sequence[LossRow]) -> None:
    """The first of each stays. They can be worked out again, so they share no move's commit."""

    def write(connection: Connection) -> None:
        dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
        insert = dialect.insert(results if isinstance(rows[0], ResultRow) else losses)
        # Processes that lock rows in one order cannot deadlock.
        values = [dict(zip(rows[0]._fields, row, strict=True)) for row in sorted(rows)]
        connection.execute(insert.values(values).on_conflict_do_nothing())
        connection.commit()

    if rows:
        await database.read(write)
