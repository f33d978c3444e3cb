"""Does the coach's mean loss put the levels in the order of their results?

./dev bench coach_levels                                  every game and preset
./dev bench coach_levels seabattle -o preset=western      one game, which may be a file
./dev bench coach_levels arena -o fights=3 --seat 0 --levels veteran expert

Each level plays the same opponent with the same luck, once in each seat a round. A game's loss is
the `mean_loss` of its review, as its player sees it. The exit status is 1 if two orders differ.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from facedown import registry
from facedown.coach.grades import FAULTS
from facedown.coach.review import review
from facedown.engine.agent import make_rng
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.turn import SEATS

CLEAR = 2  # A difference counts if it is more than this many standard errors.
# Levels whose mean payoffs are past this nearly always win, or lose, so their scores are compared.
ONE_SIDED = 0.8

ByRound = dict[int, float]


class Figures(NamedTuple):
    """One level's means in each round."""

    payoffs: ByRound  # 1 for a win and -1 for a loss, unless the game has stakes.
    scores: ByRound  # What the coach counts towards a best score, where there is one.
    losses: ByRound
    faults: ByRound  # The share of judged moves that are an inaccuracy or worse.
    reviews: list[float]  # CPU seconds.


def play(game: AnyGame, level: str, seat: int, number: int, asked: argparse.Namespace) -> Match:
    opponent = registry.agent_for(game, asked.against)
    agents = {seat: registry.agent_for(game, level), 1 - seat: opponent}
    rngs = [make_rng(asked.seed, number, each) for each in SEATS]
    match = Match(game, luck=make_rng(asked.seed, number, "luck"))
    match.run()
    while match.to_move:
        mover = match.to_move[0]
        match.ask(mover, agents[mover], rngs[mover])
    return match


def judged_seats(game: AnyGame, asked: argparse.Namespace) -> list[int]:
    """A seat that only sets a secret has no loss, and its result says nothing of its level."""
    if asked.seat is not None:
        return [asked.seat]
    reviews = (review(play(game, "random", 0, number, asked).record) for number in range(20))
    seats: set[int] = set()
    for found in reviews:
        seats |= {seat for seat in SEATS if found["seats"][seat]["judged"]}
        if len(seats) == len(SEATS):
            break
    return sorted(seats)


def measure(game: AnyGame, level: str, seats: Sequence[int], asked: argparse.Namespace) -> Figures:
    coach, figures = registry.coach(game), Figures({}, {}, {}, {}, [])
    for number in range(max(asked.rounds, asked.played)):
        payoffs, scores, losses, faults = [], [], [], []
        for seat in seats:
            match = play(game, level, seat, number, asked)
            payoffs.append(game.payoff(match.state.data) * (-1 if seat else 1))
            if (score := coach.score(game, seat, match.result)) is not None:
                scores.append(score)
            if number >= asked.rounds:
                continue
            start = time.process_time()
            found = review(match.record, seats=[seat])
            figures.reviews.append(time.process_time() - start)
            if judged := found["seats"][seat]["judged"]:
                losses.append(found["seats"][seat]["mean_loss"])
                faults.append(sum(move["grade"] in FAULTS for move in found["moves"]) / judged)
        for column, values in zip(figures, (payoffs, scores, losses, faults), strict=False):
            if values:
                column[number] = statistics.fmean(values)
    return figures


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return statistics.fmean(values), statistics.stdev(values) / len(values) ** 0.5


def shown(column: ByRound, places: int, unit: float = 1) -> str:
    if len(column) < 2:
        return "-"
    mean, error = mean_and_error(list(column.values()))
    return f"{mean * unit:.{places}f} ± {error * unit:.{places}f}"


def rise(before: ByRound, after: ByRound) -> int:
    """1 for a clear rise, -1 for a clear fall, and otherwise 0. Rounds are compared in pairs."""
    changes = [after[number] - before[number] for number in before.keys() & after.keys()]
    if len(changes) < 2:
        return 0
    mean, error = mean_and_error(changes)
    return (mean > CLEAR * error) - (mean < -CLEAR * error)


def compare(game: AnyGame, asked: argparse.Namespace) -> bool:
    """Prints the table. Returns whether no level is clearly on the wrong side of its neighbour."""
    scale, seats = registry.coach(game).scale, judged_seats(game, asked)
    levels = asked.levels or registry.levels(game.name)
    opponent = asked.against or registry.default_agent(game.name)
    rounds = f"{max(asked.rounds, asked.played)} rounds, {asked.rounds} reviewed"
    title = " ".join(filter(None, (game.name, game.preset)))
    print(f"{title}: seats {seats} against {opponent}, {rounds}")
    row = "  {:10}{:>16}{:>18}{:>20}{:>16}{:>18}".format
    print(row("level", "payoff", "score", "mean loss", "faults, %", "slowest review"))
    found = {}
    for level in levels:
        found[level] = measure(game, level, seats, asked)
        payoffs, scores, losses, faults, reviews = found[level]
        cells = shown(payoffs, 3), shown(scores, 2), shown(losses, 5), shown(faults, 2, 100)
        print(row(level, *cells, f"{max(reviews):.2f} CPU s"), flush=True)

    agree = True
    for weaker, stronger in pairwise(levels):
        low, high = found[weaker], found[stronger]
        means = [statistics.fmean(x.payoffs.values()) for x in (low, high)]
        by_result, by_loss = rise(low.payoffs, high.payoffs), rise(high.losses, low.losses)
        if not by_result and min(map(abs, means)) > ONE_SIDED:
            by_result = rise(low.scores, high.scores) * (-1 if scale.low_is_best else 1)
        words = {1: stronger, -1: weaker, 0: "too close to tell"}
        # Results that only lean to the later level are believed, as it is meant to be stronger.
        differ = by_loss * (by_result or means[1] > means[0]) < 0
        verdict = "DIFFER" if differ else "agree" if by_result and by_loss else "more rounds needed"
        print(
            f"  {weaker} or {stronger}: by results {words[by_result]}, "
            f"by loss {words[by_loss]}: {verdict}"
        )
        agree &= not differ
    return agree


def games(asked: argparse.Namespace) -> Iterator[AnyGame]:
    """With no preset named, each one that has rules of its own."""
    options = dict(asked.option)
    for name in map(registry.find, asked.games or registry.GAMES):
        presets = [] if "preset" in options else registry.spec(name).game.schema.presets
        seen = []
        for preset in [{"preset": x.name} for x in presets] or [{}]:
            game = registry.open_game(name, preset | options)
            if game.options not in seen:
                seen.append(game.options)
                yield game


def option(text: str) -> tuple[str, object]:
    name, _equals, value = text.partition("=")
    with suppress(ValueError):
        return name, json.loads(value)
    return name, value


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default, the built-in ones")
    parser.add_argument("-o", "--option", type=option, action="append", default=[], metavar="A=B")
    parser.add_argument("--levels", nargs="+", help="the weakest first; by default, all")
    parser.add_argument("--against", help="the opponent; by default, the game's usual one")
    parser.add_argument("--seat", type=int, choices=SEATS, help="play only this seat")
    parser.add_argument("--rounds", type=int, default=10, help="how many are reviewed")
    parser.add_argument("--played", type=int, default=0, help="play on to so many, for the results")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("a standard error needs at least 2 rounds")
    agreements = [compare(game, arguments) for game in games(arguments)]
    sys.exit(not all(agreements))
