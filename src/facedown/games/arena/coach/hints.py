"""Hints for Arena: which adversary to call, or which strategy to play in a round."""

from random import Random

from facedown.games.arena.coach import evaluation, reasons, wording
from facedown.games.arena.coach.evaluation import ArenaContext, RoundEvaluation
from facedown.games.arena.coach.reasons import Purpose
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVENTURER, Strategy
from facedown.kit.coach import Hint
from facedown.kit.text import _

_NEAR_THE_END = 0.1  # The nudge mentions a chance this large that the round ends the fight.


def for_challenge(context: ArenaContext) -> Hint:
    if not context.game.bestiary.adversaries:  # The list is secret, and none of it has been met.
        return Hint(nudge=_empty_book(), reason=reasons.no_choice(), move=FIGHT, exact=False)
    found = evaluation.evaluate_challenge(context, FIGHT)
    if found.foes:
        nudge = _("Look through your book: who is easiest to beat, and what would a victory bring?")
        first, second, *_rest = map(wording.percent, found.worths.values())
        reason = _("The best choice is worth {a}, and the next best {b}.")
        reason = reason.format(a=first, b=second)
    else:
        nudge, reason = _empty_book(), reasons.no_choice()
    picture = evaluation.challenge_picture(context, found)
    return Hint(nudge=nudge, reason=reason, picture=picture, move=found.best, exact=found.exact)


def for_round(context: ArenaContext, rng: Random) -> Hint:
    found = evaluation.evaluate_round(context)
    mixed = found.mixed
    move = rng.choices(list(mixed), list(mixed.values()))[0] if mixed else found.best
    if mixed:
        reason = _(
            "It pays to vary here, so choose by chance. "
            "The mix leans against any habit that the Adventurer has shown."
        )
    else:
        reason = reasons.praise(found, move, Purpose.HINT)
    picture = evaluation.mix_picture if found.mix else evaluation.worths_picture
    return Hint(
        nudge=_nudge(found),
        reason=reason,
        picture=picture(context, found),
        move=move.value,
        exact=found.exact,
    )


def _empty_book() -> str:
    return _("Every adversary that you meet goes into your book, and can be called again.")


def _nudge(found: RoundEvaluation) -> str:
    everything = [found.odds(strategy) for strategy in Strategy]
    if max(odds.loses for odds in everything) >= _NEAR_THE_END:
        return _("This round could be your last. Weigh what each strategy risks against its gain.")
    if max(odds.wins for odds in everything) >= _NEAR_THE_END:
        return _("This round could win the fight. Is it the time to try, and how?")
    if found.seat != ADVENTURER:
        return _("What would you play in the Adventurer's place, and what beats that?")
    if found.own.life < found.own.max_life:
        return _("You are wounded. Which matters more now: your life, or theirs?")
    return _("Compare the coins that each of you would throw, and count the rounds to a recovery.")
