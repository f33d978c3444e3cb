"""The SQL for progress. Results and losses are stored by seat, so they follow a guest's games."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import case, select

from facedown.db.database import Database
from facedown.db.schema import losses, results, seats, tables


class Played(NamedTuple):
    """A finished game from one player's side."""

    table_id: str
    game: str
    options: str
    finished: float
    seat: int
    opponent: str | None  # A built-in agent.
    winner: int | None
    first_score: int
    second_score: int
    cut_short: bool
    is_reviewed: bool
    loss: float | None


async def played(
    database: Database, player_id: str, *, against: tuple[str, str] | None = None
) -> list[Played]:
    """The games that count towards a player's progress, the latest first.

    `against` is a game and a built-in agent.
    """
    mine, theirs = seats.alias(), seats.alias()
    wanted = (
        select(*tables.c["id", "game", "options", "finished"], mine.c.seat, theirs.c.agent)
        .add_columns(*results.c["winner", "first_score", "second_score", "cut_short"])
        .add_columns(losses.c.seat.is_not(None), losses.c.mean)
        .select_from(tables.join(results))
        .join(mine, (mine.c.table_id == tables.c.id) & (mine.c.player_id == player_id))
        .join(theirs, (theirs.c.table_id == tables.c.id) & (theirs.c.seat != mine.c.seat))
        .outerjoin(losses, (losses.c.table_id == tables.c.id) & (losses.c.seat == mine.c.seat))
        .where(case({0: results.c.first_counts, 1: results.c.second_counts}, value=mine.c.seat))
        .where(tables.c.finished.is_not(None))
        .order_by(tables.c.finished.desc(), tables.c.id.desc())
    )
    if against is not None:
        wanted = wanted.where(tables.c.game == against[0], theirs.c.agent == against[1])
    return await database.read(lambda connection: [Played(*x) for x in connection.execute(wanted)])


async def is_reviewed(database: Database, table_id: str, seat: int) -> bool:
    saved = select(losses).filter_by(table_id=table_id, seat=seat)
    return await database.read(lambda connection: connection.execute(saved).first() is not None)


async def save_losses(database: Database, table_id: str, means: Mapping[int, float | None]) -> None:
    """Stores each seat's mean loss, unless an earlier review has stored one."""
    # Sorted, because processes that lock rows in one order cannot deadlock.
    rows = [{"table_id": table_id, "seat": seat, "mean": means[seat]} for seat in sorted(means)]
    await database.transaction(
        lambda tx: tx.execute(tx.insert(losses).values(rows).on_conflict_do_nothing())
    )
