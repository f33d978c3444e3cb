"""From CFR's average strategies to what a player needs: a tidy mix and values at every view."""

import numpy as np

from facedown.engine.turn import other
from facedown.solver.policy import Choice
from facedown.solver.sequence_form import Decisions, Profile, SequenceForm, Vector

_NOISE = 1e-3  # A smaller chance of a move is mostly left over from the first iterations.
_TREMBLE = 1e-6
_NEVER = 1e-12


def denoised(form: SequenceForm, profile: Profile, target: float) -> Profile:
    """Without the rarest moves, unless that takes the exploitability further from the target."""
    pairs = zip(form.seats, profile, strict=True)
    plain = [own.normalised(np.where(x < _NOISE, 0, x)) for own, x in pairs]
    allowed = max(target, form.exploitability(profile))
    return plain if form.exploitability(plain) <= allowed else profile


def merged(form: SequenceForm, profile: Profile) -> Profile:
    """One mix for each view: the mean of its information sets' mixes, by how often each is met."""
    plans, result = _trembling_plans(form, profile), []
    for seat, own in enumerate(form.seats):
        met = own.per_set(plans[seat]) * form.reach(seat, plans[other(seat)])
        result.append(own.normalised(_mean_by_view(own, met * profile[seat], met)))
    return result


def completed(form: SequenceForm, profile: Profile) -> Profile:
    """With the best moves where a seat's own strategy never leads, as a person may go there."""
    result, margin = [], _TREMBLE * (form.payoffs[1] - form.payoffs[0])
    for own, strategy, values in zip(form.seats, profile, _values(form, profile), strict=True):
        best = np.maximum.reduceat(values, own.starts)[own.set_of]
        greedy = own.normalised((values >= best - margin).astype(np.float64))
        is_reached = own.per_set(own.per_view(own.plan(strategy))) > _NEVER
        result.append(np.where(is_reached, strategy, greedy))
    return result


def choices(form: SequenceForm, profile: Profile) -> tuple[dict[str, Choice], ...]:
    """Information sets with the same view must have the same mix."""
    tables, plans = [], [own.plan(x) for own, x in zip(form.seats, profile, strict=True)]
    for seat, (own, vector) in enumerate(zip(form.seats, _values(form, profile), strict=True)):
        mixes, values = profile[seat].round(12).tolist(), vector.tolist()
        met = own.per_view(own.per_set(plans[seat]) * form.reach(seat, plans[other(seat)]))
        reaches, table = met.round(12).tolist(), dict[str, Choice]()
        for found, start in zip(own.sets, own.starts[1:].tolist(), strict=True):
            if found.view not in table:
                span = slice(start, start + len(found.moves))
                choice = Choice(found.moves, mixes[span], values[span], reach=reaches[start])
                table[found.view] = choice
        tables.append(table)
    return tuple(tables)


def _values(form: SequenceForm, profile: Profile) -> list[Vector]:
    """Each move's expected payoff given the mover's view, if it plays its best afterwards."""
    plans, result = _trembling_plans(form, profile), []
    for seat, own in enumerate(form.seats):
        weights, against = own.per_set(plans[seat]), plans[other(seat)]
        totals = weights * own.best_values(form.gains(seat, against))
        result.append(_mean_by_view(own, totals, weights * form.reach(seat, against)))
    return result


def _mean_by_view(own: Decisions, weighted: Vector, weights: Vector) -> Vector:
    total = own.per_view(weights)
    mean: Vector = np.divide(own.per_view(weighted), total, out=np.zeros(own.size), where=total > 0)
    return mean


def _trembling_plans(form: SequenceForm, profile: Profile) -> Profile:
    """With a tiny chance of every move, a seat has beliefs even at views that good play avoids."""
    plans = []
    for own, strategy in zip(form.seats, profile, strict=True):
        # In a deep tree it must be larger, or the product would be rounded to zero.
        tremble = max(_TREMBLE, 1e-120 ** (1 / max(1, len(own.levels))))
        plans.append(own.plan(strategy + tremble * (own.uniform - strategy)))
    return plans
