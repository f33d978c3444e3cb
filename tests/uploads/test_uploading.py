"""Uploaded lists: kept once, bounded, and never shown."""

import json
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from facedown import registry
from facedown.bots.client import play_remote
from facedown.engine.list_game import list_options
from facedown.engine.replay import replay
from facedown.server.services import Services
from facedown.uploads import service as uploads
from tests.replays.films import unpack
from tests.server.site import Site, play_on

SHEET = "name,level,points,life,attack,defence\nOrc,1,20,1,1,1\nUnmet Heron,9,90,26,7,3\n"


def send(guest, path, content, **query):
    client = guest.site.client
    return client.post(f"/api{path}", content=content, params=query, headers=guest.headers)


def upload(guest, content=SHEET, **query):
    return send(guest, "/games/arena/sheets/bestiary", content, **query)


@pytest.fixture
def options(ada):
    return {"fights": 1, "bestiary": upload(ada).json()["id"]}


def finished(guest, options):
    path = guest.open("arena", options=options, opponent="classic")
    play_on(path, guest)
    return path


def test_an_upload_is_told_back_by_its_id_its_size_and_its_first_names(ada, bob, site, options):
    reply = upload(bob, SHEET.replace(",", ";").encode("utf-16")).json()
    remarks = ["This bestiary has 2 adversaries.", "The names were read as: Orc, Unmet Heron."]
    assert reply == {"id": options["bestiary"], "remarks": remarks}
    assert site.sql("SELECT count(*) FROM rosters") == [(1,)]


def test_a_bad_upload_is_refused_with_its_cause(ada, site):
    assert "In row 3: life" in upload(ada, SHEET.replace("26", "x")).json()["detail"]
    assert upload(ada, encoding="nonsense").status_code == 422
    assert upload(ada, SHEET.ljust(uploads.LARGEST_SHEET + 1)).status_code == 413
    assert send(ada, "/games/pigtail/sheets/bestiary", SHEET).status_code == 404
    assert site.client.post("/api/games/arena/sheets/bestiary", content=SHEET).status_code == 401
    assert site.sql("SELECT count(*) FROM rosters") == [(0,)]


@pytest.mark.parametrize("given", ["0" * 32, __file__])
def test_a_table_needs_a_list_that_is_here(ada, given):
    assert ada.post("/tables", game="arena", options={"bestiary": given}).status_code == 422


def test_nothing_but_its_owners_record_names_an_unmet_adversary(ada, bob, eve, options):
    path = ada.open("arena", options=options)
    told = [eve.get("/lobby"), bob.get(f"{path}/invitation"), bob.post(f"{path}/join")]
    told.append(ada.post("/games/arena/rules", options=options))
    with eve.socket(path) as socket:
        pushed = socket.receive_text()
    play_on(path, ada, bob)
    told += [ada.get(path), ada.get(f"{path}/film"), ada.get(f"{path}/log")]
    assert {reply.status_code for reply in told} == {200}
    assert "Heron" not in pushed + "".join(reply.text for reply in told)
    record = replay(ada.get(f"{path}/record").content, registry.open_game, source="")
    assert record.game.bestiary.find("unmet heron").life == 26


def test_a_table_outlives_a_restart_and_passes_its_list_on(ada, site):
    rows = [{"name": "Moth", "level": 1, "points": 1, "life": 1, "attack": 1, "defence": 1}]
    path = finished(ada, {"fights": 1, "bestiary": rows})
    before = ada.see(path)
    site.restart()
    assert ada.see(path) == before
    assert ada.post(f"{path}/rematch").json()["view"]["adversary"]["name"] == "Moth"


@pytest.mark.parametrize("source", ["film", "record"])
def test_a_game_is_played_on_from_its_film_or_on_a_server_that_lacks_its_list(
    ada, site, options, source
):
    reply = ada.get(f"{finished(ada, options)}/{source}")
    record = unpack(reply.json())["record"] if source == "film" else reply.text
    if source == "record":
        site.sql("DELETE FROM uploads")
        site.sql("DELETE FROM rosters")
    path = f"/tables/{send(ada, '/films/play', record, step=0, opponent='classic').json()['id']}"
    site.restart()
    assert ada.move(path, "unmet heron").json()["view"]["adversary"]["life"] == 26


def test_a_table_whose_list_is_damaged_is_reported_as_damaged(ada, site, options):
    path = ada.open("arena", options=options)
    site.sql("UPDATE rosters SET content = '[{'")
    site.restart()
    assert ada.get(path).status_code == 410


def test_each_list_has_its_own_discoveries_and_best_scores(ada, site, options):
    finished(ada, options)
    site.restart()
    books = [ada.see(ada.open("arena", options=x))["book"] for x in (options, {})]
    assert [[page["name"] for page in book] for book in books] == [["Orc"], []]
    finished(ada, {"fights": 1})
    (arena,) = ada.see("/progress")["games"]
    own = f"Fights to survive: 1 · Your own adversaries: {options['bestiary'][:8]}"
    assert {best["rules"] for best in arena["best"]} == {own, "Fights to survive: 1"}


def test_a_game_on_paper_takes_an_uploaded_list(ada, options):
    page = ada.post("/games/arena/paper", options=options, entries=["orc"]).json()
    assert "life 10 against 1" in page["summary"]


def test_uploads_are_bounded_for_each_player_and_in_all(ada, bob, eve, monkeypatch):
    monkeypatch.setattr(uploads, "ROOM_FOR_EACH", 10_000)
    monkeypatch.setattr(uploads, "ROOM_IN_ALL", 20_000)
    tries = [(ada, "27"), (ada, "28"), (bob, "28"), (eve, "29"), (eve, "27")]
    statuses = [upload(who, SHEET.replace("26", life)).status_code for who, life in tries]
    assert statuses == [200, 429, 200, 429, 200]


def test_a_hosts_list_serves_every_table_that_names_no_other(tmp_path, monkeypatch):
    option = list_options(registry.spec("arena").game.schema)["bestiary"]
    hosts = {"arena": {"bestiary": option.from_sheet(f"{SHEET}Moth,1,1,1,1,1".encode())}}
    monkeypatch.setattr("tests.server.site.Services", lambda *given: Services(*given, hosts))
    with Site(tmp_path / "games.db") as site:
        ada = site.guest("Ada")
        wishes = (None, upload(ada).json()["id"])
        tables = [ada.see(ada.open("arena", options={"bestiary": x})) for x in wishes]
        assert [table["view"]["adversaries"] for table in tables] == [3, 2]
        assert "Moth" not in json.dumps(tables)
        path = f"/tables/{tables[0]['id']}"
        ada.post(f"{path}/leave")
        assert json.loads(ada.get(f"{path}/record").text.split("\n")[0])["options"]["bestiary"] == {
            "id": hosts["arena"]["bestiary"].id,
            "total": 3,
            "rows": [],
        }
        assert ada.see(ada.open("pigtail"))["options"] == {"ranks": 13}


def test_a_visiting_bot_plays_by_the_tables_list_whatever_it_asked_for(ada, options):
    path = ada.open("arena", options=options, opponent="classic")
    guest = SimpleNamespace(
        follow=lambda table_id: (ada.see(path) for _ in count()),
        request_with_retries=lambda route, body: ada.post(route, **body),
        is_signed_in=False,
    )
    asked = registry.open_game("arena", {"fights": 1})
    table = play_remote(guest, ada.see(path)["id"], asked, registry.expert("arena"), Random(0))
    assert table["view"]["met"] == ["Orc"]
