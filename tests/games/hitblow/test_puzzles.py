"""Hit & Blow's puzzles, against brute force and on positions that can be checked by hand."""

from random import Random

import pytest

from facedown import registry
from facedown.coach.puzzles import NoPuzzle, Puzzle, make_puzzle, themes
from facedown.engine.match import Match
from facedown.games.hitblow import agents
from facedown.games.hitblow.coach.puzzles import PUZZLER
from tests.games.hitblow.brute_force import right_moves

MASTERMIND = {"preset": "mastermind"}
ONE_PLACE_OPEN = ("4170", "1073", "3271", "9170")  # Five codes fit, and four end in 170.


@pytest.fixture(autouse=True)
def without_the_expert(monkeypatch):
    """The puzzler needs none of its kernels, which are slow to load."""
    monkeypatch.setattr(registry, "puzzler", lambda game: PUZZLER)


def position(secret, *guesses, **options):
    match = Match(registry.open_game("hitblow", options))
    match.play(1, secret)
    for guess in guesses:
        match.play(0, guess)
    return Puzzle(match.record, 0)


@pytest.mark.parametrize("theme", PUZZLER.themes)
def test_the_right_moves_are_those_of_brute_force(theme):
    game = registry.open_game("hitblow", MASTERMIND)
    puzzles = [make_puzzle(game, 1, theme, difficulty) for difficulty in themes(game)[theme]]
    puzzles.append(make_puzzle(registry.open_game("hitblow"), 1, theme))
    for puzzle in puzzles:
        answer = puzzle.answer()
        assert set(answer.best) == right_moves(puzzle)
        assert answer.best[0] in answer.why
        assert not puzzle.attempt(answer.tempting).is_right


def test_super_masterminds_puzzles_weigh_all_its_guesses():
    puzzle = make_puzzle(registry.open_game("hitblow", {"preset": "super"}), 2, "cannot-be-code")
    assert set(puzzle.answer().best) == right_moves(puzzle)


@pytest.mark.parametrize("tries", [3, 4, 5, 9])
def test_ordinary_positions_are_proven_with_any_tries_left(tries):
    game = registry.open_game(
        "hitblow", {"length": 3, "symbols": 4, "repeats": True, "tries": tries}
    )
    proven = 0
    for seed in range(8):
        match, rng = Match(game), Random(seed)
        match.ask(1, agents.random, rng)
        while match.result is None:
            if answer := PUZZLER.answer(match.context(0, ("", ""))):
                assert set(answer.best) == right_moves(Puzzle(match.fork().record, 0))
                proven += 1
            match.ask(0, agents.beginner, rng)
    assert proven >= 5


def test_a_guess_that_cannot_be_the_code_is_explained_with_its_figures():
    puzzle = position(*ONE_PLACE_OPEN)
    answer = puzzle.answer()
    assert answer.theme == "cannot-be-code"
    assert "These codes fit: 4170, 5170, 6170, 8170, 9370." in answer.why
    assert "2.20 with 4150, and 2.80 with 9370" in puzzle.attempt("9370").refutation
    assert "6170, 8170" in [bar["text"] for bar in answer.picture["bars"]]


def test_the_only_code_is_worked_out_step_by_step():
    answer = position("2059", "9327", "2768", "2194", "2905").answer()
    assert (answer.best, answer.theme) == (("2059",), "right-order")
    assert "Step 2 uses guess 2. The code must look like 2___." in answer.why
    assert "".join(cell["text"] for cell in answer.picture["cells"][0]) == "21✓1121112"


def test_on_the_last_try_every_code_that_fits_is_right():
    answer = position(*ONE_PLACE_OPEN, tries=4).answer()
    assert (answer.best, answer.theme) == (("4170", "5170", "6170", "8170", "9370"), None)
    assert "best chance" in answer.task


def test_with_many_codes_left_no_move_is_called_wrong():
    with pytest.raises(NoPuzzle):
        position("4170", "1073").answer()


def test_a_race_has_puzzles_only_where_the_code_is_known():
    game = registry.open_game("hitblow", {**MASTERMIND, "mode": "race"})
    assert set(themes(game)) == {"right-order", "only-one-fits"}
    puzzle = make_puzzle(game, 1)
    assert puzzle.answer().best == (puzzle.match.state.data.secrets[1],)


def test_a_game_of_one_try_offers_no_theme():
    assert themes(registry.open_game("hitblow", {"tries": 1})) == {}


def test_a_disguise_moves_the_places_too():
    puzzle = position("1122", "1111", **MASTERMIND)
    secrets = {puzzle.disguised(Random(seed)).record.entries[0].move for seed in range(30)}
    assert {secret.rindex(secret[0]) for secret in secrets} == {1, 2, 3}
    assert set("".join(secrets)) == set("123456")
