"""The ladders of bot assignments, with their results and latest games."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Text

revision = "0016"
down_revision = "0015"


def _part_of(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "ladders",
        Column("assignment_id", Text, _part_of("assignments.id"), primary_key=True),
        Column("nicknames", Boolean, nullable=False),
        Column("settled", Boolean, nullable=False),
    )
    op.create_table(
        "ladder_bots",
        Column("id", Text, primary_key=True),
        Column("assignment_id", Text, _part_of("assignments.id"), nullable=False, index=True),
        Column("version_id", Text, _part_of("bot_versions.id"), unique=True),
        Column("agent", Text),
        Column("standing_id", Text, nullable=False),
        Column("previous", Integer),
        Column("rounds", Integer, nullable=False, server_default="0"),
        Column("seconds", Double, nullable=False, server_default="0"),
        Column("slow", Boolean, nullable=False),
        Column("rating", Integer),
        Column("margin", Integer),
        Column("wins", Integer, nullable=False, server_default="0"),
        Column("ties", Integer, nullable=False, server_default="0"),
        Column("losses", Integer, nullable=False, server_default="0"),
    )
    op.create_table(
        "ladder_pairs",
        Column("first_id", Text, _part_of("ladder_bots.id"), primary_key=True),
        Column("second_id", Text, _part_of("ladder_bots.id"), primary_key=True, index=True),
        Column("rounds", Integer, nullable=False),
        Column("points", Double, nullable=False),
        Column("shared", Double, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("losses", Integer, nullable=False),
    )
    op.create_table(
        "ladder_games",
        Column("id", Text, primary_key=True),
        Column("assignment_id", Text, _part_of("assignments.id"), nullable=False),
        Column("first_id", Text, _part_of("ladder_bots.id"), nullable=False, index=True),
        Column("second_id", Text, _part_of("ladder_bots.id"), nullable=False, index=True),
        Column("finished", Double, nullable=False),
        Column("winner", Integer),
        Column("forfeit", Boolean, nullable=False),
        Column("record", Text, nullable=False),
        Column("outputs", Text, nullable=False),
        Index("ix_ladder_games_latest", "assignment_id", "finished"),
    )
