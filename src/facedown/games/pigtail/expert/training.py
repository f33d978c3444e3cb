"""Rebuilds the shipped network from the exact solution.

python -m facedown.games.pigtail.expert.training FOLDER

Labelled positions are kept in FOLDER, so a second run only trains.
"""

import argparse
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.expert import network
from facedown.games.pigtail.expert.network import Layers, Matrix
from facedown.games.pigtail.solver import training_data
from facedown.games.pigtail.solver.positions import NO_MOVE, Positions, Values
from facedown.games.pigtail.solver.training_data import label
from facedown.kit.expert import cores

# Positions for each size of pack. The sizes between these are learnt from their neighbours.
TRAINING_POSITIONS = {13: 6_000_000, 10: 800_000, 8: 500_000, 7: 300_000}
HELD_OUT = 20_000  # Test positions, from separate games.
WIDTH, DEPTH = 256, 4
BATCH = 2048
RATE = 0.004
MOMENTUM = 0.95
DECAY = 0.02
HUBER_DELTA = 0.02  # Errors below this count by their square, and above it by their size.
_WARM_UP = 200
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # The coefficients of the Muon optimiser.


def labelled(folder: Path, ranks: int) -> tuple[Positions, Values]:
    """The held-out positions come first."""
    file = folder / f"ranks-{ranks}.npz"
    if not file.exists():
        rng = np.random.default_rng(ranks)
        positions = np.concatenate(
            [training_data.sample(ranks, n, rng) for n in (HELD_OUT, TRAINING_POSITIONS[ranks])]
        )
        values = label(positions, ranks, cores())
        np.savez(file, positions=positions, values=values)
        print(f"labelled {len(positions):,} positions of {ranks} ranks", flush=True)
    with np.load(file) as stored:
        return stored["positions"], stored["values"]


def held_out(folder: Path, ranks: int) -> tuple[Positions, Values]:
    positions, values = labelled(folder, ranks)
    return positions[:HELD_OUT].copy(), values[:HELD_OUT].copy()


def training_set(folder: Path) -> tuple[Positions, NDArray[np.int8], Values]:
    """Positions, pack sizes and move values, with the suits in canonical order."""
    parts = []
    for ranks in TRAINING_POSITIONS:
        positions, values = labelled(folder, ranks)
        ordered, order = network.canonical(positions)
        values[:, 1:] = np.take_along_axis(values[:, 1:], order, axis=1)
        parts.append(
            (
                ordered[HELD_OUT:],
                np.full(TRAINING_POSITIONS[ranks], ranks, np.int8),
                values[HELD_OUT:],
            )
        )
    positions, sizes, values = (np.concatenate(each) for each in zip(*parts, strict=True))
    return positions, sizes, values


def gradients(layers: Layers, inputs: Matrix, wanted: Values) -> Layers:
    """Backpropagates a Huber loss on the values, and twice that on the gaps between moves.

    The gaps count more because they decide which move is chosen.
    """
    *activations, output = network.forward(layers, inputs)
    legal = wanted != NO_MOVE
    error = (output - wanted) * legal

    def centred(each: Matrix) -> Matrix:
        mean = each.sum(axis=1, keepdims=True) / legal.sum(axis=1, keepdims=True, dtype=np.float32)
        return np.asarray((each - mean) * legal)

    def slope(each: Matrix) -> Matrix:
        return np.asarray(np.clip(each / np.float32(HUBER_DELTA), -1, 1))

    back = (slope(error) + 2 * centred(slope(centred(error)))) / np.float32(len(inputs))
    found: Layers = []
    for at in reversed(range(len(activations))):
        found[:0] = activations[at].T @ back, back.sum(axis=0)
        if at:
            back = back @ layers[2 * at].T
            back *= activations[at] > 0
    return found


def orthogonalised(step: Matrix) -> Matrix:
    """Muon's Newton-Schulz iteration. It learns far faster than a plain gradient step."""
    a, b, c = _NEWTON_SCHULZ
    step = step / (np.linalg.norm(step) + np.float32(1e-12))
    for _ in range(5):
        square = step @ step.T
        step = a * step + (b * square + c * (square @ square)) @ step
    return step


def train(folder: Path, steps: int) -> Layers:
    rng = np.random.default_rng(0)
    positions, sizes, values = training_set(folder)
    test, answers = held_out(folder, max(TRAINING_POSITIONS))
    widths = [network.features(positions[:1], sizes[:1]).shape[1], *[WIDTH] * DEPTH, 5]
    layers: Layers = []
    for before, after in pairwise(widths):
        spread = np.sqrt(2 / before) if after == WIDTH else 0.001
        layers.append(rng.normal(0, spread, (before, after)).astype(np.float32))
        layers.append(np.zeros(after, np.float32))
    momenta, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))

    start = time.perf_counter()
    for step in range(1, steps + 1):
        rate = RATE * min(step / _WARM_UP, 1 - (step - 1) / steps)
        batch = rng.integers(len(positions), size=BATCH)
        found = gradients(layers, network.features(positions[batch], sizes[batch]), values[batch])
        for layer, gradient, momentum, square in zip(layers, found, momenta, squares, strict=True):
            momentum += (1 - MOMENTUM) * (gradient - momentum)
            if layer.ndim == 2 and layer.shape[1] == WIDTH:
                layer *= 1 - rate * DECAY
                layer -= 3 * rate * orthogonalised(MOMENTUM * momentum + (1 - MOMENTUM) * gradient)
            else:  # Adam.
                square += 0.01 * (gradient**2 - square)
                layer -= rate / 4 * momentum / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
        if step % (steps // 10) == 0:
            chosen = network.predict(test, max(TRAINING_POSITIONS), layers).argmax(axis=1)
            loss = answers.max(axis=1) - answers[np.arange(len(test)), chosen]
            seconds = time.perf_counter() - start
            print(f"step {step}, {seconds:.0f} s: gives away {loss.mean():.5f} a move", flush=True)
    return layers


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=3000)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    learnt = train(asked.folder, max(asked.steps, 10))
    np.savez_compressed(network.WEIGHTS, *(layer.astype(np.float16) for layer in learnt))
