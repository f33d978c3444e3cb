"""A database from before uploads had owners opens whole."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, text

import facedown.db
from facedown.db.connect import VERSION_TABLE
from tests.server.site import Guest
from tests.tables.clustered.cluster import Cluster
from tests.uploads.test_uploading import finished, upload

MOTH = {"name": "Moth", "level": 1, "points": 1, "life": 1, "attack": 1, "defence": 1}
OLD_ROSTERS = (
    "SELECT id, player_id, size, created, content FROM rosters JOIN uploads ON id = roster_id"
)


def copy_into_the_fourth_schema(engine, url):
    config = Config()
    config.set_main_option("script_location", str(Path(facedown.db.__file__).parent / "migrations"))
    old, schema = create_engine(url), MetaData()
    with old.begin() as target, engine.connect() as source:
        config.attributes["connection"] = target
        command.upgrade(config, "0004")
        schema.reflect(target)
        for table in schema.sorted_tables:
            query = text(OLD_ROSTERS) if table.name == "rosters" else table.select()
            rows = source.execute(query).mappings().all()
            if rows and table.name != VERSION_TABLE:
                target.execute(table.insert(), rows)
    old.dispose()


def test_the_fourth_schema_keeps_its_uploads_and_their_games(site, ada, bob, any_database):
    options = {"fights": 1, "bestiary": upload(ada).json()["id"]}
    site.time += 60
    over, playing = finished(ada, options), ada.open("arena", bob, options=options)
    # The host's list was stored in the same way: with a table, in its opener's name.
    hosts = finished(bob, {"fights": 1, "bestiary": [MOTH, MOTH | {"name": "Owl", "level": 9}]})
    before = [ada.get(path).text for path in (over, playing, hosts, f"{over}/record")]
    url = any_database.replace("games.db", "old.db")
    copy_into_the_fourth_schema(site.engine, url)

    with Cluster(url, 1) as upgraded:
        ada, bob = (Guest(upgraded.first, x.token) for x in (ada, bob))
        assert [ada.get(path).text for path in (over, playing, hosts, f"{over}/record")] == before
        assert ada.move(playing, "unmet heron").json()["view"]["adversary"]["life"] == 26
        assert "Owl" not in bob.get(f"{hosts}/record").text
        assert upgraded.sql("SELECT roster_id FROM uploads") == [(options["bestiary"],)]
