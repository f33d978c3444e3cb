"""Moves and chances as the coach says and draws them."""

from collections.abc import Mapping

from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import Strategy
from facedown.kit.coach import Bars
from facedown.kit.text import N_, _, format_number, join_sentences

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
        return f"<{format_number(0.01)}%" if doubt == chance else f">{format_number(99.99)}%"
    if doubt < 0.01:
        return format_number(chance, ".2%")
    return format_number(round(100 * chance, 1)) + "%"


def bars(bestiary: Bestiary, caption: str, shares: Mapping[str, float]) -> Bars:
    return {
        "kind": "bars",
        "caption": caption,
        "bars": [
            {"label": say(bestiary, move), "share": share, "text": percent(share)}
            for move, share in shares.items()
        ],
    }


def worth_caption(survival: float, *, exact: bool, last_fight: bool, choosing: bool = False) -> str:
    """Only in the last fight is a worth the chance to survive. Before it, that is given apart."""
    if last_fight:
        return _("Chance to survive, against an adversary with Classic's habits.")
    if choosing:
        scale = _("What each choice is worth: 100% is winning the best choice's fight unhurt.")
    else:
        scale = _("What each strategy is worth: 100% is winning this fight unhurt.")
    chance = percent(survival) if exact else _("about {amount}").format(amount=percent(survival))
    overall = _(
        "After the best of these, the chance to survive all the fights left is {chance}, "
        "against an adversary with Classic's habits."
    )
    return join_sentences([scale, overall.format(chance=chance)])
