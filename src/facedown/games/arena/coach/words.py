"""Moves and chances as the coach says and draws them."""

from collections.abc import Mapping

from facedown.core.language import N_, _, figure, join_sentences
from facedown.core.pictures import Bars
from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Strategy

LABELS: dict[str, str] = {
    Strategy.ATTACK: N_("Attack"),
    Strategy.DEFEND: N_("Defend"),
    Strategy.FEINT: N_("Feint"),
    Strategy.MANEUVER: N_("Maneuver"),
}


def say(bestiary: Bestiary, move: str) -> str:
    if move in LABELS:
        return _(LABELS[move])
    if move == FIGHT:
        return _("Fight a random adversary")
    return _("Call {name}").format(name=bestiary[name_in(move)].title)


def name_in(challenge: str) -> str:
    return challenge.partition(" ")[2]


def percent(chance: float) -> str:
    """Such as `37.5%`. Only the impossible is `0%`, and only the certain `100%`."""
    doubt = min(chance, 1 - chance)
    if doubt <= 0:
        return "0%" if chance <= 0 else "100%"
    if doubt < 1e-4:
        return f"<{figure(0.01)}%" if doubt == chance else f">{figure(99.99)}%"
    if doubt < 0.01:
        return figure(chance, ".2%")
    return figure(round(100 * chance, 1)) + "%"


def bars(bestiary: Bestiary, caption: str, chances: Mapping[str, float]) -> Bars:
    """The longest bar is always full, so that the choices in a hopeless fight still differ."""
    longest = max(chances.values()) or 1.0
    return {
        "kind": "bars",
        "caption": caption,
        "bars": [
            {"label": say(bestiary, move), "share": chance / longest, "text": percent(chance)}
            for move, chance in chances.items()
        ],
    }


def survival_caption(*, last_fight: bool, choosing: bool = False) -> str:
    caption = _("Chance to survive, against an adversary with Classic's habits.")
    if last_fight:
        return caption
    if choosing:
        return join_sentences(
            [caption, _("Winning the best choice's fight unhurt counts as 100%.")]
        )
    return join_sentences([caption, _("Winning this fight unhurt counts as 100%.")])
