"""Nobody but a bestiary's owner learns anything of an adversary that they have not met."""

import json

import pytest

from facedown import registry
from facedown.engine.replay import replay
from tests.coaching.helpers import prepare
from tests.replays.films import unpack
from tests.server.site import Site
from tests.uploads.test_uploading import SHEET, finished, send, upload

KNOWN = "name,level,points,life,attack,defence\nOrc,1,20,2,1,1\n"
TWINS = ("Asp,1,5,1,1,1\nZebu,2,9,9,3,3\n", "Wyrm,2,70,30,6,5\nYeti,7,90,40,9,9\n")


def bestiary_in(record):
    return json.loads(record.partition("\n")[0])["options"]["bestiary"]


def told_to_a_stranger(file, unmet):
    """Every reply to someone who took the list's id from the lobby, and called only the Orc."""
    with Site(file) as site:
        ada, eve = site.guest("Ada"), site.guest("Eve")
        list_id = upload(ada, KNOWN + unmet).json()["id"]
        options = {"fights": 2, "bestiary": list_id}
        waiting = ada.open("arena", options=options)
        told = [eve.get("/lobby"), eve.get(f"{waiting}/invitation")]
        told += [eve.post("/games/arena/rules", options=options)]
        told += [eve.get("/games/arena/sheets/bestiary")]
        told += [
            eve.post("/games/arena/paper", options=options, entries=entries)
            for entries in ([], ["fight orc"], ["orc", "10 0"])
        ]
        left = eve.open("arena", options=options, opponent="classic")
        told += [eve.post(f"{left}/leave"), eve.get(f"{left}/record"), eve.get(f"{left}/review")]

        path = eve.open("arena", options=options, opponent="classic")
        while (table := eve.see(path))["result"] is None:
            told += [eve.get(f"{path}/hint"), eve.move(path, "attack" if table["legal"] else "orc")]
        record, film = eve.get(f"{path}/record"), eve.get(f"{path}/film")
        told += [record, film, eve.get(f"{path}/log"), eve.get(f"{path}/review")]
        told += [send(eve, route, record.text) for route in ("/films", "/reviews")]
        told += [send(eve, "/reviews/position", record.text, step=1)]
        told += [send(eve, "/reviews/retry", record.text, step=1, move="fight")]
        played_on = send(eve, "/films/play", unpack(film.json())["record"], step=1)
        again = f"/tables/{played_on.json()['id']}"
        told += [played_on, eve.post(f"{again}/leave"), eve.get(f"{again}/record")]
    assert [(x.url.path, x.text) for x in told if x.status_code != 200] == []
    return [x.text.replace(list_id, "ID") for x in told]


def test_twin_lists_give_a_stranger_equal_replies(tmp_path):
    prepare("arena")
    first, second = (told_to_a_stranger(tmp_path / f"{n}.db", x) for n, x in enumerate(TWINS))
    assert first == second


def test_an_opponents_record_holds_those_met_and_replays_as_the_owners_does(ada, bob):
    list_id = upload(ada).json()["id"]
    path = ada.open("arena", bob, options={"bestiary": list_id})
    ada.move(path, "fight")
    ada.post(f"{path}/leave")
    own, others = (guest.get(f"{path}/record").text for guest in (ada, bob))
    orc, heron = bestiary_in(own)
    assert heron["name"] == "Unmet Heron"
    assert bestiary_in(others) == {"id": list_id, "total": 2, "rows": [orc]}
    whole, part = (replay(x.encode(), registry.open_game, source="") for x in (own, others))
    assert whole.view(None) == part.view(None)


@pytest.mark.parametrize("route", ["/films", "/reviews", "/films/play"])
def test_a_record_that_has_only_the_id_is_not_filled_in(ada, eve, route):
    options = {"bestiary": upload(ada).json()["id"]}
    record = json.dumps({"facedown": 1, "game": "arena", "options": options})
    reply = send(eve, route, record, step=0)
    assert (reply.status_code, "only its id" in reply.text) == (422, True)


def test_a_made_up_excerpt_neither_changes_a_list_nor_makes_an_owner(ada, eve):
    list_id = upload(ada).json()["id"]
    moth = {"name": "Moth", "level": 1, "points": 1, "life": 1, "attack": 1, "defence": 1}
    path = finished(eve, {"fights": 1, "bestiary": {"id": list_id, "total": 2, "rows": [moth]}})
    assert [row["name"] for row in bestiary_in(eve.get(f"{path}/record").text)["rows"]] == ["Orc"]
    assert eve.see("/games/arena/sheets/bestiary") == {"uploads": []}


def test_whoever_uploads_the_same_rows_owns_them_too(ada, bob):
    path = finished(bob, {"fights": 1, "bestiary": upload(ada).json()["id"]})
    assert "Heron" not in bob.get(f"{path}/record").text
    upload(bob, SHEET.replace(",", ";"))
    assert "Heron" in bob.get(f"{path}/record").text
