"""Environments for a game in one file, and opponents of the user's own."""

import os
import subprocess
import sys
from random import Random

import gymnasium
import psutil
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from facedown import BadInput, UnreadableMove, registry
from facedown.engine.match import Match
from facedown.envs import gymnasium_env, pettingzoo_env
from facedown.solver import encoding, survey
from tests.coach.test_general_coach import EXAMPLES, MATRIX
from tests.envs.learning import lines_of, moves_of

pytestmark = pytest.mark.filterwarnings("error")

KUHN = EXAMPLES / "kuhn_poker.py"
SETUPS = [
    (EXAMPLES / "which_hand.py", {}),
    (KUHN, {}),
    (EXAMPLES / "liars_dice.py", {"sides": 2}),
    (MATRIX, {}),
]


@pytest.fixture(autouse=True)
def _forget_the_games():
    before = registry.names()
    yield
    for name in set(registry.names()) - set(before):
        registry.forget(name)


@pytest.mark.parametrize(("path", "options"), SETUPS, ids=[x.stem for x, _ in SETUPS])
def test_the_libraries_checks_pass_without_a_warning(path, options):
    api_test(pettingzoo_env(path, options), num_cycles=30)
    seed_test(lambda: pettingzoo_env(str(path), options), num_cycles=10)
    render_test(lambda render_mode: pettingzoo_env(path, options, render_mode=render_mode))
    for seat in (0, 1):
        check_env(gymnasium_env(path, options, seat=seat))


def assert_views_and_moves_are_kept(game, games):
    numbers, rng, seen = encoding.GeneralEncoding(game), Random(0), {}
    for _ in range(games):
        match = Match(game, luck=rng)
        match.run()
        while True:
            for seat in (0, 1):
                view = match.view(seat)
                observation = numbers.observe(view, seat, ())
                assert 0 <= observation.min() <= observation.max() <= 1
                assert seen.setdefault(observation.tobytes(), (seat, view)) == (seat, view)
            if not match.to_move:
                break
            seat = match.to_move[0]
            view = match.view(seat)
            moves = [numbers.spell(view, (x,)) for x in numbers.mask(view, ()).nonzero()[0]]
            assert sorted(moves) == sorted(match.legal(seat))
            match.play(seat, rng.choice(moves))
    return numbers


def test_a_small_game_is_one_hot(load):
    numbers = assert_views_and_moves_are_kept(load(KUHN), 100)
    assert numbers.actions == 4
    assert numbers.shape == (2 + sum(map(len, survey.survey(numbers.game).values.values())),)


def test_a_sample_finds_the_longest_auction(load, monkeypatch):
    monkeypatch.setattr(survey, "MOST_STATES", 2000)
    found = survey.Survey(load(EXAMPLES / "liars_dice.py"))
    assert not found.is_complete
    assert (len(found.moves), found.values["bids", "11"]) == (13, {"'2 x 6'"})


def test_what_a_survey_missed_can_still_be_seen_and_played(load, monkeypatch):
    monkeypatch.setattr(survey, "MOST_STATES", 8)
    monkeypatch.setattr(encoding, "survey", survey.Survey)
    assert assert_views_and_moves_are_kept(load(KUHN), 100).actions < 4


def test_a_field_with_many_values_takes_few_numbers(load, monkeypatch):
    game = load(MATRIX)
    found = survey.Survey(game)
    found.values = {("chips",): set(range(1000)), ("story",): {repr(str(x)) for x in range(1000)}}
    monkeypatch.setattr(encoding, "survey", lambda game: found)
    numbers = encoding.GeneralEncoding(game)
    views = [{"chips": x, "story": y} for x in (0, 1, 999, 1000, 5000, None) for y in "123"]
    assert len({numbers.observe(view, 0, ()).tobytes() for view in views}) == len(views)
    assert numbers.shape == (2 + 2 + 32,)


def test_the_numbers_are_the_same_in_another_process():
    code = (
        "import sys; from facedown.envs import gymnasium_env\n"
        "print(gymnasium_env(sys.argv[1], opponent='random').reset(seed=1)[0].tolist())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    shown = subprocess.check_output([sys.executable, "-c", code, KUHN], env=environment, text=True)
    assert shown.strip() == str(gymnasium_env(KUHN, opponent="random").reset(seed=1)[0].tolist())


def test_the_reward_is_the_payoff_and_a_forfeit_never_pays():
    env = pettingzoo_env(MATRIX, {"stake": 7})
    env.reset()
    env.step(1)  # The moves are sorted: feather, paper, rock, scissors.
    env.step(3)
    assert env.rewards == {"player_0": -7, "player_1": 7}
    env = gymnasium_env(KUHN)
    env.reset()
    assert env.step(1)[1] == -2  # A call, with no bet to call.


def test_a_game_that_lists_no_moves_is_refused():
    with pytest.raises(BadInput, match="does not list its legal moves"):
        pettingzoo_env(MATRIX, {"fault": "unlisted"})


def test_an_id_and_a_spec_find_the_file_again():
    spec = gymnasium_env(MATRIX).spec
    registry.forget("matrix_game")
    assert (
        spec.make().action_space.n == gymnasium.make("facedown/matrix_game-v0").action_space.n == 4
    )


def test_a_function_is_an_opponent():
    lines = []

    def stubborn(turn):
        lines.append(turn)
        return "Bet"

    env = gymnasium_env(KUHN, opponent=stubborn, seat=1)
    env.reset()
    assert (moves_of(env, 0), lines_of(env)[0]["players"][0]) == (["bet"], "stubborn")
    assert (lines[0]["legal"], lines[0]["view"]["cards"][1]) == (["check", "bet"], None)


@pytest.mark.parametrize("answer", [None, "shout"])
def test_a_functions_bad_answer_is_raised(answer):
    with pytest.raises(UnreadableMove):
        gymnasium_env(KUHN, opponent=lambda turn: answer, seat=1).reset()


def test_a_bot_serves_many_games_forfeits_a_bad_move_and_ends_with_the_environment(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "for move in ('rock', 'paper', 'shout'):\n    input()\n    print(move, flush=True)\ninput()"
    )
    before = set(psutil.Process().children())
    env = gymnasium_env(MATRIX, opponent=f'cmd:"{sys.executable}" "{bot}"')
    rewards = []
    for _ in range(4):
        env.reset()
        rewards.append(env.step(1)[1])
    assert rewards == [10, 0, 10, 10]
    assert set(psutil.Process().children()) - before
    env.close()
    assert not set(psutil.Process().children()) - before
