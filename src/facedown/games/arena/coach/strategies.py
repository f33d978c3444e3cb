"""Hints and verdicts for a round of a fight, in either seat."""

from random import Random

from facedown.engine.coach import Bars, Hint, Verdict
from facedown.engine.screen import Scene
from facedown.games.arena.coach import reasons
from facedown.games.arena.coach import wording as coach_wording
from facedown.games.arena.coach.evaluation import (
    LEAST_SHARE,
    TIE,
    Evaluation,
    evaluate,
    luck_of_coins,
)
from facedown.games.arena.coach.reasons import Wording
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import ADVENTURER, Strategy
from facedown.games.arena.views import View
from facedown.i18n import _

ArenaScene = Scene[Arena, View]

_NEAR_THE_END = 0.1  # A chance that this round ends the fight which is worth a nudge.


def hint(scene: ArenaScene, rng: Random) -> Hint:
    found = _evaluate(scene)
    mixed = _mixed(found)
    move = rng.choices(list(mixed), list(mixed.values()))[0] if mixed else found.best
    if mixed:
        reason = _(
            "It pays to vary here, so choose by chance. "
            "The mix leans against any habit that the Adventurer has shown."
        )
    else:
        reason = _praise(found, move, Wording.HINT)
    return Hint(
        nudge=_nudge(found),
        reason=reason,
        picture=_mix(scene, found) if found.mix else _worths(scene, found),
        move=move.value,
        exact=found.exact,
    )


def judge(scene: ArenaScene, move: str) -> Verdict:
    found, played = _evaluate(scene), Strategy(move)
    loss, mixed = found.loss(played), _mixed(found)
    best = _better(found) if loss else played
    if loss:
        why = reasons.why(found, best, played, Wording.BLAME)
    elif played in mixed:
        why = _("It pays to vary here: a good mix plays {move} {share} of the time.")
        why = why.format(
            move=_(coach_wording.LABELS[played]), share=coach_wording.percent(mixed[played])
        )
    else:
        why = _praise(found, played, Wording.PRAISE)
    return Verdict(
        best=best.value,
        loss=loss,
        exact=found.exact,
        why=why,
        standing=found.standing,
        picture=_mix(scene, found) if found.mix and not loss else _worths(scene, found),
    )


def luck(scene: ArenaScene, after: View) -> float | None:
    assert scene.seat is not None
    return luck_of_coins(scene.game, scene.seat, scene.view, after)


def _evaluate(scene: ArenaScene) -> Evaluation:
    assert scene.seat is not None
    return evaluate(scene.game, scene.seat, scene.view)


def _mixed(found: Evaluation) -> dict[Strategy, float]:
    """The strategies to choose among by chance, if there are several."""
    usual = {strategy: share for strategy, share in found.mix.items() if share >= LEAST_SHARE}
    return usual if len(usual) > 1 else {}


def _better(found: Evaluation) -> Strategy:
    """What a loss is counted from. The adversary's favourite may be a lean that is worth less."""
    top = [one for one in Strategy if found.worths[one] >= max(found.worths.values()) - TIE]
    return max(top, key=(found.mix or found.worths).__getitem__)


def _praise(found: Evaluation, strategy: Strategy, wording: Wording) -> str:
    worths = found.worths
    if max(worths.values()) - worths[strategy] > TIE:
        return _("The Adventurer has shown a habit that can be punished.")
    worse = [one for one in Strategy if worths[one] < worths[strategy] - TIE]
    if not worse:
        return _("All four strategies are worth the same here.")
    return reasons.why(found, strategy, max(worse, key=worths.__getitem__), wording)


def _nudge(found: Evaluation) -> str:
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


def _worths(scene: ArenaScene, found: Evaluation) -> Bars:
    if found.seat == ADVENTURER:
        last_fight = scene.view["fight"] == scene.game.options["fights"]
        caption = coach_wording.worth_caption(
            found.standing, exact=found.exact, last_fight=last_fight
        )
    else:
        caption = _("Chance to stop the Adventurer in this fight, against best play.")
    return _bars(scene, caption, found.worths)


def _mix(scene: ArenaScene, found: Evaluation) -> Bars:
    return _bars(scene, _("How often to play each strategy here."), found.mix)


def _bars(scene: ArenaScene, caption: str, chances: dict[Strategy, float]) -> Bars:
    by_move = {strategy.value: chance for strategy, chance in chances.items()}
    return coach_wording.bars(scene.game.bestiary, caption, by_move)
