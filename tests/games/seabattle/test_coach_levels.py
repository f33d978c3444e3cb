from random import Random

import pytest

from facedown import registry
from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.games.seabattle.game import SeaBattle


def winner(game, names, rng):
    match = Match(game)
    while match.to_move:
        seat = match.to_move[0]
        view = game.read_view({key: match.view(seat)[key] for key in ("phase", "target")})
        match.play(seat, registry.agent("seabattle", names[seat])(Turn(game, seat, view, rng)))
    return names[match.result.winner]


@pytest.mark.parametrize(
    ("weaker", "stronger", "games"),
    [("random", "beginner", 10), ("beginner", "classic", 40), ("classic", "veteran", 60)],
)
def test_each_level_beats_the_one_below(weaker, stronger, games):
    game, rng, names = SeaBattle(), Random(0), [weaker, stronger]
    winners = [winner(game, names[:: (-1) ** number], rng) for number in range(games)]
    assert winners.count(stronger) > 0.6 * games


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "western"},
        {"size": 7},
        {"size": 15, "fleet": [15, 2, 1]},
        {"size": 5, "fleet": [1] * 9},
        {"size": 5, "fleet": [5, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": True},
    ],
)
def test_the_levels_finish_a_game_under_any_options_from_turn_lines_alone(options):
    for names in (["beginner", "veteran"], ["veteran", "beginner"]):
        assert winner(SeaBattle(options), names, Random(0)) in names
