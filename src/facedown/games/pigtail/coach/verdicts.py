"""Verdicts for Pig's Tail: a move's loss and luck, both in expected result."""

from facedown.games.pigtail.coach.evaluation import Evaluation, choice_of
from facedown.games.pigtail.coach.reasons import fault, kind_of_mistake, merit, plain
from facedown.games.pigtail.coach.wording import say
from facedown.games.pigtail.counts import size
from facedown.games.pigtail.game import Position
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import count_suits
from facedown.kit.coach import Verdict
from facedown.kit.text import _, join_sentences

# A weak player is soon beaten, and then makes many moves that can lose little or nothing. Those
# would make its mean loss lower than a better player's, so only moves with a stake have a weight.
# About one in three has, so that weight keeps the mean near a plain one.
LEAST_STAKE, WEIGHT = 0.1, 3


def for_move(evaluation: Evaluation, move: str) -> Verdict:
    choice = choice_of(move)
    weight = WEIGHT if evaluation.stake >= LEAST_STAKE else 0
    evaluation = evaluation.to_judge(choice)
    exact, standing = evaluation.exact, evaluation.standing
    if len(evaluation.worth) == 1:
        why = _("With no cards in hand, a draw was the only move.")
        return Verdict(best=None, loss=None, exact=exact, why=why, standing=standing)
    loss = evaluation.loss(choice)
    return Verdict(
        best=evaluation.move(evaluation.best) if loss else move,
        loss=loss,
        exact=exact,
        why=join_sentences(_blame(evaluation, choice) if loss else _praise(evaluation, choice)),
        kind=kind_of_mistake(evaluation, choice, evaluation.best) if loss else None,
        standing=standing,
        picture=evaluation.picture(),
        weight=weight,
    )


def luck(evaluation: Evaluation, move: str, after: Position) -> float | None:
    """The value of the card that was drawn, less that of an average card. A play has no luck."""
    if move != DRAW:
        return None
    deck, own, other, pile, _top = evaluation.counts
    seen = count_suits(after["hand"] + after["other"] + after["pile"])
    (drawn,) = (suit for suit in deck if seen[suit] > own[suit] + other[suit] + pile[suit])
    # The network's own value of the draw differs a little from this, and would bias the luck.
    draws = evaluation.draws
    return sum(deck[suit] * (draws[drawn] - draws[suit]) for suit in draws) / size(deck)


def _praise(evaluation: Evaluation, choice: str) -> list[str]:
    if evaluation.looks_worse(choice):
        remark = _("Another move may have been better, but the estimate is too rough to tell.")
    elif rival := evaluation.runner_up():
        return [say(merit(evaluation, choice, rival), evaluation.counts, choice, rival)]
    elif evaluation.standing < -1 + evaluation.noise:
        remark = _("Whatever the move, the game was as good as lost against best play.")
    elif evaluation.standing > 1 - evaluation.noise:
        remark = _("Whatever the move, the game was as good as won.")
    else:
        remark = _("The choice made little or no difference here.")
    return [say(plain(evaluation, choice), evaluation.counts, choice), remark]


def _blame(evaluation: Evaluation, choice: str) -> list[str]:
    counts, best = evaluation.counts, evaluation.best
    missed = say(merit(evaluation, best, choice), counts, best, choice)
    reason = fault(evaluation, choice, best)
    return [missed] if reason is None else [say(reason, counts, choice), missed]
