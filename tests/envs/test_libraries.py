"""The libraries' own checks, and the habits that their users rely on."""

import copy
import doctest
import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import facedown
from facedown import envs, registry
from facedown.envs import gymnasium_env, pettingzoo_env
from tests.envs.learning import (
    lines_of,
    moves_of,
    play_both_seats,
    play_one_seat,
    replayed,
    reward_for,
)
from tests.playing import SETUPS, name_of

ROOT = Path(__file__).parents[2]
every_setup = pytest.mark.parametrize("setup", SETUPS, ids=name_of)
every_game = pytest.mark.parametrize("game", facedown.GAMES)
pytestmark = pytest.mark.filterwarnings("error")


def test_the_public_names():
    assert envs.__all__ == ["gymnasium_env", "pettingzoo_env"]


@every_setup
def test_pettingzoos_checks_pass_without_a_warning(setup):
    api_test(pettingzoo_env(*setup), num_cycles=120)
    seed_test(lambda: pettingzoo_env(*setup), num_cycles=20)


@every_game
def test_pettingzoos_render_check_passes(game):
    render_test(lambda render_mode: pettingzoo_env(game, render_mode=render_mode))


@every_setup
@pytest.mark.parametrize("seat", [0, 1])
def test_gymnasiums_checks_pass_without_a_warning(setup, seat):
    check_env(gymnasium_env(*setup, seat=seat))


@every_setup
def test_two_learners_are_rewarded_as_the_record_says(setup, tmp_path):
    env = pettingzoo_env(*setup)
    rewards = play_both_seats(env, seed=1)
    result = replayed(env, tmp_path).result
    assert rewards == {"player_0": reward_for(0, result), "player_1": reward_for(1, result)}
    assert "end" not in lines_of(env)[-1]


@every_game
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("opponent", ["random", "beginner", "classic", "veteran"])
def test_a_learner_meets_any_agent_in_either_seat(game, seat, opponent, tmp_path):
    small = {"seabattle": {"size": 6, "fleet": [3, 2]}, "pigtail": {"ranks": 4}}.get(game)
    env = gymnasium_env(game, small, opponent, seat)
    reward, info = play_one_seat(env, seed=2)
    result = replayed(env, tmp_path).result
    assert reward == reward_for(seat, result)
    assert (list(info["scores"]), info["illegal_action"]) == (result["scores"], False)
    assert lines_of(env)[0]["players"][1 - seat] == opponent


def test_the_expert_is_an_opponent_too():
    env = gymnasium_env("hitblow", {"preset": "mastermind"}, "expert", seat=1)
    reward, info = play_one_seat(env, seed=0)
    assert reward == -1
    assert info["scores"][0] <= 6


@pytest.mark.parametrize(
    ("make", "play"), [(pettingzoo_env, play_both_seats), (gymnasium_env, play_one_seat)]
)
def test_a_seed_fixes_the_games_after_it_and_they_differ(make, play):
    def records(seed):
        env = make("hitblow", {"mode": "race", "tries": 2}, random_setup=True)
        play(env, seed)
        found = [env.record()]
        for _ in range(2):
            env.reset()
            found.append(env.record())
        return found

    assert records(1) == records(1)
    assert len({*records(1), *records(2)}) == 6


def test_an_id_takes_the_same_arguments():
    arguments = {"options": {"ranks": 3}, "opponent": "veteran", "seat": 1}
    made = gymnasium.make("facedown.envs:facedown/pigtail-v0", **arguments)
    direct = gymnasium_env("pigtail", **arguments)
    again = direct.spec.make()
    for env in (made, direct, again):
        play_one_seat(env, seed=3)
    assert made.unwrapped.record() == direct.record() == again.unwrapped.record()


def test_vector_environments_stack_the_masks_and_start_again():
    many = gymnasium.make_vec("facedown/pigtail-v0", 3, options={"ranks": 2})
    _, info = many.reset(seed=0)
    ended = 0
    for _ in range(30):
        _, _, terminated, _, info = many.step(info["action_mask"].argmax(axis=1))
        ended += terminated.sum()
    assert info["action_mask"].shape == (3, 5)
    assert ended > 3


@every_game
def test_a_copy_plays_on_as_its_original_does(game):
    env = gymnasium_env(game)
    env.reset(seed=0)
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in copies:
        for _ in range(12):
            if each.step(each.action_masks().argmax())[2]:
                break
    assert len({each.record() for each in copies}) == 1


def test_a_masked_action_forfeits_in_pettingzoo(caplog, tmp_path):
    env = pettingzoo_env("pigtail")
    env.reset()
    env.step(1)  # A spade, from an empty hand.
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert all(env.terminations.values())
    assert "Illegal move" in caplog.text
    assert lines_of(env)[-1]["end"] == "forfeit"
    assert replayed(env, tmp_path).result["winner"] == 1


def test_a_masked_action_forfeits_in_gymnasium_even_in_the_middle_of_a_move():
    env = gymnasium_env("hitblow")
    env.reset()
    env.step(7)
    _, reward, terminated, _, info = env.step(7)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    assert not info["action_mask"].any()
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_writing_in_a_mask_does_not_change_what_is_legal():
    env = gymnasium_env("pigtail")
    env.reset()[1]["action_mask"][:] = 1
    assert env.step(1)[4]["illegal_action"]


@pytest.mark.parametrize("make", [pettingzoo_env, gymnasium_env])
@pytest.mark.parametrize("action", [-1, 5, 0.0, "draw", None, np.array([0, 1])], ids=repr)
def test_what_is_no_action_is_refused_and_changes_nothing(make, action):
    env = make("pigtail")
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 4"):
        env.step(action)
    env.step(np.array(0))
    assert moves_of(env, 0) == ["draw"]


def test_nothing_can_be_done_before_reset():
    both, one = pettingzoo_env("arena"), gymnasium_env("arena")
    for call in (both.last, both.agent_iter, both.record, one.record, one.action_masks):
        with pytest.raises(ResetNeeded):
            call()
    for env in (both, one):
        with pytest.raises(ResetNeeded):
            env.step(0)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"game": "chess"}, facedown.BadInput, "no game"),
        ({"options": {"ranks": 1}}, facedown.BadInput, "ranks must be"),
        ({"opponent": "nobody"}, facedown.BadInput, "no agent"),
        ({"seat": 2}, ValueError, "0 or 1"),
        ({"render_mode": "rgb_array"}, ValueError, "'ansi'"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(arguments, error, words):
    with pytest.raises(error, match=words):
        gymnasium_env(**{"game": "pigtail", **arguments})


def test_a_missing_library_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import facedown.envs"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "need gymnasium: install Facedown's learning extra" in done.stderr


def test_a_game_lost_before_the_learners_first_turn_still_counts():
    env = gymnasium_env("hitblow", {"length": 2, "symbols": 2}, seat=1, random_setup=True)
    _, info = env.reset(seed=0)
    assert info["action_mask"].all()
    assert env.step(0)[1:3] == (-1, True)


def test_only_the_selected_agent_has_actions_in_a_secret_choice():
    env = pettingzoo_env("seabattle")
    env.reset()
    assert not env.observe("player_1")["action_mask"].any()
    assert env.observe("player_0")["action_mask"].any()


def test_rendering_shows_a_move_in_the_making_and_the_result(capsys):
    env = gymnasium_env("seabattle", {"size": 5, "fleet": [2, 1]}, render_mode="ansi")
    env.reset(seed=0)
    env.step(25)
    assert "Chosen so far: A1-B1" in env.render()
    env.step(25)
    assert env.render().endswith("Classic wins.\n")
    assert not capsys.readouterr().out
    gymnasium_env("seabattle", render_mode="human").reset()
    assert "Your fleet" in capsys.readouterr().out


def test_the_manuals_sessions_give_what_they_show(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    failed, tried = doctest.testfile(str(ROOT / "docs/learning.md"), module_relative=False)
    assert tried
    assert not failed


def test_a_brief_run_of_the_example_learns_to_beat_random():
    command = [sys.executable, ROOT / "examples/train.py", "--games", "30", "--trials", "30"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    before, after = map(int, re.findall(r"(\d+)%", shown))
    assert before < 75
    assert after > 90
