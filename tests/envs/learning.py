"""Ways to drive the environments, for the tests beside this file."""

import json
from random import Random

import numpy as np

from facedown import Match


def any_of(mask, rng):
    return int(rng.choice(np.flatnonzero(mask)))


def play_both_seats(env, seed):
    """A random game in a PettingZoo environment. Returns each agent's last reward."""
    rng, rewards = Random(seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else any_of(observation["action_mask"], rng))
    return rewards


def play_one_seat(env, seed):
    """A random game in a Gymnasium environment. Returns the last reward and info."""
    rng = Random(seed)
    _, info = env.reset(seed=seed)
    while True:
        observation, reward, terminated, truncated, info = env.step(
            any_of(info["action_mask"], rng)
        )
        assert observation in env.observation_space
        assert not truncated
        if terminated:
            return reward, info
        assert reward == 0


def lines_of(env):
    return [json.loads(line) for line in env.record().splitlines()]


def moves_of(env, seat):
    return [line["move"] for line in lines_of(env) if "move" in line and line["seat"] == seat]


def replayed(env, folder):
    (folder / "game.jsonl").write_text(env.record(), "utf-8")
    return Match.load(folder / "game.jsonl")


def reward_for(seat, result):
    return {seat: 1, None: 0, 1 - seat: -1}[result["winner"]]
