"""A finished game stores its result with its last move, and publishes one event."""

import pytest

from facedown.tables.models import GAME_FINISHED
from tests.server.site import SHORT_GAMES, play_on
from tests.tables.clustered.cluster import eventually


@pytest.fixture
def finished(cluster):
    """For each server, the ids of the tables that it was told have finished."""
    told = [[] for _ in cluster.servers]
    for server, ids in zip(cluster.servers, told, strict=True):
        server.services.event_bus.subscribe(GAME_FINISHED, lambda x, ids=ids: ids.append(x.id))
    return told


def results(cluster):
    columns = "table_id, winner, first_score, second_score, cut_short, first_counts, second_counts"
    return {row[0]: row[1:] for row in cluster.sql(f"SELECT {columns} FROM results")}


def test_each_game_is_stored_and_announced_once_in_every_process(cluster, ada, bob, finished):
    played, resigned = (ada.open(friend=bob, options=SHORT_GAMES["pigtail"]) for _ in range(2))
    ada.move(resigned, "draw", 0)
    assert not results(cluster)
    for _ in range(2):
        assert bob.move(resigned, "resign", 0).status_code == 200
    ada.post(f"{resigned}/rematch")
    play_on(played, ada, bob)

    first, second = ada.see(resigned), ada.see(played)
    assert results(cluster) == {
        first["id"]: (0, *first["result"]["scores"], True, True, False),
        second["id"]: (second["result"]["winner"], *second["result"]["scores"], False, True, True),
    }
    eventually(lambda: all(second["id"] in ids for ids in finished))
    assert finished == [[first["id"], second["id"]]] * len(cluster.servers)


def test_a_last_move_that_is_not_saved_leaves_no_result_and_no_event(cluster, ada, bob, finished):
    path = ada.open(friend=bob)
    with cluster.refusing_writes():
        assert ada.move(path, "resign", 0).status_code == 503
    assert not results(cluster)
    assert not any(finished)
