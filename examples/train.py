"""Learn to shoot in Sea Battle, with a policy gradient and NumPy.

python examples/train.py
"""

import argparse
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from facedown.envs import gymnasium_env

Array = NDArray[np.float32]

MARKS = 4  # The first planes of an observation: not shot at, miss, hit and sunk.
MISS = 1
WINDOW = 5  # The agent judges a cell by the square of this side around it.
LEARNING_RATE = 0.05

# The fleet is placed at random, so every action is a shot.
env = gymnasium_env("seabattle", {"preset": "western"}, opponent="random", random_setup=True)
rng = np.random.default_rng(0)


def surroundings(observation: Array) -> Array:
    """A row for each cell: the marks in the window around it."""
    margin = (WINDOW // 2, WINDOW // 2)
    board = np.pad(observation[..., :MARKS], (margin, margin, (0, 0)))
    return sliding_window_view(board, (WINDOW, WINDOW), (0, 1)).reshape(-1, MARKS * WINDOW**2)


def play(weights: Array, learning_rate: float) -> bool:
    """Play one game, changing the weights after every shot. Returns whether it was won."""
    observation, info = env.reset()
    while True:
        # The policy is a score for each cell, and a softmax over the legal ones.
        legal = np.flatnonzero(info["action_mask"])
        features = surroundings(observation)[legal]
        scores = features @ weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        choice = rng.choice(len(legal), p=chances)

        observation, reward, terminated, _truncated, info = env.step(legal[choice])

        # The game's own reward is dozens of shots away, so a hit stands in for it. After a hit,
        # step along the gradient of log(chance of this shot), which makes such shots likelier.
        if not observation[..., MISS].flat[legal[choice]]:
            weights += learning_rate * (features[choice] - chances @ features)
        if terminated:
            return reward > 0


def report(when: str, weights: Array, games: int) -> None:
    won = sum(play(weights, learning_rate=0) for _ in range(games))
    print(f"{when} training, it wins {won / games:.0%} of {games} games against random.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train an agent to beat random at Sea Battle.")
    parser.add_argument("--games", type=int, default=300, help="games to learn from")
    parser.add_argument("--trials", type=int, default=200, help="games to measure it by")
    wanted = parser.parse_args()
    if min(wanted.games, wanted.trials) < 1:
        parser.error("--games and --trials must be 1 or more")

    env.reset(seed=0)  # One seed fixes the luck of every later game too.
    weights = np.zeros(MARKS * WINDOW**2, np.float32)
    report("Before", weights, wanted.trials)
    start = time.perf_counter()
    for _ in range(wanted.games):
        play(weights, LEARNING_RATE)
    print(f"Training took {time.perf_counter() - start:.0f} s.")
    report("After", weights, wanted.trials)


if __name__ == "__main__":
    main()
