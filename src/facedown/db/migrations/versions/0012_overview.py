"""Each player's outcomes and mistakes, and the claims on background reviews.

Earlier reviews stored neither their mistakes nor how many moves they judged, so every earlier game
starts as unreviewed here. Its row in `losses` stays.
"""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKeyConstraint, Integer, Text, text

revision = "0012"
down_revision = "0011"

_EARLIER_GAMES = """
INSERT INTO outcomes (table_id, seat, player_id, game, outcome, active)
SELECT mine.table_id, mine.seat, mine.player_id, tables.game,
    CASE WHEN NOT CASE mine.seat WHEN 0 THEN first_counts ELSE second_counts END THEN NULL
        WHEN winner IS NULL THEN 'tied'
        WHEN winner = mine.seat THEN 'won'
        ELSE 'lost' END,
    CASE WHEN cut_short THEN coalesce(mine.attended, mine.created) ELSE finished END
FROM tables
JOIN results ON results.table_id = tables.id
JOIN seats AS mine ON mine.table_id = tables.id
JOIN seats AS theirs ON theirs.table_id = tables.id AND theirs.seat = 1 - mine.seat
WHERE mine.player_id IS NOT NULL AND finished IS NOT NULL
"""


def upgrade() -> None:
    op.create_index("uq_seats_holder", "seats", ["table_id", "seat", "player_id"], unique=True)
    op.create_table(
        "outcomes",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("player_id", Text),
        Column("game", Text, nullable=False),
        Column("occasion", Text),
        Column("outcome", Text),
        Column("active", Double, nullable=False),
        Column("judged", Integer),
        Column("loss", Double),
        _follows_seat(),
        sqlite_with_rowid=False,
    )
    op.execute(_EARLIER_GAMES)
    op.create_index(
        "ix_outcomes_totals",
        "outcomes",
        ["player_id", "game", "outcome", "judged", "loss", "active", "occasion"],
    )
    op.create_index(
        "ix_outcomes_unreviewed",
        "outcomes",
        ["player_id", "game", "judged"],
        sqlite_where=text("judged IS NULL"),
        postgresql_where=text("judged IS NULL"),
    )
    op.create_table(
        "mistakes",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("kind", Text, primary_key=True),
        Column("player_id", Text),
        Column("game", Text, nullable=False),
        Column("occasion", Text),
        Column("times", Integer, nullable=False),
        Column("step", Integer, nullable=False),
        Column("loss", Double, nullable=False),
        _follows_seat(),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_mistakes_totals", "mistakes", ["player_id", "game", "kind", "loss", "times", "occasion"]
    )
    op.create_table(
        "review_claims",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("expires", Double, nullable=False),
        Column("failed", Boolean, nullable=False),
        ForeignKeyConstraint(
            ["table_id", "seat"], ["outcomes.table_id", "outcomes.seat"], ondelete="CASCADE"
        ),
    )


def _follows_seat() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["table_id", "seat", "player_id"],
        ["seats.table_id", "seats.seat", "seats.player_id"],
        onupdate="CASCADE",
        ondelete="CASCADE",
    )
