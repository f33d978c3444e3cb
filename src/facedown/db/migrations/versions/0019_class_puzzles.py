"""The puzzles that teachers assign, with students' attempts, and a class's vote on a move."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0019"
down_revision = "0018"


def _part_of(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "set_puzzles",
        Column("assignment_id", Text, _part_of("assignments.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("record", Text, nullable=False),
        Column("seat", Integer, nullable=False),
    )
    op.create_table(
        "set_attempts",
        Column("assignment_id", Text, _part_of("assignments.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
        Column("move", Text, nullable=False),
        Column("is_right", Boolean, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "votes",
        Column("id", Text, primary_key=True),
        Column("class_id", Text, ForeignKey("classes.id"), nullable=False, unique=True),
        Column("record", Text, nullable=False),
        Column("seat", Integer, nullable=False),
        Column("revealed", Boolean, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "ballots",
        Column("vote_id", Text, _part_of("votes.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
        Column("move", Text, nullable=False),
    )
