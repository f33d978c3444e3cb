"""Rebuilds the trees that ship with the game.

python -m facedown.games.hitblow.expert.rebuild

A tree that is not proven depends on the time that its search was given, so it is left as it is.
To replace one, compress what `facedown solve --export` wrote with `gzip -9n`, and change its row.
"""

import gzip
import json
import sys

from facedown.games.hitblow.expert.stored_trees import STORED_TREES, StoredTree
from facedown.games.hitblow.solver.strategy import solve
from facedown.games.hitblow.tree import Tree


def write(stored: StoredTree, tree: Tree) -> None:
    text = json.dumps(tree, separators=(",", ":"))
    stored.path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    for stored in STORED_TREES:
        if not stored.proven:
            continue
        # The best total is known, so the search can stop there and leave out the proof.
        tree, total, _least = solve(stored.codes, stored.within, goal=stored.total)
        if tree is None or total != stored.total:
            sys.exit(f"{stored.path.name}: the solver found {total}, not {stored.total}.")
        write(stored, tree)
        print(f"{stored.path.name}: {total}")


if __name__ == "__main__":
    main()
