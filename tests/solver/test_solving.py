"""Values, mixes and the worth of moves, for games whose answers are known."""

import itertools
import json
from operator import mul
from types import SimpleNamespace

import pytest

from facedown.engine.turn import Chance
from facedown.solver import solving
from facedown.solver.solving import solved
from tests.solver.small_games import example, game_of, glimpse, nim, pennies, pennies_in_any_order


@pytest.fixture(autouse=True)
def fewer_iterations(monkeypatch):
    monkeypatch.setattr(solving, "_MOST_ITERATIONS", 2000)


@pytest.mark.parametrize(
    ("name", "options", "value"),
    [
        ("which_hand", {}, 0),
        ("kuhn_poker", {}, -1 / 18),
        ("leduc_poker", {}, -0.085606),
        ("liars_dice", {"sides": 2}, 0.5),
        ("liars_dice", {"sides": 4}, 0.0625),
    ],
)
def test_the_examples_have_their_known_values(name, options, value):
    found = solved(example(name, **options))
    assert found.policy.value == pytest.approx(value, abs=1e-5)
    assert abs(found.policy.value - value) <= found.error + 1e-12
    assert found.policy.exact
    assert found.policy.exploitability < 2e-4
    assert not found.policy.forgets


@pytest.mark.parametrize("game", [pennies(), pennies_in_any_order()])
def test_neither_of_two_movers_sees_the_move_of_the_other(game):
    policy = solved(game).policy
    assert policy.payoffs == (-1, 2)
    for seat, value in (0, 0.2), (1, -0.2):
        choice = policy.at(seat, {"seen": None})
        assert choice.probabilities == pytest.approx([0.4, 0.6], abs=1e-3)
        assert choice.values == pytest.approx([value, value], abs=1e-3)
    assert policy.at(0, {"seen": "something"}) is None


@pytest.mark.parametrize("remembers", [True, False])
def test_every_blunder_is_punished_even_where_best_play_never_goes(remembers):
    policy = solved(nim(12, remembers=remembers)).policy
    assert (policy.value, policy.forgets) == (pytest.approx(-1), not remembers)
    for table in policy.choices:
        for view, choice in table.items():
            left = json.loads(view)["seen"][0]
            wins = [1 if (left - int(move)) % 3 == 0 else -1 for move in choice.moves]
            assert choice.values == pytest.approx(wins, abs=1e-3)
            assert sum(map(mul, wins, choice.probabilities)) == pytest.approx(max(wins), abs=1e-3)


def test_with_a_view_that_forgets_the_exploitability_is_that_of_the_view_alone():
    policy = solved(glimpse()).policy
    assert policy.value == pytest.approx(1)
    assert policy.at(0, {"seen": 2}).probabilities == pytest.approx([1, 0], abs=1e-3)
    # It wins 0.5 where memory would win 1, and the other seat has nothing to gain.
    assert policy.exploitability == pytest.approx(0.25, abs=1e-3)


def test_a_game_of_chance_alone_has_its_mean_as_its_value():
    game = game_of(
        slot=lambda past: Chance(["0", "4", "9"], [1, 3, 0]),
        view=lambda past, seat: None,
        legal=lambda seen: [],
        payoff=lambda past: int(past[0]) if past else None,
    )
    policy = solved(game).policy
    assert (policy.value, policy.exploitability, policy.payoffs) == (3, 0, (0, 4))


def test_the_same_game_gets_the_same_policy():
    assert solved(example("kuhn_poker")) == solved(example("kuhn_poker"))


@pytest.fixture
def ticking_clock(monkeypatch):
    """Each look at it takes a second."""
    monkeypatch.setattr(solving, "time", SimpleNamespace(monotonic=itertools.count().__next__))


@pytest.mark.usefixtures("ticking_clock")
def test_a_time_limit_stops_the_iterations_with_an_honest_error():
    reports = []
    found = solved(example("leduc_poker"), 60, lambda what, done, total: reports.append(what))
    assert found.policy.exact
    assert 25 <= found.iterations < 60
    assert 0.01 < found.policy.exploitability < 0.2
    assert abs(found.policy.value + 0.0856) <= found.error
    assert reports[0] == "Building the tree"
    assert reports[-1].startswith("Exploitability 0.")


@pytest.mark.usefixtures("ticking_clock")
@pytest.mark.parametrize("seconds", [0, 30])
def test_a_time_limit_stops_the_building_and_gives_an_estimate(seconds):
    found = solved(example("liars_dice"), seconds)
    assert found.out_of_time
    assert not found.policy.exact
    assert -1 <= found.policy.value <= 1
