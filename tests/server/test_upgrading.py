"""A database from before the coach opens whole."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

import facedown.store
from facedown.store.opening import VERSION_TABLE
from tests.server.club import Guest
from tests.server.coaching import finished_game, short_game
from tests.server.rooms.cluster import Cluster, eventually


def copy_into_the_second_schema(engine, url):
    config = Config()
    config.set_main_option(
        "script_location", str(Path(facedown.store.__file__).parent / "migrations")
    )
    old, schema = create_engine(url), MetaData()
    with old.begin() as target, engine.connect() as source:
        config.attributes["connection"] = target
        command.upgrade(config, "0002")
        schema.reflect(target)
        assert "hints" not in schema.tables["tables"].c
        for table in schema.sorted_tables:
            rows = source.execute(table.select()).mappings().all()
            if rows and table.name != VERSION_TABLE:
                target.execute(table.insert(), rows)
    old.dispose()


def test_the_second_schema_keeps_its_games_and_gains_their_progress(club, ada, bob, any_database):
    paths = [finished_game(ada), short_game(ada, friend=bob)]
    ada.move(paths[1], "draw")
    tables = [ada.see(path) for path in paths]
    url = any_database.replace("games.db", "old.db")
    copy_into_the_second_schema(club.engine, url)

    with Cluster(url, 1) as upgraded:
        ada = Guest(upgraded.first, ada.token)
        assert [ada.see(path) for path in paths] == tables
        eventually(lambda: ada.see("/progress")["pending"] == 0)
        (played,) = ada.see("/progress")["games"][0]["history"]
        assert (played["id"], played["loss"] is None) == (tables[0]["id"], False)
