"""The database's table for links that make a teacher. A change here needs a migration."""

from sqlalchemy import Column, Double, ForeignKey, Table, Text

from facedown.db.schema import metadata

teacher_links = Table(
    "teacher_links",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("inviter_id", Text, ForeignKey("players.id")),  # Null if `serve` printed the link.
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE")),  # To teach together.
    Column("created", Double, nullable=False),
)
