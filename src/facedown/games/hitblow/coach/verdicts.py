"""Verdicts for Hit & Blow: a guess's loss and luck, both in expected guesses."""

from facedown.games.hitblow.coach import evaluation, reasons
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.game import View
from facedown.games.hitblow.rules import Code
from facedown.kit.coach import Verdict
from facedown.kit.text import _


def for_secret() -> Verdict:
    why = _("A secret is not graded: any code will do, as long as it is not foreseen.")
    return Verdict(best=None, loss=None, exact=True, why=why)


def for_guess(knowledge: Knowledge, wording: Wording, code: Code, rival: int | None) -> Verdict:
    """In a race, `rival` is the number of codes that the other player has left."""
    loss, exact, _luck, risky = evaluation.evaluate(knowledge, code)
    if loss and rival and evaluation.wins_more_often(knowledge, code, rival):
        loss, exact = 0, False
    if loss:
        best = evaluation.advise(knowledge).code
        kind, why = reasons.blame(knowledge, wording, code, best, risky=risky)
    else:
        best, kind, why = code, None, reasons.praise(knowledge, code)
    return Verdict(
        best=best,
        loss=loss,
        exact=exact,
        why=why,
        kind=kind,
        standing=evaluation.guesses_needed(knowledge),
        picture=evaluation.picture(knowledge),
    )


def luck(knowledge: Knowledge, code: Code, after: View) -> float:
    """How many guesses this answer saved, compared with the average answer."""
    given = after["guesses"][len(knowledge.guesses)]
    return evaluation.evaluate(knowledge, code).luck[given["hits"], given["near"]]
