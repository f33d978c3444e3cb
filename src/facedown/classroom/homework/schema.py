"""The database's tables for uploaded bots. A change here needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from facedown.db.schema import metadata

# The topic of an event: an upload, a bot assignment or a class has changed, so there may be work.
BOTS_CHANGED = "bots"

# One row for each upload. The rows that have a `step` are the queue.
versions = Table(
    "bot_versions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assignment_id", Text, ForeignKey("assignments.id", ondelete="CASCADE"), nullable=False),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("file", Text, nullable=False),  # Its name. Several files are kept as one zip file.
    Column("digest", Text, nullable=False),
    Column("locale", Text, nullable=False),  # The language of its fault and its feedback.
    Column("created", Double, nullable=False),
    Column("works", Boolean),  # Whether it passed its check. Null until then.
    Column("counts", Boolean, nullable=False),  # Whether it is the student's latest that works.
    Column("language", Text),  # Of its source.
    Column("fingerprint", Text),
    Column("progress", Double, nullable=False),  # The share of its graded games that are played.
    Column("scores", Text),  # JSON, once all of them are.
    Column("forfeits", Integer),
    Column("grade", Double),
    Column("has_feedback", Boolean, nullable=False),
    Column("step", Text, index=True),  # Its next job.
    Column("claim", Text),  # A token, held by the process that runs the job.
    Column("due", Double, nullable=False),  # When the claim expires, or a failed job is retried.
    Column("failures", Integer, nullable=False),  # In a row.
    Column("trouble", Text),  # Why its job last failed.
    Column("seconds", Double, nullable=False),  # How long its jobs have taken in all.
    Column("worked", Double, nullable=False),  # When its latest job ended.
    UniqueConstraint("assignment_id", "player_id", "number"),
)

# What is large, such as the upload and the built program. `versions.Part` names them.
parts = Table(
    "bot_parts",
    metadata,
    Column("version_id", Text, ForeignKey("bot_versions.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
