"""Learning from sampled games, measured where the right answer is known."""

import numpy as np
import pytest

from facedown.solver import sampling, solving, tree
from facedown.solver.coach import Evaluation
from facedown.solver.policy import Policy
from facedown.solver.sampling import Sampler
from facedown.solver.sequence_form import SequenceForm
from facedown.solver.solving import solved
from tests.solver.small_games import example, nim, pennies, waiting_game


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(solving, "_SAMPLING_WORK", 3000)


def trained(game, games):
    sampler = Sampler(game)
    for _ in range(games):
        sampler.learn()
    return sampler


def test_sampling_approaches_an_equilibrium_of_kuhn_poker():
    game = example("kuhn_poker")
    form, sampler = SequenceForm(tree.build(game)), trained(game, 6000)
    profile = [
        np.array([1, *(p for x in own.sets for p in table[x.view].probabilities)])
        for own, table in zip(form.seats, sampler.choices(), strict=True)
    ]
    assert form.exploitability(profile) < 0.05  # Random play has 0.458.
    assert sampler.forgetting is None

    learnt = Policy(sampler.choices(), 0, sampler.payoffs)
    views = [Evaluation(learnt, x) for table in learnt.choices for x in table.values()]
    blamed = [p for x in views for m, p in x.shares.items() if x.can_grade(m) and x.loss(m)]
    assert set(blamed) == {0}  # The coach finds mistakes, and the expert makes none of them.


def test_a_game_that_can_go_in_circles_gets_a_repeatable_estimate():
    found = solved(waiting_game())
    policy = found.policy
    assert (policy.exact, policy.exploitability, found.out_of_time) == (False, None, False)
    assert policy.value == pytest.approx(1, abs=0.02)
    assert policy.at(0, {"seen": 0}).values[1:] == [1, -1]
    assert found == solved(waiting_game())


def test_a_game_that_never_ends_is_cut_off_as_a_tie():
    policy = solved(pennies(payoff=lambda past: None, note=lambda past, e: ())).policy
    assert (policy.value, policy.payoffs) == (0, (0, 0))


def test_sampling_notices_a_view_that_forgets():
    found = trained(nim(8, remembers=False), 100).forgetting
    assert (found.seat, found.view) == (0, '{"seen": [5]}')


def test_the_table_stops_growing_at_its_limit(monkeypatch):
    assert sum(map(len, trained(nim(30), 200).choices())) > 50
    monkeypatch.setattr(sampling, "_MOST_BYTES", 10_000)
    assert 0 < sum(map(len, trained(nim(30), 200).choices())) <= 10
