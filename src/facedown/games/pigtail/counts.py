"""A position as the number of cards of each suit, for looking ahead without NumPy."""

from typing import NamedTuple

from facedown.games.pigtail.game import Position
from facedown.games.pigtail.rules import SUITS, count_suits, suit_of

BySuit = dict[str, int]


class Counts(NamedTuple):
    """A position from the mover's side. Its dictionaries are never changed in place."""

    deck: BySuit
    own: BySuit
    other: BySuit
    pile: BySuit
    top: str | None

    @property
    def lead(self) -> int:
        """How many cards fewer the mover holds."""
        return size(self.other) - size(self.own)

    @property
    def matching(self) -> int:
        """How many cards of the deck would take the pile."""
        return self.deck[self.top] if self.top else 0

    def after(self, suit: str, *, drawn: bool) -> "Counts":
        """As the next mover sees them, once a card of this suit has been laid."""
        deck, own, other, pile, top = self
        if drawn:
            deck = deck | {suit: deck[suit] - 1}
        else:
            own = own | {suit: own[suit] - 1}
        pile = pile | {suit: pile[suit] + 1}
        if suit != top:
            return Counts(deck, other, own, pile, suit)
        own = {each: own[each] + pile[each] for each in SUITS}
        return Counts(deck, other, own, dict.fromkeys(SUITS, 0), None)

    def at_the_end(self) -> "Counts":
        """Once the mover has drawn the deck's only card, as the other player sees them."""
        (suit,) = suits_in(self.deck)
        return self.after(suit, drawn=True)


def counts_of(view: Position, ranks: int) -> Counts:
    own, other, pile = (count_suits(cards) for cards in (view["hand"], view["other"], view["pile"]))
    deck = {suit: ranks - own[suit] - other[suit] - pile[suit] for suit in SUITS}
    return Counts(deck, own, other, pile, suit_of(view["pile"][-1]) if view["pile"] else None)


def size(cards: BySuit) -> int:
    return sum(cards.values())


def suits_in(cards: BySuit) -> list[str]:
    return [suit for suit in SUITS if cards[suit]]
