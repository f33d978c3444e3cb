"""From a ladder's results to its ratings and its next rounds. It runs in a thread."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from facedown import registry
from facedown.classroom.homework.versions import tallies
from facedown.classroom.ladder.models import LadderBot, Pair, Standing
from facedown.ratings import Floats, ladder

_USUAL_SECONDS = 0.25  # A bot's share of a round's time, until its own is known.
_USUAL_ROUNDS = 5  # How many rounds that guess counts for.
# A student's version stops playing when it has taken this long, and this much more for each round.
MOST_SECONDS, _SECONDS_A_ROUND = 600, 2


class Plan(NamedTuple):
    standings: list[Standing]  # One for each bot.
    pairs: list[tuple[LadderBot, LadderBot]]  # Empty if the order is settled.


def plan(bots: Sequence[LadderBot], results: Sequence[Pair], workers: int) -> Plan:
    places = {bot.id: place for place, bot in enumerate(bots)}
    evidence = _before_the_ladder(bots)
    rounds, wins, losses = np.zeros((3, len(bots)))
    rows = [
        (places[x.first_id], places[x.second_id], *x[2:])
        for x in results
        if x.first_id in places and x.second_id in places
    ]
    if rows:
        *both, played, points, shared, won, lost = np.array(rows).T
        first, second = np.array(both, int)
        evidence.add(first, second, played, points, shared.sum())
        for side, its_wins, its_losses in ((first, won, lost), (second, lost, won)):
            np.add.at(rounds, side, played)
            np.add.at(wins, side, its_wins)
            np.add.at(losses, side, its_losses)
    posterior = ladder.fit(evidence)

    records = np.array([wins, 2 * rounds - wins - losses, losses], int).T.tolist()
    standings = [
        Standing(round(x.value), round(x.high - x.value), *record)
        if is_known
        else Standing(None, None, *record)
        for x, is_known, record in zip(posterior.ratings(), evidence.known(), records, strict=True)
    ]
    chosen = _next_pairs(bots, posterior, rounds, max(ladder.batch_size(len(bots)), workers))
    return Plan(standings, [(bots[first], bots[second]) for first, second in chosen])


def _before_the_ladder(bots: Sequence[LadderBot]) -> ladder.Evidence:
    """Each bot's predecessor, and the games against the levels that gave it its grade."""
    evidence = ladder.Evidence(len(bots), _anchor(bots))
    levels = {bot.agent: place for place, bot in enumerate(bots) if bot.agent}
    for place, bot in enumerate(bots):
        if bot.previous is not None:
            evidence.previous[place] = bot.previous
        for level, (points, games) in tallies(bot.scores).items():
            if level in levels:
                evidence.add(place, levels[level], games / 2, points / 2)
    return evidence


def _anchor(bots: Sequence[LadderBot]) -> int:
    """The middle level."""
    agents = [bot.agent for bot in bots]
    levels = [agents.index(level) for level in registry.AGENTS if level in agents]
    return levels[len(levels) // 2]


def _next_pairs(
    bots: Sequence[LadderBot], posterior: ladder.Posterior, rounds: Floats, count: int
) -> list[tuple[int, int]]:
    """A slow bot plays only while the others need no games, and one round at a time."""
    students, slow = np.array([(bot.agent is None, bot.slow) for bot in bots]).T
    seconds = np.array(list(map(_seconds, bots)))
    quick = ladder.choose(posterior, rounds, np.where(slow, inf, seconds), students, count)
    return quick or ladder.choose(posterior, rounds, seconds, students & slow, 1)


def _seconds(bot: LadderBot) -> float:
    if bot.agent is None and bot.seconds > MOST_SECONDS + _SECONDS_A_ROUND * bot.rounds:
        return inf
    return (bot.seconds + _USUAL_ROUNDS * _USUAL_SECONDS) / (bot.rounds + _USUAL_ROUNDS)
