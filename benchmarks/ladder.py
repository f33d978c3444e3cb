"""How well the ladder spends its games, in simulation, and what it costs a real server.

order   the games that it needs to find the order of a class's bots. The peer is a round robin
        with its pairs in a random order and the same rating fit, stopped as soon as it gets there
rest    how good the order and the intervals are when the ladder comes to rest
fits    the time of one fit
moves   people's moves on a server, with the ladder off and on
"""

import argparse
import math
import statistics
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import uvloop
from load import servers
from load.homework import compare_moves

from facedown.db.connect import open_engine
from facedown.ratings import ELO, MEAN_RATING, ladder

TARGET = 0.95
LONG = 1000  # Games for each pair, in the round robin that is the truth.
MOST_GAMES = 60_000
# Each level's score against the one below, from docs/benchmarks.md, and the games that grading
# plays against each level by default.
GAMES = {
    "Pig's Tail": ((0.994, 0.880, 0.677, 0.702), 20),
    "Sea Battle": ((0.990, 0.785, 0.700, 0.875), 20),
    "Hit & Blow": ((0.988, 0.738, 0.538, 0.551), 100),
    "Arena": ((0.541, 0.552, 0.657, 0.732), 60),
}
# A class is spread evenly from `random` to `expert`, or has as many between any two next levels.
SPREADS = ("even", "by level")
# The deviation of a pair's odds from their strengths'. Arena's first three levels show this much.
STYLE = 40 / ELO

Pairs = list[tuple[int, int]]


class SimulatedClass:
    """The students' bots, and after them the levels."""

    def __init__(self, game: str, spread: str, bots: int, seed: int, *, graded: bool) -> None:
        scores, graded_games = GAMES[game]
        self.bots, self.rng = bots, np.random.default_rng(seed)
        levels = np.cumsum([0, *(math.log(x / (1 - x)) for x in scores)])
        marks = levels[[0, -1]] if spread == "even" else levels
        drawn = np.interp(self.rng.random(bots), np.linspace(0, 1, len(marks)), marks)
        self.strengths = np.append(drawn, levels)
        size = len(self.strengths)
        style = np.triu(self.rng.normal(0, STYLE, (size, size)), 1)
        odds = np.subtract.outer(self.strengths, self.strengths) + style - style.T
        self.chances = 1 / (1 + np.exp(-odds))
        wins = np.triu(self.rng.binomial(LONG, self.chances[:bots, :bots]), 1)
        self.true_ranks = ranks((wins + np.tril(LONG - wins.T, -1)).sum(axis=1))
        self.evidence = ladder.Evidence(size, anchor=bots + 2)
        if graded:
            first, second = np.array(list(product(range(bots), range(bots, size)))).T
            wins = self.rng.binomial(graded_games, self.chances[first, second])
            self.evidence.add(first, second, graded_games / 2, wins / 2)
        self.rounds = np.zeros(size)  # Those of grading are not the ladder's.

    def play(self, pairs: Pairs) -> None:
        """A round for each pair."""
        first, second = np.array(pairs).T
        scores = self.rng.binomial(2, self.chances[first, second]) / 2
        self.evidence.add(first, second, 1, scores, scores @ (1 - scores))

    def correlation(self, posterior: ladder.Posterior) -> float:
        return np.corrcoef(ranks(posterior.mean[: self.bots]), self.true_ranks)[0, 1]

    def coverage(self, posterior: ladder.Posterior) -> float:
        """The share of the students' intervals that hold the true rating."""
        truth = MEAN_RATING + ELO * (self.strengths - self.strengths[posterior.anchor])[: self.bots]
        _values, low, high = np.array(posterior.ratings())[: self.bots].T
        return np.mean((low <= truth) & (truth <= high))


Fits = Iterator[tuple[int, ladder.Posterior]]  # With the games played so far.


def ranks(values: np.ndarray) -> np.ndarray:
    return values.argsort().argsort()


def on_the_ladder(school: SimulatedClass) -> Fits:
    """As the server plays: a fit and a batch, until the order is settled."""
    size, games = len(school.rounds), 0
    students, seconds = np.arange(size) < school.bots, np.ones(size)
    while True:
        posterior = ladder.fit(school.evidence)
        yield games, posterior
        pairs = ladder.choose(posterior, school.rounds, seconds, students, ladder.batch_size(size))
        if not pairs:
            return
        school.play(pairs)
        np.add.at(school.rounds, np.ravel(pairs), 1)
        games += 2 * len(pairs)


def in_a_round_robin(school: SimulatedClass) -> Fits:
    """It is fitted as often as the ladder is, and later after every 1% more games."""
    pairs, order, played = np.array(list(combinations(range(school.bots), 2))), [], 0
    while 2 * played < MOST_GAMES:
        yield 2 * played, ladder.fit(school.evidence)
        count = max(ladder.batch_size(len(school.rounds)), played // 100)
        while len(order) < played + count:
            order += school.rng.permutation(pairs).tolist()
        school.play(order[played : played + count])
        played += count


class Run(NamedTuple):
    games: float  # Infinite if it stopped short of the target.
    coverage: float  # At that moment.


def until_ordered(school: SimulatedClass, play: Callable[[SimulatedClass], Fits]) -> Run:
    for games, posterior in play(school):
        if school.correlation(posterior) >= TARGET:
            return Run(games, school.coverage(posterior))
    return Run(math.inf, school.coverage(posterior))


def compare(bots: int, runs: int) -> None:
    whole = bots * (bots - 1)
    print(f"Games until the rank correlation is {TARGET}: medians of {runs} classes of {bots}.")
    print(f"One whole round robin, with a game in each seat, has {whole:,}.")
    print("| game | spread | graded games | ladder | round robin | ratio | coverage |")
    for graded, game, spread in product((False, True), GAMES, SPREADS):
        ours, theirs = (
            [
                until_ordered(SimulatedClass(game, spread, bots, seed, graded=graded), play)
                for seed in range(runs)
            ]
            for play in (on_the_ladder, in_a_round_robin)
        )
        needed, peer = (statistics.median(x.games for x in each) for each in (ours, theirs))
        cells = (
            f"{graded * bots * 5 * GAMES[game][1]:,}",
            f"{needed:,.0f}",
            f"{peer:,.0f}",
            f"{peer / needed:.1f}" if 0 < needed < math.inf else "",
            f"{statistics.fmean(x.coverage for x in ours):.0%}",
        )
        print("|", " | ".join((game, spread, *cells)), "|", flush=True)


def settle(bots: int, runs: int) -> None:
    print(f"When a graded class of {bots} has settled: means of {runs}.")
    print("| game | spread | games | rank correlation | coverage |")
    for game, spread in product(GAMES, SPREADS):
        ends = []
        for seed in range(runs):
            school = SimulatedClass(game, spread, bots, seed, graded=True)
            games, posterior = deque(on_the_ladder(school), maxlen=1).pop()
            ends.append((games, school.correlation(posterior), school.coverage(posterior)))
        games, correlation, coverage = np.mean(ends, axis=0)
        print(f"| {game} | {spread} | {games:,.0f} | {correlation:.3f} | {coverage:.0%} |")


def time_fits() -> None:
    for bots in (60, 600):
        fits, times = on_the_ladder(SimulatedClass("Pig's Tail", "even", bots, 0, graded=True)), []
        for _ in range(6):
            start = time.perf_counter()
            next(fits)
            times.append(time.perf_counter() - start)
        print(f"{bots} bots: a fit and a choice take {1000 * statistics.median(times):.0f} ms")


def time_moves(bots: int, turns: int, url: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        url = url or f"sqlite:///{scratch}/games.db"
        with servers.facedown(url) as server:
            uvloop.run(compare_moves(server, open_engine(url), bots, turns))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["order", "rest", "fits", "moves"])
    parser.add_argument("--bots", type=int, default=60)
    parser.add_argument("--runs", type=int, help="of each scenario: 21 for order, and otherwise 5")
    parser.add_argument("--db", metavar="URL", help="an empty one; by default a temporary file")
    asked = parser.parse_args()
    match asked.part:
        case "order":
            compare(asked.bots, asked.runs or 21)
        case "rest":
            settle(asked.bots, asked.runs or 5)
        case "fits":
            time_fits()
        case "moves":
            time_moves(asked.bots, asked.runs or 5, asked.db)
