"""The search tree whose leaves are the fitting fleets, and kernels that count or sample them.

While a wound is uncovered, the choice is which ship covers it. After that it is where the longest
ship left lies; such a ship is called loose. A sunk cell is a wound like any other, so each way to
divide a wreck into ships weighs as much as the fleets that complete it.
"""

import numpy as np
from numpy.typing import NDArray

from facedown.games.seabattle.solver import sampling_fallback
from facedown.games.seabattle.solver.sampling_fallback import GAVE_UP as GAVE_UP
from facedown.games.seabattle.solver.sampling_fallback import LEAST_ODDS
from facedown.games.seabattle.solver.sampling_placements import Boxes, Floats, Ints, Placements
from facedown.kit.expert import kernel

Blocked = NDArray[np.int8]  # For each box, how many placed ships overlap it or are too near.

_NO_WOUND = -1
_PUT, _LIFT = 1, -1
_BALANCING_ROUNDS = 20


@kernel
def _move(
    boxes: Boxes, margin: int, placement: int, change: int, blocked: Blocked, start: int, stop: int
) -> None:
    """Put a ship down or lift it, as seen by the boxes from start to stop."""
    # Bytes, slices and no branches let the processor test 32 boxes at once.
    top, left = np.int8(boxes[0, placement] - margin), np.int8(boxes[1, placement] - margin)
    bottom, right = np.int8(boxes[2, placement] + margin), np.int8(boxes[3, placement] + margin)
    for box in range(np.uint64(start), np.uint64(stop)):
        rows_meet = (boxes[0, box] <= bottom) & (boxes[2, box] >= top)
        columns_meet = (boxes[1, box] <= right) & (boxes[3, box] >= left)
        blocked[box] += np.int8(change) * (rows_meet & columns_meet)


@kernel
def _free(blocked: Blocked, start: int, stop: int, choices: Ints) -> int:
    """List the unblocked placements of a range, and say how many there are."""
    count = 0
    for placement in range(np.uint64(start), np.uint64(stop)):
        choices[np.uint64(count)] = placement  # Overwritten if it is blocked, which beats a branch.
        count += blocked[placement] == 0
    return count


@kernel
def _longest(left: Ints) -> int:
    length = len(left) - 1
    while left[length] == 0:
        length -= 1
    return length


@kernel
def _covering(placements: Placements, blocked: Blocked, left: Ints, choices: Ints) -> int:
    """List the ways to cover the wound that has the fewest, so that dead ends show early."""
    covers, starts = placements.covers, placements.starts
    length, wounds = placements.length, placements.wounds
    tightest, fewest, uncovered = _NO_WOUND, len(length) + 1, 0
    for wound in range(len(starts) - 1):
        if blocked[len(length) + wound]:
            continue
        uncovered += 1
        if fewest > 1:
            ways = 0
            for entry in range(starts[wound], starts[wound + 1]):
                ways += (blocked[covers[entry]] == 0) & (left[length[covers[entry]]] > 0)
            if ways < fewest:
                tightest, fewest = wound, ways
    if tightest == _NO_WOUND:
        return _NO_WOUND

    unhit = -uncovered  # The cells of the ships left that are not needed for wounds.
    for cells in range(len(left)):
        unhit += cells * left[cells]
    count = 0
    for entry in range(starts[tightest], starts[tightest + 1]):
        placement = covers[entry]
        if (
            not blocked[placement]
            and left[length[placement]]
            and length[placement] - wounds[placement] <= unhit
        ):
            choices[count] = placement
            count += 1
    return count


@kernel(fallback="python")
def rough_shares(placements: Placements) -> Floats:
    """Each placement's chance if ships could overlap, by iterative proportional fitting.

    The shares are scaled in turn so that each wound has one ship, and each length its ships.
    """
    shares = np.ones(len(placements.length))
    for turn in range(_BALANCING_ROUNDS if len(placements.covers) else 1):
        for wound in range(len(placements.starts) - 1 if turn else 0):
            total = 0.0
            for entry in range(placements.starts[wound], placements.starts[wound + 1]):
                total += shares[placements.covers[entry]]
            for entry in range(placements.starts[wound], placements.starts[wound + 1]):
                shares[placements.covers[entry]] /= total
        for length in range(len(placements.ships)):
            total = 0.0
            for placement in range(placements.first[length + 1], placements.first[length]):
                total += shares[placement]
            for placement in range(placements.first[length + 1], placements.first[length]):
                shares[placement] *= placements.ships[length] / total
    return shares


@kernel
def _pick(odds: Floats, count: int, uniform: float) -> tuple[int, float]:
    """One of the first `count` choices, by its odds, and the chance that it had."""
    total = 0.0
    for choice in range(count):
        total += odds[choice]
    choice, rest = 0, uniform * total
    while choice < count - 1 and rest >= odds[choice]:
        rest -= odds[choice]
        choice += 1
    return choice, odds[choice] / total


@kernel(fallback=sampling_fallback.sample)
def sample(placements: Placements, shares: Floats, uniforms: Floats, tally: Floats) -> Floats:
    """Sequential importance sampling: one walk down the tree for each row of `uniforms`.

    It returns the walks' weights. A weight is one over the chance of reaching that fleet, or 0 at a
    dead end, so its mean is the number of fleets (Knuth's estimator). It is also added to the tally
    of each placement that the fleet uses.
    """
    boxes, margin = placements.boxes, placements.margin
    first, length = placements.first, placements.length
    draws, ships = uniforms.shape
    weights, odds = np.zeros(draws), np.zeros(len(length))
    blocked = np.zeros(boxes.shape[1], np.int8)
    fleet, choices = np.zeros(ships, np.int64), np.zeros(len(length) + 1, np.int64)
    left = placements.ships.copy()
    for draw in range(draws):
        blocked.fill(0)
        for cells in range(len(left)):
            left[cells] = placements.ships[cells]
        weight, loose = 1.0, False
        for ship in range(ships):
            count = _NO_WOUND if loose else _covering(placements, blocked, left, choices)
            loose = count == _NO_WOUND
            if loose:
                cells = _longest(left)
                count = _free(blocked, first[cells + 1], first[cells], choices)
            if count == 0:
                break
            if loose:
                placement = choices[int(uniforms[draw, ship] * count)]
                weight *= count / left[cells]  # Equal ships reach one fleet in any order.
            else:
                for choice in range(count):
                    placement = choices[choice]
                    unplaced = left[length[placement]] / placements.ships[length[placement]]
                    odds[choice] = (shares[placement] + LEAST_ODDS) * unplaced
                choice, chance = _pick(odds, count, uniforms[draw, ship])
                placement = choices[choice]
                weight /= chance
            fleet[ship] = placement
            left[length[placement]] -= 1
            _move(boxes, margin, placement, _PUT, blocked, 0, len(blocked))
        else:
            weights[draw] = weight
            _tally_fleet(placements, fleet, weight, blocked, tally)
    return weights


@kernel
def _tally_fleet(
    placements: Placements, fleet: Ints, weight: float, blocked: Blocked, tally: Floats
) -> None:
    """Tally a drawn fleet. Given the others, a loose ship is as likely in any free placement.

    Sharing its weight among them (Rao-Blackwellisation) keeps the mean and removes most noise.
    """
    for placement in fleet:
        if placements.wounds[placement]:
            tally[placement] += weight
            continue
        start = placements.first[placements.length[placement] + 1]
        stop = placements.first[placements.length[placement]]
        _move(placements.boxes, placements.margin, placement, _LIFT, blocked, start, stop)
        free = 0
        for other in range(np.uint64(start), np.uint64(stop)):
            free += blocked[other] == 0
        for other in range(np.uint64(start), np.uint64(stop)):
            tally[other] += weight / free * (blocked[other] == 0)
        _move(placements.boxes, placements.margin, placement, _PUT, blocked, start, stop)


@kernel(fallback=sampling_fallback.count_all)
def count_all(placements: Placements, steps: int, tally: Floats) -> int:
    """The number of fleets, or GAVE_UP after so many steps. It also tallies each placement."""
    boxes, margin = placements.boxes, placements.margin
    first, length = placements.first, placements.length
    left = placements.ships.copy()
    ships = int(left.sum())
    blocked = np.zeros(boxes.shape[1], np.int8)
    # A stack, with a row for each ship, as Numba cannot cache a function that calls itself.
    choices = np.zeros((ships, len(length) + 1), np.int64)
    untried, found_before = np.zeros(ships, np.int64), np.zeros(ships, np.int64)
    found, ship, placement = 0, 0, -1
    for _ in range(steps):
        count = _covering(placements, blocked, left, choices[ship])
        if count == _NO_WOUND:
            cells = _longest(left)
            # Equal loose ships take their placements in order, so that a fleet is met only once.
            follows = ship > 0 and length[placement] == cells and placements.wounds[placement] == 0
            start = placement + 1 if follows else first[cells + 1]
            count = _free(blocked, start, first[cells], choices[ship])
            count = max(
                0, count - left[cells] + 1
            )  # The last placements are for those that follow.
        if ship == ships - 1:
            for choice in range(count):
                tally[choices[ship, choice]] += 1
            found, count = found + count, 0
        untried[ship] = count

        while untried[ship] == 0:
            if ship == 0:
                return found
            ship -= 1
            placement = choices[ship, untried[ship]]
            tally[placement] += found - found_before[ship]
            left[length[placement]] += 1
            _move(boxes, margin, placement, _LIFT, blocked, 0, len(blocked))

        untried[ship] -= 1
        placement, found_before[ship] = choices[ship, untried[ship]], found
        left[length[placement]] -= 1
        _move(boxes, margin, placement, _PUT, blocked, 0, len(blocked))
        ship += 1
    return GAVE_UP


@kernel(fallback="python")
def cell_chances(placements: Placements, shares: Floats, size: int) -> Floats:
    """For each length and cell, the sum of the shares of the placements over it."""
    cells = np.zeros((len(placements.ships), size, size))
    for placement in range(len(shares)):
        for row in range(placements.boxes[0, placement], placements.boxes[2, placement] + 1):
            for column in range(placements.boxes[1, placement], placements.boxes[3, placement] + 1):
                cells[placements.length[placement], row, column] += shares[placement]
    return cells
