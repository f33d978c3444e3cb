"""Slips that sign a student in, and links that make a teacher."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Text

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "slips",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("digest", Text, nullable=False, unique=True),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "teacher_links",
        Column("digest", Text, primary_key=True),
        Column("inviter_id", Text, ForeignKey("players.id")),
        Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE")),
        Column("created", Double, nullable=False),
    )
