"""Hit & Blow's coach against the solver: best guesses that it blames, and mistakes that it misses.

./dev bench hitblow_coach [--preset NAME] [--seconds N] [--most N] [--seed N]

Games are played by a mix of the levels. In each position, the solver values a few guesses with
every legal guess and far more work than the coach has. Positions that the coach solves exactly are
counted apart from those that it estimates. A position with over `--most` codes is left out.
"""

import argparse
import resource
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from facedown import registry
from facedown.engine.agent import Turn
from facedown.engine.presenter import ViewContext
from facedown.games.hitblow import agents
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach import COACH
from facedown.games.hitblow.expert.exact_search import ExactSearch
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import Code, Guess, answer
from facedown.games.hitblow.solver.table import rows

INACCURACY, MISTAKE, _BLUNDER = COACH.scale.limits
LEVELS = (agents.beginner, agents.classic, agents.veteran)
MOST_CODES = {"hitblow": 720, "mastermind": 1296, "super": 160}
WORK = 10**12


class Judged(NamedTuple):
    true_loss: float
    loss: float
    exact: bool
    seconds: float


class Solved:
    """A position's true losses."""

    def __init__(self, game: HitAndBlow, guesses: list[Guess]) -> None:
        candidates = Candidates(game.codes, guesses)
        self._secrets, self._tries = list(candidates), game.tries - len(guesses)
        self._played = [guess.code for guess in guesses]
        table = np.vstack([rows(game.codes, x) for x in (candidates, Candidates(game.codes, ()))])
        table = table[np.sort(np.unique(table, axis=0, return_index=True)[1])]
        self._search = ExactSearch(game.codes, table, len(candidates), every_guess=True)
        everything = np.arange(len(candidates), dtype=np.int64)
        [self.best] = self._search.plans(self._played, [everything], self._tries, WORK)

    def loss(self, code: Code) -> float | None:
        """None if the tries can run out after the guess."""
        parts = defaultdict(list)
        for index, secret in enumerate(self._secrets):
            if secret != code:
                parts[answer(secret, code)].append(index)
        sets = [np.array(part, np.int64) for part in parts.values()]
        plans = self._search.plans([*self._played, code], sets, self._tries - 1, WORK)
        if not all(plan.code and plan.exact for plan in plans):
            return None
        return 1 + (sum(plan.total for plan in plans) - self.best.total) / len(self._secrets)


def turn(game: HitAndBlow, guesses: list[Guess], rng: Random) -> Turn:
    view = {"phase": "guess", "guesses": [guess._asdict() for guess in guesses], "other": []}
    return Turn(game, 0, view, rng)


def positions(game: HitAndBlow, most: int, rng: Random) -> Iterator[list[Guess]]:
    """Those with a real choice: three codes or more, after the opening."""
    while True:
        secret, level, guesses = agents.random(turn(game, [], rng)), rng.choice(LEVELS), []
        while (count := len(Candidates(game.codes, guesses))) > 2 and len(guesses) < game.tries:
            if guesses and count <= most:
                yield list(guesses)
            guesses.append(answer(secret, level(turn(game, guesses, rng))))


def judge(game: HitAndBlow, guesses: list[Guess], rng: Random) -> Iterator[Judged]:
    """The solver's guess, each level's, and two at random."""
    solved, now = Solved(game, guesses), turn(game, guesses, rng)
    if not (solved.best.code and solved.best.exact):
        return
    context = ViewContext(game, 0, now.view, ("", ""), (0,))
    others = (level(now) for level in (*LEVELS, agents.random, agents.random))
    for code in dict.fromkeys([solved.best.code, *others]):
        if (true_loss := solved.loss(code)) is not None:
            start = time.process_time()
            verdict = COACH.judge(context, code)
            seconds = time.process_time() - start
            yield Judged(round(true_loss, 9), verdict.loss, verdict.exact, seconds)


def report(title: str, moves: list[Judged]) -> None:
    best = [move.loss for move in moves if move.true_loss == 0]
    mistakes = [move.loss for move in moves if move.true_loss >= MISTAKE]
    errors = [abs(move.loss - move.true_loss) for move in moves]
    print(
        f"  {title}: of {len(best)} best guesses, {sum(x > 0 for x in best)} marked down and "
        f"{sum(x >= INACCURACY for x in best)} blamed; of {len(mistakes)} mistakes, "
        f"{sum(x >= INACCURACY for x in mistakes)} caught; "
        f"error of a loss: mean {np.mean(errors):.3f}, most {max(errors):.3f}"
    )


def measure(preset: str, seconds: float, most: int, rng: Random) -> None:
    game = HitAndBlow({"preset": preset})
    registry.coach(game)
    moves, end = [], time.process_time() + seconds
    for guesses in positions(game, most, rng):
        moves += judge(game, guesses, rng)
        if time.process_time() > end:
            break
    print(f"{preset}: the slowest verdict took {max(move.seconds for move in moves):.2f} CPU s")
    for title, exact in (("solved", True), ("estimated", False)):
        if some := [move for move in moves if move.exact == exact]:
            report(title, some)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--preset", choices=MOST_CODES)
    parser.add_argument("--seconds", type=float, default=50, help="of CPU, for each preset")
    parser.add_argument("--most", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for preset in [given.preset] if given.preset else MOST_CODES:
        measure(preset, given.seconds, given.most or MOST_CODES[preset], Random(given.seed))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
