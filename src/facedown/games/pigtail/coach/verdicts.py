"""A move's loss and luck, in expected result."""

from facedown.core.coaching import Verdict
from facedown.core.language import _, join_sentences
from facedown.games.pigtail.coach.points import fault, merit, plain
from facedown.games.pigtail.coach.sentences import say
from facedown.games.pigtail.coach.weighing import Weighing, choice_of
from facedown.games.pigtail.counts import size
from facedown.games.pigtail.game import Position
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import count_suits


def judge(weighing: Weighing, move: str) -> Verdict:
    exact, standing, choice = weighing.exact, weighing.standing, choice_of(move)
    if len(weighing.worth) == 1:
        why = _("With no cards in hand, a draw was the only move.")
        return Verdict(best=None, loss=None, exact=exact, why=why, standing=standing)
    loss = weighing.loss(choice)
    return Verdict(
        best=weighing.move(weighing.best) if loss else move,
        loss=loss,
        exact=exact,
        why=join_sentences(_blame(weighing, choice) if loss else _praise(weighing, choice)),
        standing=standing,
        picture=weighing.picture(),
    )


def luck(weighing: Weighing, move: str, after: Position) -> float | None:
    if move != DRAW:
        return None
    deck, own, other, pile, _top = weighing.counts
    seen = count_suits(after["hand"] + after["other"] + after["pile"])
    (drawn,) = (suit for suit in deck if seen[suit] > own[suit] + other[suit] + pile[suit])
    # The network's own value of the draw differs a little from this, and would bias the luck.
    draws = weighing.draws
    return sum(deck[suit] * (draws[drawn] - draws[suit]) for suit in draws) / size(deck)


def _praise(weighing: Weighing, choice: str) -> list[str]:
    if rival := weighing.runner_up():
        return [say(merit(weighing, choice, rival), weighing.counts, choice, rival)]
    if weighing.standing < -1 + weighing.noise:
        remark = _("Whatever the move, the game was as good as lost against best play.")
    elif weighing.standing > 1 - weighing.noise:
        remark = _("Whatever the move, the game was as good as won.")
    else:
        remark = _("The choice made little or no difference here.")
    return [say(plain(weighing, choice), weighing.counts, choice), remark]


def _blame(weighing: Weighing, choice: str) -> list[str]:
    counts, best = weighing.counts, weighing.best
    missed = say(merit(weighing, best, choice), counts, best, choice)
    point = fault(weighing, choice, best)
    return [missed] if point is None else [say(point, counts, choice), missed]
