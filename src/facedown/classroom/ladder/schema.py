"""The database's tables for ladders. A change here needs a migration.

Every row goes with its assignment or its bot, so deleting and erasing need no code of their own.
"""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from facedown.db.schema import metadata


def _part_of(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


ladders = Table(
    "ladders",
    metadata,
    Column("assignment_id", Text, _part_of("assignments.id"), primary_key=True),
    Column("nicknames", Boolean, nullable=False),
    Column("settled", Boolean, nullable=False),  # Whether the latest fit asked for no more games.
)

# A level, or a student's version until another one counts.
bots = Table(
    "ladder_bots",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assignment_id", Text, _part_of("assignments.id"), nullable=False, index=True),
    Column("version_id", Text, _part_of("bot_versions.id"), unique=True),
    Column("agent", Text),
    # What replies call it. A student's versions share one. It is not the player's id, which other
    # pages show beside the real name.
    Column("standing_id", Text, nullable=False),
    Column("previous", Integer),  # The last rating of the version that it replaced.
    # All that it has cost, also against bots that have gone.
    Column("rounds", Integer, nullable=False, server_default="0"),
    Column("seconds", Double, nullable=False, server_default="0"),
    Column("slow", Boolean, nullable=False),
    # The rest is from the latest fit.
    Column("rating", Integer),
    Column("margin", Integer),  # Half of the rating's 95% interval.
    Column("wins", Integer, nullable=False, server_default="0"),
    Column("ties", Integer, nullable=False, server_default="0"),
    Column("losses", Integer, nullable=False, server_default="0"),
)

# The sums over a pair's rounds, from the first bot's side. A pair may have a row each way.
pairs = Table(
    "ladder_pairs",
    metadata,
    Column("first_id", Text, _part_of("ladder_bots.id"), primary_key=True),
    Column("second_id", Text, _part_of("ladder_bots.id"), primary_key=True, index=True),
    Column("rounds", Integer, nullable=False),
    Column("points", Double, nullable=False),  # A round's score is from 0 to 1.
    Column("shared", Double, nullable=False),  # See `ratings.ladder.Evidence`.
    Column("wins", Integer, nullable=False),  # Of games, which are two a round.
    Column("losses", Integer, nullable=False),
)

# Each student's latest games, for replays. The first bot had seat 0.
games = Table(
    "ladder_games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assignment_id", Text, _part_of("assignments.id"), nullable=False),
    Column("first_id", Text, _part_of("ladder_bots.id"), nullable=False, index=True),
    Column("second_id", Text, _part_of("ladder_bots.id"), nullable=False, index=True),
    Column("finished", Double, nullable=False),
    Column("winner", Integer),
    Column("forfeit", Boolean, nullable=False),
    # It has no names, no forfeit's cause, and only the rows of a secret list that were met.
    Column("record", Text, nullable=False),
    Column("outputs", Text, nullable=False),  # Each seat's `BotOutput`, as JSON.
    Index("ix_ladder_games_latest", "assignment_id", "finished"),
)
