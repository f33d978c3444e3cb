"""Hit & Blow's ladder of opponents."""

from random import Random

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.games.hitblow.game import HitAndBlow


def race(options, names, rng):
    match = Match(HitAndBlow({"mode": "race", **options}))
    while match.to_move:
        seat = match.to_move[0]
        match.ask(seat, registry.agent("hitblow", names[seat]), rng)
    return match


@pytest.mark.parametrize(
    ("names", "games"),
    [(("beginner", "random"), 20), (("classic", "beginner"), 100), (("veteran", "classic"), 1200)],
)
def test_each_level_wins_more_races_than_the_one_below(names, games):
    rng = Random(1)
    winners = [race({}, names, rng).result.winner for _ in range(games)]
    wins, losses = winners.count(0), winners.count(1)
    assert wins - losses > 1.96 * (wins + losses) ** 0.5


@pytest.mark.parametrize("name", ["beginner", "veteran"])
@pytest.mark.parametrize(
    "options",
    [
        {"length": 2, "symbols": 2},
        {"length": 6, "symbols": 2, "repeats": True},
        {"length": 5, "symbols": 7},
        {"preset": "mastermind"},
    ],
)
def test_a_level_finds_the_code_under_any_options_and_repeats_no_guess(name, options):
    rng = Random(2)
    for _ in range(10):
        board = race({"tries": 50, **options}, (name, name), rng).state.data
        assert board.shown < 50
        assert all(len(set(guesses)) == len(guesses) for guesses in board.guesses)
