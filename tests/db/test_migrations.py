from pathlib import Path

from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

import facedown.db
import facedown.server.app  # noqa: F401  It adds the features' tables to the metadata.
from facedown.db.connect import VERSION_TABLE, open_engine
from facedown.db.schema import metadata


def test_the_first_schema_upgrades_to_todays_with_its_rows(any_database):
    config = Config()
    config.set_main_option("script_location", str(Path(facedown.db.__file__).parent / "migrations"))
    old = create_engine(any_database)
    with old.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        connection.execute(
            text("INSERT INTO tables VALUES ('t', 'pigtail', '{}', false, NULL, 1, NULL)")
        )
        connection.execute(text("INSERT INTO seats VALUES ('t', 0, 'classic', NULL, 'classic', 1)"))
    old.dispose()

    engine = open_engine(any_database)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        kept = text("SELECT game, clock, agent, stand_in FROM tables JOIN seats ON id = table_id")
        assert connection.execute(kept).all() == [("pigtail", None, "classic", None)]
    engine.dispose()
