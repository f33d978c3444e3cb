"""Players, their tokens and discoveries, and tables with their seats and entries."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "tokens",
        Column("digest", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("previous_id", Text, ForeignKey("tables.id"), unique=True),
        Column("created", Double, nullable=False),
        Column("finished", Double),
    )
    op.create_table(
        "seats",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("name", Text, nullable=False),
        Column("player_id", Text, ForeignKey("players.id"), index=True),
        Column("agent", Text),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "entries",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("line", Text, nullable=False),
        Column("created", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "discoveries",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("game", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("created", Double, nullable=False),
    )
