"""The database's tables for the daily challenge. A change here needs a migration.

Attempts, streaks and the day's table have none. They are queries over the players' games.
"""

from sqlalchemy import Column, ForeignKey, Table, Text, UniqueConstraint

from facedown.db.schema import metadata

# The first player of a day adds its row.
challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),  # Also the `occasion` of its tables.
    Column("day", Text, nullable=False),  # A date in ISO 8601.
    Column("game", Text, nullable=False),
    Column("rules", Text, nullable=False),  # Their version. An edited game gets a new challenge.
    Column("options", Text, nullable=False),
    Column("opponent", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("expert", Text),  # Its `Performance` on this luck, as JSON. Null until it has played.
    UniqueConstraint("day", "game", "rules"),
)

# The players who have chosen to be named in the day's table.
shown_names = Table(
    "shown_names",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
)
