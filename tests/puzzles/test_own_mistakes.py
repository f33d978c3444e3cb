"""A player's own mistakes: which come back, when, in what disguise, and whose they are."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from facedown import registry
from facedown.coach.puzzles import Puzzle, proven_mistakes
from facedown.engine.match import Match
from facedown.games.hitblow.rules import GUESSER
from facedown.puzzles import models
from tests.classroom.school import School
from tests.classroom.test_homework import unzipped
from tests.puzzles.conftest import new_puzzle, stored
from tests.tables.clustered.cluster import at_once, eventually, on_two_servers
from tests.tables.clustered.conftest import cluster
from tests.tables.setting import set_tables

__all__ = ["cluster"]

DAY = 86_400
# After two guesses only 1234 fits, and the next two overlook it.
CODE, GUESSES = "1234", ("1243", "2143", "5678", "5679", "1234")


def blunder(guest, setter, path=None):
    path = path or guest.open("hitblow", setter, seat=GUESSER)
    assert setter.move(path, CODE).status_code == 200
    for guess in GUESSES:
        assert guest.move(path, guess).status_code == 200
    return path


def due(guest):
    eventually(lambda: not guest.see("/mistakes")["pending"])
    return guest.see("/mistakes")["due"]


def next_mistake(guest):
    return f"/puzzles/{guest.post('/mistakes/next').json()['id']}"


def solve(site, guest, path):
    assert guest.post(f"{path}/attempt", move=stored(site, path).answer().best[0]).json()[
        "is_right"
    ]


def rows(site):
    return [len(site.sql(f"SELECT * FROM {table}")) for table in ("puzzles", "own_mistakes")]


@pytest.mark.usefixtures("hitblow")
@pytest.mark.parametrize(("stand_in", "found"), [(None, [(CODE,)]), ("random", [])])
def test_an_overlooked_move_counts_once_and_a_stand_ins_never(stand_in, found):
    match = Match(registry.open_game("hitblow"))
    match.play(1 - GUESSER, CODE)
    for guess in GUESSES:
        match.play(GUESSER, guess, stand_in=stand_in)
    assert [x.answer().best for x in proven_mistakes(match.record, GUESSER)] == found
    assert proven_mistakes(match.record, 1 - GUESSER) == []


def test_a_mistake_comes_back_in_new_disguises_at_growing_intervals(site, ada, bob, searches):
    site.services.puzzles._environment = replace(site.services.environment, luck=Random)
    blunder(ada, bob)
    assert (due(ada), due(bob)) == (1, 0)
    codes, times = set(), [site.time]
    for _ in range(3):
        path, in_another_tab = next_mistake(ada), next_mistake(ada)
        codes.add(stored(site, path).answer().best)
        solve(site, ada, path)
        schedule = site.sql("SELECT due FROM own_mistakes")
        ada.post(f"{in_another_tab}/attempt", move=None)
        assert site.sql("SELECT due FROM own_mistakes") == schedule
        assert (due(ada), ada.post("/mistakes/next").json()) == (0, None)
        ((site.time,),) = schedule
        times.append(site.time)
    first, second, third = (later - earlier for earlier, later in pairwise(times))
    assert DAY <= first < second < third
    assert len(codes) > 1

    ada.post(f"{next_mistake(ada)}/attempt", move=None)
    assert site.sql("SELECT due FROM own_mistakes")[0][0] - site.time < second
    assert sorted(searches) == [0, 1]


def test_a_mistake_does_not_come_back_as_it_was(site, ada, bob, searches, monkeypatch):
    blunder(ada, bob)
    assert due(ada) == 1
    draws = [lambda puzzle, rng: puzzle, Puzzle.disguised]
    monkeypatch.setattr(Puzzle, "disguised", lambda *given: draws.pop(0)(*given))
    assert stored(site, next_mistake(ada)).answer().best != (CODE,)


def test_a_closed_game_gives_none_until_it_opens(site, ada, bob, searches):
    sides = (ada, bob) if GUESSER == 0 else (bob, ada)
    (path,) = set_tables(site, [sides], "hitblow", {}, closed_until=site.time + DAY)
    blunder(ada, bob, path)
    assert (due(ada), searches) == (0, [])
    site.time += DAY
    assert due(ada) == 1
    site.sql("UPDATE tables SET closed_until = ?", site.time + DAY)
    assert (due(ada), ada.post("/mistakes/next").json()) == (0, None)


@pytest.mark.usefixtures("hitblow")
def test_a_table_without_hints_holds_them_back_until_it_ends(site, ada):
    for _ in range(2):
        ada.post(f"{new_puzzle(ada)}/attempt", move=None)
    site.time += DAY
    (path,) = set_tables(site, [(ada, "random")], "hitblow", {})
    assert ada.post("/mistakes/next").status_code == 403
    ada.move(path, "resign")
    assert ada.post("/mistakes/next").json()["question"]["game"] == "hitblow"
    assert rows(site) == [3, 2]


@on_two_servers
def test_two_processes_store_one_mistake_and_one_attempt(cluster, searches):
    ada = cluster.first.guest("Ada")
    elsewhere = type(ada)(cluster.last, ada.token)
    blunder(ada, cluster.first.guest("Bob"))
    for guest in ada, elsewhere:
        guest.see("/mistakes")
    assert due(ada) == due(elsewhere) == 1
    attempt = f"{next_mistake(ada)}/attempt"
    one, another = at_once(
        lambda: ada.post(attempt, move="0123").json(),
        lambda: elsewhere.post(attempt, move="4567").json(),
    )
    assert one["move"] == another["move"]
    assert due(ada) == 0


def test_they_follow_a_guest_and_are_exported_and_erased(site, ada, bob, searches):
    school = School(site)
    teacher = school.teacher("Tom")
    class_id = school.new_class(teacher)
    student = school.student("Ann", class_id)
    blunder(ada, bob)
    assert due(ada) == 1
    path = next_mistake(ada)
    assert ada.post("/sessions/slip", code=school.slip(student)).status_code == 200
    assert (due(student), student.get(path).status_code, searches) == (1, 200, [GUESSER])

    page = f"/classes/{class_id}/students/{student.id}"
    facts = json.loads(unzipped(teacher.get(f"{page}/export"))["student.json"])
    assert [x["game"] for x in facts["puzzles"] + facts["own_mistakes"]] == ["hitblow"] * 2
    late = models.TableSeat(blunder(student, bob).removeprefix("/tables/"), GUESSER)
    assert teacher.post(f"{page}/erasure", whole=True).status_code == 204
    assert rows(site) == [0, 0]
    assert school.write(models.mark_searched, late) is None


@pytest.mark.usefixtures("hitblow")
def test_a_guests_go_when_the_token_has_expired_and_an_accounts_stay(site, ada):
    for player in ada, School(site).student("Ann"):
        player.post(f"{new_puzzle(player)}/attempt", move=None)
    site.time += 401 * DAY
    site.guest("Bob")  # Expired tokens are removed when one is issued.
    site.restart()
    eventually(lambda: rows(site) == [1, 1])


def test_a_game_from_a_file_is_searched_in_a_worker(site, ada, bob):
    game = registry.load("examples/games/kuhn_poker.py")
    try:
        registry.puzzler(registry.open_game(game))
        path = ada.open(game, bob, seat=0)
        ada.move(path, "check")
        bob.move(path, "bet")
        hand = json.dumps(ada.see(path)["view"])
        assert '"Q"' not in hand  # With the queen, neither move is a mistake.
        ada.move(path, "fold" if '"K"' in hand else "call")
        assert due(ada) == 1
        puzzle = next_mistake(ada)
        assert ada.see(puzzle)["question"]["layout"]["panels"]
        solve(site, ada, puzzle)
    finally:
        registry.forget(game)
