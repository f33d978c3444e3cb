"""From a game to its policy: by CFR on the whole tree if that is small, and else by sampling.

Without a time limit all work is limited by counts, so a game always gets the same policy.
"""

import math
import time
from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from facedown.engine.expert import Progress
from facedown.engine.game import AnyGame
from facedown.i18n import _
from facedown.solver import refining, tree
from facedown.solver.cfr import Cfr
from facedown.solver.policy import Policy
from facedown.solver.sampling import Sampler
from facedown.solver.sequence_form import Profile, SequenceForm

_TOLERANCE = 5e-7  # The exploitability at which CFR stops, as a share of the payoff's range.
_MOST_ITERATIONS = 10_000
_CFR_WORK = 300_000_000  # Iterations times the size of one. It takes about three seconds.
_ITERATIONS_A_CHECK = 25
_SAMPLING_WORK = 400_000  # About so many moves.
_TRIALS_SHARE = 0.15  # Of sampling, to measure the value.
_BUILDING_SHARE = 0.8  # Of a time limit. The rest is for sampling, if the tree is not done.

# Given the work done: the share that is used up, of the time if that is limited, else of the work.
Budget = Callable[[float], float]


class Solved(NamedTuple):
    policy: Policy
    iterations: int  # Of CFR, or games of sampling.
    # The value is off by no more than this. For sampling it is the standard error of self-play.
    error: float
    forgetting: tree.Forgetting | None
    histories: int | None = None
    out_of_time: bool = False  # It was sampled only because the tree was not built in time.


class _OutOfTime(Exception):
    pass


def solved(
    game: AnyGame, seconds: float | None = None, progress: Progress = lambda what, done, total: None
) -> Solved:
    """Raises BadInput for a game that does not list its moves."""
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    built_by = math.inf if seconds is None else deadline - seconds * (1 - _BUILDING_SHARE)

    def report(done: int, total: float) -> None:
        if time.monotonic() > built_by:
            raise _OutOfTime
        progress(_("Building the tree"), done, total)

    try:
        whole = tree.build(game, report)
    except (tree.TooLarge, _OutOfTime) as cause:
        out_of_time = isinstance(cause, _OutOfTime)
    else:
        return _by_cfr(whole, deadline, progress)
    # Only here has the exception let go of the unfinished tree.
    return _by_sampling(game, deadline, progress)._replace(out_of_time=out_of_time)


def _budget(deadline: float, work: float) -> Budget:
    start = time.monotonic()
    if deadline == math.inf:
        return lambda done: done / work
    return lambda done: (time.monotonic() - start) / (deadline - start) if deadline > start else 1


def converge(
    cfr: Cfr, target: float, budget: Budget, progress: Progress = lambda what, done, total: None
) -> tuple[float, Profile]:
    """The least exploitable average met, once one is within the target or the budget is spent."""
    best: tuple[float, Profile] = math.inf, ()
    while True:
        cfr.iterate()
        spent = budget(cfr.iterations)
        if cfr.iterations % _ITERATIONS_A_CHECK and spent < 1:
            continue
        profile = cfr.average()
        exploitability = cfr.form.exploitability(profile)
        if exploitability <= max(target, best[0]):
            best = exploitability, profile
        if spent >= 1 or (best[0] <= target and cfr.has_explored):
            return best
        progress(_("Exploitability {number}").format(number=f"{best[0]:.2g}"), spent, 1)


def _by_cfr(whole: tree.Tree, deadline: float, progress: Progress) -> Solved:
    form = SequenceForm(whole)
    target = _TOLERANCE * (form.payoffs[1] - form.payoffs[0])
    iterations = min(_MOST_ITERATIONS, _CFR_WORK // form.iteration_size)
    forgets = whole.forgetting is not None
    halfway = (time.monotonic() + deadline) / 2

    cfr = Cfr(form)
    budget = _budget(halfway if forgets else deadline, iterations)
    profile = refining.denoised(form, converge(cfr, target, budget, progress)[1], target)
    value = form.value(profile)
    # The true value lies between what the two strategies are sure of.
    error = max(
        form.best_response(0, profile[1]) - value, form.best_response(1, profile[0]) + value
    )
    done = cfr.iterations

    if forgets:  # The value is that for seats that remember, but a policy has only the view.
        profile = refining.merged(form, profile)
        if form.exploitability(profile) > max(2 * error, 10 * target):
            cfr = Cfr(form, by_view=True)
            shared = converge(cfr, target, _budget(deadline, iterations), progress)[1]
            profile = min(profile, refining.denoised(form, shared, target), key=form.exploitability)
            done += cfr.iterations

    profile = refining.completed(form, profile)
    choices = refining.choices(form, profile)
    policy = Policy(choices, value, form.payoffs, form.exploitability(profile), forgets)
    return Solved(policy, done, max(0.0, error), whole.forgetting, whole.histories)


def _by_sampling(game: AnyGame, deadline: float, progress: Progress) -> Solved:
    sampler, budget = Sampler(game), _budget(deadline, _SAMPLING_WORK)
    while (spent := budget(sampler.work)) < 1 - _TRIALS_SHARE:
        sampler.learn()
        progress(_("Learning from sampled games"), spent, 1)

    payoffs = array("d")
    while (spent := budget(sampler.work)) < 1 or len(payoffs) < 2:
        payoffs.append(sampler.trial())
        progress(_("Learning from sampled games"), spent, 1)
    value, error = float(np.mean(payoffs)), float(np.std(payoffs, ddof=1)) / len(payoffs) ** 0.5
    forgets = sampler.forgetting is not None
    policy = Policy(sampler.choices(), value, sampler.payoffs, None, forgets)
    return Solved(policy, sampler.games, error, sampler.forgetting)
