"""The general solver beside OpenSpiel's C++ CFR+, each from the rules to the same exploitability.

./dev bench solver
"""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

TARGET = 0.001
PEER_ITERATIONS_A_CHECK = 10
EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
# Each example, the same game in OpenSpiel, and the goal. Our Leduc poker has ranks and no suits.
GAMES = (
    ("leduc_poker", "leduc_poker(suit_isomorphism=True)", 1),
    ("liars_dice", "liars_dice", 5),
)


class Run(NamedTuple):
    seconds: float
    iterations: int
    exploitability: float
    value: float
    megabytes: float


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def ours(name: str) -> Run:
    """Everything after the imports is counted, its checks of the exploitability too."""
    from facedown import registry
    from facedown.solver import tree
    from facedown.solver.cfr import Cfr
    from facedown.solver.sequence_form import SequenceForm
    from facedown.solver.solving import converge

    start = time.process_time()
    game = registry.open_game(registry.load(EXAMPLES / f"{name}.py"))
    cfr = Cfr(SequenceForm(tree.build(game)))
    exploitability, profile = converge(cfr, TARGET, budget=lambda done: 0)
    seconds = time.process_time() - start
    return Run(seconds, cfr.iterations, exploitability, cfr.form.value(profile), peak_megabytes())


def peer(name: str) -> Run:
    """Its checks are not counted."""
    import pyspiel

    start = time.process_time()
    game = pyspiel.load_game(name)
    solver = pyspiel.CFRPlusSolver(game)
    seconds, iterations, exploitability = time.process_time() - start, 0, 1.0
    while exploitability > TARGET:
        start = time.process_time()
        for _ in range(PEER_ITERATIONS_A_CHECK):
            solver.evaluate_and_update_policy()
        seconds += time.process_time() - start
        iterations += PEER_ITERATIONS_A_CHECK
        exploitability = pyspiel.exploitability(game, solver.average_policy())
    value = pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)[0]
    return Run(seconds, iterations, exploitability, value, peak_megabytes())


def main() -> None:
    # A new process for each run, so that the peak memory is its own.
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for name, peer_name, goal in GAMES:
            print(name)
            runs = {
                "Facedown": pool.submit(ours, name).result(),
                "OpenSpiel": pool.submit(peer, peer_name).result(),
            }
            for solver, run in runs.items():
                print(
                    f"  {solver:10}{run.seconds:7.2f} CPU s {run.iterations:5} iterations"
                    f"  exploitability {run.exploitability:.5f}  value {run.value:.4f}"
                    f"  peak {run.megabytes:.0f} MiB"
                )
            ratio = runs["OpenSpiel"].seconds / runs["Facedown"].seconds
            print(f"  ratio     {ratio:7.1f} (goal: {goal} or more)", flush=True)


if __name__ == "__main__":
    main()
