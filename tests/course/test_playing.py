"""Whole games, and the records that they leave."""

import time
from datetime import datetime
from random import Random

import pytest

from tests.course.old_client import ENCODINGS, Game

OVER = {"err_msg": "对局已结束"}


def own_path(path):
    return path.replace("/game/", "/tables/")


def open_in_browser(person, **wishes):
    return "/game/" + person.post("/tables", json={"game": "pigtail", **wishes}).json()["id"]


def record_when_over(client, path):
    deadline = time.monotonic() + 60
    while (reply := client.call("GET", f"{path}/last"))["data"] != OVER:
        assert time.monotonic() < deadline, reply
    return client.data("GET", path)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_two_old_clients_play_a_whole_game(course_site, encoding):
    host = course_site.student(0, encoding=encoding, prefix="Bearer ", slash="/")
    guest = course_site.student(1, encoding=encoding, prefix=" ")
    hidden, path = host.create(private=True), host.create(private=False)
    assert [f"/game/{each['uuid']}" for each in guest.games()] == [path] != [hidden]
    assert guest.data("POST", path) == {}
    sides = [Game(host, path, 0, Random(1)), Game(guest, path, 1, Random(2))]
    while playing := [side for side in sides if side.record is None]:
        for side in playing:
            side.step()
    for side in sides:
        side.check_record()
        assert not side.deck
        assert len(side.kinds) == 4, "a draw and a play, each with and without taking the pile"
    record = sides[0].record
    assert record == sides[1].record
    assert (record["host_id"], record["client_id"]) == (host.detail["id"], guest.detail["id"])
    assert 0 < record["ID"] < 2**31
    assert record["private"] is False
    assert record["turn"] == 1 - int(record["last"][0])
    assert datetime.fromisoformat(record["CreatedAt"]) < datetime.fromisoformat(record["UpdatedAt"])
    assert guest.games() == []


@pytest.mark.parametrize("hosting", ["client", "browser in seat 0", "browser in seat 1"])
def test_an_old_client_plays_a_person_whoever_hosts(host, person, hosting):
    if hosting == "client":
        path = host.create()
        assert person.post(f"{own_path(path)}/join").status_code == 200
    else:
        path = open_in_browser(person, seat=int(hosting[-1]))
        assert [each["client_id"] for each in host.games()] == [0]
        host.data("POST", path)
        assert [each["client_id"] for each in host.games()] == [host.detail["id"]]
    side, rng = Game(host, path, int(hosting != "client"), Random(3)), Random(4)
    while side.record is None:
        side.step()
        table = person.get(own_path(path)).json()
        if table["legal"]:
            move = {"move": rng.choice(["draw", rng.choice(table["legal"])]), "turn": table["turn"]}
            assert person.post(f"{own_path(path)}/moves", json=move).status_code == 200
    side.check_record()
    assert set(table["view"]["other"]) == side.hands[side.side]
    assert side.record[("host_id", "client_id")[side.side]] == host.detail["id"]
    assert (side.record["winner"] == 1 - side.side) == (table["result"]["winner"] == table["seat"])


def test_a_move_is_answered_with_itself_though_the_computer_replies(course_site, person):
    path, client = (
        open_in_browser(person, opponent="random"),
        course_site.client(token=person.token),
    )
    side = Game(client, path, 0, Random(5))
    while side.record is None:
        side.step()
    side.check_record()
    assert side.record["client_id"] > 0


def test_a_resignation_leaves_the_cards_as_they_stood(host, person):
    path = host.create(private=True)
    person.post(f"{own_path(path)}/join")
    side = Game(host, path, 0, Random(1))
    side.step()
    person.post(f"{own_path(path)}/moves", json={"move": "resign", "turn": 0})
    side.step()
    side.check_record()
    assert (side.record["winner"], side.record["private"], len(side.deck)) == (0, True, 51)


@pytest.mark.parametrize(("seat", "loser"), [(0, 0), (1, 1)])
def test_a_loss_on_time_is_overtime(course_site, host, person, seat, loser):
    path = open_in_browser(person, seat=seat, clock=10)
    host.data("POST", path)
    course_site.skipped += 11
    record = record_when_over(host, path)
    assert (record["top"], record["winner"], record["last"]) == (f"{loser} overtime", 1 - loser, "")


@pytest.fixture
def _eager_expiry(monkeypatch):
    monkeypatch.setattr("facedown.tables.manager._EXPIRE_EVERY", 0.1)


@pytest.mark.usefixtures("_eager_expiry")
def test_an_abandoned_game_expires_and_leaves_the_index(course_site, host, guest, game):
    host.data("PUT", game)
    unjoined = host.create()
    course_site.skipped += 60 * 86_400
    deadline = time.monotonic() + 60
    while guest.games():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    record = record_when_over(host, game)
    assert (record["top"], record["winner"]) == ("1 overtime", -1)
    record = record_when_over(host, unjoined)
    assert (record["top"], record["client_id"]) == ("0 overtime", 0)


def test_the_index_has_only_what_an_old_client_can_play_oldest_first(host, guest, person, game):
    host.create(private=True)
    for wishes in ({"options": {"ranks": 12}}, {"opponent": "random"}, {"game": "hitblow"}):
        open_in_browser(person, **wishes)
    waiting = guest.create()
    games = host.games()
    assert [(f"/game/{x['uuid']}", x["host_id"], x["client_id"]) for x in games] == [
        (game, host.detail["id"], guest.detail["id"]),
        (waiting, guest.detail["id"], 0),
    ]
    assert set(games[0]) == {"uuid", "host_id", "client_id", "created_at"}


def test_the_index_comes_in_pages(host):
    assert host.data("GET", "/game/index") == {"games": [], "total": 0, "total_page_num": 0}
    made = [host.create().removeprefix("/game/") for _ in range(3)]
    for number, expected in ((1, made[:2]), (2, made[2:]), (3, [])):
        page = host.data("GET", "/game/index", page_size=2, page_num=number)
        assert [each["uuid"] for each in page.pop("games")] == expected
        assert page == {"total": 3, "total_page_num": 2}
