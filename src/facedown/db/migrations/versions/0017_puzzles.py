"""The puzzles that players were shown, and their own mistakes with a schedule."""

from alembic import op
from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Text,
)

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "own_mistakes",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("game", Text, nullable=False),
        Column("rules", Text, nullable=False),
        Column("table_id", Text, ForeignKey("tables.id")),
        Column("created", Double, nullable=False),
        Column("due", Double, nullable=False),
        Column("card", Text),
        Column("seat", Integer, nullable=False),
        Column("record", Text, nullable=False),
        Index("ix_own_mistakes_due", "player_id", "due", "game", "rules", "table_id"),
    )
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("game", Text, nullable=False),
        Column("mistake_id", Text, ForeignKey("own_mistakes.id", ondelete="SET NULL"), index=True),
        Column("created", Double, nullable=False),
        Column("is_right", Boolean),
        Column("move", Text),
        Column("seat", Integer, nullable=False),
        Column("record", Text, nullable=False),
    )
    op.create_table(
        "searched_games",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        ForeignKeyConstraint(
            ["table_id", "seat"], ["outcomes.table_id", "outcomes.seat"], ondelete="CASCADE"
        ),
    )
