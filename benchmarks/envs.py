"""The Sea Battle environment beside OpenSpiel's through Shimmy, and then the other environments.

./dev bench envs
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from shimmy.openspiel_compatibility import OpenSpielCompatibilityV0

import facedown
from facedown.envs import gymnasium_env, pettingzoo_env

ROUNDS = 7
SECONDS_A_ROUND = 1.0
GOAL = 5
# Shimmy loads the game afresh in `reset`, and keeps only the parameters in its `config`.
PEER_CONFIG = {
    "board_width": 10,
    "board_height": 10,
    "ship_sizes": "[2;3;3;4;5]",
    "ship_values": "[1;1;1;1;1]",
    "num_shots": 100,
    "allow_repeated_shots": False,
}

rng = random.Random(1)


def any_of(mask: Any) -> int:
    return int(rng.choice(mask.nonzero()[0]))


def aec_game(env: Any) -> int:
    """The usual PettingZoo loop, with an observation and a mask at every step, placing included."""
    env.reset(seed=rng.getrandbits(32))
    steps = 0
    for _agent in env.agent_iter():
        observation, _reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            env.step(any_of((info or observation)["action_mask"]))
            steps += 1
    return steps


def gymnasium_game(env: Any) -> int:
    """Only the learner's steps count, though each waits for the opponent's moves too."""
    _observation, info = env.reset(seed=rng.getrandbits(32))
    steps, terminated = 0, False
    while not terminated:
        _observation, _reward, terminated, _truncated, info = env.step(any_of(info["action_mask"]))
        steps += 1
    return steps


def rate(game: Callable[[], int]) -> float:
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS_A_ROUND:
        steps += game()
    return steps / spent


def main() -> None:
    envs = {
        "Facedown": pettingzoo_env("seabattle", {"preset": "western"}),
        "Shimmy": OpenSpielCompatibilityV0(game_name="battleship", config=PEER_CONFIG),
    }
    rates: dict[str, list[float]] = {name: [] for name in envs}
    # They take turns, so that a slow moment of the machine falls on both.
    for _ in range(ROUNDS):
        for name, env in envs.items():
            rates[name].append(rate(partial(aec_game, env)))

    for name, found in rates.items():
        median = statistics.median(found)
        print(f"{name:10} {median:8,.0f} steps a CPU second ({min(found):,.0f}-{max(found):,.0f})")
    ratio = statistics.median(rates["Facedown"]) / statistics.median(rates["Shimmy"])
    print(f"ratio      {ratio:8.1f} (goal: {GOAL} or more)")

    print("\nDefault options, in steps a CPU second")
    print(f"{'':10} {'PettingZoo':>10} {'Gymnasium, against classic':>28}")
    for game in facedown.GAMES:
        both = rate(partial(aec_game, pettingzoo_env(game)))
        one = rate(partial(gymnasium_game, gymnasium_env(game)))
        print(f"{game:10} {both:10,.0f} {one:28,.0f}")


if __name__ == "__main__":
    main()
