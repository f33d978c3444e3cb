"""Rebuilds `mixture.json`: python -m facedown.games.seabattle.solver.selfplay

Each round the shooter is told the hider's mixture, and the hider then moves toward the styles on
which that shooter missed most (multiplicative weights). The average of the later rounds is kept.
"""

import json
import sys
from collections.abc import Sequence
from random import Random

import numpy as np

from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.rules import Sea
from facedown.games.seabattle.solver import hiding, informed_shooter
from facedown.games.seabattle.solver.decision_diagram import Numbers
from facedown.games.seabattle.solver.hiding import Style

STYLES = (
    Style(0, 0),
    Style(1, 0),
    Style(1, 2),
    *(Style(huddle, shore * huddle) for huddle in (2, 3, 5) for shore in (-2, -1, 0)),
)

_LEARNING_RATE = 0.15  # For each miss.
_LEAST_SHARE = 0.01


def self_play(
    sea: Sea, styles: Sequence[Style], rng: Random, *, layouts: int, rounds: int, games: int
) -> Numbers:
    """Each style's share. A style is `layouts` fleets, of which `games` are hunted each round."""
    pools = [
        informed_shooter.boards(
            sea.size, [hiding.in_style(sea, style, rng) for _ in range(layouts)]
        )
        for style in styles
    ]
    known = np.vstack(pools)
    shares = np.full(len(styles), 1 / len(styles))
    history = []
    for _ in range(rounds):
        odds = np.repeat(shares, len(pools[0]))
        shooter = informed_shooter.InformedShooter(sea.size, known, odds, sea.lengths.count(1))
        misses = [
            np.mean([shooter.hunt(pool[rng.randrange(len(pool))]).misses for _ in range(games)])
            for pool in pools
        ]
        print(f"{shares @ misses:.1f} misses", file=sys.stderr)
        shares = shares * np.exp(_LEARNING_RATE * np.array(misses))
        shares /= shares.sum()
        history.append(shares)
    average: Numbers = np.mean(history[rounds // 2 :], axis=0)
    return average


def main() -> None:
    shares = self_play(SeaBattle().sea, STYLES, Random(1), layouts=200, rounds=20, games=20)
    rows = [
        json.dumps({**style._asdict(), "share": round(share, 3)})
        for style, share in zip(STYLES, shares.tolist(), strict=True)
        if share >= _LEAST_SHARE
    ]
    hiding.MIXTURE.write_text("[\n  " + ",\n  ".join(rows) + "\n]\n", "utf-8")


if __name__ == "__main__":
    main()
