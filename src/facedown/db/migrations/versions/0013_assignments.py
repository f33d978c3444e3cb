"""Assignments."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Text

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "assignments",
        Column("id", Text, primary_key=True),
        Column("class_id", Text, ForeignKey("classes.id"), nullable=False, index=True),
        Column("title", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("rules", Text),
        Column("options", Text, nullable=False),
        Column("task", Text, nullable=False),
        Column("hints", Boolean, nullable=False),
        Column("percent", Boolean, nullable=False),
        Column("seed", Text),
        Column("deadline", Double, nullable=False),
        Column("created", Double, nullable=False),
    )
