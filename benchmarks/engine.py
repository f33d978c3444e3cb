"""Random western Sea Battle through the public API, beside OpenSpiel's in the same run.

./dev bench engine
"""

import random
import statistics
import time

import pyspiel

import facedown

ROUNDS = 7
SECONDS_A_ROUND = 1.5
GOAL = 5
PEER = pyspiel.load_game(
    "battleship(board_width=10,board_height=10,ship_sizes=[2;3;3;4;5],"
    "ship_values=[1;1;1;1;1],num_shots=100,allow_repeated_shots=False)"
)


def our_game(rng: random.Random) -> int:
    match = facedown.Match("seabattle", {"preset": "western"}, seed=rng.getrandbits(32))
    moves = 0
    while match.to_move:
        seat = match.to_move[0]
        legal = match.legal(seat)
        match.play(seat, rng.choice(legal) if legal else match.suggest(seat, "random"))
        moves += 1
    return moves


def peer_game(rng: random.Random) -> int:
    state = PEER.new_initial_state()
    moves = 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def main() -> None:
    rates: dict[str, list[float]] = {"Facedown": [], "OpenSpiel": []}
    rng = random.Random(1)
    # They take turns, so that a slow moment of the machine falls on both.
    for _ in range(ROUNDS):
        for name, game in (("Facedown", our_game), ("OpenSpiel", peer_game)):
            moves, start = 0, time.process_time()
            while (spent := time.process_time() - start) < SECONDS_A_ROUND:
                moves += game(rng)
            rates[name].append(moves / spent)

    for name, found in rates.items():
        median = statistics.median(found)
        print(f"{name:10} {median:8,.0f} moves a CPU second ({min(found):,.0f}-{max(found):,.0f})")
    ratio = statistics.median(rates["Facedown"]) / statistics.median(rates["OpenSpiel"])
    print(f"ratio      {ratio:8.1f} (goal: {GOAL} or more)")


if __name__ == "__main__":
    main()
