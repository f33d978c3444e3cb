"""A small multilayer perceptron with ReLU, in NumPy, that predicts the value of each move."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.solver.positions import (
    DECK,
    NO_PILE,
    OTHER,
    OWN,
    TOP,
    Positions,
    Values,
    only_legal,
    reordered,
)

WEIGHTS = Path(__file__).with_name("network.npz")

Matrix = NDArray[np.float32]
Layers = list[Matrix]  # A weight matrix, then its biases, for each layer in turn.

_SUIT_STEPS = np.array([0, 1, 2], np.int8)
_GAP_STEPS = np.array([-3, -2, -1, 0, 1, 2], np.int8)
_LEAD_STEPS = np.array([-9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 5, 8], np.int8)
_COUNT_STEPS = np.array([0, 1, 2, 3, 4, 6, 9], np.int8)


def canonical(positions: Positions) -> tuple[Positions, NDArray[np.intp]]:
    """Suits are interchangeable, so they are sorted: the top suit first, then by counts."""
    deck, own, other = (positions[:, part].astype(np.int16) for part in (DECK, OWN, OTHER))
    on_top = positions[:, TOP, None] == np.arange(4)
    order = np.argsort(-(((on_top * 16 + deck) * 16 + own) * 16 + other), axis=1, kind="stable")
    return reordered(positions, order), order


def features(ordered: Positions, ranks: int | NDArray[np.int8]) -> Matrix:
    """Scaled counts, and also thermometer codes, because one card can change the result."""
    deck, own, other = ordered[:, DECK], ordered[:, OWN], ordered[:, OTHER]
    pile = np.asarray(ranks, np.int8).reshape(-1, 1) - deck - own - other
    by_suit = np.concatenate([deck, own, other, pile], axis=1)
    totals = by_suit.reshape(-1, 4, 4).sum(axis=2, dtype=np.int8)
    left, mine, theirs, lying = totals.T
    # The mover's lead: now, if the mover takes the pile, and if the other does.
    leads = np.column_stack([theirs - mine, theirs - mine - lying - 1, theirs - mine + lying + 1])
    horizon = np.sqrt(left, dtype=np.float32)[:, None]
    rows = len(ordered)
    return np.concatenate(
        [
            by_suit / np.float32(5) - np.float32(0.5),
            totals / np.float32(16) - np.float32(0.5),
            np.float32(2) * deck / left[:, None],
            np.tanh(leads / (2 * horizon)),
            np.tanh(leads / (2 * horizon**2)),
            1 / horizon,
            (ordered[:, TOP] == NO_PILE)[:, None],
            totals & 1,
            (by_suit[:, :, None] > _SUIT_STEPS).reshape(rows, -1),
            ((own - other)[:, :, None] > _GAP_STEPS).reshape(rows, -1),
            (leads[:, :, None] > _LEAD_STEPS).reshape(rows, -1),
            (totals[:, :, None] > _COUNT_STEPS).reshape(rows, -1),
        ],
        axis=1,
        dtype=np.float32,
    )


def forward(layers: Layers, inputs: Matrix) -> list[Matrix]:
    """The forward pass: the input of each layer, and last the output."""
    activations = [inputs]
    for at in range(0, len(layers), 2):
        result = activations[-1] @ layers[at]
        result += layers[at + 1]
        activations.append(result if at + 2 == len(layers) else np.maximum(result, 0, out=result))
    return activations


@cache
def shipped() -> Layers:
    with np.load(WEIGHTS) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def predict(positions: Positions, ranks: int, layers: Layers | None = None) -> Values:
    """The value of each move."""
    if not len(positions):
        return np.empty((0, 5), np.float32)
    ordered, order = canonical(positions)
    values = np.clip(forward(layers or shipped(), features(ordered, ranks))[-1], -1, 1)
    np.put_along_axis(values[:, 1:], order, values[:, 1:].copy(), axis=1)
    return only_legal(positions, values)
