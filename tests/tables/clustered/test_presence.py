"""Who is at the table."""

from facedown.tables import presence
from tests.tables.clustered.cluster import on_one_server, on_two_servers


def hear(socket, *present):
    """Read on until this presence is shown. A report from another server may come late."""
    while socket.receive_json() != {"present": list(present)}:
        pass


def test_a_seat_is_present_until_its_last_socket_closes(ada, bob):
    path = ada.open(friend=bob)
    with ada.socket(path, presence=True) as hers:
        assert hers.receive_json()["step"] == 0
        assert hers.receive_json() == {"present": [True, False]}
        with bob.socket(path) as new:
            assert hers.receive_json() == {"present": [True, True]}
            with bob.socket(path) as old:
                old.receive_json()
            ada.move(path, "draw", 0)
            assert hers.receive_json()["step"] == 1
            assert [new.receive_json()["step"] for _ in range(2)] == [0, 1]
        assert hers.receive_json() == {"present": [True, False]}


def test_a_polling_player_is_present_for_a_while(cluster, ada, bob):
    path = ada.open(friend=bob)
    with ada.socket(path, presence=True) as hers:
        hear(hers, True, False)
        bob.see(path)
        assert hers.receive_json() == {"present": [True, True]}
        cluster.wait(presence.POLL_LASTS)
        assert hers.receive_json() == {"present": [True, False]}


@on_one_server
def test_the_computer_is_present_and_a_spectator_counts_for_nothing(ada, eve):
    with eve.socket(ada.open(opponent="classic"), presence=True) as watching:
        watching.receive_json()
        assert watching.receive_json() == {"present": [False, True]}


@on_two_servers
def test_presence_reaches_a_late_server_and_clears_when_its_own_dies(
    cluster, ada, bob, monkeypatch
):
    path = ada.open()
    with ada.socket(path) as hers:
        hers.receive_json()
        cluster.wait(0)
        bob.post(f"{path}/join")
        with bob.socket(path, presence=True) as his:
            hear(his, True, True)
            monkeypatch.setattr(
                cluster.first.services.tables._presence_sync, "send", lambda *report: None
            )
            for _ in range(2):  # A last word may have been on its way.
                cluster.wait(presence.REPORT_LASTS)
            assert his.receive_json() == {"present": [False, True]}
