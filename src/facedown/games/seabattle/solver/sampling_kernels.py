"""One tree of choices, whose leaves are the fitting fleets. It is counted, or sampled.

While a wound is uncovered, the choice is which ship covers it. After that it is where the longest
ship left lies; such a ship is called loose. A sunk cell is a wound like any other, so each way to
divide a wreck into ships weighs as much as the fleets that complete it.

The kernels share a file because Numba's cache does not notice a change in another.
"""

import numpy as np
from numpy.typing import NDArray

from facedown.core.compiling import kernel
from facedown.games.seabattle.solver.sampling_berths import Berths, Boxes, Real, Whole

Blocked = NDArray[np.int8]  # For each box, how many placed ships overlap it or are too near.

GAVE_UP = -1
_NO_WOUND = -1
_PUT, _LIFT = 1, -1
_BALANCING_ROUNDS = 20
# Added to each berth's rough share, so that a poor guess cannot starve it of draws.
_BENEFIT_OF_DOUBT = 0.002


@kernel
def _move(
    boxes: Boxes, margin: int, berth: int, change: int, blocked: Blocked, start: int, stop: int
) -> None:
    """Put a ship down or lift it, as seen by the boxes from start to stop."""
    # Bytes, slices and no branches let the processor test 32 boxes at once.
    top, left = np.int8(boxes[0, berth] - margin), np.int8(boxes[1, berth] - margin)
    bottom, right = np.int8(boxes[2, berth] + margin), np.int8(boxes[3, berth] + margin)
    for box in range(np.uint64(start), np.uint64(stop)):
        rows_meet = (boxes[0, box] <= bottom) & (boxes[2, box] >= top)
        columns_meet = (boxes[1, box] <= right) & (boxes[3, box] >= left)
        blocked[box] += np.int8(change) * (rows_meet & columns_meet)


@kernel
def _free(blocked: Blocked, start: int, stop: int, choices: Whole) -> int:
    """List the unblocked berths of a range, and say how many there are."""
    count = 0
    for berth in range(np.uint64(start), np.uint64(stop)):
        choices[np.uint64(count)] = berth  # Overwritten if it is blocked, which beats a branch.
        count += blocked[berth] == 0
    return count


@kernel
def _longest(left: Whole) -> int:
    length = len(left) - 1
    while left[length] == 0:
        length -= 1
    return length


@kernel
def _covering(berths: Berths, blocked: Blocked, left: Whole, choices: Whole) -> int:
    """List the ways to cover the wound that has the fewest, so that dead ends show early."""
    covers, starts, length, wounds = berths.covers, berths.starts, berths.length, berths.wounds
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
        berth = covers[entry]
        if not blocked[berth] and left[length[berth]] and length[berth] - wounds[berth] <= unhit:
            choices[count] = berth
            count += 1
    return count


@kernel
def rough_shares(berths: Berths) -> Real:
    """Each berth's chance if ships could overlap, by iterative proportional fitting.

    The shares are scaled in turn so that each wound has one ship, and each length its ships.
    """
    shares = np.ones(len(berths.length))
    for turn in range(_BALANCING_ROUNDS if len(berths.covers) else 1):
        for wound in range(len(berths.starts) - 1 if turn else 0):
            total = 0.0
            for entry in range(berths.starts[wound], berths.starts[wound + 1]):
                total += shares[berths.covers[entry]]
            for entry in range(berths.starts[wound], berths.starts[wound + 1]):
                shares[berths.covers[entry]] /= total
        for length in range(len(berths.ships)):
            total = 0.0
            for berth in range(berths.first[length + 1], berths.first[length]):
                total += shares[berth]
            for berth in range(berths.first[length + 1], berths.first[length]):
                shares[berth] *= berths.ships[length] / total
    return shares


@kernel
def _pick(odds: Real, count: int, die: float) -> tuple[int, float]:
    """One of the first `count` choices, by its odds, and the chance that it had."""
    total = 0.0
    for choice in range(count):
        total += odds[choice]
    choice, rest = 0, die * total
    while choice < count - 1 and rest >= odds[choice]:
        rest -= odds[choice]
        choice += 1
    return choice, odds[choice] / total


@kernel
def sample(berths: Berths, shares: Real, dice: Real, tally: Real) -> Real:
    """Walk down the tree once for each row of dice, and give each walk's weight.

    A weight is one over the chance of reaching that fleet, or 0 at a dead end, so its mean is the
    number of fleets. It is also added to the tally of each berth that the fleet uses.
    """
    boxes, margin, first, length = berths.boxes, berths.margin, berths.first, berths.length
    draws, ships = dice.shape
    weights, odds = np.zeros(draws), np.zeros(len(length))
    blocked = np.zeros(boxes.shape[1], np.int8)
    fleet, choices = np.zeros(ships, np.int64), np.zeros(len(length) + 1, np.int64)
    left = berths.ships.copy()
    for draw in range(draws):
        blocked.fill(0)
        for cells in range(len(left)):
            left[cells] = berths.ships[cells]
        weight, loose = 1.0, False
        for ship in range(ships):
            count = _NO_WOUND if loose else _covering(berths, blocked, left, choices)
            loose = count == _NO_WOUND
            if loose:
                cells = _longest(left)
                count = _free(blocked, first[cells + 1], first[cells], choices)
            if count == 0:
                break
            if loose:
                berth = choices[int(dice[draw, ship] * count)]
                weight *= count / left[cells]  # Equal ships reach one fleet in any order.
            else:
                for choice in range(count):
                    berth = choices[choice]
                    unplaced = left[length[berth]] / berths.ships[length[berth]]
                    odds[choice] = (shares[berth] + _BENEFIT_OF_DOUBT) * unplaced
                choice, chance = _pick(odds, count, dice[draw, ship])
                berth = choices[choice]
                weight /= chance
            fleet[ship] = berth
            left[length[berth]] -= 1
            _move(boxes, margin, berth, _PUT, blocked, 0, len(blocked))
        else:
            weights[draw] = weight
            _credit(berths, fleet, weight, blocked, tally)
    return weights


@kernel
def _credit(berths: Berths, fleet: Whole, weight: float, blocked: Blocked, tally: Real) -> None:
    """Tally a drawn fleet. Given the others, a loose ship is as likely in any free berth.

    Sharing its weight among them all keeps the mean, and removes most of the noise.
    """
    for berth in fleet:
        if berths.wounds[berth]:
            tally[berth] += weight
            continue
        start, stop = berths.first[berths.length[berth] + 1], berths.first[berths.length[berth]]
        _move(berths.boxes, berths.margin, berth, _LIFT, blocked, start, stop)
        free = 0
        for other in range(np.uint64(start), np.uint64(stop)):
            free += blocked[other] == 0
        for other in range(np.uint64(start), np.uint64(stop)):
            tally[other] += weight / free * (blocked[other] == 0)
        _move(berths.boxes, berths.margin, berth, _PUT, blocked, start, stop)


@kernel
def count_all(berths: Berths, steps: int, tally: Real) -> int:
    """The number of fleets, or GAVE_UP after so many steps. Tallies the fleets on each berth."""
    boxes, margin, first, length = berths.boxes, berths.margin, berths.first, berths.length
    left = berths.ships.copy()
    ships = int(left.sum())
    blocked = np.zeros(boxes.shape[1], np.int8)
    # A stack, with a row for each ship, as Numba cannot cache a function that calls itself.
    choices = np.zeros((ships, len(length) + 1), np.int64)
    untried, found_before = np.zeros(ships, np.int64), np.zeros(ships, np.int64)
    found, ship, berth = 0, 0, -1
    for _ in range(steps):
        count = _covering(berths, blocked, left, choices[ship])
        if count == _NO_WOUND:
            cells = _longest(left)
            # Equal loose ships take their berths in order, so that a fleet is met only once.
            follows = ship > 0 and length[berth] == cells and berths.wounds[berth] == 0
            start = berth + 1 if follows else first[cells + 1]
            count = _free(blocked, start, first[cells], choices[ship])
            count = max(0, count - left[cells] + 1)  # The last berths are for those that follow.
        if ship == ships - 1:
            for choice in range(count):
                tally[choices[ship, choice]] += 1
            found, count = found + count, 0
        untried[ship] = count

        while untried[ship] == 0:
            if ship == 0:
                return found
            ship -= 1
            berth = choices[ship, untried[ship]]
            tally[berth] += found - found_before[ship]
            left[length[berth]] += 1
            _move(boxes, margin, berth, _LIFT, blocked, 0, len(blocked))

        untried[ship] -= 1
        berth, found_before[ship] = choices[ship, untried[ship]], found
        left[length[berth]] -= 1
        _move(boxes, margin, berth, _PUT, blocked, 0, len(blocked))
        ship += 1
    return GAVE_UP


@kernel
def paint(berths: Berths, shares: Real, size: int) -> Real:
    """For each length and cell, the sum of the shares of the berths over it."""
    cells = np.zeros((len(berths.ships), size, size))
    for berth in range(len(shares)):
        for row in range(berths.boxes[0, berth], berths.boxes[2, berth] + 1):
            for column in range(berths.boxes[1, berth], berths.boxes[3, berth] + 1):
                cells[berths.length[berth], row, column] += shares[berth]
    return cells
