"""Counts a board, and remembers the openings, which take nearly all of a game's counting.

Games often reach the same opening or a mirror image of it, so all eight images share one count.
The count of the empty Russian board ships with the package, for a first answer with no kernels:

    python -m facedown.games.seabattle.solver.openings
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facedown.games.seabattle import known_cells
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.rules import OPEN, Sea
from facedown.games.seabattle.solver import counting
from facedown.games.seabattle.solver.counting import Count
from facedown.games.seabattle.solver.decision_diagram import Indices
from facedown.games.seabattle.solver.placements import placements_of
from facedown.kit import BadPosition, Json
from facedown.kit.expert import may_compile

EMPTY_BOARD = Path(__file__).with_name("empty_board.json")

_UNKNOWN_SHARE = 0.8  # An opening has at least this share of its cells unknown.


class _Symmetry(NamedTuple):
    sources: list[int]  # For each cell of the image, the board's cell that it shows.
    cells: Indices  # Where each of the board's cells is in the image.
    placements: Indices  # The same for each placement.


def count(sea: Sea, target: Sequence[str]) -> Count | None:
    """As `counting.count`, for the marks of a board."""
    known = known_cells.read(sea, target)
    # On a larger board, one image may be small enough to count while another is not.
    if known.unknown.bit_count() >= _UNKNOWN_SHARE * sea.size**2 and is_countable(sea):
        marks = "".join(target)
        images = {"".join(marks[cell] for cell in x.sources): x for x in _symmetries(sea)}
        image, symmetry = min(images.items())
        with suppress(BadPosition):  # Its message would name a cell of the image.
            if found := remembered(sea, image):
                chances = found.chances.ravel()[symmetry.cells].reshape(sea.size, sea.size)
                return Count(found.layouts, found.shares[symmetry.placements], chances)
    return counting.count(sea, known)


def is_countable(sea: Sea) -> bool:
    """Whether even the empty board is small enough to count."""
    return remembered(sea, OPEN * sea.size**2) is not None


@lru_cache(maxsize=2048)
def remembered(sea: Sea, marks: str) -> Count | None:
    """Later positions would flush the openings out of `counting`'s own cache."""
    rows = [marks[start : start + sea.size] for start in range(0, len(marks), sea.size)]
    known = known_cells.read(sea, rows)
    if not may_compile() and set(marks) == {OPEN}:
        stored = json.loads(EMPTY_BOARD.read_text("utf-8"))
        if (stored["size"], tuple(stored["fleet"])) == (sea.size, sea.lengths):
            shares = np.array(stored["through"]) / stored["layouts"]
            return counting.from_shares(sea, known, stored["layouts"], shares)
    return counting.count(sea, known)


def count_empty_board() -> Json:
    """What EMPTY_BOARD holds. `through` is how many of the fleets use each placement."""
    sea = SeaBattle({}).sea
    found = counting.count(sea, known_cells.read(sea, [OPEN * sea.size] * sea.size))
    assert found is not None
    through = [round(share * found.layouts) for share in found.shares.tolist()]
    return {"size": sea.size, "fleet": [*sea.lengths], "layouts": found.layouts, "through": through}


@lru_cache(maxsize=16)
def _symmetries(sea: Sea) -> list[_Symmetry]:
    cells = np.arange(sea.size**2).reshape(sea.size, sea.size)
    hulls = placements_of(sea.size, sea.lengths).hulls
    places = {hull.tobytes(): place for place, hull in enumerate(hulls)}
    orders = (np.rot90(x, turns).ravel() for x in (cells, cells.T) for turns in range(4))
    return [
        _Symmetry(
            order.tolist(),
            np.argsort(order).astype(np.int32),
            np.array([places[hull[order].tobytes()] for hull in hulls], np.int32),
        )
        for order in orders
    ]


if __name__ == "__main__":
    EMPTY_BOARD.write_text(json.dumps(count_empty_board()) + "\n", "utf-8")
