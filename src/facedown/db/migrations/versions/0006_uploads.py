"""Owners and an expiry for uploaded lists."""

import time

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text, text

revision = "0006"
down_revision = "0005"

_THIRTY_DAYS = 30 * 24 * 60 * 60


def upgrade() -> None:
    # A new table, so that `content` stays the last column.
    op.execute("CREATE TABLE old_rosters AS SELECT * FROM rosters")
    op.drop_table("rosters")
    op.create_table(
        "rosters",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("option", Text, nullable=False),
        Column("size", Integer, nullable=False),
        Column("expires", Double),
        Column("content", Text, nullable=False),
    )
    op.create_table(
        "uploads",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("roster_id", Text, ForeignKey("rosters.id"), primary_key=True, index=True),
        Column("file", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.execute(
        text(
            "INSERT INTO rosters "
            "SELECT id, 'arena', 'bestiary', size, :expires, content FROM old_rosters"
        ).bindparams(expires=time.time() + _THIRTY_DAYS)
    )
    # The host's list was stored in the name of the first player to open a table with it.
    # So a list that came together with a table gets no owner.
    op.execute(
        "INSERT INTO uploads SELECT player_id, id, '', created FROM old_rosters AS r "
        "WHERE NOT EXISTS (SELECT 1 FROM tables WHERE tables.options LIKE '%' || r.id || '%' "
        "AND tables.created < r.created + 10)"
    )
    op.drop_table("old_rosters")
