import json
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from facedown.bots.turn_lines import read_turn
from facedown.games.pigtail.expert import EXPERT, network, training
from facedown.games.pigtail.expert.choosing import EXACT, choose, expected_mistake
from facedown.games.pigtail.expert.evaluators import distilled, evaluator_for
from facedown.games.pigtail.solver import training_data
from facedown.games.pigtail.solver.positions import (
    DRAW,
    MOVES,
    NO_MOVE,
    OWN,
    reordered,
    successors,
)
from tests.playing import finished

# Every 25th position of a set that a separate solver valued.
REFERENCE = [
    json.loads(x) for x in Path(__file__).with_name("reference.jsonl").read_text().splitlines()
]


def some(ranks, count):
    return training_data.sample(ranks, count, np.random.default_rng(99))


def test_the_shipped_expert_gives_little_away_in_the_full_game():
    losses = []
    for case in REFERENCE:
        advice = EXPERT.advise(read_turn(json.dumps(case["turn"]).encode(), Random(0)))
        assert (advice["exact"], advice["values"].keys()) == (False, case["values"].keys())
        chosen = advice["move"].removeprefix("play ")
        losses.append(
            max(case["values"].values()) - case["values"].get(chosen[0], case["values"]["draw"])
        )
    assert np.mean(losses) < 0.002


def test_it_is_small_and_plays_with_numpy_alone():
    assert network.WEIGHTS.stat().st_size < 10**7
    program = """
import sys, facedown
sys.modules["numba"] = None
match = facedown.Match("pigtail", seed=1)
while match.to_move:
    (seat,) = match.to_move
    match.play(seat, match.suggest(seat, ("expert", "random")[seat]))
print(match.result["winner"])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0\n"


@pytest.mark.parametrize("ranks", range(2, 14))
def test_it_plays_with_every_pack(ranks):
    assert finished(("pigtail", {"ranks": ranks}), ranks, ("classic", "expert")).result
    assert evaluator_for(ranks).exact == (ranks <= 6)


def test_renaming_the_suits_changes_no_best_value():
    positions = some(13, 300)
    order = np.random.default_rng(0).permuted(np.tile(np.arange(4), (300, 1)), axis=1)
    one, other = (
        network.predict(x, 13).max(axis=1) for x in (positions, reordered(positions, order))
    )
    assert one == pytest.approx(other, abs=1e-5)


def test_the_gradients_are_those_of_the_loss():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=shape) for shape in [(3, 4), (4,), (4, 5), (5,)]]
    inputs, wanted = rng.normal(size=(6, 3)), rng.normal(size=(6, 5))

    def loss():
        error = network.forward(layers, inputs)[-1] - wanted
        return (abs(error).sum() + 2 * abs(error - error.mean(axis=1, keepdims=True)).sum()) / 6

    for layer, gradient in zip(layers, training.gradients(layers, inputs, wanted), strict=True):
        before = loss()
        layer.flat[1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient.flat[1], abs=1e-3)


def test_among_level_moves_it_leaves_the_most_room_to_go_wrong():
    evaluator, positions = evaluator_for(4), some(4, 1500)
    values, room = evaluator.moves(positions), expected_mistake(positions, evaluator)
    level = (values.max(axis=1) == 0) & ((values == 0).sum(axis=1) > 1)
    assert level.sum() > 50
    for at in np.flatnonzero(level):
        chosen = choose(positions[at, None], values[at], {}, evaluator)
        assert (values[at, chosen], room[at, chosen]) == (0, room[at][values[at] == 0].max())


@pytest.mark.parametrize("evaluator", [evaluator_for, distilled], ids=["exact", "distilled"])
def test_the_third_standing_is_shunned_when_ahead_and_sought_when_behind(evaluator):
    position = np.array([[1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 4]], np.int8)
    for values, wanted in [([0.1, 0.5, -0.2], "draw"), ([-0.1, -0.5, -0.2], "S")]:
        values = np.array([*values, NO_MOVE, NO_MOVE], np.float32)
        assert MOVES[choose(position, values, {"S": 2}, evaluator(2))] == wanted


def circles(position, evaluator, pick):
    """Whether any plays of the opponent's can lead the player back to a position."""
    done = set()

    def returns(here, path):
        key = here.tobytes()
        if key in path or key in done:
            return key in path
        move = pick(here, evaluator.moves(here)[0])
        if move != DRAW:
            theirs = successors(here, evaluator.ranks)[0][:, 3 + move]
            replies = successors(theirs, evaluator.ranks)[0][0, 4:][theirs[0, OWN] > 0]
            if any(returns(reply[None], path | {key}) for reply in replies):
                return True
        done.add(key)
        return False

    return returns(position, frozenset())


def test_no_opponent_can_make_a_better_position_repeat():
    evaluator, positions = evaluator_for(4), some(4, 4000)
    better = [row[None] for row in positions[evaluator.moves(positions).max(axis=1) > EXACT.ahead]]

    def last_of_the_best(position, values):
        return np.flatnonzero(values == values.max())[-1]

    def expert(position, values):
        return choose(position, values, {}, evaluator)

    assert any(circles(position, evaluator, last_of_the_best) for position in better)
    assert not any(circles(position, evaluator, expert) for position in better)
