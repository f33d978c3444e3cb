"""Verdicts for Arena: the loss and the luck of a challenge, or of a strategy in a round."""

from facedown.games.arena.coach import evaluation, kinds, reasons, wording
from facedown.games.arena.coach.evaluation import TIE, ArenaContext, RoundEvaluation
from facedown.games.arena.coach.reasons import Purpose
from facedown.games.arena.game import View
from facedown.games.arena.rules import Strategy
from facedown.kit.coach import Verdict
from facedown.kit.text import _


def for_challenge(context: ArenaContext, move: str) -> Verdict:
    if not context.game.bestiary.adversaries:
        return Verdict(best=None, loss=None, exact=False, why=reasons.no_choice())
    found = evaluation.evaluate_challenge(context, move)
    worths, best, standing = found.worths, found.best, found.survival
    if not found.foes:
        return Verdict(
            best=None, loss=None, exact=found.exact, why=reasons.no_choice(), standing=standing
        )
    if loss := found.loss(move):
        why = reasons.why_challenge(found, best, move)
    elif found.gap(move) > TIE:
        why = reasons.too_close()
    else:
        why = reasons.why_challenge(found, move, next(one for one in worths if one != move))
    return Verdict(
        best=best if loss else move,
        loss=loss,
        exact=found.exact,
        why=why,
        kind=kinds.WRONG_ADVERSARY if loss else None,
        standing=standing,
        picture=evaluation.challenge_picture(context, found),
    )


def for_round(context: ArenaContext, move: str) -> Verdict:
    found, played = evaluation.evaluate_round(context), Strategy(move)
    loss, mixed = found.loss(played), found.mixed
    best = _better(found) if loss else played
    if loss:
        why = reasons.why_strategy(found, best, played, Purpose.BLAME)
    elif found.gap(played) > TIE:
        why = reasons.too_close()
    elif played in mixed:
        why = _("It pays to vary here: a good mix plays {move} {share} of the time.")
        why = why.format(move=_(wording.LABELS[played]), share=wording.percent(mixed[played]))
    else:
        why = reasons.praise(found, played, Purpose.PRAISE)
    picture = evaluation.mix_picture if found.mix and not loss else evaluation.worths_picture
    return Verdict(
        best=best.value,
        loss=loss,
        exact=found.exact,
        why=why,
        kind=reasons.kind_of_mistake(found, best, played) if loss else None,
        standing=found.standing,
        picture=picture(context, found),
    )


def luck(context: ArenaContext, move: str, after: View) -> float | None:
    if context.view["adversary"] is None:
        return evaluation.luck_of_crowd(context, move, after)
    return evaluation.luck_of_coins(context, after)


def _better(found: RoundEvaluation) -> Strategy:
    """The strategy that a loss is counted from. The one played most often may be worth less."""
    top = [one for one in Strategy if found.worths[one] >= max(found.worths.values()) - TIE]
    return max(top, key=(found.mix or found.worths).__getitem__)
