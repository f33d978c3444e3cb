"""The standings: each bot's rating beside its results, best first."""

from collections import Counter
from math import fsum
from typing import NamedTuple

from facedown.ratings.round_robin import rate
from facedown.tournaments.results import Results

_DECIMALS = 6  # Equal sums of payoffs may differ by rounding.


class Standing(NamedTuple):
    """The fields are the columns of `standings.csv`."""

    rank: int
    bot: str
    rating: int
    low: int
    high: int
    games: int
    wins: int
    ties: int
    losses: int
    forfeits: int  # They are among the losses.
    student_id: str  # The course site's, where it has named the submission.


def standings(results: Results) -> list[Standing]:
    names = [entrant.name for entrant in results.entrants if entrant.refusal is None]
    ids = {entrant.name: entrant.site_id or "" for entrant in results.entrants}
    ratings = rate(names, results.outcomes)
    counts = {name: Counter[str]() for name in names}
    scores: dict[str, list[float]] = {name: [] for name in names}
    for game in results.outcomes:
        for seat, name in enumerate(game.players):
            counts[name][{1: "wins", 0.5: "ties", 0: "losses"}[game.result(seat)]] += 1
            scores[name].append(game.score(seat))
        if game.forfeit:
            counts[game.players[game.forfeit.seat]]["forfeits"] += 1

    # All meet the same opponents equally often, so points rank them, and say exactly when two
    # are level.
    points = {name: round(fsum(scores[name]), _DECIMALS) for name in names}
    rows = []
    for name in sorted(names, key=lambda name: -points[name]):
        rank = 1 + sum(rival > points[name] for rival in points.values())
        rating, low, high = map(round, ratings[name])
        wins, ties, losses = (counts[name][key] for key in ("wins", "ties", "losses"))
        tally = (wins + ties + losses, wins, ties, losses, counts[name]["forfeits"])
        rows.append(Standing(rank, name, rating, low, high, *tally, ids[name]))
    return rows
