"""Clocks that pause for a hint."""

from alembic import op
from sqlalchemy import Column, Double

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seats", Column("paused", Double))
    op.add_column("seats", Column("resumed", Double))
