from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.errors import BadPosition
from facedown.games.hitblow import agents
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import Guess, answer


def every_code(game):
    length, symbols, repeats = game.codes
    codes = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return ["".join(code) for code in codes]


def turn(game, phase, *guesses):
    view = game.read_view({"phase": phase, "guesses": [guess._asdict() for guess in guesses]})
    return Turn(game, 0, view, Random(1))


def assert_uniform(draw, outcomes):
    each = 60
    counts = Counter(draw() for _ in range(each * len(outcomes)))
    assert set(counts) == set(outcomes)
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    freedom = len(outcomes) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("agent", [agents.random, agents.classic])
@pytest.mark.parametrize("options", [{"length": 2}, {"length": 3, "symbols": 4, "repeats": True}])
def test_every_legal_secret_is_as_likely_as_the_next(agent, options):
    game = HitAndBlow(options)
    setting = turn(game, "set")
    assert_uniform(lambda: agent(setting), every_code(game))


def test_classic_chooses_uniformly_among_the_codes_that_fit():
    game, guess = HitAndBlow({"length": 3, "symbols": 4, "repeats": True}), Guess("112", 1, 0)
    guessing = turn(game, "guess", guess)
    fitting = [code for code in every_code(game) if answer(code, guess.code) == guess]
    assert_uniform(lambda: agents.classic(guessing), fitting)


@pytest.mark.parametrize(
    ("length", "symbols", "repeats"),
    [(2, 2, False), (6, 2, True), (4, 6, True), (3, 10, False), (3, 10, True), (6, 6, False)],
)
def test_the_candidates_are_the_codes_that_the_rules_say_fit(length, symbols, repeats):
    game, rng = HitAndBlow({"length": length, "symbols": symbols, "repeats": repeats}), Random(2)
    codes = every_code(game)
    for count in (0, 1, 1, 1, 2, 2, 2, 3, 3):
        secret = rng.choice(codes)
        guesses = [answer(secret, code) for code in rng.choices(codes, k=count)]
        fitting = [code for code in codes if all(answer(code, g.code) == g for g in guesses)]
        assert list(Candidates(game.codes, guesses)) == fitting


@pytest.mark.parametrize("repeats", [False, True])
def test_classic_finds_the_longest_codes_with_guesses_that_fit(repeats):
    match, rng = Match(HitAndBlow({"length": 6, "repeats": repeats, "tries": 50})), Random(3)
    while match.to_move:
        match.ask(match.to_move[0], agents.classic, rng)
    assert match.result.winner == 0
    guesses = match.state.data.guesses[0]
    for number, guess in enumerate(guesses):
        assert all(answer(guess.code, earlier.code) == earlier for earlier in guesses[:number])


@pytest.mark.parametrize(
    "guesses", [[Guess("1234", 3, 1)], [Guess("1234", 0, 0), Guess("1235", 2, 0)]]
)
def test_classic_refuses_answers_that_no_code_fits(guesses):
    with pytest.raises(BadPosition, match="No code fits"):
        agents.classic(turn(HitAndBlow(), "guess", *guesses))
