"""A puzzle's right shots, from a list of every fleet that fits. It shares no code with the game."""

from collections import Counter
from functools import reduce
from itertools import combinations, product
from operator import or_


def right_moves(puzzle):
    """The puzzle's theme is read only to learn which aim its task sets."""
    fleets = fitting_fleets(puzzle)
    if puzzle.answer().theme == "fewest-shots":
        right = _in_a_shortest_search(fleets)
    else:
        hits = Counter(cell for fleet in fleets for cell in fleet)
        right = {cell for cell in hits if hits[cell] == max(hits.values())}
    return {f"{chr(ord('A') + column)}{row + 1}" for row, column in right}


def fitting_fleets(puzzle):
    """For each way to place the ships afloat, their cells that have not been shot at."""
    view, touching = puzzle.context.view, puzzle.record.game.options["touching"]
    marks = {(r, c): mark for r, row in enumerate(view["target"]) for c, mark in enumerate(row)}
    hit, sunk = ({cell for cell in marks if marks[cell] == mark} for mark in "x#")
    steps = [(0, 0)] if touching else list(product((-1, 0, 1), repeat=2))

    def denied(cells):
        return {(r + down, c + across) for r, c in cells for down, across in steps}

    def lines(length):
        return {
            frozenset((r + down * i, c + across * i) for i in range(length))
            for r, c in marks
            for down, across in ((0, 1), (1, 0))
        }

    def place(ships, free, cells):
        if not ships:
            return [cells - hit] if hit <= cells else []
        return [
            fleet
            for ship in ships[0]
            if ship <= free
            for fleet in place(ships[1:], free - denied(ship), cells | ship)
        ]

    free = {cell for cell in marks if marks[cell] in ".x"} - denied(sunk)
    afloat = view["fleets"][1 - puzzle.seat]["afloat"]
    ships = [[x for x in lines(length) if x <= free and not x <= hit] for length in afloat]
    return place(ships, free, frozenset())


def _in_a_shortest_search(fleets):
    # A cell is written as the set of fleets that it hits, with a bit for each.
    cells = {
        cell: sum(1 << number for number, fleet in enumerate(fleets) if cell in fleet)
        for cell in frozenset().union(*fleets)
    }
    shots, enough = 0, set()
    while not enough:
        shots += 1
        for search in combinations(set(cells.values()), shots):
            if reduce(or_, search).bit_count() == len(fleets):
                enough.update(search)
    return {cell for cell, hits in cells.items() if hits in enough}
