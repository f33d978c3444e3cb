"""Opening, joining, watching and leaving tables."""

import pytest
from pydantic import TypeAdapter

from facedown import registry
from facedown.engine.replay import replay
from facedown.tables import schemas
from tests.server.site import SHORT_GAMES, play_on


@pytest.mark.parametrize("game", registry.GAMES)
@pytest.mark.parametrize(("opponent", "seat"), [("classic", 0), ("random", 1), ("human", 1)])
def test_a_whole_game_gives_a_record_that_replays_to_it(ada, bob, game, opponent, seat):
    friend = bob if opponent == "human" else None
    path = ada.open(game, friend, options=SHORT_GAMES[game], opponent=opponent, seat=seat)
    assert ada.get(f"{path}/record").status_code == 409
    play_on(path, *filter(None, (ada, friend)))

    table = ada.see(path)
    match = replay(ada.get(f"{path}/record").content, registry.open_game, source="reply")
    assert table["result"] == match.result.to_json()
    assert table["view"] == match.view(seat)
    assert match.record.players[seat] == "Ada"
    assert match.record.players[1 - seat] == ("Bob" if friend else opponent)
    assert (table["to_move"], table["legal"], table["prompt"]) == ([], [], None)


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_table_is_as_its_schema_says(ada, bob, eve, game):
    path = ada.open(game, bob, options=SHORT_GAMES[game])
    for moves in (0, 3, 10_000):
        play_on(path, ada, bob, moves=moves)
        for reply in (ada.get(path), eve.get(path)):
            adapter = TypeAdapter(schemas.Table)
            checked = adapter.validate_json(reply.text, strict=True)
            assert adapter.dump_python(checked, mode="json") == reply.json()


def test_a_table_waits_for_its_second_player(ada, bob):
    path = ada.open()
    table = ada.see(path)
    assert table["players"] == [
        {"name": "Ada", "agent": None, "stand_in": None, "guest": True},
        None,
    ]
    assert (table["seat"], table["to_move"], table["legal"]) == (0, [], [])
    assert ada.move(path, "draw").status_code == 409

    joined = bob.post(f"{path}/join").json()
    assert (joined["seat"], joined["to_move"], joined["legal"]) == (1, [0], [])
    assert ada.see(path)["legal"] == ["draw"]


def test_joining_twice_keeps_one_seat(ada, bob, eve):
    path = ada.open()
    assert ada.post(f"{path}/join").json()["players"][1] is None
    assert [bob.post(f"{path}/join").json()["seat"] for _ in range(2)] == [1, 1]
    assert eve.post(f"{path}/join").status_code == 409


def test_a_spectator_can_only_watch(ada, bob, eve):
    path = ada.open(friend=bob)
    table = eve.see(path)
    assert (table["seat"], table["legal"], table["prompt"]) == (None, [], None)
    for action in ("moves", "draft", "again", "leave"):
        assert eve.post(f"{path}/{action}", move="draw", turn=0, command="").status_code == 403


def test_a_stranger_learns_nothing_of_a_private_table(ada, bob, eve):
    path = ada.open(friend=bob, private=True)
    for _ in ("in play", "over"):
        replies = [eve.get(path), eve.get(f"{path}/record"), eve.move(path, "draw", 0)]
        assert {(r.status_code, r.json()["detail"]) for r in replies} == {
            (403, "This table is private.")
        }
        ada.post(f"{path}/leave")


def test_an_invitee_who_is_too_late_is_told_that_the_seat_is_taken(ada, bob, eve):
    late = eve.post(f"{ada.open(friend=bob, private=True)}/join")
    assert (late.status_code, late.json()["detail"]) == (403, "Both seats are taken.")


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer nobody", "Basic abc", b"Bearer \xff"])
def test_a_bad_token_is_401(site, ada, header):
    headers = {"Authorization": header} if header else {}
    for path in ("/me", ada.open(), "/tables/unknown", "/tables?mine=playing"):
        assert site.client.get(f"/api{path}", headers=headers).status_code == 401


@pytest.mark.parametrize("name", ["unknown", "%00", "%ff", "x" * 5000, "'%20OR%201=1--"])
def test_an_unknown_table_is_404(ada, name):
    assert ada.get(f"/tables/{name}").status_code == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "no game"),
        ({"game": "pigtail", "options": {"ranks": 99}}, "from 2 to 13"),
        ({"game": "pigtail", "opponent": "cmd:python bot.py"}, "no agent"),
        ({"game": "pigtail", "seat": 2}, "at most 1"),
        ({"game": "pigtail", "seat": True}, "whole number"),
        ({"seat": 0}, '"game" is missing'),
    ],
)
def test_an_impossible_table_names_its_cause_and_is_not_opened(site, ada, body, cause):
    reply = ada.post("/tables", **body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
    assert site.sql("SELECT * FROM tables") == []


def test_starting_again_abandons_the_game_and_opens_one_like_it(site, ada, bob):
    path = ada.open("hitblow", bob, options={"preset": "bulls"}, seat=1, private=True)
    fresh = ada.post(f"{path}/again").json()
    old = ada.see(path)
    assert (old["ending"], old["result"]["winner"]) == ({"how": "abandoned", "seat": 1}, 0)
    assert (old["next"], old["step"], fresh["result"]) == (fresh["id"], 1, None)
    assert (fresh["preset"], fresh["seat"], fresh["players"][0]) == ("bulls", 1, None)

    site.restart()
    joined = bob.post(f"{path}/again").json()
    assert (joined["id"], joined["players"]) == (fresh["id"], old["players"])
    assert site.sql("SELECT private FROM tables") == [(1,), (1,)]


def test_starting_again_keeps_a_finished_games_result(ada):
    path = ada.open(opponent="classic", seat=1, options={"ranks": 2})
    play_on(path, ada)
    before = ada.see(path)
    fresh = ada.post(f"{path}/again").json()
    assert ada.see(path) == before | {"next": fresh["id"]}
    assert (fresh["step"], fresh["to_move"]) == (1, [1])


def test_games_in_progress_are_listed_latest_first(site, ada, bob):
    first, second, left = (ada.open(opponent="classic") for _ in range(3))
    bob.open()
    site.time += 60
    ada.move(first, "draw")
    assert ada.post(f"{left}/leave").json() == ada.post(f"{left}/leave").json()

    listed = ada.see("/tables?mine=playing")["tables"]
    assert [f"/tables/{table['id']}" for table in listed] == [first, second]
    assert listed[0]["updated"] == "2027-01-15T08:01:00.000+00:00"
    assert listed[0].keys() == schemas.ListedTable.__annotations__.keys()


def test_a_player_keeps_discoveries_and_nobody_else_gets_them(site, ada, bob):
    path, beside = (ada.open("arena", opponent="classic") for _ in range(2))
    assert ada.see(path)["book"] == []
    ada.move(path, "fight dwarf")
    assert [page["name"] for page in ada.see(beside)["book"]] == ["Nan"]

    site.restart()
    assert [page["name"] for page in ada.see(ada.open("arena"))["book"]] == ["Nan"]
    assert bob.see(path)["book"] == bob.see(bob.open("arena"))["book"] == []


def test_a_draft_is_private_until_the_editor_makes_its_move(ada, bob):
    path = ada.open("seabattle", bob, options=SHORT_GAMES["seabattle"])
    before = bob.see(path)
    assert ada.post(f"{path}/draft", command="a1-a3").json()["draft"]["ships"] == ["A1-A3"]
    assert ada.post(f"{path}/draft", command="b1-b2").status_code == 422
    assert bob.see(path) == before

    bob.post(f"{path}/draft", command="random")
    bob.post(f"{path}/draft", command="done")
    assert ada.see(path)["draft"]["ships"] == ["A1-A3"]
    ada.post(f"{path}/draft", command="e1-e2")
    table = ada.post(f"{path}/draft", command="done").json()
    assert (table["turn"], table["draft"], table["view"]["phase"]) == (1, None, "battle")
    assert ada.post(f"{path}/draft", command="back").status_code == 422
    assert bob.post(f"{path}/draft", command="back").status_code == 409
