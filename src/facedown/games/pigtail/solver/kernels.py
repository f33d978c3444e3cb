"""Compiled loops over one deck's table: the value of each draw, then sweeps over the plays.

`out` is how many cards of each suit have left the deck. `layout` explains rows and lanes.
"""

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail.solver import layout
from facedown.games.pigtail.solver.layout import SCALE, TOPS, DeckTable
from facedown.kit.expert import kernel

Counts = tuple[int, int, int, int]
Flags = NDArray[np.bool_]
Three = tuple[int, int, int]

LAST = 3  # The suit that runs along the lanes.
_NEVER = SCALE + 1  # As the opponent's value, it marks a move that cannot be made.

_pair, _pairs = kernel(layout.pair), kernel(layout.pairs)

# For even and odd rows: each lane's cards of the last suit, and the lane after a play of one.
_SPLITS = [(own, both - own) for both in range(14) for own in range(both + 1)]
_OWN = np.array([[own for own, _ in _SPLITS], [other for _, other in _SPLITS]], np.int64)
_OTHER = _OWN[::-1].copy()
_MIRROR = np.array([layout.pair(other, own) for own, other in _SPLITS], np.uint8)
_AFTER_PLAY = np.array(
    [
        [layout.pair(other, own - 1) if own else 0 for own, other in _SPLITS],
        [layout.pair(own - 1, other) if own else 0 for other, own in _SPLITS],
    ],
    np.uint8,
)


@kernel
def _row(out: Counts, top: int, first: int, second: int, third: int) -> int:
    row: int = ((top * _pairs(out[0]) + first) * _pairs(out[1]) + second) * _pairs(out[2]) + third
    return row


@kernel
def _cell(out: Counts, top: int, own: Counts, other: Counts) -> tuple[int, int]:
    odd = (own[0] + own[1] + own[2] + other[0] + other[1] + other[2]) & 1
    row = _row(out, top, _pair(own[0], other[0]), _pair(own[1], other[1]), _pair(own[2], other[2]))
    return row, _pair(other[LAST], own[LAST]) if odd else _pair(own[LAST], other[LAST])


@kernel
def _rest(out: Counts, own: Counts) -> Counts:
    return out[0] - own[0], out[1] - own[1], out[2] - own[2], out[3] - own[3]


@kernel
def _one(suit: int) -> Counts:
    return int(suit == 0), int(suit == 1), int(suit == 2), int(suit == 3)


@kernel
def _swapped(counts: Counts, a: int, b: int) -> Counts:
    step_a, step_b, gap = _one(a), _one(b), counts[a] - counts[b]
    return (
        counts[0] + gap * (step_b[0] - step_a[0]),
        counts[1] + gap * (step_b[1] - step_a[1]),
        counts[2] + gap * (step_b[2] - step_a[2]),
        counts[3] + gap * (step_b[3] - step_a[3]),
    )


@kernel
def without_pile(table: DeckTable, out: Counts) -> DeckTable:
    """The values of the positions with no pile, by the mover's hand."""
    values = np.empty((out[0] + 1, out[1] + 1, out[2] + 1, out[3] + 1), np.int16)
    for own in np.ndindex(values.shape):
        values[own] = table[_cell(out, 0, own, _rest(out, own))]
    return values


@kernel
def value_draws(
    draws: DeckTable,
    out: Counts,
    chances: NDArray[np.float32],
    smaller: tuple[DeckTable, ...],
    places: Counts,
    after_taking: DeckTable,
) -> None:
    """For each suit, `smaller` is the page that a draw of it leads to, as suit `places[suit]`.

    `after_taking` is the opponent's value after a draw takes the pile, by suit and their hand.
    """
    lanes = _pairs(out[LAST])
    missed = np.zeros((4, lanes), np.float32)
    expected = np.empty(lanes, np.float32)
    for held in np.ndindex(out[0] + 1, out[1] + 1, out[2] + 1):
        odd = (held[0] + held[1] + held[2]) & 1
        for a, b, c in np.ndindex(held[0] + 1, held[1] + 1, held[2] + 1):
            x, y, z = held[0] - a, held[1] - b, held[2] - c
            expected[:] = 0
            for suit in range(4):
                if chances[suit]:
                    _miss(missed, suit, smaller[suit], out, places[suit], (a, b, c), (x, y, z))
                    for lane in range(lanes):
                        expected[lane] -= chances[suit] * missed[suit, lane]
            for top in range(TOPS):
                row = _row(out, top, _pair(a, x), _pair(b, y), _pair(c, z))
                can_match = top == LAST or held[top] < out[top]
                chance = chances[top] if can_match else np.float32(0)
                for lane in range(lanes):
                    matched = np.float32(after_taking[top, odd, x, y, z, lane])
                    value = expected[lane] + chance * (missed[top, lane] - matched)
                    draws[row, lane] = np.int16(np.int32(np.rint(value)))


@kernel(inline="always")
def _miss(
    missed: NDArray[np.float32],
    suit: int,
    table: DeckTable,
    out: Counts,
    place: int,
    own: Three,
    other: Three,
) -> None:
    """The opponent's values along a row, after a drawn suit has not matched."""
    lanes = missed.shape[1]
    odd = (own[0] + own[1] + own[2] + other[0] + other[1] + other[2]) & 1
    out = _swapped(_rest(out, _rest((0, 0, 0, 0), _one(suit))), suit, place)
    if not table.size:  # That was the last card.
        lead = own[0] + own[1] + own[2] - other[0] - other[1] - other[2]
        for lane in range(lanes):
            missed[suit, lane] = SCALE * np.sign(lead + _OWN[odd, lane] - _OTHER[odd, lane])
    elif place == LAST != suit:  # Sorting has put another suit along the lanes.
        for lane in range(lanes):
            mover = _swapped((*other, _OTHER[odd, lane]), suit, place)
            waiter = _swapped((*own, _OWN[odd, lane]), suit, place)
            missed[suit, lane] = table[_cell(out, 0, mover, waiter)]
    else:
        mover, waiter = _swapped((*other, 0), suit, place), _swapped((*own, 0), suit, place)
        row = _cell(out, 0, mover, waiter)[0]
        for lane in range(lanes):
            missed[suit, lane] = table[row, _MIRROR[lane]]


@kernel
def along_lanes(by_hand: DeckTable, out: Counts, spread: DeckTable) -> None:
    """Lay a value that depends on the other's hand alone along the lanes of even and odd rows."""
    for odd, x, y, z in np.ndindex(2, out[0] + 1, out[1] + 1, out[2] + 1):
        for lane in range(_pairs(out[LAST])):
            spread[odd, x, y, z, lane] = by_hand[x, y, z, _OTHER[odd, lane]]


@kernel
def sweep(table: DeckTable, draws: DeckTable, out: Counts, taken: DeckTable, dirty: Flags) -> None:
    """Value every position with a pile, given the opponent's value once the pile is `taken`.

    A play that takes nothing leaves smaller hands, so going up by cards held finds its row done.
    A row is skipped unless one that it reads has changed, or `dirty` marks the other's hand.
    """
    nowhere, after_last, after_take = len(table) - 3, len(table) - 2, len(table) - 1
    table[nowhere] = table[after_last] = table[after_take] = _NEVER
    lanes = _pairs(out[LAST])
    changed = np.zeros(len(table), np.bool_)
    for held in np.ndindex(out[0] + 1, out[1] + 1, out[2] + 1):
        odd = (held[0] + held[1] + held[2]) & 1
        # With the last suit on top, playing it takes the pile, so those rows can come first.
        for round_, a, b, c in np.ndindex(2, held[0] + 1, held[1] + 1, held[2] + 1):
            x, y, z = held[0] - a, held[1] - b, held[2] - c
            i, j, k = _pair(x, a), _pair(y, b), _pair(z, c)
            first = _row(out, 0, _pair(x, a - 1), j, k) if a else nowhere
            second = _row(out, 1, i, _pair(y, b - 1), k) if b else nowhere
            third = _row(out, 2, i, j, _pair(z, c - 1)) if c else nowhere
            last = _row(out, LAST, i, j, k)
            stale = dirty[x, y, z] or changed[first] or changed[second] or changed[third]
            if not (stale or (round_ and changed[last])):
                continue

            i, j, k = _pair(a, x), _pair(b, y), _pair(c, z)
            if not round_:
                for lane in range(lanes):
                    value = taken[odd, x, y, z, lane]
                    table[after_last, lane] = value if _OWN[odd, lane] else _NEVER
                row = _row(out, LAST, i, j, k)
                changed[row] = _choose(table, draws, row, first, second, third, after_last)
                continue

            for lane in range(lanes):
                value = table[last, _AFTER_PLAY[odd, lane]]
                table[after_last, lane] = value if _OWN[odd, lane] else _NEVER
            for lane in range(table.shape[1]):
                table[after_take, lane] = taken[odd, x, y, z, lane]
            for top, own, one, another in (
                (0, a, second, third),
                (1, b, first, third),
                (2, c, first, second),
            ):
                if held[top] < out[top]:
                    row, take = _row(out, top, i, j, k), after_take if own else nowhere
                    changed[row] = _choose(table, draws, row, take, one, another, after_last)


@kernel(inline="always")
def _choose(table: DeckTable, draws: DeckTable, row: int, p: int, q: int, r: int, s: int) -> bool:
    """Stores the best of the draw and four plays, and says whether the row changed.

    `p`, `q`, `r` and `s` are the rows of the opponent's values after each play.
    """
    difference = np.int16(0)
    for lane in range(table.shape[1]):
        theirs = min(min(table[p, lane], table[q, lane]), min(table[r, lane], table[s, lane]))
        best = max(draws[row, lane], np.int16(-theirs))
        difference = np.int16(difference | (best ^ table[row, lane]))
        table[row, lane] = best
    return bool(difference)


@kernel
def value_without_pile(table: DeckTable, draws: DeckTable, out: Counts) -> None:
    """Value the positions with no pile. Every cycle of plays passes through one of them."""
    for own in np.ndindex(out[0] + 1, out[1] + 1, out[2] + 1, out[3] + 1):
        other = _rest(out, own)
        here = _cell(out, 0, own, other)
        best = draws[here]
        for suit in range(4):
            if own[suit]:
                best = max(best, np.int16(-table[_cell(out, suit, other, _rest(own, _one(suit)))]))
        table[here] = best
