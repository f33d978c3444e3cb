"""Accounts, tokens that expire, clocks, invitations, and seats handed to the computer."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "accounts",
        Column("student_id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, unique=True),
        Column("password", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.add_column("tokens", Column("renewed", Double))
    op.create_index("ix_tokens_player_id", "tokens", ["player_id"])
    op.add_column("tables", Column("clock", Double))
    op.add_column("tables", Column("invited_id", Text))
    op.create_index("ix_tables_finished", "tables", ["finished"])
    op.add_column("seats", Column("stand_in", Text))
    op.add_column("seats", Column("attended", Double))
    op.add_column("tables", Column("offered_by", Integer))
    op.add_column("tables", Column("inherited", Integer))
    op.add_column("tables", Column("version", Integer, nullable=False, server_default="0"))
    op.create_table(
        "uptimes",
        Column("began", Double, primary_key=True),
        Column("ended", Double, nullable=False),
    )
