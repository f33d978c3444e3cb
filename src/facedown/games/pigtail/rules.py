"""The rules of Pig's Tail: the cards on the table, and pure functions that move them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from facedown.kit import Seat, other

SUITS = ("S", "H", "C", "D")
RANKS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
MOST_STANDINGS = 3
MOST_PLAYS_IN_A_ROW = 1000

Card = str  # Its suit, then its rank: "H10".
Cards = tuple[Card, ...]


class Laid(NamedTuple):
    """The latest card to go on the pile."""

    seat: Seat
    card: Card
    drawn: bool
    taken: Cards = ()  # The pile that it cost, if it matched.


class Table(NamedTuple):
    """The whole state of a game. It is immutable: each rule returns a new one."""

    deck: Cards  # In no order that matters: a card is chosen only when it is drawn.
    hands: tuple[Cards, Cards] = ((), ())
    pile: Cards = ()
    mover: Seat = 0
    last: Laid | None = None
    # A draw cannot be undone, so only the positions since the last one can repeat.
    since_draw: tuple[str, ...] = ()
    taken_since_draw: bool = False  # Whether a pile was taken, even by the drawn card.
    winner: Seat | None = None


@cache
def pack(ranks: int) -> Cards:
    return tuple(suit + rank for suit in SUITS for rank in RANKS[:ranks])


_PLACE_IN_PACK = {card: place for place, card in enumerate(pack(len(RANKS)))}
_RANK_LETTERS = "".join(RANKS).encode()


def suit_of(card: Card) -> str:
    return card[0]


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE_IN_PACK.__getitem__))


def count_suits(cards: Iterable[Card]) -> dict[str, int]:
    letters = "".join(cards)  # No rank is written with a suit's letter.
    count = letters.count
    return {"S": count("S"), "H": count("H"), "C": count("C"), "D": count("D")}


def lay_from_deck(table: Table, card: Card) -> Table:
    deck, hands, pile, mover = table[:4]  # The rest starts afresh with a draw.
    return Table(_without(deck, card), hands, (*pile, card), mover, Laid(mover, card, True))


def lay_from_hand(table: Table, card: Card) -> Table:
    return table._replace(
        hands=_hands_with(table, _without(table.hands[table.mover], card)),
        pile=(*table.pile, card),
        last=Laid(table.mover, card, drawn=False),
    )


def suits_match(table: Table) -> bool:
    return _tops_match(table.pile)


def take_pile(table: Table) -> Table:
    assert table.last is not None
    return table._replace(
        hands=_hands_with(table, in_order(table.hands[table.mover] + table.pile)),
        pile=(),
        last=table.last._replace(taken=table.pile),
        taken_since_draw=True,
    )


def pass_turn(table: Table) -> Table:
    # Every move comes here, and `_replace` would cost as much as all the rest of it.
    deck, hands, pile, mover, last, since_draw, taken, winner = table
    mover = other(mover)
    since_draw += (_position(hands, pile, mover),)
    return Table(deck, hands, pile, mover, last, since_draw, taken, winner)


def stands_too_often(table: Table) -> bool:
    return table.since_draw.count(table.since_draw[-1]) >= MOST_STANDINGS


def played_too_long(table: Table) -> bool:
    # The first of these positions came from the draw, and each of the others from a play.
    return len(table.since_draw) - 1 >= MOST_PLAYS_IN_A_ROW


def times_stood_after(table: Table, card: Card) -> int:
    """How often the position that playing this card leads to has stood already."""
    if not table.taken_since_draw:
        return 0  # Until a pile is taken the hands only shrink, and no position has an empty pile.
    # Each view asks this for every suit, so no new table is made.
    hand, pile = _without(table.hands[table.mover], card), (*table.pile, card)
    if _tops_match(pile):
        hand, pile = in_order(hand + pile), ()
    return table.since_draw.count(_position(_hands_with(table, hand), pile, other(table.mover)))


def scores(table: Table) -> tuple[int, int]:
    return len(table.hands[0]), len(table.hands[1])


def compare_hands(table: Table) -> Table:
    first, second = scores(table)
    return table._replace(winner=None if first == second else 0 if first < second else 1)


def _tops_match(pile: Cards) -> bool:
    return len(pile) > 1 and pile[-1][0] == pile[-2][0]


def _position(hands: tuple[Cards, Cards], pile: Cards, mover: Seat) -> str:
    """A key for the repetition rule. It leaves out the deck, as a draw resets the history."""
    cards = "".join((*hands[0], "/", *hands[1], "/", *pile[-1:]))
    return f"{cards.encode().translate(None, _RANK_LETTERS).decode()}/{mover}"


def _without(cards: Cards, card: Card) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _hands_with(table: Table, hand: Cards) -> tuple[Cards, Cards]:
    return (hand, table.hands[1]) if table.mover == 0 else (table.hands[0], hand)
