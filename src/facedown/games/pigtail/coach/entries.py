"""Reads an entry of a game played elsewhere: one card, and whether it was drawn or played."""

from typing import NamedTuple

from facedown.games.pigtail import notation
from facedown.games.pigtail.rules import SUITS, Card, Cards
from facedown.kit import UnreadableMove
from facedown.kit.text import W_, Words, _, fold, quote

# True for a draw. "Draws" is left out, because `draw s` without its space is spelt the same.
_PAST_VERBS = Words({True: W_("drew drawn"), False: W_("played p")})
_FILLERS = str.maketrans("", "", " ,:を")


class Seen(NamedTuple):
    card: Card  # Or only its suit.
    drawn: bool


def read(text: str, pack: Cards, *, must_draw: bool) -> Seen:
    word = fold(text).translate(_FILLERS)
    verbs = {
        **dict.fromkeys(notation.DRAW_WORDS.table(), True),
        **dict.fromkeys(notation.PLAY_WORDS.table(), False),
        **_PAST_VERBS.table(),
    }
    if word in verbs:  # As in a game, `d` alone is a draw, and not diamonds.
        raise UnreadableMove(_("Say which card it was, or at least its suit: draw h10, or d h."))
    if card := notation.find_card(word):
        if not must_draw:
            raise UnreadableMove(_("Say whether the card was drawn or played: d h, or p h."))
        return Seen(_of_pack(card, pack), drawn=True)
    for verb, drawn in verbs.items():
        for rest in (word.removeprefix(verb), word.removesuffix(verb)):
            if card := notation.find_card(rest):
                return Seen(_of_pack(card, pack), drawn)
    message = _("{text} is not a card drawn or played. Type it as draw h10, or play sq.")
    raise UnreadableMove(message.format(text=quote(text.strip())))


def _of_pack(card: Card, pack: Cards) -> Card:
    if card not in SUITS and card not in pack:
        raise UnreadableMove(_("This pack has no {card}.").format(card=notation.show(card)))
    return card
