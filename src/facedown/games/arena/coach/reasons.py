"""Why one strategy or challenge is better than another, in a sentence."""

from enum import Enum, auto
from typing import NamedTuple

from facedown.games.arena import rules
from facedown.games.arena.coach import kinds
from facedown.games.arena.coach.evaluation import TIE, ChallengeEvaluation, RoundEvaluation
from facedown.games.arena.coach.wording import LABELS, percent
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVENTURER, Strategy, next_recovery
from facedown.kit.text import N_, _, format_number, join_sentences

_LEAST_PART = 0.5  # A fact explains a gap if it accounts for this much of it.
_LEAST_ODDS = 0.01  # Smaller differences are not worth a sentence.
_LEAST_LIFE = 0.1


class Purpose(Enum):
    """What a sentence is for. A hint must not name the better strategy."""

    HINT = auto()
    PRAISE = auto()  # The better strategy was played.
    BLAME = auto()


class Reason(NamedTuple):
    """One kind of explanation, as message templates."""

    kind: str  # Of the mistake that it explains.
    verdict: str
    hint: str | None = None  # The same facts, if the verdict would give the better strategy away.
    assumes: bool = True  # Whether its numbers rest on how the rival plays.


LOSING = Reason(
    kinds.RISKED_DEFEAT,
    N_("The chance of losing the fight in this round is {a} with {better}, and {b} with {worse}."),
    N_("The best strategy loses the fight in this round {a} of the time, and the next best {b}."),
)
WINNING = Reason(
    kinds.SPARED_RIVAL,
    N_("The chance of winning the fight in this round is {a} with {better}, and {b} with {worse}."),
    N_("The best strategy wins the fight in this round {a} of the time, and the next best {b}."),
)
WOUNDS = Reason(
    kinds.LOST_LIFE,
    N_(
        "Life is {life} of {max_life} and wounds carry over, "
        "so {better} is wiser than hurrying the victory with {worse}."
    ),
    N_("Your life is {life} of {max_life} and wounds carry over, so there is no hurry to win."),
    assumes=False,
)
UNHURT = Reason(
    kinds.NOTHING_TO_GAIN,
    N_("At full life there is nothing to heal, and a feint hurts a defender double."),
    assumes=False,
)
RECOVERY = Reason(
    kinds.NOTHING_TO_GAIN,
    N_("Penalties end as round {round} begins, so a maneuver now weakens nobody."),
    assumes=False,
)
WEAKENING = Reason(
    kinds.SPARED_RIVAL,
    N_("The chance that a maneuver weakens the other fighter until round {round} is {a}."),
    N_("The chance of weakening the other fighter until round {round} is {a}."),
)
OWN_LIFE = Reason(
    kinds.LOST_LIFE,
    N_("On average the fighter's own life changes by {a} with {better}, and {b} with {worse}."),
    N_("On average the best strategy changes your life by {a}, and the next best by {b}."),
)
THEIR_LIFE = Reason(
    kinds.SPARED_RIVAL,
    N_("On average the other fighter's life changes by {a} with {better}, and {b} with {worse}."),
    N_("On average the best strategy changes their life by {a}, and the next best by {b}."),
)
LATER = Reason(
    kinds.LATER_ROUNDS,
    N_("The difference shows in later rounds: {better} is worth {a}, and {worse} {b}."),
    N_("The difference shows in later rounds: the best is worth {a}, and the next best {b}."),
)


def praise(found: RoundEvaluation, strategy: Strategy, purpose: Purpose) -> str:
    worths = found.worths
    if max(worths.values()) - worths[strategy] > TIE:
        return _("The Adventurer has shown a habit that can be punished.")
    worse = [one for one in Strategy if worths[one] < worths[strategy] - TIE]
    if not worse:
        return _("All four strategies are worth the same here.")
    return why_strategy(found, strategy, max(worse, key=worths.__getitem__), purpose)


def why_strategy(
    found: RoundEvaluation, better: Strategy, worse: Strategy, purpose: Purpose
) -> str:
    reason, a, b = _pick(found, better, worse, purpose)
    sentence = _(reason.hint if purpose is Purpose.HINT and reason.hint else reason.verdict).format(
        a=a,
        b=b,
        better=_(LABELS[better]),
        worse=_(LABELS[worse]),
        life=found.own.life,
        max_life=found.own.max_life,
        round=next_recovery(found.round),
    )
    if not reason.assumes:
        return sentence
    if found.seat == ADVENTURER:
        return join_sentences([sentence, _("That is against Classic's habits.")])
    return join_sentences([sentence, _("That is against the Adventurer's best play.")])


def kind_of_mistake(found: RoundEvaluation, better: Strategy, worse: Strategy) -> str:
    return _pick(found, better, worse, Purpose.BLAME)[0].kind


def _pick(
    found: RoundEvaluation, better: Strategy, worse: Strategy, purpose: Purpose
) -> tuple[Reason, str, str]:
    """The reason, with its figures for the better strategy and for the worse."""
    good, bad, own = found.odds(better), found.odds(worse), found.own
    worth = found.worths[better]
    enough = _LEAST_PART * (worth - found.worths[worse])
    recovers = next_recovery(found.round) == found.round + 1

    # A fight that ends now swaps the worth of going on for that of a defeat or a victory.
    safer, surer = bad.loses - good.loses, good.wins - bad.wins
    saved = safer * worth if safer >= _LEAST_ODDS else 0.0
    seized = surer * (found.victory - worth) if surer >= _LEAST_ODDS else 0.0
    if max(saved, seized) > max(enough, 0.0):
        if saved > seized:
            return LOSING, percent(good.loses), percent(bad.loses)
        return WINNING, percent(good.wins), percent(bad.wins)
    # These two speak only of the worse strategy, which would confuse a player who avoided it.
    if purpose is not Purpose.PRAISE and worse is Strategy.MANEUVER and recovers:
        return RECOVERY, "", ""
    if purpose is not Purpose.PRAISE and worse is Strategy.DEFEND and own.life == own.max_life:
        return UNHURT, "", ""
    # The worse strategy wins sooner, but at the cost of taking the wounds into the next fight.
    waits = better in (Strategy.DEFEND, Strategy.MANEUVER) and -surer >= _LEAST_ODDS
    if waits and -surer * (1 - found.victory) > max(enough, TIE):
        return WOUNDS, "", ""
    if better is Strategy.MANEUVER and not recovers and good.weakens >= _LEAST_ODDS:
        return WEAKENING, percent(good.weakens), ""

    kept, taken = good.own_life - bad.own_life, bad.their_life - good.their_life
    if kept >= _LEAST_LIFE and (taken < _LEAST_LIFE or kept / own.life > taken / found.rival.life):
        return OWN_LIFE, life_change(good.own_life), life_change(bad.own_life)
    if taken >= _LEAST_LIFE:
        return THEIR_LIFE, life_change(good.their_life), life_change(bad.their_life)
    return LATER, percent(worth), percent(found.worths[worse])


def life_change(life: float) -> str:
    return format_number(life, "+.2f") if round(life, 2) else "0"


def why_challenge(found: ChallengeEvaluation, better: str, worse: str) -> str:
    if better == FIGHT:
        worths = _("The crowd's pick is worth {a}, and calling {worse} {b}.")
    elif worse == FIGHT:
        worths = _("Calling {better} is worth {a}, and the crowd's pick {b}.")
    else:
        worths = _("Calling {better} is worth {a}, and calling {worse} {b}.")
    titles = {move: foe.title for move, foe in found.foes.items()}
    a, b = (percent(found.worths[move]) for move in (better, worse))
    worths = worths.format(a=a, b=b, better=titles.get(better), worse=titles.get(worse))
    return join_sentences([_challenge_cause(found, better, worse), worths])


def _challenge_cause(found: ChallengeEvaluation, better: str, worse: str) -> str | None:
    good, bad, hero = found.foes.get(better), found.foes.get(worse), found.hero
    if good and found.brings_level(better) and not found.brings_level(worse):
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
    if good and not found.last_fight:
        more, fewer = (rules.reward(hero, rules.fresh(foe)) for foe in (good, bad))
        if more > fewer:
            sentence = _("Points towards the next level: {a} for {better}, and {b} for {worse}.")
            return sentence.format(a=more, b=fewer, better=good.title, worse=bad.title)
    if bad.level > hero.level:
        sentence = _("{name} is of level {level}, and the Adventurer only of level {own}.")
        return sentence.format(name=bad.title, level=bad.level, own=hero.level)
    return None


def too_close() -> str:
    return _("This move is so close to the best that the estimate cannot tell them apart.")


def no_choice() -> str:
    return _("No adversary has been met yet, so the crowd may as well pick.")
