"""Twins: two games that differ only in seat 1's secrets look the same, byte for byte."""

import pytest

from tests.server.club import SHORT_GAMES, Club

# A pair of moves is the secret that the twins differ in.
TWINS = {
    "seabattle": [(1, ("A1-A3 C1-C2", "A1-A3 E1-E2")), (0, "A1-A3 C1-C2"), (0, "A1"), (0, "E5")],
    "hitblow": [
        (1, ("1234", "1243")),
        (0, "5678"),
        (0, "1290"),
        (1, "0123"),
        (1, ("0124", "9876")),
    ],
    "arena": [(0, "fight Nan"), (1, ("attack", "feint"))],
}


def all_that_is_sent(file, game, twin):
    """What seat 0, a spectator and seat 1 each receive."""
    with Club(file) as club:
        ada, bob, eve = map(club.guest, ("Ada", "Bob", "Eve"))
        path = ada.open(game, bob, options=SHORT_GAMES[game])
        with ada.socket(path) as hers, eve.socket(path) as watching, bob.socket(path) as his:
            sockets = {ada: hers, eve: watching, bob: his}
            heard = {guest: [socket.receive_text()] for guest, socket in sockets.items()}
            for seat, move in TWINS[game]:
                text = move if isinstance(move, str) else move[twin]
                assert (ada, bob)[seat].move(path, text).status_code == 200
                for guest, socket in sockets.items():
                    replies = [
                        guest.get(path),
                        guest.get(f"{path}/record"),
                        guest.get(f"{path}/log"),
                        guest.get("/tables?mine=playing"),
                        guest.post(f"{path}/join"),
                        guest.post(f"{path}/draft", command="?"),
                        guest.move(path, "A1-A3 C1-C2", 99),
                    ]
                    heard[guest].append(socket.receive_text())
                    heard[guest] += [(r.status_code, r.headers.raw, r.content) for r in replies]
        return list(heard.values())


@pytest.mark.parametrize("game", TWINS)
def test_only_its_owner_can_tell_a_secret(tmp_path, game):
    one, other = (all_that_is_sent(tmp_path / f"{twin}.db", game, twin) for twin in (0, 1))
    assert one[:2] == other[:2]
    assert one[2] != other[2]


def test_a_token_is_not_stored(club, ada):
    assert ada.see("/me") == {"name": "Ada"}
    stored = b"".join(file.read_bytes() for file in club.file.parent.iterdir())
    assert b"Ada" in stored
    assert ada.token.encode() not in stored
