"""Solves the whole game one deck size at a time, and the decks of one size in parallel."""

import threading
from collections.abc import Callable, Iterator
from itertools import accumulate

import numpy as np

from facedown.games.pigtail.solver import layout
from facedown.games.pigtail.solver.decks import solve_deck
from facedown.games.pigtail.solver.layout import Deck, DeckTable, Page
from facedown.kit.expert import ThreadPool

Pages = dict[Page, DeckTable]
# Called on a worker's thread with a solved deck, while all that its moves lead to is in memory.
Visitor = Callable[[Deck, Pages], None]


def solve_sizes(
    ranks: int, pages: Pages, *, workers: int, visit: Visitor, after: int = 0
) -> Iterator[int]:
    """Solves the deck sizes above `after`. It yields each size when `pages` holds only that one."""
    for size in range(after + 1, 4 * ranks + 1):
        _solve_size(size, ranks, pages, workers, visit)
        for page in [page for page in pages if sum(page.deck) < size]:
            del pages[page]
        yield size


def _solve_size(size: int, ranks: int, pages: Pages, workers: int, visit: Visitor) -> None:
    decks = _largest_first(size, ranks)
    own = threading.local()

    def solve(deck: Deck) -> None:
        if not hasattr(own, "scratch"):  # No later deck is larger.
            own.scratch = np.empty(layout.table_bytes(deck, ranks), np.int16)
        pages.update(solve_deck(deck, ranks, pages, own.scratch))
        visit(deck, pages)
        for page in layout.pages_read_by(deck):
            del pages[page]

    with ThreadPool("solver", workers) as pool:
        list(pool.map(solve, decks))


def _largest_first(size: int, ranks: int) -> list[Deck]:
    """Largest first, so that no worker is left alone with a large deck at the end."""
    decks = layout.decks_of_size(size, ranks)
    return sorted(decks, key=lambda deck: layout.table_bytes(deck, ranks), reverse=True)


def size_bytes(size: int, ranks: int) -> int:
    return sum(_kept_bytes(deck, ranks) for deck in layout.decks_of_size(size, ranks))


def peak_bytes(ranks: int, workers: int) -> int:
    """The most that the tables take at one time."""
    peak = before = 0
    for size in range(1, 4 * ranks + 1):
        decks = _largest_first(size, ranks)
        # Each worker has two tables of scratch, and holds the pages that it reads until it is done.
        working = sum(
            2 * layout.table_bytes(deck, ranks) + _read_bytes(deck, ranks)
            for deck in decks[:workers]
        )
        growth = accumulate(_kept_bytes(deck, ranks) - _read_bytes(deck, ranks) for deck in decks)
        peak = max(peak, before + working + max(0, *growth))
        before = size_bytes(size, ranks)
    return peak


def _kept_bytes(deck: Deck, ranks: int) -> int:
    return sum(layout.page_bytes(page, ranks) for page in layout.pages_of(deck, ranks))


def _read_bytes(deck: Deck, ranks: int) -> int:
    return sum(layout.page_bytes(page, ranks) for page in layout.pages_read_by(deck))


def solve_in_memory(ranks: int) -> Pages:
    """Every page, for a pack that is small enough."""
    everything: Pages = {}
    for _size in solve_sizes(ranks, {}, workers=1, visit=lambda _, pages: everything.update(pages)):
        pass
    return everything
