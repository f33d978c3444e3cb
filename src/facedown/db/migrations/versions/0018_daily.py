"""The daily challenge, and the luck and grades of a stored review."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Text, UniqueConstraint

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("losses", Column("luck", Double))
    op.add_column("losses", Column("exact", Boolean))
    op.add_column("losses", Column("grades", Text))
    op.create_table(
        "challenges",
        Column("id", Text, primary_key=True),
        Column("day", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("rules", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("opponent", Text, nullable=False),
        Column("seed", Text, nullable=False),
        Column("expert", Text),
        UniqueConstraint("day", "game", "rules"),
    )
    op.create_table(
        "shown_names",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    )
