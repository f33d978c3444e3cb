"""A player's progress, and the next level."""

import asyncio
from functools import partial
from random import Random

import pytest

from facedown.accounts import models, passwords
from facedown.coaching import background, service
from facedown.environment import Environment
from tests.coaching.helpers import finished_game, send, short_game
from tests.server.site import Guest, play_on
from tests.tables.clustered.cluster import eventually, on_one_server, use_agent


@pytest.fixture(autouse=True)
def _fixed_luck(monkeypatch):
    seeded = partial(Environment, luck=lambda: Random(6), choices=lambda: Random(1))
    monkeypatch.setattr("tests.tables.clustered.cluster.Environment", seeded)


@pytest.fixture
def reviewed(monkeypatch):
    """The seats of each review that is made."""
    asked, really = [], service.review_in_worker

    def review_in_worker(record, seats, on_progress):
        asked.append(list(seats))
        return really(record, seats, on_progress)

    monkeypatch.setattr(service, "review_in_worker", review_in_worker)
    return asked


def settled(guest):
    eventually(lambda: guest.see("/progress")["pending"] == 0)
    return guest.see("/progress")["games"]


def history(guest):
    return [(f"/tables/{x['id']}", x["outcome"]) for y in settled(guest) for x in y["history"]]


def resigned(cluster, guest, **body):
    cluster.time += 1
    path = short_game(guest, **body)
    guest.move(path, "draw")
    guest.move(path, "resign")
    return path


def test_a_loss_is_worked_out_when_it_is_first_wanted_and_only_once(cluster, ada, bob, reviewed):
    path = finished_game(ada, "hitblow", bob)
    assert reviewed == []
    first = bob.see("/progress")
    assert (first["pending"], first["games"][0]["history"][0]["loss"]) == (1, None)
    (game,) = settled(bob)
    cluster.restart()
    assert bob.see("/progress") == {"games": [game], "pending": 0}
    assert reviewed == [[1]]

    review, result = ada.see(f"{path}/review"), ada.see(path)["result"]
    hers = ada.see("/progress")
    assert hers["pending"] == 0
    for seat, seen in enumerate((hers["games"][0], game)):
        assert seen["history"][0]["loss"] == review["seats"][seat]["mean_loss"] > 0
        assert (seen["won"], seen["tied"]) == (result["winner"] == seat, result["winner"] is None)


def test_progress_follows_a_guest_who_signs_in(cluster, ada, reviewed):
    finished_game(ada)
    before = settled(ada)
    hashed = asyncio.run(passwords.hashed("shaken, not stirred"))
    add = partial(models.add_accounts, new=[models.Account("007", "bond", "B", hashed)], now=0)
    cluster.first.call(cluster.first.services.database.transaction, add)
    token = ada.post("/sessions", student_id="007", password="shaken, not stirred").json()["token"]
    assert Guest(cluster.last, token).see("/progress") == {"games": before, "pending": 0}
    assert len(reviewed) == 1


@on_one_server
def test_only_games_played_against_somebody_from_start_to_end_count(cluster, ada):
    assert ada.see("/progress") == {"games": [], "pending": 0}
    short_game(ada)
    ada.post(f"{ada.open()}/leave")
    path = finished_game(ada)
    taken_up = send(ada, "/films/play?step=2&opponent=random", ada.get(f"{path}/record").content)
    play_on(f"/tables/{taken_up.json()['id']}", ada)
    assert [table for table, _ in history(ada)] == [path]


@on_one_server
@pytest.mark.parametrize("command", ["again", "leave"])
def test_leaving_is_a_loss_only_after_a_move_and_the_table_says_which(ada, command):
    untouched, begun = short_game(ada, seat=1), short_game(ada)
    ada.move(begun, "draw")
    listed = {f"/tables/{x['id']}": x["counts"] for x in ada.see("/tables?mine=playing")["tables"]}
    assert listed == {untouched: False, begun: True}
    for path in (untouched, begun):
        ada.post(f"{path}/{command}")
    assert history(ada) == [(begun, "lost")]


@on_one_server
def test_a_game_that_was_won_to_its_end_gives_a_best_score(ada, bob):
    path = finished_game(ada, friend=bob)
    result = ada.see(path)["result"]
    (game,) = (ada, bob)[result["winner"]].see("/progress")["games"]
    assert [best["score"] for best in game["best"]] == [result["scores"][result["winner"]]]


@on_one_server
def test_a_long_history_is_worked_through_in_parts_past_a_damaged_game(cluster, ada, monkeypatch):
    monkeypatch.setattr(background, "AT_ONCE", 1)
    *whole, damaged = (resigned(cluster, ada) for _ in range(4))
    cluster.sql("UPDATE entries SET line = '{' WHERE table_id = :id", id=damaged.split("/")[-1])
    # A game that was damaged before it ended has no result.
    cluster.sql("DELETE FROM results WHERE table_id = :id", id=damaged.split("/")[-1])
    assert history(ada) == [(path, "lost") for path in whole]
    assert settled(ada)[0]["best"] == []


@on_one_server
def test_progress_needs_no_moves_so_later_damage_takes_no_game_from_it(cluster, ada):
    path = resigned(cluster, ada)
    cluster.sql("DELETE FROM entries")
    assert history(ada) == [(path, "lost")]


@on_one_server
def test_a_review_that_fails_leaves_nothing_pending_and_is_tried_after_a_restart(
    cluster, ada, monkeypatch
):
    finished_game(ada, "hitblow")
    with monkeypatch.context() as patch:
        patch.setattr(service, "SECONDS_A_REVIEW", 0)
        assert settled(ada)[0]["history"][0]["loss"] is None
    cluster.restart()
    assert settled(ada)[0]["history"][0]["loss"] is not None


def test_the_third_win_suggests_the_next_level_to_the_winner_alone(cluster, ada, eve, monkeypatch):
    use_agent(monkeypatch, lambda turn: "resign" if turn.seat == 1 else "draw")
    paths = []
    for _ in range(3):
        cluster.time += 1
        paths.append(short_game(ada, opponent="classic"))
        ada.move(paths[-1], "draw")
    paths += [
        resigned(cluster, ada, opponent="classic", seat=1),
        short_game(ada, opponent="classic"),
    ]
    suggested = [ada.see(f"{path}/next-level")["agent"] for path in paths]
    assert suggested == [None, None, "veteran", None, None]
    assert eve.see(f"{paths[2]}/next-level") == {"agent": None}
