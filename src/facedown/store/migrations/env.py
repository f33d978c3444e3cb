"""Alembic runs this, inside the transaction that `store.opening` has begun."""

from alembic import context

from facedown.store.opening import VERSION_TABLE
from facedown.store.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
)
context.run_migrations()
