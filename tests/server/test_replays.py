import json

import pytest

from facedown import registry
from facedown.engine.replay import replay
from facedown.tables.deps import LARGEST_RECORD
from tests.replays.films import unpack
from tests.server.site import SHORT_GAMES, play_on

RECORD = """{"facedown": 1, "game": "hitblow", "players": ["Åsa", "Bo"]}
{"seat": 1, "move": "4629"}
{"seat": 0, "move": "1234"}
{"seat": 0, "move": "4629"}
"""


def upload(guest, content=RECORD, path="/films", **query):
    client = guest.site.client
    return client.post(f"/api{path}", content=content, params=query, headers=guest.headers)


def test_a_tables_film_opens_at_the_end_and_only_to_those_who_may_see_it(ada, bob, eve):
    path = ada.open("hitblow", friend=bob, private=True)
    assert [who.get(f"{path}/film").status_code for who in (ada, eve)] == [409, 403]
    ada.move(path, "resign")
    assert [who.get(f"{path}/film").status_code for who in (ada, bob, eve)] == [200, 200, 403]
    assert unpack(bob.get(f"{path}/film").json())["record"] == ada.get(f"{path}/record").text


def test_anyone_may_watch_a_finished_public_game_even_if_a_seat_stayed_free(ada, eve):
    path = ada.open()
    ada.post(f"{path}/leave")
    assert unpack(eve.get(f"{path}/film").json())["players"] == ["Ada", "Player 2"]


def test_a_tables_film_has_the_steps_of_the_editor_and_the_robot(ada):
    path = ada.open("seabattle", options=SHORT_GAMES["seabattle"], opponent="classic")
    for command in ("random", "done"):
        assert ada.post(f"{path}/draft", command=command).status_code == 200
    play_on(path, ada)
    log = unpack(ada.get(f"{path}/film").json())["reels"][2]["log"]
    ran = {line["automaton"] for step in log for line in step["lines"]}
    assert ran >= {"A0", "A1", "A2", "A3", "A4"}


@pytest.mark.parametrize("path", ["/films", "/films/play?step=0"])
def test_an_upload_needs_a_token(site, path):
    assert site.client.post(f"/api{path}", content=RECORD).status_code == 401


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_is_read_as_windows_saves_it(ada, encoding):
    saved = upload(ada, RECORD.replace("\n", "\r\n").encode(encoding))
    assert saved.json() == upload(ada).json()
    assert unpack(saved.json())["players"] == ["Åsa", "Bo"]


def test_a_damaged_upload_is_refused_with_its_file_line_and_cause(ada):
    reply = upload(ada, RECORD.replace('"seat": 0', '"seat": 1'), file="game.jsonl")
    assert reply.status_code == 422
    assert reply.json()["detail"] == "game.jsonl, line 3: It is not this seat's turn."


def test_an_upload_may_be_larger_than_a_message_but_has_a_limit(ada):
    padded = RECORD.encode().ljust(LARGEST_RECORD)
    assert upload(ada, padded).status_code == 200
    assert upload(ada, padded + b" ").status_code == 413


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_played_on_survives_a_restart_and_has_a_whole_record(site, ada, bob, game):
    first = ada.open(game, friend=bob, options=SHORT_GAMES[game])
    play_on(first, ada, bob, moves=3)
    then = bob.see(first)
    ada.move(first, "resign")
    old = ada.get(f"{first}/record").text

    table = upload(bob, old, "/films/play", step=3, seat=1, private=True).json()
    path = f"/tables/{table['id']}"
    assert ada.get(path).status_code == 403
    ada.post(f"{path}/join")
    site.restart()
    assert bob.see(path) == then | {"id": table["id"], "private": True, "counts": False}

    play_on(path, ada, bob)
    new = bob.get(f"{path}/record").text
    assert new.startswith("".join(old.splitlines(keepends=True)[:-1]))
    result = replay(new.encode(), registry.open_game, source="new").result
    assert result.to_json() == bob.see(path)["result"]


def test_the_computer_takes_up_its_seat_at_once(ada):
    table = upload(ada, path="/films/play", step=2, seat=1, opponent="classic").json()
    assert table["view"]["other"][0]["code"] == "1234"
    assert len(table["view"]["other"]) > 1


def test_luck_that_a_cut_record_lacks_is_drawn(ada):
    lines = {"facedown": 1, "game": "pigtail"}, {"seat": 0, "move": "draw"}
    table = upload(ada, "\n".join(map(json.dumps, lines)), "/films/play", step=1).json()
    assert len(table["view"]["pile"]) == 1


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ({"step": 3}, 409, "The game is over at this step"),
        ({"step": 4}, 422, "from 0 to 3"),
        ({}, 422, '"step" is missing'),
        ({"step": 1, "seat": 2}, 422, '"seat" must be at most 1'),
        ({"step": 1, "opponent": "cmd:true"}, 422, "There is no agent"),
    ],
)
def test_playing_on_is_refused_with_the_cause_and_opens_no_table(ada, query, status, cause):
    reply = upload(ada, path="/films/play", **query)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
    assert ada.get("/tables?mine=playing").json() == {"tables": []}
