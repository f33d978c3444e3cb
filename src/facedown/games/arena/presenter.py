"""Arena in words, and on a terminal. Nothing here names an adversary that was not met."""

from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.flow import Stage
from facedown.games.arena.game import Arena, DeedView, FighterView, RoundView, VictoryView, View
from facedown.games.arena.notation import FIGHT, calls_by_name
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, LAST_ROUND, Effect, Skill, Strategy
from facedown.kit import Line, Presenter, Span, ViewContext
from facedown.kit.text import N_, _, labelled, ngettext

_BAR_WIDTH = 20
_MOST_COINS = 30  # More would not fit in a line.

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

ArenaContext = ViewContext[Arena, View]


class ArenaPresenter(Presenter[Arena, View]):
    """Turns a view into sentences and terminal lines."""

    def rules(self, game: Arena) -> list[str]:
        fights = game.options["fights"]
        return [
            ngettext(
                "The Adventurer must survive {count} fight, and earn as many points as possible. "
                "The other player is the adversary.",
                "The Adventurer must survive {count} fights, and earn as many points as possible. "
                "The other player is every adversary.",
                fights,
            ).format(count=fights),
            _(
                "Before a fight, the Adventurer calls an adversary by name, or lets the crowd pick "
                "one of about the same level. The names are yours to discover."
            ),
            _(
                "Each round, both choose a strategy in secret and throw coins: as many as their "
                "attack to attack or feint, and as many as their defence to defend or maneuver. "
                "Each head is one point of hurt, healing or penalty."
            ),
            _("Attack hurts anyone who does not defend."),
            _("Defend blocks an attack, and heals you if the other attacks or defends."),
            _("Feint hurts a defender double, and hurts another feinter."),
            _(
                "Maneuver penalises anyone who does not attack: a coin picks their attack or "
                "defence to drop, never below 1. Penalties end as rounds 5, 10, 15 and so on "
                "begin, and with the fight."
            ),
            _(
                "A victory earns the adversary's points if your levels are equal: half of them "
                "more for each level that it is above you, and half less for each below. Every "
                "100 points bring a level, one a victory at most: maximum life +2, attack or "
                "defence +1, and full life. Otherwise wounds carry over to the next fight."
            ),
            _(
                "The Adventurer loses at 0 life, even if the adversary falls too. A fight still "
                "undecided after 500 rounds ties the game."
            ),
        ]

    def show_notation(self, text: str, game: Arena) -> str:
        word, _space, name = text.partition(" ")
        if word in (FIGHT, "foe") and name:
            return f"{word} {game.bestiary[name].title}"
        return text

    def remark(self, typed: str, move: str) -> str | None:
        if move == FIGHT and calls_by_name(typed):
            return _("No such adversary answers the call.")
        return None

    def news(self, context: ArenaContext) -> list[str]:
        return _tell_news(context.view, context.game.bestiary)

    def prompt(self, context: ArenaContext) -> str:
        if context.view["phase"] == Stage.CHOOSE:
            return _("Name an adversary, or nobody for a random one")
        return _("Attack (a), defend (d), feint (f) or maneuver (m)")

    def typing_help(self, context: ArenaContext) -> list[str]:
        if context.view["phase"] == Stage.CHOOSE:
            return [
                _("A name, or fight and a name: call that adversary, whatever its level."),
                _("Nothing, or just fight: the crowd picks an adversary near your level."),
            ]
        return [
            _("a or attack: hurt anyone who does not defend."),
            _("d or defend: block an attack, and heal if the other attacks or defends."),
            _("f or feint: hurt a defender double, or another feinter."),
            _("m or maneuver: weaken anyone who does not attack."),
        ]

    def draw(self, context: ArenaContext) -> list[Line]:
        view = context.view
        facts = {"fight": view["fight"], "fights": context.game.options["fights"]}
        if view["adversary"] is None:
            heading = _("Fight {fight} of {fights}").format(**facts)
            below = self._met(context) if view["phase"] == Stage.CHOOSE else []
        else:
            heading = _("Fight {fight} of {fights}, round {round}")
            heading = heading.format(round=view["round"], **facts)
            below = [[], *_fighter(context, ADVERSARY, view["adversary"])]
        hero = _fighter(context, ADVENTURER, view["adventurer"])
        return [[Span(heading, "cyan")], [], *hero, *below]

    def describe(self, context: ArenaContext, *, fully: bool) -> list[str]:
        lines = super().describe(context, fully=fully)
        return [line for line in lines if not line.startswith(_("Last throw:"))]  # It was news.

    def is_secret(self, context: ArenaContext) -> bool:
        return context.view["phase"] == Stage.FIGHT

    def _met(self, context: ArenaContext) -> list[Line]:
        pages = context.game.knowing(context.view["met"]).book()
        if not pages:
            return []
        facts = _("level {level}, life {life}, attack {attack}, defence {defence}, points {points}")
        lines: list[Line] = [[], [Span(_("Adversaries you have met"), "cyan")]]
        for page in pages:
            lines.append(["  ", Span(page["title"], "bold"), labelled("", facts.format(**page))])
        return lines


def _fighter(context: ArenaContext, seat: int, fighter: FighterView) -> list[Line]:
    view = context.view
    if seat == ADVENTURER:
        standing = _("level {level}, points {points} (next level at {next})")
    else:
        standing = _("level {level}, points for a victory: {reward}")
    standing = standing.format(next=view["next_level"], reward=view["reward"], **fighter)
    lines: list[Line] = [
        [Span(context.game.bestiary[fighter["name"]].title, "bold"), "  ", standing],
        ["  ", *_life_bar(fighter), " ", _("Life {life}/{max_life}").format(**fighter)],
        ["  ", *_skills(fighter, view["penalties_end"])],
    ]
    if view["last"] is not None and view["adversary"] is not None:
        lines.append(["  ", _("Last throw:"), *_coins(view["last"]["deeds"][seat])])
    return lines


def _life_bar(fighter: FighterView) -> Line:
    life, full = fighter["life"], fighter["max_life"]
    filled = -(-_BAR_WIDTH * life // full)  # Rounded up, so that only the fallen show nothing.
    colour = "green" if 2 * life > full else "yellow" if 4 * life > full else "red"
    return ["[", Span("#" * filled, colour), Span("." * (_BAR_WIDTH - filled), "dim"), "]"]


def _skills(fighter: FighterView, penalties_end: int) -> Line:
    if (fighter["attack"], fighter["defence"]) == (fighter["max_attack"], fighter["max_defence"]):
        return [_("Attack {attack}, defence {defence}").format(**fighter)]
    lowered = _(
        "Attack {attack}/{max_attack}, defence {defence}/{max_defence}: "
        "penalised until round {round}"
    )
    return [Span(lowered.format(round=penalties_end, **fighter), "yellow")]


def _coins(deed: DeedView) -> Line:
    tails = deed["coins"] - deed["heads"]
    if deed["coins"] > _MOST_COINS:
        return [Span(f" ● {deed['heads']}", "bold yellow"), Span(f" ○ {tails}", "dim")]
    return [Span(" ●" * deed["heads"], "bold yellow"), Span(" ○" * tails, "dim")]


def _tell_news(view: View, bestiary: Bestiary) -> list[str]:
    last, foe = view["last"], view["adversary"]
    if last is not None:
        names = [bestiary[deed["fighter"]["name"]].title for deed in last["deeds"]]
        return [*_tell_round(last, names), *_tell_aftermath(view, last, names)]
    if foe is None:
        return []
    # A record keeps an unknown name as no name, so one sentence has to be true of both.
    entrance = (
        _("The crowd picks an adversary: {name}, level {level}.")
        if view["drawn"]
        else _("{name}, level {level}, answers the call.")
    )
    return [entrance.format(name=bestiary[foe["name"]].title, level=foe["level"])]


def _tell_round(last: RoundView, names: list[str]) -> list[str]:
    deeds = last["deeds"]
    throws = [
        _tell_throw(deed).format(name=name, count=deed["heads"])
        for deed, name in zip(deeds, names, strict=True)
    ]
    effects = [
        sentence.format(name=name, change=abs(deed["change"]))
        for deed, theirs, name in zip(deeds, reversed(deeds), names, strict=True)
        if (sentence := _tell_effect(deed, theirs))
    ]
    return throws + effects


def _tell_throw(deed: DeedView) -> str:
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


def _tell_effect(deed: DeedView, theirs: DeedView) -> str | None:
    effect = Effect(deed["effect"])
    if effect is Effect.NONE:
        return None
    if effect is Effect.PENALISED:
        return _tell_penalty(deed, theirs)
    if deed["change"]:
        return _(_LIFE_CHANGES[deed["strategy"], theirs["strategy"]])
    if effect is not Effect.HEALED:
        return _("{name} is left open, but a blow with no heads misses.")
    if deed["heads"]:
        return _("{name} is safe, and at full life already.")
    return _("{name} is safe, but heals nothing with no heads.")


def _tell_penalty(deed: DeedView, theirs: DeedView) -> str | None:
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


def _tell_aftermath(view: View, last: RoundView, names: list[str]) -> list[str]:
    standing = [deed["fighter"]["life"] > 0 for deed in last["deeds"]]
    if view["victory"] is not None:
        return _tell_victory(view["victory"], names[1], view["adventurer"]["level"])
    if not any(standing):
        return [_("Both fighters fall, and that is a defeat for the Adventurer.")]
    if not all(standing):
        return [_("The Adventurer falls.")]
    if last["round"] == LAST_ROUND:
        return [_("After 500 rounds, the fight is called off.")]
    if last["recovered"]:
        return [_("Round {round} begins, and all penalties end.").format(round=view["round"])]
    return []


def _tell_victory(victory: VictoryView, beaten: str, level: int) -> list[str]:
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
