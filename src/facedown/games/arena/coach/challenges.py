"""Hints and verdicts for picking a fight.

Everything here is said of the `_Offer`, which holds only the adversaries that may be named. The
rest are felt in the mean of a random one, and nowhere else.
"""

from dataclasses import dataclass
from statistics import fmean

from facedown.engine.coach import Bars, Hint, Verdict
from facedown.engine.screen import Scene
from facedown.games.arena import rules
from facedown.games.arena.bestiary import MOST_WEIGHED, Creature, menace, weakest
from facedown.games.arena.coach import wording
from facedown.games.arena.coach.evaluation import TIE, unit_of
from facedown.games.arena.expert import adventurer
from facedown.games.arena.expert.online_search import EXACT_WITHIN
from facedown.games.arena.game import Arena
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Fighter
from facedown.games.arena.views import View
from facedown.i18n import _, join_sentences

ArenaScene = Scene[Arena, View]


@dataclass(frozen=True)
class _Offer:
    hero: Fighter
    foes: dict[str, Creature]  # By the move that calls each.
    worths: dict[str, float]  # By move, from the best down. A random adversary is among them.
    unit: float  # The chance to survive that a worth of 1 stands for.
    exact: bool
    last_fight: bool

    @property
    def best(self) -> str:
        return next(iter(self.worths))

    @property
    def survival(self) -> float:
        """The chance to survive every fight that is left, after the best choice."""
        return self.worths[self.best] * self.unit

    def brings_level(self, move: str) -> bool:
        """Whether it is known to, in time to be of use."""
        if self.last_fight or move == FIGHT:
            return False
        reward = rules.reward(self.hero, rules.fresh(self.foes[move]))
        return self.hero.points + reward >= rules.next_level_at(self.hero)


def hint(scene: ArenaScene) -> Hint:
    if not scene.game.bestiary.adversaries:  # The list is secret, and none of it has been met.
        return Hint(nudge=_empty_book(), reason=_no_choice(), move=FIGHT, exact=False)
    offer = _offer(scene, FIGHT)
    if offer.foes:
        nudge = _("Look through your book: who is easiest to beat, and what would a victory bring?")
        first, second, *_rest = map(wording.percent, offer.worths.values())
        reason = _("The best choice is worth {a}, and the next best {b}.")
        reason = reason.format(a=first, b=second)
    else:
        nudge, reason = _empty_book(), _no_choice()
    picture = _picture(scene, offer)
    return Hint(nudge=nudge, reason=reason, picture=picture, move=offer.best, exact=offer.exact)


def judge(scene: ArenaScene, move: str) -> Verdict:
    if not scene.game.bestiary.adversaries:
        return Verdict(best=None, loss=None, exact=False, why=_no_choice())
    offer = _offer(scene, move)
    worths, best, standing = offer.worths, offer.best, offer.survival
    if not offer.foes:
        return Verdict(best=None, loss=None, exact=offer.exact, why=_no_choice(), standing=standing)
    loss = worths[best] - worths[move]
    if loss <= TIE:
        best, loss = move, 0.0
    worse = move if loss else next(one for one in worths if one != move)
    return Verdict(
        best=best,
        loss=loss,
        exact=offer.exact,
        why=_why(offer, best, worse),
        standing=standing,
        picture=_picture(scene, offer),
    )


def luck(scene: ArenaScene, move: str, after: View) -> float | None:
    """Only the crowd's pick has any."""
    if move != FIGHT or after["adversary"] is None:
        return None
    foe = scene.game.bestiary[after["adversary"]["name"]]
    offer, (chances, _error) = _offer(scene, move), _chances(scene, [foe])
    return chances[foe.name] / offer.unit - offer.worths[FIGHT]


def _offer(scene: ArenaScene, move: str) -> _Offer:
    game, view = scene.game, scene.view
    hero, bestiary = Fighter(**view["adventurer"]), game.bestiary
    # A file of discoveries may have been edited.
    book = {foe for name in (*scene.discovered, *view["met"]) if (foe := bestiary.find(name))}
    known = {foe.name for foe in weakest(book)} | {wording.name_in(move)}
    foes = {f"{FIGHT} {foe.name}": foe for foe in bestiary.adversaries if foe.name in known}
    crowd = _cross_section(bestiary.near(hero.level))
    comers = {call: [foe] for call, foe in foes.items()} | {FIGHT: crowd}
    chances, error = _chances(scene, [*foes.values(), *crowd])
    values = {call: fmean(chances[foe.name] for foe in comers[call]) for call in comers}
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    unit = fmean(unit_of(adventurer.prize(game, view, x.name).values) for x in comers[ranked[0]])
    worths = {call: min(1.0, values[call] / unit) for call in ranked}
    # The crowd also picks from the adversaries that are withheld.
    exact = bool(error / unit <= EXACT_WITHIN) and not bestiary.withheld
    return _Offer(hero, foes, worths, unit, exact, view["fight"] == game.options["fights"])


def _cross_section(foes: list[Creature]) -> list[Creature]:
    """A few that stand for too many: the middle one of each equal share, from weak to strong."""
    if len(foes) <= MOST_WEIGHED:
        return foes
    ranked = sorted(foes, key=menace)
    return [ranked[int((n + 0.5) * len(foes) / MOST_WEIGHED)] for n in range(MOST_WEIGHED)]


def _chances(scene: ArenaScene, foes: list[Creature]) -> tuple[dict[str, float], float]:
    values, error = adventurer.challenges(scene.game, scene.view, foes)
    return {foe.name: x for foe, x in zip(foes, values.tolist(), strict=True)}, error


def _why(offer: _Offer, better: str, worse: str) -> str:
    if better == FIGHT:
        worths = _("The crowd's pick is worth {a}, and calling {worse} {b}.")
    elif worse == FIGHT:
        worths = _("Calling {better} is worth {a}, and the crowd's pick {b}.")
    else:
        worths = _("Calling {better} is worth {a}, and calling {worse} {b}.")
    titles = {move: foe.title for move, foe in offer.foes.items()}
    a, b = (wording.percent(offer.worths[move]) for move in (better, worse))
    worths = worths.format(a=a, b=b, better=titles.get(better), worse=titles.get(worse))
    return join_sentences([_cause(offer, better, worse), worths])


def _cause(offer: _Offer, better: str, worse: str) -> str | None:
    good, bad, hero = offer.foes.get(better), offer.foes.get(worse), offer.hero
    if good and offer.brings_level(better) and not offer.brings_level(worse):
        sentence = _("A victory over {name} brings a new level, which heals all wounds.")
        return sentence.format(name=good.title)
    if bad is None:
        return _("The crowd may pick any adversary near the Adventurer's level, weak or strong.")
    if good and bad.life * bad.attack > good.life * good.attack:
        sentence = _("{name} has life {life} and attack {attack}, while {other} has {a} and {b}.")
        return sentence.format(
            name=bad.title,
            life=bad.life,
            attack=bad.attack,
            other=good.title,
            a=good.life,
            b=good.attack,
        )
    if good and not offer.last_fight:
        more, fewer = (rules.reward(hero, rules.fresh(foe)) for foe in (good, bad))
        if more > fewer:
            sentence = _("Points towards the next level: {a} for {better}, and {b} for {worse}.")
            return sentence.format(a=more, b=fewer, better=good.title, worse=bad.title)
    if bad.level > hero.level:
        sentence = _("{name} is of level {level}, and the Adventurer only of level {own}.")
        return sentence.format(name=bad.title, level=bad.level, own=hero.level)
    return None


def _empty_book() -> str:
    return _("Every adversary that you meet goes into your book, and can be called again.")


def _no_choice() -> str:
    return _("No adversary has been met yet, so the crowd may as well pick.")


def _picture(scene: ArenaScene, offer: _Offer) -> Bars:
    caption = wording.worth_caption(
        offer.survival, exact=offer.exact, last_fight=offer.last_fight, choosing=True
    )
    return wording.bars(scene.game.bestiary, caption, offer.worths)
