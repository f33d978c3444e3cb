"""What the last release stored opens whole.

Everything in `released/` was written by commit 34ba2ef, and cannot be written again by later
code. Its two SQLite files are kept as SQL text. `answers.json` is what its server replied.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from facedown import Match
from facedown.db.connect import open_engine
from tests.server.site import Guest, play_on
from tests.tables.clustered.cluster import Cluster
from tests.tournaments.classes import InlineWorkers, command, finish, records, stamps, standings

RELEASED = Path(__file__).parent / "released"


def restore(dump, file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript((RELEASED / dump).read_text("utf-8"))
    return file


def answers():
    return json.loads((RELEASED / "answers.json").read_text("utf-8"))


def sign_in(site, student_id, password):
    body = {"student_id": student_id, "password": password}
    reply = site.client.post("/api/sessions", json=body)
    assert reply.status_code == 200, reply.text
    return Guest(site, reply.json()["token"])


def as_released(reply, old):
    """A reply without the keys that have been added since."""
    if isinstance(old, dict):
        return {key: as_released(reply[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [as_released(*pair) for pair in zip(reply, old, strict=True)]
    return reply


def test_its_database_keeps_accounts_games_uploads_and_progress(tmp_path):
    old = answers()
    cluster = Cluster(f"sqlite:///{restore('database.sql', tmp_path / 'games.db')}", 1)
    with patch("time.time", lambda: cluster.time):  # The upgrade sets when uploads expire.
        open_engine(cluster.url).dispose()
    with cluster:
        site = cluster.first
        ada, bob = sign_in(site, "007", "ada-secret"), sign_in(site, "s8", "bob-secret")
        eve = Guest(site, old["guest_token"])
        assert [x.see("/me")["name"] for x in (ada, bob, eve)] == ["Ada", "李明", "Eve"]
        for player, progress in zip((ada, bob), old["progress"].values(), strict=True):
            for game in progress["games"]:
                del game["scale"]["unit"]  # A label, which has been reworded since.
            assert as_released(player.see("/progress"), progress) == progress
        assert len({(x["game"], x["result"] is None) for x in old["tables"].values()}) == 8
        for path, table in old["tables"].items():
            assert as_released(ada.see(path), table) == table
            if table["result"]:
                assert ada.get(f"{path}/record").text == old["records"][path]
            else:
                play_on(path, ada, eve, moves=1)
                assert ada.see(path)["step"] == table["step"] + 1
        uploads = ada.see("/games/arena/sheets/bestiary")["uploads"]
        assert [upload["id"] for upload in uploads] == [old["upload"]]


def test_its_record_replays_to_the_same_result():
    old = answers()
    result = Match.load(RELEASED / "record.jsonl").result
    expected = old["tables"][old["record_of"]]["result"]
    assert (result["winner"], list(result["scores"])) == (expected["winner"], expected["scores"])


def test_its_tournament_goes_on_without_playing_a_game_again(tmp_path):
    bots = shutil.copytree(RELEASED / "bots", tmp_path / "bots")
    out = shutil.copytree(RELEASED / "tournament", tmp_path / "out")
    restore("tournament/games.sql", out / "games.db")
    before = standings(out), records(out), stamps(out)
    (out / "standings.csv").unlink()
    finish(command(bots, out, "--games", 4))
    assert (standings(out), records(out), stamps(out)) == before
    assert len(records(out)) == 4


def test_its_half_done_tournament_ends_with_the_same_games(tmp_path, monkeypatch):
    monkeypatch.setattr("facedown.tournaments.report.MOST_REPLAYS", 0)
    bots = shutil.copytree(RELEASED / "bots", tmp_path / "bots")
    out = shutil.copytree(RELEASED / "tournament", tmp_path / "out")
    restore("tournament/games.sql", out / "games.db")
    whole = standings(out), records(out)
    with closing(sqlite3.connect(out / "games.db")) as database, database:
        database.execute("DELETE FROM units WHERE start = 1")
    for file in ("standings.csv", "records/ada/bob/2.jsonl", "records/ada/bob/4.jsonl"):
        (out / file).unlink()
    kept = stamps(out)
    with InlineWorkers():
        finish(command(bots, out, "--games", 4))
    assert (standings(out), records(out)) == whole
    assert stamps(out).items() > kept.items()
