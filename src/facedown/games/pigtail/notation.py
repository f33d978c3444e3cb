"""Pig's Tail moves, as people type them and as records keep them."""

from collections.abc import Sequence
from functools import lru_cache

from facedown.games.pigtail.rules import RANKS, SUITS, Card, suit_of
from facedown.kit import IllegalMove, UnreadableMove
from facedown.kit.text import N_, W_, Words, _, fold, quote

DRAW, PLAY = "draw", "play"
SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
SUIT_NAMES = {"S": N_("spades"), "H": N_("hearts"), "C": N_("clubs"), "D": N_("diamonds")}

DRAW_WORDS = Words(
    {DRAW: W_("draw d")}, always={DRAW: "взять тянуть 引く ひく 抽牌 翻牌 roba robar"}
)
PLAY_WORDS = Words({PLAY: W_("play")}, always={PLAY: "сыграть 出す 出牌 jugar juga"})
_SUIT_WORDS = Words(
    {
        "S": W_("spades spade s"),
        "H": W_("hearts heart h"),
        "C": W_("clubs club c"),
        "D": W_("diamonds diamond"),
    },
    always={
        "S": "♠ ♤ пики スペード 黑桃 piques",
        "H": "♥ ♡ черви червы ハート 红桃 红心 cors",
        "C": "♣ ♧ трефы クラブ 梅花 trèvols trevols",
        "D": "d ♦ ♢ бубны ダイヤ 方块 方片 diamants",
    },
)
_RANK_WORDS = Words(
    {"1": W_("ace a"), "J": W_("jack j"), "Q": W_("queen q"), "K": W_("king k")},
    always={rank: rank for rank in RANKS},
)
_EMOJI_MARK = "\ufe0f"  # Phones put it after a suit's sign.
_LONGEST_WORD = 20


@lru_cache(maxsize=len(SUITS) * len(RANKS))  # Each turn line lists a move for every card in hand.
def play(card: Card) -> str:
    return f"play {card}"


def play_suit(suit: str, hand: Sequence[Card]) -> str:
    for card in hand:
        if suit_of(card) == suit:
            return play(card)
    raise IllegalMove(_("You hold no {suit}.").format(suit=suit_name(suit)))


def card_of(move: str) -> Card:
    return move.removeprefix("play ")


@lru_cache(maxsize=len(SUITS) * len(RANKS))
def show(card: Card) -> str:
    """A card as it is printed: `S1` is ♠A."""
    return SIGNS[suit_of(card)] + ("A" if card[1:] == "1" else card[1:])


def suit_name(suit: str) -> str:
    return _(SUIT_NAMES[suit])


def find_card(word: str) -> Card | None:
    """The card that a folded word names. A suit alone is a card with no rank."""
    word = word.replace(_EMOJI_MARK, "")
    suits, ranks = _SUIT_WORDS.table(), _RANK_WORDS.table()
    if word in suits:
        return suits[word]
    for cut in range(1, min(len(word), _LONGEST_WORD)):
        first, second = word[:cut], word[cut:]
        for suit, rank in ((first, second.removeprefix("の")), (second, first)):
            if suit in suits and rank in ranks:
                return suits[suit] + ranks[rank]
    return None


def parse(text: str, hand: Sequence[Card]) -> str:
    if text == DRAW or (text.startswith("play ") and card_of(text) in hand):
        return text  # Programs make most moves, and they write the notation itself.
    typed = fold(text).replace(_EMOJI_MARK, "")
    if DRAW_WORDS.get(typed):
        return DRAW
    word = typed.replace(" ", "")
    for verb in (*PLAY_WORDS.table(), ""):
        if card := find_card(word.removeprefix(verb)):
            return play_suit(card, hand) if card in SUITS else play(card)
    if not word or PLAY_WORDS.get(word):
        raise UnreadableMove(_("Type d to draw, or a card such as SQ to play it."))
    message = _("{text} is not a card or a suit. Type d to draw, or a card such as SQ to play it.")
    raise UnreadableMove(message.format(text=quote(text.strip())))
