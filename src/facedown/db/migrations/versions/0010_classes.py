"""Teachers, classes and their members."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "teachers",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "classes",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("time_zone", Text, nullable=False),
        Column("join_code", Text, unique=True),
        Column("archived", Boolean, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "class_teachers",
        Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    )
    op.create_table(
        "members",
        Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("nickname", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
