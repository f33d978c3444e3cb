"""The version of the rules that each table is played under. Earlier tables all have the first."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("tables", Column("rules", Text))
