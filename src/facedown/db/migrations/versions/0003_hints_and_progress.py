"""Tables that allow hints, and what each finished game adds to its players' progress."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", Column("hints", Boolean))
    op.create_table(
        "results",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("winner", Integer),
        Column("first_score", Integer, nullable=False),
        Column("second_score", Integer, nullable=False),
        Column("cut_short", Boolean, nullable=False),
    )
    op.create_table(
        "losses",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("mean", Double),
    )
