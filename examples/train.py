"""Learn Pig's Tail from wins and losses alone, with REINFORCE and NumPy.

python examples/train.py
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

from facedown.envs import gymnasium_env

Array = NDArray[np.float64]

LEARNING_RATE = 0.1

env = gymnasium_env("pigtail", opponent="random")
rng = np.random.default_rng(0)


def play(weights: Array) -> tuple[float, Array]:
    """One game. Returns its reward, and the change of weights that makes its actions likelier."""
    observation, info = env.reset()
    gradient = np.zeros_like(weights)
    while True:
        # The policy is linear: a score for each action, and a softmax over the legal ones.
        features = np.append(observation, 1)
        scores = np.where(info["action_mask"], weights @ features, -np.inf)
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        action = rng.choice(len(chances), p=chances)

        # The gradient of log(chance of this action): up for it, and down for each by its chance.
        gradient -= np.outer(chances, features)
        gradient[action] += features

        observation, reward, terminated, _truncated, info = env.step(action)
        if terminated:
            return reward, gradient


def train(weights: Array, games: int) -> None:
    usual_reward = 0.0
    for _ in range(games):
        reward, gradient = play(weights)
        # Do more of what went better than usual, and less of what went worse.
        weights += LEARNING_RATE * (reward - usual_reward) * gradient
        usual_reward += 0.02 * (reward - usual_reward)


def share_won(weights: Array, games: int) -> float:
    return sum(play(weights)[0] > 0 for _ in range(games)) / games


def main() -> None:
    parser = argparse.ArgumentParser(description="Train an agent to beat random at Pig's Tail.")
    parser.add_argument("--games", type=int, default=2000, help="games to learn from")
    parser.add_argument("--trials", type=int, default=500, help="games to measure it by")
    wanted = parser.parse_args()
    if min(wanted.games, wanted.trials) < 1:
        parser.error("--games and --trials must be 1 or more")

    # One seed fixes the luck of every later game too.
    observation, info = env.reset(seed=0)
    weights = np.zeros((len(info["action_mask"]), len(observation) + 1))
    print(f"Before: it wins {share_won(weights, wanted.trials):.0%} of games against random.")
    start = time.perf_counter()
    train(weights, wanted.games)
    print(f"It learnt from {wanted.games} games in {time.perf_counter() - start:.0f} s.")
    print(f"After: it wins {share_won(weights, wanted.trials):.0%} of games against random.")


if __name__ == "__main__":
    main()
