"""What just happened in the Arena, and why, in sentences."""

from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.rules import LAST_ROUND, Effect, Skill, Strategy
from facedown.games.arena.views import DeedView, RoundView, VictoryView, View
from facedown.i18n import N_, _, ngettext

# By a fighter's own strategy and the other's.
_LIFE_CHANGES: dict[tuple[str, str], str] = {
    (Strategy.ATTACK, Strategy.ATTACK): N_("{name} is struck while attacking: life -{change}."),
    (Strategy.FEINT, Strategy.ATTACK): N_("{name} is struck while feinting: life -{change}."),
    (Strategy.MANEUVER, Strategy.ATTACK): N_("{name} is struck while maneuvering: life -{change}."),
    (Strategy.FEINT, Strategy.FEINT): N_("{name} falls for the feint: life -{change}."),
    (Strategy.DEFEND, Strategy.FEINT): N_(
        "{name} guards against a feint, which hurts double: life -{change}."
    ),
    (Strategy.DEFEND, Strategy.ATTACK): N_("{name} blocks the attack and heals: life +{change}."),
    (Strategy.DEFEND, Strategy.DEFEND): N_("{name} is left in peace and heals: life +{change}."),
}


def tell(view: View, bestiary: Bestiary) -> list[str]:
    last, foe = view["last"], view["adversary"]
    if last is not None:
        names = [bestiary[deed["fighter"]["name"]].title for deed in last["deeds"]]
        return [*_round(last, names), *_aftermath(view, last, names)]
    if foe is None:
        return []
    # A record keeps an unknown name as no name, so one sentence has to be true of both.
    entrance = (
        _("The crowd picks an adversary: {name}, level {level}.")
        if view["drawn"]
        else _("{name}, level {level}, answers the call.")
    )
    return [entrance.format(name=bestiary[foe["name"]].title, level=foe["level"])]


def _round(last: RoundView, names: list[str]) -> list[str]:
    deeds = last["deeds"]
    throws = [
        _throw(deed).format(name=name, count=deed["heads"])
        for deed, name in zip(deeds, names, strict=True)
    ]
    effects = [
        sentence.format(name=name, change=abs(deed["change"]))
        for deed, theirs, name in zip(deeds, reversed(deeds), names, strict=True)
        if (sentence := _effect(deed, theirs))
    ]
    return throws + effects


def _throw(deed: DeedView) -> str:
    heads = deed["heads"]
    match Strategy(deed["strategy"]):
        case Strategy.ATTACK:
            return ngettext(
                "{name} attacks: {count} head.", "{name} attacks: {count} heads.", heads
            )
        case Strategy.DEFEND:
            return ngettext(
                "{name} defends: {count} head.", "{name} defends: {count} heads.", heads
            )
        case Strategy.FEINT:
            return ngettext("{name} feints: {count} head.", "{name} feints: {count} heads.", heads)
        case Strategy.MANEUVER:
            return ngettext(
                "{name} maneuvers: {count} head.", "{name} maneuvers: {count} heads.", heads
            )


def _effect(deed: DeedView, theirs: DeedView) -> str | None:
    effect = Effect(deed["effect"])
    if effect is Effect.NONE:
        return None
    if effect is Effect.PENALISED:
        return _penalty(deed, theirs)
    if deed["change"]:
        return _(_LIFE_CHANGES[deed["strategy"], theirs["strategy"]])
    if effect is not Effect.HEALED:
        return _("{name} is left open, but a blow with no heads misses.")
    if deed["heads"]:
        return _("{name} is safe, and at full life already.")
    return _("{name} is safe, but heals nothing with no heads.")


def _penalty(deed: DeedView, theirs: DeedView) -> str | None:
    if deed["lowered"] is None:  # A record may stop before the coin that picks the skill.
        return None
    if not theirs["heads"]:
        return _("{name} is outmaneuvered, but with no heads it costs nothing.")
    if deed["lowered"] == Skill.ATTACK:
        if deed["change"]:
            return _("{name} is outmaneuvered: attack -{change}.")
        return _("{name} is outmaneuvered, but attack cannot fall below 1.")
    if deed["change"]:
        return _("{name} is outmaneuvered: defence -{change}.")
    return _("{name} is outmaneuvered, but defence cannot fall below 1.")


def _aftermath(view: View, last: RoundView, names: list[str]) -> list[str]:
    standing = [deed["fighter"]["life"] > 0 for deed in last["deeds"]]
    if view["victory"] is not None:
        return _victory(view["victory"], names[1], view["adventurer"]["level"])
    if not any(standing):
        return [_("Both fighters fall, and that is a defeat for the Adventurer.")]
    if not all(standing):
        return [_("The Adventurer falls.")]
    if last["round"] == LAST_ROUND:
        return [_("After 500 rounds, the fight is called off.")]
    if last["recovered"]:
        return [_("Round {round} begins, and all penalties end.").format(round=view["round"])]
    return []


def _victory(victory: VictoryView, beaten: str, level: int) -> list[str]:
    points = victory["points"]
    news = [
        ngettext(
            "{name} falls, and the Adventurer earns {count} point.",
            "{name} falls, and the Adventurer earns {count} points.",
            points,
        )
    ]
    if victory["raised"] == Skill.ATTACK:
        news.append(_("Level {level}! Attack +1, maximum life +2, and all wounds heal."))
    elif victory["raised"] == Skill.DEFENCE:
        news.append(_("Level {level}! Defence +1, maximum life +2, and all wounds heal."))
    return [sentence.format(name=beaten, count=points, level=level) for sentence in news]
