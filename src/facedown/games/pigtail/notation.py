"""Pig's Tail moves, as people type them and as records keep them."""

import re
from collections.abc import Sequence

from facedown.core.errors import IllegalMove, UnreadableMove
from facedown.core.language import N_, _
from facedown.core.text import fold, quote
from facedown.games.pigtail.rules import RANKS, SUITS, Card, suit_of

DRAW = "draw"
SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
SUIT_NAMES = {"S": N_("spades"), "H": N_("hearts"), "C": N_("clubs"), "D": N_("diamonds")}

DRAW_WORDS = {"d", "draw", "взять", "тянуть", "引く", "ひく", "抽牌", "翻牌", "roba", "robar"}
PLAY_WORDS = ("play", "сыграть", "出す", "出牌", "jugar", "juga")
_PLAY_WORD = re.compile(f"^({'|'.join(PLAY_WORDS)}) ?")
_SUIT_WORDS = {
    word: suit
    for suit, words in {
        "S": "s ♠ ♤ spade spades пики スペード 黑桃 piques",
        "H": "h ♥ ♡ heart hearts черви червы ハート 红桃 红心 cors",
        "C": "c ♣ ♧ club clubs трефы クラブ 梅花 trèvols trevols",
        "D": "d ♦ ♢ diamond diamonds бубны ダイヤ 方块 方片 diamants",
    }.items()
    for word in words.split()
}
_RANK_WORDS = {rank.lower(): rank for rank in RANKS} | {"a": "1"}
_CARD_WORDS = {
    spelling: suit + rank
    for suit_word, suit in _SUIT_WORDS.items()
    for rank_word, rank in _RANK_WORDS.items()
    for spelling in (suit_word + rank_word, rank_word + suit_word)
}
_EMOJI_MARK = "\ufe0f"  # Phones put it after a suit's sign.


def play(card: Card) -> str:
    return f"play {card}"


def play_suit(suit: str, hand: Sequence[Card]) -> str:
    for card in hand:
        if suit_of(card) == suit:
            return play(card)
    raise IllegalMove(_("You hold no {suit}.").format(suit=suit_name(suit)))


def card_of(move: str) -> Card:
    return move.removeprefix("play ")


def show(card: Card) -> str:
    """A card as it is printed: `S1` is ♠A."""
    return SIGNS[suit_of(card)] + ("A" if card[1:] == "1" else card[1:])


def suit_name(suit: str) -> str:
    return _(SUIT_NAMES[suit])


def find_card(word: str) -> Card | None:
    """The card that a folded word names. A suit alone is a card with no rank."""
    word = word.replace(_EMOJI_MARK, "")
    return _CARD_WORDS.get(word) or _SUIT_WORDS.get(word)


def parse(text: str, hand: Sequence[Card]) -> str:
    typed = fold(text).replace(_EMOJI_MARK, "")
    if typed in DRAW_WORDS:
        return DRAW
    word = _PLAY_WORD.sub("", typed).replace(" ", "")
    if card := find_card(word):
        return play_suit(card, hand) if card in SUITS else play(card)
    if not word:
        raise UnreadableMove(_("Type d to draw, or a card such as SQ to play it."))
    message = _("{text} is not a card or a suit. Type d to draw, or a card such as SQ to play it.")
    raise UnreadableMove(message.format(text=quote(text.strip())))
