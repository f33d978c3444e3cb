"""Which PostgreSQL databases a server takes."""

import psycopg
import pytest

from facedown.db.connect import open_engine
from facedown.errors import BadInput
from tests.tables.clustered.cluster import Cluster


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1", "WIN1251", "EUC_TW"])
def test_a_database_that_cannot_hold_every_name_is_refused_untouched(postgres, encoding):
    url = postgres.new_database(encoding)
    with pytest.raises(BadInput, match=f"encoding {encoding}.*createdb --encoding=UTF8"):
        open_engine(url)
    with psycopg.connect(url, client_encoding="UTF8") as connection:
        assert not connection.execute("SELECT 1 FROM pg_stat_user_tables").fetchall()


def test_the_hosts_client_encoding_does_not_limit_names(postgres, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    with Cluster(url, 1) as cluster:
        guest = cluster.first.guest("Ада 林")
        cluster.restart()
        assert guest.get("/me").json()["name"] == "Ада 林"


@pytest.mark.parametrize("has_other_table", [False, True])
def test_an_extensions_tables_and_views_do_not_make_a_database_foreign(postgres, has_other_table):
    url = postgres.new_database()
    with psycopg.connect(url) as connection:
        connection.execute("CREATE EXTENSION pg_stat_statements")  # It has two views.
        connection.execute("CREATE TABLE spatial_ref_sys ()")
        connection.execute("ALTER EXTENSION pg_stat_statements ADD TABLE spatial_ref_sys")
        if has_other_table:
            connection.execute("CREATE TABLE grades ()")
    if has_other_table:
        with pytest.raises(BadInput, match="something other"):
            open_engine(url)
    else:
        open_engine(url).dispose()
