"""The database's table for assignments. A change here needs a migration.

Progress has no table. It is a query over the students' games, bots and attempts at puzzles.
"""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Table, Text

from facedown.db.schema import metadata

assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),  # Also the `occasion` of the tables that it opens.
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("rules", Text),  # Their version, as in `tables`.
    Column("options", Text, nullable=False),
    Column("task", Text, nullable=False),  # One of the models in kinds.py, as JSON.
    Column("hints", Boolean, nullable=False),
    # Whether the game's losses are percentages, which is needed even when it is not loaded.
    Column("percent", Boolean, nullable=False),
    Column("seed", Text),  # The secret luck of a shared deal, of graded games or of puzzles.
    Column("deadline", Double, nullable=False),
    Column("created", Double, nullable=False),
)
