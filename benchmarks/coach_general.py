"""How often the general coach blames a best move, and how many true mistakes it catches.

./dev bench coach_general [FILE ...]

The truth is the game's equilibrium. The coach is tried with that solution, and with the estimate
that it would have if the game were too large to solve. Every move of every view is judged, and a
view counts as often as two experts meet it.
"""

import argparse
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from facedown import registry
from facedown.solver import solving, tree
from facedown.solver.coach import COACH, Evaluation
from facedown.solver.expert import stake
from facedown.solver.policy import Policy

EXAMPLES = Path(__file__).parents[1] / "examples/games"
ROWS = "best moves", "the expert's", "true inaccuracies", "true mistakes"


def faults(truth: Policy, tried: Policy) -> list[float]:
    """For each of the rows, the share that is graded an inaccuracy or worse."""
    inaccuracy, mistake, _blunder = (limit * stake(truth) for limit in COACH.scale.limits)
    made, blamed = Counter(), Counter()
    for table, own in zip(truth.choices, tried.choices, strict=True):
        for view, right in table.items():
            if len(right.moves) == 1:
                continue
            found = Evaluation(tried, own[view]) if view in own else None
            for move, share, value in zip(*right[:3], strict=True):
                gap, even = max(right.values) - value, 1 / len(right.moves)
                played = found.shares[move] if found else even
                shares = (
                    share,
                    played,
                    even * (gap >= inaccuracy),
                    even * (gap >= mistake),
                )
                is_fault = bool(found and found.can_grade(move) and found.loss(move) >= inaccuracy)
                for row, often in zip(ROWS, shares, strict=True):
                    made[row] += right.reach * often
                    blamed[row] += right.reach * often * is_fault
    return [blamed[row] / (made[row] or float("nan")) for row in ROWS]


def measure(file: Path) -> None:
    game = registry.open_game(registry.load(file))
    truth = solving.solved(game).policy
    with patch.object(tree, "build", side_effect=tree.TooLarge):
        sampled = solving.solved(game).policy
    assert truth.exact, "the game is too large to have a truth"
    assert not sampled.exact
    for name, tried in (("solved", truth), ("sampled", sampled)):
        print(f"{game.name:14}{name:8}", *(f"{x:18.3%}" for x in faults(truth, tried)), flush=True)


if __name__ == "__main__":
    usual = [EXAMPLES / f"{name}.py" for name in ("kuhn_poker", "leduc_poker", "liars_dice")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=usual)
    files = parser.parse_args().files
    print(f"{'graded as faults':22}", *(f"{row:>18}" for row in ROWS))
    for each in files:
        measure(each)
