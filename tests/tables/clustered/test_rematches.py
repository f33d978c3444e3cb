"""Rematches, invitations and history."""

from urllib.parse import quote

import pytest

from tests.tables.clustered.cluster import at_once, eventually, on_one_server


@pytest.fixture
def finished(ada, bob):
    path = ada.open(friend=bob, clock=60)
    assert ada.post(f"{path}/rematch").status_code == 409
    ada.move(path, "resign")
    return path


@pytest.mark.parametrize("by_joining", [False, True])
def test_a_rematch_swaps_seats_and_waits_for_the_opponent(finished, ada, bob, eve, by_joining):
    offer = ada.post(f"{finished}/rematch").json()
    path = f"/tables/{offer['id']}"
    assert (offer["seat"], offer["players"][0], offer["clock"]["seconds"]) == (1, None, 60)
    assert (bob.see(finished)["rematch"], bob.see(finished)["next"]) == (0, offer["id"])
    assert (bob.see(path)["may_join"], eve.see(path)["may_join"]) == (True, False)
    assert eve.post(f"{path}/join").status_code == 409
    assert eve.post(f"{finished}/rematch").status_code == 403
    table = bob.post(f"{path}/join" if by_joining else f"{finished}/rematch").json()
    assert (table["id"], table["seat"], table["to_move"]) == (offer["id"], 0, [0])


def test_two_offers_at_once_make_one_rematch(finished, ada, bob):
    replies = at_once(*(lambda x=x: x.post(f"{finished}/rematch").json() for x in (ada, bob)))
    assert [(x["id"], x["seat"]) for x in replies] == [(replies[0]["id"], seat) for seat in (1, 0)]


def test_a_withdrawn_offer_goes_and_makes_way_for_another(finished, ada, bob):
    with bob.socket(finished) as his:
        his.receive_json()
        first = ada.post(f"{finished}/rematch").json()["id"]
        assert his.receive_json()["rematch"] == 0
        ada.post(f"/tables/{first}/leave")
        eventually(lambda: bob.see(finished)["rematch"] is None)
        assert his.receive_json()["rematch"] is None
    assert (bob.see(finished)["next"], bob.see(finished)["rematch"]) == (None, None)
    second = bob.post(f"{finished}/rematch").json()["id"]
    assert second != first
    assert (ada.see(finished)["next"], ada.see(finished)["rematch"]) == (second, 1)
    assert ada.post(f"{finished}/rematch").json()["to_move"] == [0]


@on_one_server
def test_the_computer_takes_a_rematch_at_once(ada):
    path = ada.open(opponent="classic")
    ada.post(f"{path}/leave")
    table = ada.post(f"{path}/rematch").json()
    assert (table["seat"], table["step"], ada.see(path)["rematch"]) == (1, 1, None)


def test_an_invitation_can_be_read_while_its_seat_is_free(ada, bob, eve):
    path = ada.open(private=True, seat=1, clock=30, options={"ranks": 3})
    seen = bob.see(f"{path}/invitation")
    assert (seen["host"], seen["seat"], seen["clock"], seen["options"]["ranks"]) == (
        "Ada",
        0,
        30,
        3,
    )
    assert ada.get(f"{path}/invitation").status_code == 409
    eve.post(f"{path}/join")
    assert bob.get(f"{path}/invitation").status_code == 409
    assert bob.get("/tables/unknown/invitation").status_code == 404


def test_history_pages_through_every_finished_game_once(cluster, ada, bob):
    paths = [ada.open(friend=bob) for _ in range(5)]
    ada.post(f"{ada.open()}/leave")  # No opponent came, so it was no game.
    ada.open(friend=bob)
    for path, pause in zip(paths, (1, 1, 0, 1, 1), strict=True):
        cluster.time += pause
        ada.move(path, "resign", 0)
    listed, before = [], ""
    while page := bob.see(f"/tables?mine=finished&limit=1{before}")["tables"]:
        listed += page
        before = f"&before={quote(page[-1]['updated'])}"
    assert sorted(f"/tables/{x['id']}" for x in listed) == sorted(paths)
    assert [f"/tables/{listed[n]['id']}" for n in (0, -1)] == [paths[-1], paths[0]]
    assert (listed[0]["result"]["winner"], listed[0]["ending"]["how"]) == (1, "resign")


@on_one_server
def test_roles_are_true_for_the_options(ada):
    assert ada.see(ada.open("hitblow"))["roles"] == ["Guess the code", "Set the code"]
    assert ada.see(ada.open("hitblow", options={"mode": "race"}))["roles"] == ["Racer", "Racer"]
