"""Uploaded lists, which tables name by their ids."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "rosters",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("size", Integer, nullable=False),
        Column("created", Double, nullable=False),
        Column("content", Text, nullable=False),
    )
