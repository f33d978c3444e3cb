"""Arena moves, as people type them and as records keep them."""

import re

from facedown.games.arena.bestiary import Bestiary
from facedown.games.arena.rules import Strategy
from facedown.kit import IllegalMove, UnreadableMove
from facedown.kit.text import W_, Words, _, fold, quote

FIGHT = "fight"

# Japanese and Chinese put no space after the verb.
_FIGHT_WORD = re.compile(r"^(?:(?:fight|lluitar?|бой)(?: |$)|(?:戦う|挑战) ?)")
_STRATEGY_WORDS = {
    spelling: strategy
    for strategy, words in {
        Strategy.ATTACK: "attack atacar atac атака атаковать 攻撃 攻击",
        Strategy.DEFEND: "defend defence defense defensar defensa защита защищаться 防御",
        Strategy.FEINT: "feint engany финт フェイント 佯攻",
        Strategy.MANEUVER: "maneuver manoeuvre maniobra maniobrar манёвр маневр 機動 机动",
    }.items()
    for word in words.split()
    for spelling in (word, word[0])
}
# A catalogue's words are kept apart: which names a bestiary may hold must not depend on its reader.
_READERS_FIGHT = Words({FIGHT: W_("fight")})
_READERS_STRATEGIES = Words(
    {
        Strategy.ATTACK: W_("attack a"),
        Strategy.DEFEND: W_("defend d"),
        Strategy.FEINT: W_("feint f"),
        Strategy.MANEUVER: W_("maneuver m"),
    }
)


def parse_challenge(text: str, bestiary: Bestiary) -> str:
    """Any text is accepted: an unknown name leaves the choice of adversary to chance."""
    typed = fold(text)
    name = name_called(typed)
    foe = (bestiary.find(name) or bestiary.find(typed)) if name else None
    if foe is None and name:
        verbs = (verb for verb in _READERS_FIGHT.table() if typed.startswith(verb))
        foe = next(filter(None, (bestiary.find(typed.removeprefix(x)) for x in verbs)), None)
    return FIGHT if foe is None else f"{FIGHT} {foe.name}"


def name_called(typed: str) -> str:
    """Folded text without the verb that may come before a name."""
    return _FIGHT_WORD.sub("", typed)


def calls_by_name(text: str) -> bool:
    typed = fold(text)
    return bool(name_called(typed)) and typed not in _READERS_FIGHT.table()


def is_strategy_word(typed: str) -> bool:
    return len(typed) > 1 and typed in _STRATEGY_WORDS


def parse_strategy(text: str) -> str:
    typed = fold(text)
    if strategy := _STRATEGY_WORDS.get(typed) or _READERS_STRATEGIES.get(typed):
        return strategy.value
    if _FIGHT_WORD.match(typed):
        raise IllegalMove(_("This fight is not over. Attack, defend, feint or maneuver."))
    if not typed:
        raise UnreadableMove(_("Type a to attack, d to defend, f to feint or m to maneuver."))
    message = _(
        "{text} is not a strategy. Type a to attack, d to defend, f to feint or m to maneuver."
    )
    raise UnreadableMove(message.format(text=quote(text.strip())))
