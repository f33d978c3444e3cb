"""Uploads are deleted and expire, and their games outlive them."""

import pytest

from facedown.uploads import service as uploads
from tests.server.site import play_on
from tests.tables.clustered.cluster import Cluster
from tests.uploads.test_uploading import SHEET, finished, send, upload

UPLOADS = "/games/arena/sheets/bestiary"
DAY = 24 * 60 * 60


@pytest.fixture
def cluster(any_database):
    with Cluster(any_database, 1) as running:
        yield running


@pytest.fixture
def ada(cluster):
    return cluster.first.guest("Ada")


@pytest.fixture
def bob(cluster):
    return cluster.first.guest("Bob")


@pytest.fixture
def options(ada):
    return {"fights": 1, "bestiary": upload(ada, file="marsh.csv").json()["id"]}


def delete(guest, list_id):
    return guest.site.client.delete(f"/api{UPLOADS}/{list_id}", headers=guest.headers).status_code


def opens(guest, options):
    return guest.post("/tables", game="arena", options=options).status_code == 200


def stored(cluster):
    return "".join(content for (content,) in cluster.sql("SELECT content FROM rosters"))


def test_only_its_owner_lists_and_deletes_an_upload(cluster, ada, bob, options):
    list_id = options["bestiary"]
    kept = {"id": list_id, "file": "marsh.csv", "expires": "2027-02-14T08:00:00Z"}
    assert [x.see(UPLOADS)["uploads"] for x in (ada, bob)] == [[kept], []]
    assert [delete(bob, list_id), delete(ada, "%00"), delete(ada, list_id)] == [404, 404, 204]
    assert (ada.see(UPLOADS)["uploads"], opens(bob, options)) == ([], False)
    cluster.wait(120)
    assert cluster.sql("SELECT id FROM rosters") == []


def test_a_list_stays_until_its_last_owner_deletes_it(ada, bob, options):
    upload(bob)
    delete(ada, options["bestiary"])
    assert opens(bob, options)


def test_a_deleted_list_serves_its_game_to_the_end_and_then_only_the_replay(cluster, ada, options):
    path = ada.open("arena", options=options, opponent="classic")
    delete(ada, options["bestiary"])
    cluster.restart()
    cluster.wait(120)
    assert "Heron" in stored(cluster)
    play_on(path, ada)
    assert ada.post(f"{path}/rematch").status_code == 422
    before = [ada.get(f"{path}{part}").text for part in ("", "/record", "/film")]
    cluster.wait(1)
    cluster.restart()
    assert "Heron" not in stored(cluster)
    assert [ada.get(f"{path}{part}").text for part in ("", "/record", "/film")] == before
    assert send(ada, "/films/play", before[1], step=0).status_code == 422

    upload(ada)
    cluster.restart()
    assert ada.post(f"{path}/rematch").json()["view"]["adversaries"] == 2


def test_an_unused_list_expires_and_frees_its_room(cluster, ada, bob, options, monkeypatch):
    monkeypatch.setattr(uploads, "ROOM_IN_ALL", 10_000)
    cluster.wait(20 * DAY)
    path = finished(bob, options)
    cluster.wait(29 * DAY)
    assert upload(bob, SHEET.replace("26", "27")).status_code == 429
    cluster.wait(2 * DAY)
    assert upload(bob, SHEET.replace("26", "27")).status_code == 200
    assert (ada.see(UPLOADS)["uploads"], opens(ada, options)) == ([], False)
    cluster.restart()
    assert bob.see(path)["view"]["met"] == ["Orc"]


def test_deleting_frees_a_players_own_room_at_once(ada, options, monkeypatch):
    monkeypatch.setattr(uploads, "ROOM_FOR_EACH", 10_000)
    assert upload(ada, SHEET.replace("26", "27")).status_code == 429
    delete(ada, options["bestiary"])
    assert upload(ada, SHEET.replace("26", "27")).status_code == 200
