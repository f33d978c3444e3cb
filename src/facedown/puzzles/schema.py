"""The database's tables for puzzles. A change here needs a migration.

A position is stored as a record and a seat. Its answer is not stored, but worked out each time.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
)

from facedown.db.outcomes import outcomes
from facedown.db.schema import metadata

# The positions in which a player went wrong, and when each comes back.
own_mistakes = Table(
    "own_mistakes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("rules", Text, nullable=False),  # Their version.
    Column("table_id", Text, ForeignKey("tables.id")),  # Null for a puzzle that was missed.
    Column("created", Double, nullable=False),
    Column("due", Double, nullable=False),
    Column("card", Text),  # What `fsrs` remembers, as JSON. Null until the first attempt.
    Column("seat", Integer, nullable=False),
    Column("record", Text, nullable=False),
    Index("ix_own_mistakes_due", "player_id", "due", "game", "rules", "table_id"),
)

# The latest puzzles that each player was shown. A mistake's record is disguised here.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("mistake_id", Text, ForeignKey("own_mistakes.id", ondelete="SET NULL"), index=True),
    Column("created", Double, nullable=False),
    Column("is_right", Boolean),  # Null until the attempt.
    Column("move", Text),  # Null also if the player asked for the answer.
    Column("seat", Integer, nullable=False),
    Column("record", Text, nullable=False),
)

# The seats whose moves have been searched for mistakes.
searched_games = Table(
    "searched_games",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    ForeignKeyConstraint(
        ["table_id", "seat"], [outcomes.c.table_id, outcomes.c.seat], ondelete="CASCADE"
    ),
)
