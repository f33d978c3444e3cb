"""The database's tables that say, player by player, how their finished games went.

They repeat columns of other tables, so that a whole class is summed from one covering index with
no join. The copy of `player_id` follows the seat by a cascade, when a guest signs in to an account
or a student is erased. A change here needs a migration.
"""

from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    case,
    exists,
    func,
    insert,
    null,
    select,
    text,
)

from facedown.db.schema import metadata, results, seats, tables

Index("uq_seats_holder", *seats.c["table_id", "seat", "player_id"], unique=True)


def _follows_seat() -> ForeignKeyConstraint:
    names = ["table_id", "seat", "player_id"]
    return ForeignKeyConstraint(
        names, [seats.c[name] for name in names], onupdate="CASCADE", ondelete="CASCADE"
    )


_UNREVIEWED = text("judged IS NULL")

# A row for each person's seat at a finished game that had an opponent.
outcomes = Table(
    "outcomes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player_id", Text),
    Column("game", Text, nullable=False),
    Column("occasion", Text),
    Column("outcome", Text),  # Won, tied or lost. Null if the game does not count for the seat.
    Column("active", Double, nullable=False),  # When the player was last at the table.
    Column("judged", Integer),  # The judged moves, counted by weight. Null until the review.
    Column("loss", Double),  # The sum over those moves.
    _follows_seat(),
    Index(
        "ix_outcomes_totals", "player_id", "game", "outcome", "judged", "loss", "active", "occasion"
    ),
    Index(
        "ix_outcomes_unreviewed",
        "player_id",
        "game",
        "judged",
        sqlite_where=_UNREVIEWED,
        postgresql_where=_UNREVIEWED,
    ),
    sqlite_with_rowid=False,
)

# A row for each kind of mistake that a seat made, in a game that counts for it.
mistakes = Table(
    "mistakes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("player_id", Text),
    Column("game", Text, nullable=False),
    Column("occasion", Text),
    Column("times", Integer, nullable=False),
    Column("step", Integer, nullable=False),  # This and the loss are the worst such move's.
    Column("loss", Double, nullable=False),
    _follows_seat(),
    Index("ix_mistakes_totals", "player_id", "game", "kind", "loss", "times", "occasion"),
    sqlite_with_rowid=False,
)

# The background reviews that a process is making, or has given up.
review_claims = Table(
    "review_claims",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("expires", Double, nullable=False),  # Then another process may take it over.
    Column("failed", Boolean, nullable=False),
    ForeignKeyConstraint(
        ["table_id", "seat"], [outcomes.c.table_id, outcomes.c.seat], ondelete="CASCADE"
    ),
)


class AddOutcomes(NamedTuple):
    """A row for the group commit. It follows the table's result."""

    at_table: str


_theirs = seats.alias()
_counts = case({0: results.c.first_counts, 1: results.c.second_counts}, value=seats.c.seat)
ADD_OUTCOMES = insert(outcomes).from_select(
    ["table_id", "seat", "player_id", "game", "occasion", "outcome", "active"],
    select(
        *seats.c["table_id", "seat", "player_id"],
        *tables.c["game", "occasion"],
        case(
            (~_counts, null()),
            (results.c.winner.is_(None), "tied"),
            (results.c.winner == seats.c.seat, "won"),
            else_="lost",
        ),
        # An abandoned game is ended long after its player has left.
        case(
            (results.c.cut_short, func.coalesce(seats.c.attended, seats.c.created)),
            else_=tables.c.finished,
        ),
    )
    .select_from(tables.join(results).join(seats))
    .join(_theirs, (_theirs.c.table_id == tables.c.id) & (_theirs.c.seat != seats.c.seat))
    .where(tables.c.id == bindparam("at_table"), seats.c.player_id.is_not(None))
    # A game whose last entries were lost can finish a second time.
    .where(~exists().where(outcomes.c.table_id == tables.c.id)),
)
