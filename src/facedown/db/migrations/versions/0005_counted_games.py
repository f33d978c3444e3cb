"""Clocks that pause for a hint, and whether a game counts towards each seat's progress."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seats", Column("paused", Double))
    op.add_column("seats", Column("resumed", Double))
    op.drop_table("results")  # Its rows are worked out again from the entries.
    op.create_table(
        "results",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("winner", Integer),
        Column("first_score", Integer, nullable=False),
        Column("second_score", Integer, nullable=False),
        Column("cut_short", Boolean, nullable=False),
        Column("first_counts", Boolean, nullable=False),
        Column("second_counts", Boolean, nullable=False),
    )
