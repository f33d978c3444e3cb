"""A player at a table without hints gets no advice on that game, from any server."""

import pytest

from tests.coaching.helpers import finished_game, send, short_game
from tests.server.site import SHORT_GAMES, Guest
from tests.tables.clustered.cluster import on_one_server

REFUSAL = "You are playing Pig's Tail at a table without hints. Finish that game first."


def ways_to_advice(guest):
    """Each one's request, by name."""
    over, practice = finished_game(guest), short_game(guest)
    record = guest.get(f"{over}/record").content
    paper = {"options": SHORT_GAMES["pigtail"], "entries": []}
    return {
        "paper": lambda: guest.post("/games/pigtail/paper", **paper),
        "hint": lambda: guest.get(f"{practice}/hint"),
        "play on": lambda: send(guest, "/films/play?step=2&opponent=random", record),
        "retry": lambda: send(guest, "/reviews/retry?step=1&move=draw", record),
        "review of a record": lambda: send(guest, "/reviews", record),
        "review of a table": lambda: guest.get(f"{over}/review"),
        "stand-in": lambda: guest.post(f"{practice}/stand-in", agent="expert"),
    }


def test_all_advice_is_refused_until_the_game_ends(cluster, ada, bob):
    ways = ways_to_advice(Guest(cluster.last, ada.token))
    live = ada.open(friend=bob)
    for name, ask in ways.items():
        reply = ask()
        assert (reply.status_code, reply.json().get("detail")) == (403, REFUSAL), name
    ada.move(live, "resign")
    assert {name: ask().status_code for name, ask in ways.items()} == dict.fromkeys(ways, 200)


@on_one_server
def test_other_games_tables_and_people_are_not_affected(ada, bob, eve):
    ada.open("hitblow", bob)
    ada.open(friend=bob, hints=True)
    ada.open()
    eve.see(bob.open(friend=eve.site.guest("Kim")))
    for guest in (ada, eve):
        assert guest.get(f"{short_game(guest)}/hint").status_code == 200


@on_one_server
@pytest.mark.parametrize("is_full", [False, True])
def test_a_stand_in_is_classic_at_most_without_hints(ada, bob, is_full):
    path = ada.open(friend=bob if is_full else None, seat=1)
    assert ada.see(path)["stand_ins"] == ["random", "beginner", "classic"]
    asked = ("expert", "veteran", "classic")
    assert [ada.post(f"{path}/stand-in", agent=x).status_code for x in asked] == [403, 403, 200]


@on_one_server
def test_any_stand_in_is_allowed_with_hints(ada, bob):
    path = ada.open(friend=bob, hints=True)
    assert bob.post(f"{path}/stand-in", agent="expert").status_code == 200
