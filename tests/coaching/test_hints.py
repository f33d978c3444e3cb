"""Hints at a table, and help with a game on paper."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from facedown.coach import advice
from facedown.coaching import service
from facedown.i18n import current_language
from tests.coaching.helpers import prepare, short_game
from tests.server.site import SHORT_GAMES, play_on
from tests.tables.clustered.cluster import eventually


@pytest.fixture
def stuck_coach(monkeypatch):
    """Hints wait until this is set. Its `asked` has their scenes."""
    go_on = threading.Event()
    go_on.asked = []

    def hint(context, rng):
        go_on.asked.append(context)
        go_on.wait(20)
        return {"language": current_language()}

    monkeypatch.setattr(advice, "hint", hint)
    yield go_on
    go_on.set()


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_against_the_computer_a_hint_is_a_move_that_can_be_sent(ada, game):
    path = short_game(ada, game)
    assert ada.see(path)["hints"] is True
    for turn in range(2):
        hint = ada.see(f"{path}/hint")
        assert hint["turn"] == turn
        assert all(hint[step] for step in ("nudge", "reason", "said"))
        assert ada.move(path, hint["move"], turn).status_code == 200


def test_between_people_hints_are_off_even_against_a_stand_in(ada, bob):
    path = short_game(ada, friend=bob)
    bob.post(f"{path}/stand-in", agent="classic")
    assert ada.see(path)["hints"] is False
    refusal = ada.get(f"{path}/hint")
    assert (refusal.status_code, refusal.json()["detail"]) == (403, "Hints are off at this table.")


def test_allowed_hints_are_for_the_seat_that_is_to_move(ada, bob, eve):
    path = short_game(ada, friend=bob, hints=True)
    assert [x.see(path)["hints"] for x in (ada, bob, eve)] == [True, True, False]
    assert [x.get(f"{path}/hint").status_code for x in (ada, bob, eve)] == [200, 409, 403]
    ada.move(path, "resign")
    assert ada.get(f"{path}/hint").status_code == 409


@pytest.mark.parametrize("allowed", [True, False])
def test_the_choice_is_shown_before_joining_and_kept_by_a_rematch(site, ada, bob, allowed):
    path = ada.open("arena", hints=allowed)
    assert [x["hints"] for x in ada.see("/lobby")["tables"]] == [allowed]
    invitation = bob.see(f"{path}/invitation")
    assert (invitation["hints"], invitation["roles"]) == (allowed, ada.see(path)["roles"])
    bob.post(f"{path}/join")
    ada.move(path, "resign")
    site.restart()
    assert [x.post(f"{path}/rematch").json()["hints"] for x in (ada, bob)] == [allowed] * 2


def test_the_coach_is_told_the_callers_own_view_discoveries_and_language(ada, stuck_coach):
    stuck_coach.set()
    earlier = short_game(ada, "arena")
    play_on(earlier, ada, moves=1)
    path = short_game(ada, "arena")
    ada.headers["Accept-Language"] = "ca"
    assert ada.see(f"{path}/hint")["language"] == "ca"
    (context,), table = stuck_coach.asked, ada.see(path)
    assert (context.seat, context.view) == (0, table["view"])
    assert len(context.game.discovered) == len(table["book"]) > 0


def test_play_goes_on_while_the_coach_thinks_and_a_long_queue_is_refused(
    ada, bob, stuck_coach, monkeypatch
):
    monkeypatch.setattr(service, "MOST_EACH", 1)
    hers, his = short_game(ada), short_game(bob)
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(ada.get, f"{hers}/hint"), pool.submit(bob.get, f"{his}/hint")]
        eventually(lambda: len(stuck_coach.asked) == 2)
        refusal = ada.get(f"{hers}/hint")
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "1")
        assert ada.move(hers, "draw").json()["turn"] == 1
        stuck_coach.set()
        assert [reply.result().json()["turn"] for reply in waiting] == [0, 0]
    assert ada.get(f"{hers}/hint").status_code == 200


def test_a_coach_that_never_answers_is_given_up_on(ada, stuck_coach, monkeypatch):
    monkeypatch.setattr(service, "SECONDS_A_QUESTION", 0.01)
    refusal = ada.get(f"{short_game(ada)}/hint")
    assert (refusal.status_code, "in time" in refusal.json()["detail"]) == (422, True)


def paper(guest, game="hitblow", **body):
    return guest.post(f"/games/{game}/paper", **body)


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_an_empty_paper_says_what_to_enter(ada, game):
    prepare(game)
    page = paper(ada, game, options=SHORT_GAMES[game]).json()
    assert page["help"]
    assert page["blanks"]
    assert (page["lines"], page["conflict"], page["solved"]) == ([], [], False)


def test_a_paper_points_at_the_entries_that_conflict(ada):
    prepare("hitblow")
    entries = ["1234 0 0", "5678 1 3", "1243 1 1"]
    page = paper(ada, options=SHORT_GAMES["hitblow"], entries=entries).json()
    assert (page["conflict"], page["hint"]) == ([0, 2], None)
    assert paper(ada, options=SHORT_GAMES["hitblow"], entries=entries[:2]).json()["hint"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"entries": ["1"] * 1001}, "at most 1000"),
        ({"entries": "1234"}, "must be a JSON list"),
        ({"entries": [7]}, "entries"),
        ({"entries": ["what"]}, "."),
        ({"settings": ["loud"]}, "loud"),
    ],
)
def test_a_bad_paper_is_refused_with_the_cause(ada, body, cause):
    prepare("hitblow")
    refusal = paper(ada, options=SHORT_GAMES["hitblow"], **body)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]


def test_a_paper_needs_a_game_and_a_token(site, ada):
    assert paper(ada, "chess").status_code == 404
    assert site.client.post("/api/games/hitblow/paper").status_code == 401
