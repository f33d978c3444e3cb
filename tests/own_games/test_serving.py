"""Tables of a game from a file, while that file changes or is left out."""

import pytest

from facedown import registry
from facedown.tables.expiry import GAME_LASTS
from tests.own_games.coin import CHANGED, write


def test_a_games_own_agent_plays_at_a_table(ada, tmp_path):
    registry.load(write(tmp_path))
    (listed,) = (game for game in ada.see("/games") if game["name"] == "coin")
    assert {"name": "cautious", "label": "Cautious: Always takes the left hand"} in listed["agents"]
    path = ada.open("coin", opponent="cautious", seat=1)
    ada.move(path, "right")
    assert ada.see(path)["result"]["winner"] == 1


@pytest.mark.parametrize("cause", ["coin has changed", "There is no game"])
def test_tables_wait_for_their_own_rules(site, ada, bob, tmp_path, cause):
    registry.load(write(tmp_path))
    playing, waiting, over = ada.open("coin", bob), ada.open("coin"), ada.open("coin", bob)
    for guest, path in ((bob, playing), (bob, over), (ada, over)):
        guest.move(path, "left")

    registry.load(write(tmp_path, CHANGED))
    if cause == "There is no game":
        registry.forget("coin")
    site.restart()
    for path in (playing, waiting, over):
        reply = ada.get(path)
        assert (reply.status_code, reply.headers["Cache-Control"]) == (410, "no-store")
        assert cause in reply.json()["detail"]
    for listing in ("/lobby", "/tables?mine=playing", "/tables?mine=finished"):
        assert ada.see(listing)["tables"] == []
    assert ada.see("/progress")["games"] == []

    def sweep(seconds):
        site.time += seconds
        site.client.portal.call(site.services.tables.expire_tables)

    sweep(2 * GAME_LASTS)
    registry.load(write(tmp_path))
    site.restart()
    sweep(180)
    assert len(ada.see("/lobby")["tables"]) == 2
    assert len(ada.see("/tables?mine=finished")["tables"]) == 1
    assert ada.move(playing, "left").json()["result"]["winner"] == 0
