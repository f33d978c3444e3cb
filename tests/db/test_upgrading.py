"""Databases of earlier schemas open whole, with the right figures."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, text

import facedown.db
from facedown.db.connect import VERSION_TABLE, open_engine
from tests.coaching.helpers import finished_game, short_game
from tests.db.test_release import restore
from tests.server.site import Guest
from tests.tables.clustered.cluster import Cluster, eventually


def copy_into_schema(revision, engine, url):
    config = Config()
    config.set_main_option("script_location", str(Path(facedown.db.__file__).parent / "migrations"))
    old, schema = create_engine(url), MetaData()
    with old.begin() as target, engine.connect() as source:
        config.attributes["connection"] = target
        command.upgrade(config, revision)
        schema.reflect(target)
        assert "paused" not in schema.tables["seats"].c
        for table in schema.sorted_tables:
            # The source lacks the old rosters' columns, and old schemas stored no result at once.
            if table.name in (VERSION_TABLE, "rosters", "results"):
                continue
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
    old.dispose()


def test_the_second_schema_keeps_its_games_and_gains_their_progress(site, ada, bob, any_database):
    paths = [finished_game(ada), short_game(ada, friend=bob)]
    ada.move(paths[1], "draw")
    tables = [ada.see(path) for path in paths]
    url = any_database.replace("games.db", "old.db")
    copy_into_schema("0002", site.engine, url)

    with Cluster(url, 1) as upgraded:
        ada = Guest(upgraded.first, ada.token)
        assert [ada.see(path) for path in paths] == tables
        eventually(lambda: ada.see("/progress")["pending"] == 0)
        (played,) = ada.see("/progress")["games"][0]["history"]
        assert (played["id"], played["loss"] is None) == (tables[0]["id"], False)


def test_the_fourth_schema_loses_the_results_that_were_not_the_players(site, ada, any_database):
    own, lent, untouched = finished_game(ada), finished_game(ada), short_game(ada)
    ada.post(f"{untouched}/leave")
    # That schema's moves have no mark, but the seat still names its stand-in.
    handed_over = "UPDATE seats SET stand_in = 'expert' WHERE table_id = ? AND seat = 0"
    site.sql(handed_over, lent.removeprefix("/tables/"))
    result = ada.see(own)["result"]
    url = any_database.replace("games.db", "old.db")
    copy_into_schema("0004", site.engine, url)
    old = create_engine(url)
    with old.begin() as connection:
        connection.execute(text("INSERT INTO results SELECT id, 1, 0, 0, true FROM tables"))
    old.dispose()

    with Cluster(url, 1) as upgraded:
        ada = Guest(upgraded.first, ada.token)
        assert len(ada.see("/tables?mine=finished")["tables"]) == 3
        (game,) = ada.see("/progress")["games"]
        outcome = {0: "won", 1: "lost", None: "tied"}[result["winner"]]
        assert [(f"/tables/{x['id']}", x["outcome"]) for x in game["history"]] == [(own, outcome)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET line = '{' WHERE table_id = ?",
        "UPDATE entries SET line = x'ff00' WHERE table_id = ?",
        "UPDATE entries SET line = '[]' WHERE table_id = ?",
        "DELETE FROM entries WHERE table_id = ?",
        "UPDATE tables SET game = 'chess' WHERE id = ?",
        "UPDATE tables SET options = x'ff' WHERE id = ?",
        f"UPDATE tables SET game = 'arena', options = '{{\"bestiary\": \"{0:032}\"}}' WHERE id = ?",
    ],
)
def test_a_damaged_game_does_not_stop_the_upgrade(tmp_path, damage):
    """Such a game keeps the result that the release had cached, if there is one."""
    file = restore("database.sql", tmp_path / "games.db")
    with closing(sqlite3.connect(file)) as old, old:
        [(cached,)] = old.execute("SELECT table_id FROM results")
        finished = old.execute("SELECT id FROM tables WHERE finished IS NOT NULL").fetchall()
        uncached = next(table_id for (table_id,) in finished if table_id != cached)
        old.executemany(damage, [(cached,), (uncached,)])
    engine = open_engine(f"sqlite:///{file}")
    with engine.connect() as connection:
        kept = connection.execute(text("SELECT table_id FROM results")).all()
    engine.dispose()
    assert set(kept) == set(finished) - {(uncached,)}
