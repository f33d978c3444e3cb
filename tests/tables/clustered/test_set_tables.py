"""Tables that a teacher sets behave the same on every server, and after a restart."""

import json

from tests.server.site import Guest
from tests.tables.clustered.cluster import eventually
from tests.tables.setting import open_at, set_tables


def entries(person, path):
    return [json.loads(line) for line in person.get(f"{path}/record").text.splitlines()[1:]]


def test_everybody_gets_the_same_cards_whatever_they_play(cluster, ada, bob):
    options, deals = {"ranks": 3}, []
    paths = set_tables(cluster.first, [(ada, "random"), (bob, "random")], options=options, seed="s")
    ada.move(paths[0], "draw")
    cluster.restart()
    for person, path, choice in zip((ada, bob), paths, (0, -1), strict=True):
        table = person.post(f"{path}/join").json()
        while not table["result"]:
            table = person.move(path, table["legal"][choice], table["turn"]).json()
        deals.append([x["chance"] for x in entries(person, path) if "chance" in x])
    assert entries(ada, paths[0]) != entries(bob, paths[1])
    shorter = min(map(len, deals))  # A game may stall before the deck is empty.
    assert shorter > 6
    assert deals[0][:shorter] == deals[1][:shorter]


def test_clocks_and_computers_run_at_a_table_that_nobody_opens(cluster, ada, bob):
    set_tables(cluster.first, [(ada, "random"), (bob, "random")], "hitblow", seed="s", clock=30)
    eventually(lambda: len(cluster.sql("SELECT line FROM entries")) == 2)
    assert len(set(cluster.sql("SELECT line FROM entries"))) == 1  # The same code.
    eventually(lambda: cluster.wait(31) or cluster.sql("SELECT winner FROM results") == [(1,)] * 2)


def test_an_occasion_ends_only_its_own_games(cluster, ada, bob):
    running, resigned = set_tables(cluster.first, [(ada, bob)] * 2)
    (other,) = set_tables(cluster.first, [(ada, bob)], occasion="other")
    bob.move(resigned, "resign")
    cluster.last.call(cluster.last.services.tables.end_occasion, "lesson")
    assert ada.see(running)["ending"] == {"how": "abandoned", "seat": None}
    assert (ada.see(resigned)["result"]["winner"], ada.see(other)["result"]) == (0, None)


def test_a_game_opens_by_itself_or_when_its_time_is_moved(cluster, ada):
    terms = {"seed": "s", "closed_until": cluster.time + 100}
    (path,) = set_tables(cluster.first, [(ada, "random")], "hitblow", **terms)
    ada.post(f"{path}/join")
    ada.move(path, "resign")

    def next_secret(is_open):
        while (table := socket.receive_json())["closed_until"] and is_open:
            assert table["view"]["secrets"] == [None, None]
        return table["view"]["secrets"][1]

    with Guest(cluster.last, ada.token).socket(path) as socket:
        assert next_secret(is_open=False) is None
        open_at(cluster.first, cluster.time)
        code = next_secret(is_open=True)
        assert code in json.dumps(ada.see(f"{path}/log"))
        open_at(cluster.last, cluster.time + 50)
        assert ada.get(f"{path}/record").status_code == 409
        assert code not in json.dumps(ada.see(f"{path}/log"))
        while not socket.receive_json()["closed_until"]:
            pass
        cluster.wait(1)
        cluster.wait(50)
        assert next_secret(is_open=True) == code
