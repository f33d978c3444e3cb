"""Abandoned tables, and the limit on unfinished ones."""

from facedown.tables import expiry, repository
from tests.tables.clustered.cluster import on_one_server


def unfinished(cluster):
    return {
        f"/tables/{id}" for (id,) in cluster.sql("SELECT id FROM tables WHERE finished IS NULL")
    }


def test_each_kind_of_table_expires_in_its_time_though_not_in_memory(cluster, ada, bob):
    paths = [ada.open(), ada.open(friend=bob), ada.open(opponent="classic")]
    cluster.restart()
    began = cluster.time
    for n, lasts in enumerate(
        (expiry.WAITING_LASTS, expiry.GAME_LASTS, expiry.COMPUTER_GAME_LASTS)
    ):
        cluster.wait(began + lasts - 1 - cluster.time)
        assert unfinished(cluster) == set(paths[n:])
        cluster.wait(1)
        assert unfinished(cluster) == set(paths[n + 1 :])
    assert bob.see(paths[1])["ending"] == {"how": "abandoned", "seat": None}


def test_a_host_keeps_a_table_alive_and_a_spectator_does_not(cluster, ada, eve):
    connected, polled, watched = (ada.open() for _ in range(3))
    with ada.socket(connected) as hers, eve.socket(watched) as watching:
        hers.receive_json(), watching.receive_json()
        for _ in range(3):
            ada.see(polled)
            cluster.wait(expiry.WAITING_LASTS - 100)
        assert watching.receive_json()["ending"]["how"] == "abandoned"
    assert unfinished(cluster) == {connected, polled}


def test_only_uptime_counts_towards_expiry_and_it_adds_up(cluster, ada):
    path = ada.open()
    cluster.wait(300)
    cluster.restart(downtime=86_400)
    cluster.wait(299)
    assert unfinished(cluster) == {path}
    cluster.wait(1)
    assert unfinished(cluster) == set()


@on_one_server
def test_time_in_which_writes_were_refused_does_not_count(cluster, ada, bob):
    path = ada.open()
    with cluster.refusing_writes():
        assert bob.post(f"{path}/join").status_code == 503
        cluster.time += 3600
    cluster.wait(0)
    cluster.wait(599)
    assert unfinished(cluster) == {path}


@on_one_server
def test_damaged_tables_stop_no_sweep_and_no_history(cluster, ada, bob):
    paths = [ada.open(friend=bob, clock=86_400) for _ in range(3)]
    for path in paths:
        ada.move(path, "draw")
    for path, column in zip(paths, ("line", "created"), strict=False):
        damage = f"UPDATE entries SET {column} = 'x' WHERE table_id = :id"
        cluster.sql(damage, id=path.removeprefix("/tables/"))
    cluster.restart()
    cluster.wait(expiry.GAME_LASTS)
    assert unfinished(cluster) == set()
    assert [f"/tables/{x['id']}" for x in ada.see("/tables?mine=finished")["tables"]] == paths[2:]


def test_a_player_has_only_so_many_unfinished_tables(ada, bob, monkeypatch):
    monkeypatch.setattr(repository, "MOST_TABLES", 2)
    first, _second, his = ada.open(), ada.open(), bob.open()
    for reply in (ada.post("/tables", game="pigtail"), ada.post(f"{his}/join")):
        assert (reply.status_code, "at most 2" in reply.json()["detail"]) == (429, True)
    ada.post(f"{first}/leave")
    assert ada.post(f"{his}/join").status_code == 200
