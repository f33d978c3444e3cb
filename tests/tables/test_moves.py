"""A move counts once, at its turn."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.site import play_on


def test_turn_counts_a_seats_own_moves_and_step_counts_all(ada):
    table = ada.move(ada.open(opponent="classic"), "draw", 0).json()
    assert (table["turn"], table["step"], table["to_move"]) == (1, 2, [0])


def test_a_repeat_is_harmless_however_it_is_typed_and_whenever_it_comes(site, ada, bob):
    path = ada.open(friend=bob, options={"ranks": 3})
    ada.move(path, "draw", 0)
    for then in (lambda: None, lambda: play_on(path, ada, bob), site.restart):
        then()
        before = ada.see(path)
        for text in ("draw", " D ", "взять"):
            assert ada.move(path, text, 0).json() == before
    assert before["result"] is not None


def test_a_repeat_is_read_in_the_position_that_it_was_made_in(ada, bob):
    path = ada.open("arena", bob)
    ada.move(path, "fight Nan", 0)
    assert ada.move(path, "fight dwarf", 0).status_code == 200
    assert ada.move(path, "attack", 0).status_code == 409


@pytest.mark.parametrize(
    ("seat", "move", "turn", "status", "cause"),
    [
        (0, "play S1", 0, 409, "another move"),
        (0, "resign", 0, 409, "another move"),
        (0, "nonsense", 0, 409, "another move"),
        (0, "draw", 1, 409, "not your turn"),
        (1, "draw", 1, 409, "turn 0"),
        (1, "draw", 10**30, 409, "turn 0"),
        (1, "draw", -1, 422, "at least 0"),
        (1, "nonsense", 0, 422, "not a card"),
        (1, "play S1", 0, 422, "not in your hand"),
        (1, "d" * 3000, 0, 422, "too long"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(
    ada, bob, seat, move, turn, status, cause
):
    path = ada.open(friend=bob)
    before = ada.move(path, "draw", 0).json()
    reply = (ada, bob)[seat].move(path, move, turn)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
    assert ada.see(path) == before


def test_a_seat_may_resign_out_of_turn_and_nothing_is_played_after(ada, bob):
    path = ada.open(friend=bob)
    table = bob.move(path, "Resign", 0).json()
    assert (table["result"]["winner"], table["ending"]) == (0, {"how": "resign", "seat": 1})
    assert bob.move(path, "resign", 0).json() == table
    assert [ada.move(path, move, 0).status_code for move in ("draw", "resign")] == [409, 409]


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [job.result().status_code for job in [pool.submit(call) for call in calls]]


def test_two_secret_moves_at_one_instant_both_count(ada, bob):
    path = ada.open("hitblow", bob, options={"mode": "race"})
    sent = at_once(lambda: ada.move(path, "1234", 0), lambda: bob.move(path, "5678", 0))
    assert (sent, ada.see(path)["view"]["phase"]) == ([200, 200], "guess")


def test_a_move_sent_many_times_at_once_counts_once(ada, bob):
    path = ada.open(friend=bob)
    assert at_once(*[lambda: ada.move(path, "draw", 0)] * 8) == [200] * 8
    assert ada.see(path)["step"] == 1


def test_of_two_who_race_for_a_seat_one_gets_it(ada, bob, eve):
    join = f"{ada.open()}/join"
    assert sorted(at_once(lambda: bob.post(join), lambda: eve.post(join))) == [200, 409]
