"""Puts the weakest and the strongest level through the test that the bots take, to fix the scale.

Games differ too much for one scale. Best play scores about 85% against the levels in Pig's Tail,
and 52% in Kuhn poker, where random play scores 46%.
"""

from collections.abc import Sequence
from math import hypot

from facedown import registry
from facedown.bots.submissions import Bot
from facedown.feedback.schemas import Score
from facedown.grading.grades import Anchors, mean_percent
from facedown.grading.jobs import default_games, level_batches, play_level
from facedown.grading.scores import level_scores
from facedown.tournaments.batches import Config

# The gap between the anchors must be this many margins of error, or luck would set the grades.
_CLEAR_GAP = 1.5


def measure_anchors(config: Config, games: int, levels: Sequence[str] = ()) -> Anchors:
    """A worker's job, run once for a class. It takes about as long as grading four bots."""
    game = config.open_game()
    levels, games = levels or registry.levels(game.name), min(games, default_games(game))
    config = config._replace(job_seconds=float("inf"))

    def scores_of(agent: str) -> list[Score]:
        batches = (x for x in level_batches(game.name, games, levels) if x.level != agent)
        results = [play_level(config, batch, Bot(agent, agent)) for batch in batches]
        return [*level_scores(results), Score(agent, 0.5, 0.5, 0.5, 0)]

    weakest = scores_of(levels[0])
    low = mean_percent(weakest)
    if top := registry.spec(game.name).top_score:
        return Anchors(levels[0], low if low < top else None, "", top)
    strongest = scores_of(levels[-1])
    high = mean_percent(strongest)
    margin = 100 * hypot(*((x.high - x.low) / 2 for x in (*weakest, *strongest))) / len(levels)
    return Anchors(levels[0], low if high - low > _CLEAR_GAP * margin else None, levels[-1], high)
