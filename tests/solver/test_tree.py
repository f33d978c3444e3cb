"""The tree, its limits, and the best response against brute force."""

import itertools
import math
import re
from random import Random

import numpy as np
import pytest

from facedown.engine.turn import Chance, Over
from facedown.errors import BadInput
from facedown.solver import tree
from facedown.solver.policy import view_key
from facedown.solver.sequence_form import SequenceForm
from tests.solver.small_games import example, game_of, glimpse, nim, pennies, waiting_game


def expected_payoff(game, state, mixes):
    """By plain recursion. Each seat has a mix of moves for each view."""
    turn = game.turn(state)
    if isinstance(turn, Over):
        return game.payoff(state.data)
    if isinstance(turn, Chance):
        seat, mix = None, turn.probabilities()
    else:
        seat = turn.seats[0]
        mix = mixes[seat][view_key(game.view(state, seat))]
    return sum(p * expected_payoff(game, game.apply(state, seat, x), mixes) for x, p in mix.items())


@pytest.mark.parametrize("seed", range(3))
def test_the_best_response_in_kuhn_poker_is_the_best_of_all_pure_strategies(seed):
    game, rng = example("kuhn_poker"), Random(seed)
    form = SequenceForm(tree.build(game))
    mixes = [
        {x.view: dict(zip(x.moves, (p := rng.random(), 1 - p), strict=True)) for x in own.sets}
        for own in form.seats
    ]
    profile = [np.array([1, *(p for mix in x.values() for p in mix.values())]) for x in mixes]

    best = []
    for seat, sign in (0, 1), (1, -1):
        payoffs = []
        for moves in itertools.product(*mixes[seat].values()):
            pure = {view: {move: 1} for view, move in zip(mixes[seat], moves, strict=True)}
            payoffs.append(
                sign * expected_payoff(game, game.start(), {1 - seat: mixes[1 - seat], seat: pure})
            )
        assert len(payoffs) == 64
        assert form.best_response(seat, profile[1 - seat]) == pytest.approx(max(payoffs))
        best.append(max(payoffs))
    assert form.exploitability(profile) == pytest.approx(sum(best) / 2)
    assert form.value(profile) == pytest.approx(expected_payoff(game, game.start(), mixes))


@pytest.mark.parametrize(
    ("name", "histories", "sets"), [("kuhn_poker", 58, 6), ("leduc_poker", 1939, 144)]
)
def test_the_pokers_have_their_known_sizes_and_forget_nothing(name, histories, sets):
    found = tree.build(example(name))
    assert (found.histories, [len(x) for x in found.sets]) == (histories, [sets, sets])
    assert found.forgetting is None


def test_the_example_of_forgetting_is_the_shortest():
    found = tree.build(nim(8, remembers=False)).forgetting
    assert found == (0, '{"seen": [5]}', (((0, "1"), (1, "2")), ((0, "2"), (1, "1"))))
    assert tree.build(nim(8)).forgetting is None


def test_what_a_seat_saw_while_it_waited_counts_as_seen():
    found = tree.build(glimpse()).forgetting
    assert (found.seat, [x[0] for x in found.histories]) == (0, [(None, "h"), (None, "t")])


def test_a_huge_tree_is_refused_after_a_small_sample():
    steps = itertools.count()

    def payoff(past):
        next(steps)
        return 0 if len(past) == 30 else None

    with pytest.raises(tree.TooLarge):
        tree.build(pennies(lambda past: len(past) % 2, payoff=payoff))
    assert next(steps) < 10_000


def test_the_limit_on_histories_is_exact(monkeypatch):
    monkeypatch.setattr(tree, "MOST_HISTORIES", 58)
    tree.build(example("kuhn_poker"))
    monkeypatch.setattr(tree, "MOST_HISTORIES", 57)
    with pytest.raises(tree.TooLarge):
        tree.build(example("kuhn_poker"))


def test_the_limit_on_depth_is_exact_and_stops_play_that_goes_in_circles():
    def line(length):
        return game_of(
            slot=lambda past: 0,
            view=lambda past, seat: len(past),
            legal=lambda seen: ["on"],
            payoff=lambda past: 1 if len(past) == length else None,
        )

    assert tree.build(line(tree.DEEPEST)).histories == tree.DEEPEST + 1
    for game in line(tree.DEEPEST + 1), waiting_game():
        with pytest.raises(tree.TooLarge):
            tree.build(game)


def test_data_that_cannot_be_hashed_is_no_obstacle():
    assert tree.build(pennies(note=lambda past, e: list(e.moves))).histories == 7


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"legal": lambda seen: None}, "does not list the moves"),
        ({"legal": lambda seen: []}, "gives it no move"),
        ({"legal": lambda seen: [1, 2]}, "must be text, and 1 is not"),
        ({"slot": Chance([1, 2])}, "must be text, and 1 is not"),
        ({"slot": Chance([])}, "needs an outcome"),
        ({"slot": Chance(["h", "t"], [2, -1])}, "no negative weight"),
        ({"view": lambda past, seat: {3}}, "must be JSON, but this one holds {3}"),
        ({"payoff": lambda past: math.nan}, "finite number"),
        ({"payoff": lambda past: (1, -1)}, "finite number"),
    ],
)
def test_answers_that_cannot_be_used_are_refused(change, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        tree.build(pennies(**change))
