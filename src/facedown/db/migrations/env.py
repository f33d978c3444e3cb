"""Alembic runs this, inside the transaction that `db.connect` has begun."""

from alembic import context

from facedown.db.connect import VERSION_TABLE
from facedown.db.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
)
context.run_migrations()
