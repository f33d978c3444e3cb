"""Rebuilds the trees that ship with the game.

python -m facedown.games.hitblow.expert.rebuild
"""

import gzip
import json
import sys

from facedown.games.hitblow.expert.book import BOOKS, Book
from facedown.games.hitblow.solver.strategy import solve
from facedown.games.hitblow.solver.tree import Tree


def write(book: Book, tree: Tree) -> None:
    text = json.dumps(tree, separators=(",", ":"))
    book.path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    for book in BOOKS:
        # The best total is known, so the search can stop there and leave out the proof.
        tree, total, _least = solve(book.codes, book.within, goal=book.total)
        if tree is None or total != book.total:
            sys.exit(f"{book.path.name}: the solver found {total}, not {book.total}.")
        write(book, tree)
        print(f"{book.path.name}: {total}")


if __name__ == "__main__":
    main()
