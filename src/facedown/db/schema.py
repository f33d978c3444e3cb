"""The database's tables. Every change here needs a new file in `migrations/versions`.

Times are seconds since 1970. When two writers race, a unique key makes one of them fail.
"""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, MetaData, Table, Text

# SQLite can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created", Double, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("student_id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, unique=True),
    Column("password", Text, nullable=False),  # An argon2 hash.
    Column("created", Double, nullable=False),
)

# A slip has a code that signs a student in. A teacher prints it, so the teacher knows the code too.
slips = Table(
    "slips",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("created", Double, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("created", Double, nullable=False),
    Column("renewed", Double),  # A token expires some time after this, or else after `created`.
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    # The table at which "Start again" opened this one.
    Column("previous_id", Text, ForeignKey("tables.id"), unique=True),
    Column("created", Double, nullable=False),
    # The entries say the same, but this finds unfinished games without replaying any.
    Column("finished", Double, index=True),
    Column("clock", Double),  # Seconds for each move.
    Column("invited_id", Text),  # The only player who may take the free seat.
    Column("offered_by", Integer),  # The seat at the previous table that offered this one.
    Column("inherited", Integer),  # How many entries were copied from a record.
    # For optimistic locking. It counts changes only where processes share the database.
    Column("version", Integer, nullable=False, server_default="0"),
    Column("hints", Boolean),  # Whether two people may ask for them.
    Column("rules", Text),  # The version of the game's rules, or NULL for version 1.
    # Only a set table has these. `tables.set_tables.Terms` explains them.
    Column("occasion", Text, index=True),
    Column("back", Text),
    Column("seed", Text),
    Column("closed_until", Double, index=True),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("player_id", Text, ForeignKey("players.id"), index=True),
    Column("agent", Text),
    Column("created", Double, nullable=False),
    Column("stand_in", Text),  # The agent to which a person has handed the seat.
    Column("attended", Double),  # When its person was last seen there, to about a minute.
    # The latest time that the seat's clock stood still while its player waited for a hint.
    Column("paused", Double),
    Column("resumed", Double),
    # Whether its person had the coach's advice during the game. NULL for older games: unknown.
    Column("helped", Boolean),
)

# Each `line` is a line of the table's record.
entries = Table(
    "entries",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("line", Text, nullable=False),
    Column("created", Double, nullable=False),
    sqlite_with_rowid=False,
)

# The spans of time in which moves could be made. Only these count towards a table's expiry.
uptimes = Table(
    "uptimes",
    metadata,
    Column("began", Double, primary_key=True),
    Column("ended", Double, nullable=False),
)

# What each player has met in a game, such as Arena's adversaries.
discoveries = Table(
    "discoveries",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("created", Double, nullable=False),
)

# Lists read from uploaded sheets. A table's options name one by its id.
rosters = Table(
    "rosters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("option", Text, nullable=False),
    Column("size", Integer, nullable=False),  # What it counts for against the limits, in bytes.
    # No table may be opened with it after this. Null once only an excerpt is kept, for old games.
    Column("expires", Double),
    Column("content", Text, nullable=False),  # Last, so that SQLite reads the rest without it.
)

# The players who have uploaded a list's rows, and so may read them all.
uploads = Table(
    "uploads",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("roster_id", Text, ForeignKey("rosters.id"), primary_key=True, index=True),
    Column("file", Text, nullable=False),  # Its name, or empty if the rows came in a request.
    Column("created", Double, nullable=False),
)

# Written in the transaction that finishes a game, so that progress replays nothing.
# Only a table whose entries are damaged can be finished and have no result.
results = Table(
    "results",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("winner", Integer),
    Column("first_score", Integer, nullable=False),
    Column("second_score", Integer, nullable=False),
    Column("cut_short", Boolean, nullable=False),  # By a resignation, or from outside.
    # Whether the game is part of each seat's progress.
    Column("first_counts", Boolean, nullable=False),
    Column("second_counts", Boolean, nullable=False),
)

# What each seat's review found. It is written when the game is first reviewed.
losses = Table(
    "losses",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("mean", Double),  # For a move, in the game's own unit. Null if none was judged.
    # As in `coach.review.SkillAndLuck`. They are null in older reviews.
    Column("luck", Double),
    Column("exact", Boolean),
    Column("grades", Text),
)
