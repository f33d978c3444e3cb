"""Uploaded bots, with their queue."""

from alembic import op
from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
    UniqueConstraint,
)

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    assignment = ForeignKey("assignments.id", ondelete="CASCADE")
    op.create_table(
        "bot_versions",
        Column("id", Text, primary_key=True),
        Column("assignment_id", Text, assignment, nullable=False),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("number", Integer, nullable=False),
        Column("file", Text, nullable=False),
        Column("digest", Text, nullable=False),
        Column("locale", Text, nullable=False),
        Column("created", Double, nullable=False),
        Column("works", Boolean),
        Column("counts", Boolean, nullable=False),
        Column("language", Text),
        Column("fingerprint", Text),
        Column("progress", Double, nullable=False),
        Column("scores", Text),
        Column("forfeits", Integer),
        Column("grade", Double),
        Column("has_feedback", Boolean, nullable=False),
        Column("step", Text, index=True),
        Column("claim", Text),
        Column("due", Double, nullable=False),
        Column("failures", Integer, nullable=False),
        Column("trouble", Text),
        Column("seconds", Double, nullable=False),
        Column("worked", Double, nullable=False),
        UniqueConstraint("assignment_id", "player_id", "number"),
    )
    version = ForeignKey("bot_versions.id", ondelete="CASCADE")
    op.create_table(
        "bot_parts",
        Column("version_id", Text, version, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
