"""Games that a teacher has set: shared luck, closed secrets, and who had help."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("tables", Column("occasion", Text))
    op.add_column("tables", Column("back", Text))
    op.add_column("tables", Column("seed", Text))
    op.add_column("tables", Column("closed_until", Double))
    op.create_index("ix_tables_occasion", "tables", ["occasion"])
    op.create_index("ix_tables_closed_until", "tables", ["closed_until"])
    op.add_column("seats", Column("helped", Boolean))
