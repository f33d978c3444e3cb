"""The decision trees that ship with the game. `rebuild` makes them again."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from facedown.games.hitblow.rules import Codes, symbols
from facedown.games.hitblow.tree import Tree


class StoredTree(NamedTuple):
    """A tree's file: its game, its worst case, and its total over all secrets."""

    codes: Codes
    within: int
    total: int
    proven: bool = True  # Whether it is known that no tree with that worst case totals less.

    @property
    def path(self) -> Path:
        name = f"{self.codes.length}-of-{len(self.codes.symbols)}-within-{self.within}.json.gz"
        return Path(__file__).parent / "trees" / name


# For each game, the best total comes first.
STORED_TREES = (
    StoredTree(Codes(4, symbols(10), repeats=False), within=7, total=26274),
    StoredTree(Codes(4, symbols(6), repeats=True), within=6, total=5625),
    StoredTree(Codes(4, symbols(6), repeats=True), within=5, total=5626),
    StoredTree(Codes(5, symbols(8), repeats=True), within=8, total=178310, proven=False),
)


@cache
def read(stored: StoredTree) -> Tree:
    tree: Tree = json.loads(gzip.decompress(stored.path.read_bytes()))
    return tree
