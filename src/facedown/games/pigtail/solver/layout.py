"""The index of each position in its deck's table, arranged for SIMD loops.

Suits are sorted so that the deck's counts fall, and the last suit has the most cards out. For
each suit, the pair (mover's cards, other's cards) has a number. The top suit and the first three
pairs choose a row, and the last pair a lane of it. A position with no pile is worked out in top 0.

A play of one of the first three suits hands the move over, and so swaps the last pair. It also
changes by one how many of those suits are held. So rows in which that number is odd keep the last
pair the other way round: a play then finds its row lane for lane, and the loops are vector code.
"""

from itertools import combinations_with_replacement
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.solver.positions import NO_PILE

Deck = tuple[int, ...]
DeckTable = NDArray[np.int16]

SCALE = 32_000  # The stored value of a sure win.
TOPS = 4
SPARE_ROWS = 3  # Scratch rows for the kernels, after the last real one.
_LANES_A_VECTOR = 16


class Page(NamedTuple):
    """The part of a deck's table with one top suit. With no pile, it is indexed by hand alone."""

    deck: Deck
    top: int


def pair(own: Any, other: Any) -> Any:
    """The Cantor pairing function, which gives a pair the same number in every deck."""
    both = own + other
    return both * (both + 1) // 2 + own


def pairs(out: Any) -> Any:
    """How many pairs a suit has, when that many of its cards have left the deck."""
    return (out + 1) * (out + 2) // 2


def decks_of_size(size: int, ranks: int) -> list[Deck]:
    falling = combinations_with_replacement(range(ranks, -1, -1), 4)
    return [deck for deck in falling if sum(deck) == size]


def after_draw(deck: Deck, suit: int) -> tuple[Deck, int]:
    """The sorted deck that is left, and the suit with which the drawn one changes places."""
    last_alike = max(other for other in range(4) if deck[other] == deck[suit])
    return tuple(count - (at == last_alike) for at, count in enumerate(deck)), last_alike


def pages_of(deck: Deck, ranks: int) -> list[Page]:
    """The pages to store. By symmetry, one top suit stands for all with the same count."""
    tops = [top for top in range(4) if deck[top] < ranks and deck[top] not in deck[:top]]
    return [Page(deck, top) for top in (*tops, NO_PILE)]


def pages_read_by(deck: Deck) -> set[Page]:
    """Those with a pile that a draw leads to. No other deck reads them."""
    pages = {Page(*after_draw(deck, suit)) for suit in range(4) if deck[suit]}
    return {page for page in pages if any(page.deck)}


def shape_of(deck: Deck, ranks: int) -> tuple[int, int]:
    first, second, third, last = (pairs(ranks - count) for count in deck)
    lanes = -(-last // _LANES_A_VECTOR) * _LANES_A_VECTOR
    return TOPS * first * second * third + SPARE_ROWS, lanes


def table_bytes(deck: Deck, ranks: int) -> int:
    return 2 * prod(shape_of(deck, ranks))


def page_bytes(page: Page, ranks: int) -> int:
    if page.top == NO_PILE:
        return 2 * prod(ranks - count + 1 for count in page.deck)
    return table_bytes(page.deck, ranks) // TOPS
