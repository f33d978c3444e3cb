"""Live events, their students and games, and who is present."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "events",
        Column("id", Text, primary_key=True),
        Column("class_id", Text, ForeignKey("classes.id"), nullable=False, index=True),
        Column("running_in", Text, unique=True),
        Column("kind", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("agent", Text, nullable=False),
        Column("clock", Integer, nullable=False),
        Column("seed", Text),
        Column("nicknames", Boolean, nullable=False),
        Column("started", Double, nullable=False),
        Column("ends", Double, nullable=False),
        Column("closes", Double, nullable=False),
        Column("version", Integer, nullable=False),
    )
    op.create_table(
        "entrants",
        Column("event_id", Text, ForeignKey("events.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("pause", Text),
        Column("ready", Double, nullable=False),
        Column("last_table", Text),
    )
    op.create_table(
        "event_games",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("event_id", Text, ForeignKey("events.id"), nullable=False, index=True),
        Column("verdict", Text),
    )
    op.create_table(
        "attendance",
        Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("process", Text, primary_key=True),
        Column("since", Double, nullable=False),
        Column("until", Double, nullable=False),
    )
