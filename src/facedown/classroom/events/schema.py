"""The database's tables for live events. A change here needs a migration."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table, Text

from facedown.db.schema import metadata

events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False, index=True),
    # The class's id until the event has finished. It is unique, so a class has one at a time.
    Column("running_in", Text, unique=True),
    Column("kind", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("clock", Integer, nullable=False),
    Column("seed", Text),  # Of the luck that everybody shares. It never leaves the server.
    Column("nicknames", Boolean, nullable=False),
    Column("started", Double, nullable=False),
    Column("ends", Double, nullable=False),  # No game starts after this.
    Column("closes", Double, nullable=False),  # No game counts that ends after this.
    Column("version", Integer, nullable=False),  # For optimistic locking.
)

# The students who have come to an event. Their points are a query over `event_games`.
entrants = Table(
    "entrants",
    metadata,
    Column("event_id", Text, ForeignKey("events.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("pause", Text),  # "paused" by choice, or "away" after a game that they did not play.
    Column("ready", Double, nullable=False),  # From when they may be paired.
    Column("last_table", Text),
)

event_games = Table(
    "event_games",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("event_id", Text, ForeignKey("events.id"), nullable=False, index=True),
    Column("verdict", Text),  # See scoring.py. Null until the game's end has been dealt with.
)

# The students who have a class's event page open, in any process.
attendance = Table(
    "attendance",
    metadata,
    Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("process", Text, primary_key=True),
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False),  # It is renewed, as a process may die.
)
