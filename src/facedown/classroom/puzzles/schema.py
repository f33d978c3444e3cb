"""The database's tables for assigned puzzles and for votes. A change here needs a migration.

A student's rows name their class, which is how erasing and merging a student find them.
"""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table, Text

from facedown.db.schema import metadata

set_puzzles = Table(
    "set_puzzles",
    metadata,
    Column(
        "assignment_id", Text, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("number", Integer, primary_key=True),  # From 1.
    Column("record", Text, nullable=False),  # It has secrets, and never leaves the server.
    Column("seat", Integer, nullable=False),
)

set_attempts = Table(
    "set_attempts",
    metadata,
    Column(
        "assignment_id", Text, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("number", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
    Column("move", Text, nullable=False),  # With the student's disguise taken off.
    Column("is_right", Boolean, nullable=False),
    Column("created", Double, nullable=False),
)

# A class has one vote at a time, and the next one replaces it.
votes = Table(
    "votes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False, unique=True),
    Column("record", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("created", Double, nullable=False),
)

ballots = Table(
    "ballots",
    metadata,
    Column("vote_id", Text, ForeignKey("votes.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
    Column("move", Text, nullable=False),
)
