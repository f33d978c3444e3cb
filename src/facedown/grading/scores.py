"""A bot's score against each level. The unit is a round, whose two games share their luck."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from facedown import registry
from facedown.bots.series_report import mean_and_margin
from facedown.feedback.schemas import Score
from facedown.grading.jobs import GameResult, LevelResult


class _Round(NamedTuple):
    score: float
    weight: float


def level_scores(results: Sequence[LevelResult]) -> list[Score]:
    """From the results of all of a bot's batches, in any order. The weakest level comes first."""
    games: dict[str, dict[int, GameResult]] = {}
    for result in results:
        numbered = {result["start"] + 2 * index: x for index, x in enumerate(result["games"])}
        games.setdefault(result["level"], {}).update(numbered)
    # Giving up must never be cheaper than playing on.
    highest_stake = max((game["stake"] or 0 for game in _games(results)), default=0) or 1
    moved = any(result["moved"] for result in results)
    scores = []
    for level in filter(games.__contains__, registry.AGENTS):
        played = games[level]
        rounds = [_round(played[n], played[n + 1], highest_stake) for n in range(0, len(played), 2)]
        if not moved:  # It can have won only games that were over before its turn.
            rounds = [_Round(0, 1)] * len(rounds)
        scores.append(Score(level, *_estimate(rounds), len(played)))
    return scores


def round_score(first: GameResult, second: GameResult) -> float:
    """The share of the points in one round, taken by itself."""
    return _round(first, second, first["stake"] or second["stake"] or 1).score


def forfeits(results: Iterable[LevelResult]) -> list[str]:
    """The cause of each. One may quote what the bot saw, so students are told only their number."""
    return [game["forfeit"] for game in _games(results) if game["forfeit"]]


def _games(results: Iterable[LevelResult]) -> list[GameResult]:
    return [game for result in results for game in result["games"]]


def _round(first: GameResult, second: GameResult, highest_stake: float) -> _Round:
    """A game counts by its stake, as the levels play for the payoff and not for the most wins."""
    games = (first, second)
    stakes = [game["stake"] or highest_stake for game in games]
    score = fmean([game["score"] for game in games], stakes)
    leads = [game["lead"] for game in games if game["lead"] is not None]
    # Where the seats are unequal, the seat often decides both games. As in duplicate bridge, the
    # round then goes to whoever did better in it.
    if first["score"] + second["score"] == 1 and leads:
        if any(game["stake"] is None for game in games):
            score = 0
        elif len(leads) == len(games):
            score = 0.5 if sum(leads) == 0 else float(sum(leads) > 0)
    return _Round(score, sum(stakes))


def _estimate(rounds: Sequence[_Round]) -> tuple[float, float, float]:
    """The weighted mean and its 95% interval, by the delta method."""
    values, weights = zip(*rounds, strict=True)
    score, usual = fmean(values, weights), fmean(weights)
    linear = [score + (x.score - score) * x.weight / usual for x in rounds]
    # A round each way, after Agresti and Coull, keeps a clean sweep from looking certain.
    middle, margin = mean_and_margin([*linear, 0, 1])
    return score, max(0, min(middle - margin, score)), min(1, max(middle + margin, score))
