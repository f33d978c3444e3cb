"""The coach's figures are what their labels say."""

from random import Random

import pytest

from facedown import registry
from facedown.coach.grades import amount
from facedown.coach.review import review
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from tests.playing import finished


def test_luck_a_move_is_the_mean_over_ungraded_moves_too():
    record = finished(("pigtail", {"ranks": 3}), 1, ("random", "random")).record
    found = review(record)
    own = [move for move in found["moves"] if move["seat"] == 0]
    assert any(move["luck"] and move["loss"] is None for move in own)
    mean = sum(move["luck"] or 0 for move in own) / len(own)
    shown = amount(mean, registry.coach(record.game).scale, signed=True)
    assert found["seats"][0]["summary"].endswith(f"Luck a move: {shown}.")


def arena_picture(fights, *moves):
    match = Match(registry.open_game("arena", {"fights": fights}))
    for move in moves:
        match.play(0, move)
    everyone = tuple(foe.name for foe in match.game.bestiary.adversaries)
    context = ViewContext(match.game.knowing(everyone), 0, match.view(0), ("", ""), match.to_move)
    return registry.coach(match.game).hint(context, Random(0)).picture


@pytest.mark.parametrize("moves", [(), ("fight Troll",)])
def test_arena_gives_the_real_chance_to_survive_and_calls_its_bars_a_worth(moves):
    caption = arena_picture(10, *moves)["caption"]
    assert caption.startswith("What each ")
    assert "the chance to survive all the fights left is 36.2%," in caption


@pytest.mark.parametrize("fights", [1, 10])
def test_an_arena_bar_is_as_long_as_its_figure(fights):
    for bar in arena_picture(fights, "fight Nan")["bars"]:
        assert bar["share"] == pytest.approx(float(bar["text"].rstrip("%")) / 100, abs=0.001)
