"""The database's tables for teachers and classes. A change here needs a migration."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Table, Text

from facedown.db.schema import metadata

teachers = Table(
    "teachers",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("created", Double, nullable=False),
)

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("time_zone", Text, nullable=False),  # An IANA name. Deadlines are given in it.
    Column("join_code", Text, unique=True),  # Null while nobody may join.
    Column("archived", Boolean, nullable=False),
    Column("created", Double, nullable=False),
)

class_teachers = Table(
    "class_teachers",
    metadata,
    Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
)

# A class's students, who may be guests.
members = Table(
    "members",
    metadata,
    Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("nickname", Text, nullable=False),  # For the projector.
    Column("created", Double, nullable=False),
)
