"""Solves one deck by value iteration, given the solutions of the decks that a draw can leave."""

import mmap
import sys
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from facedown.games.pigtail.solver import kernels, layout
from facedown.games.pigtail.solver.kernels import Counts
from facedown.games.pigtail.solver.layout import SCALE, Deck, DeckTable, Page
from facedown.games.pigtail.solver.positions import NO_PILE

_NO_TABLE = np.empty((0, 0), np.int16)


def solve_deck(
    deck: Deck, ranks: int, pages: Mapping[Page, DeckTable], scratch: DeckTable
) -> dict[Page, DeckTable]:
    """The pages of one deck. Values start at zero, which makes endless play a tie.

    `scratch` has room for two tables. It is reused uncleared, as fresh memory is slow to touch.
    """
    out = _out(deck, ranks)
    rows, lanes = layout.shape_of(deck, ranks)
    table, draws = scratch[: 2 * rows * lanes].reshape(2, rows, lanes)
    _value_draws(draws, deck, ranks, pages)
    without_pile = np.zeros([count + 1 for count in out], np.int16)
    taken = _by_lane(out, table.shape[1])
    dirty = np.ones(without_pile.shape[:3], np.bool_)
    while dirty.any():
        kernels.along_lanes(without_pile, out, taken)
        kernels.sweep(table, draws, out, taken, dirty)
        kernels.value_without_pile(table, draws, out)
        before, without_pile = without_pile, kernels.without_pile(table, out)
        dirty = np.asarray((before != without_pile).any(axis=3))

    by_top = table[: -layout.SPARE_ROWS].reshape(layout.TOPS, -1, lanes)
    return {
        page: without_pile if page.top == NO_PILE else _own_copy(by_top[page.top])
        for page in layout.pages_of(deck, ranks)
    }


def _value_draws(draws: DeckTable, deck: Deck, ranks: int, pages: Mapping[Page, DeckTable]) -> None:
    out = _out(deck, ranks)
    after_taking = np.stack([_by_lane(out, draws.shape[1])] * 4)
    smaller, places = [_NO_TABLE] * 4, [0, 1, 2, 3]
    for suit in (suit for suit in range(4) if deck[suit]):
        left, places[suit] = layout.after_draw(deck, suit)
        if any(left):
            smaller[suit], theirs = pages[Page(left, places[suit])], pages[Page(left, NO_PILE)]
        else:
            cards = np.indices((ranks + 1,) * 4).sum(axis=0)
            theirs = (SCALE * np.sign(4 * ranks - 2 * cards)).astype(np.int16)
        kernels.along_lanes(theirs.swapaxes(suit, places[suit]).copy(), out, after_taking[suit])
    chances = np.array(deck, np.float32) / np.float32(sum(deck))
    first, second, third, last = places
    placed = (first, second, third, last)
    kernels.value_draws(draws, out, chances, tuple(smaller), placed, after_taking)


def _own_copy(page: DeckTable) -> DeckTable:
    """A copy in an anonymous mmap, which the system gets back. The heap would keep a fifth."""
    memory = mmap.mmap(-1, page.nbytes, access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(OSError):  # Large pages are quicker to touch, where there are any.
            memory.madvise(mmap.MADV_HUGEPAGE)
    copy = np.frombuffer(memory, np.int16).reshape(page.shape)
    copy[:] = page
    return copy


def _out(deck: Deck, ranks: int) -> Counts:
    first, second, third, last = (ranks - count for count in deck)
    return first, second, third, last


def _by_lane(out: Counts, lanes: int) -> DeckTable:
    return np.zeros((2, out[0] + 1, out[1] + 1, out[2] + 1, lanes), np.int16)
