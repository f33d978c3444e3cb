"""Solved pages on disk: a whole tablebase that the user keeps, or a checkpoint to resume from."""

import shutil

import numpy as np

from facedown.games.pigtail.solver import layout
from facedown.games.pigtail.solver.layout import DeckTable, Page
from facedown.games.pigtail.solver.positions import NO_PILE
from facedown.kit import BadInput
from facedown.kit.expert import data_folder
from facedown.kit.text import _

_FORMAT = 1


class Tablebase:
    """One folder for each deck size. A rename makes it visible once all its pages are written."""

    def __init__(self, ranks: int, *, whole: bool) -> None:
        self.ranks = ranks
        kind = "table" if whole else "unfinished"
        self.folder = data_folder() / f"pigtail-{_FORMAT}" / f"{kind}-{ranks}"

    def has(self, size: int) -> bool:
        return (self.folder / str(size)).is_dir()

    def latest(self) -> int:
        return max((size for size in range(1, 4 * self.ranks + 1) if self.has(size)), default=0)

    def save(self, size: int, pages: dict[Page, DeckTable]) -> None:
        partial = self.folder / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        for page, values in pages.items():
            np.save(partial / _name(page), values)
        partial.rename(self.folder / str(size))

    def load(self, size: int) -> dict[Page, DeckTable]:
        decks = layout.decks_of_size(size, self.ranks)
        pages = (page for deck in decks for page in layout.pages_of(deck, self.ranks))
        return {page: np.array(self.read(page)) for page in pages}

    def read(self, page: Page) -> DeckTable:
        file = self.folder / str(sum(page.deck)) / _name(page)
        try:
            values: DeckTable = np.load(file, mmap_mode="r")
            if values.dtype != np.int16 or values.shape != _shape(page, self.ranks):
                raise ValueError(values.shape)
        except (OSError, ValueError, EOFError):
            message = _("{file} is missing or damaged. Delete {folder}, and solve again.")
            raise BadInput(message.format(file=file, folder=self.folder)) from None
        return values

    def drop_before(self, size: int) -> None:
        for smaller in filter(self.has, range(size)):
            shutil.rmtree(self.folder / str(smaller))

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def _name(page: Page) -> str:
    return f"{'-'.join(map(str, page.deck))}-top{page.top}.npy"


def _shape(page: Page, ranks: int) -> tuple[int, ...]:
    if page.top == NO_PILE:
        return tuple(ranks - count + 1 for count in page.deck)
    rows, lanes = layout.shape_of(page.deck, ranks)
    return (rows - layout.SPARE_ROWS) // layout.TOPS, lanes
