"""A puzzle's right moves, by textbook alpha-beta search. It uses none of the game's code.

Unlike the game's search, it has no rule that decides a position by counting.
"""

from functools import cache

SUITS = "SHCD"
HORIZON = 70  # Moves. A line that is still going on by then has a value that is not known.


def right_moves(puzzle):
    view, ranks = puzzle.context.view, puzzle.record.game.options["ranks"]
    own, other, pile = (by_suit(view[place]) for place in ("hand", "other", "pile"))
    deck = tuple(ranks - sum(seen) for seen in zip(own, other, pile, strict=True))
    top = SUITS.index(view["pile"][-1][0]) if view["pile"] else None
    worst, best = (move_values((deck, own, other, pile, top), x) for x in (-1, 1))
    assert worst == best, "the values depend on the lines that were cut off"
    right = [move for move, value in best.items() if value > max(best.values()) - 1e-9]
    plays = {f"play {card}" for card in view["hand"] if SUITS.index(card[0]) in right}
    return plays | ({"draw"} & set(right))


def by_suit(cards):
    return tuple(sum(card[0] == suit for card in cards) for suit in SUITS)


def move_values(start, cut_off):
    """The value of the draw and of each suit, if an unfinished line is worth `cut_off`."""

    def after(position, move, depth, floor=-1, ceiling=1):
        if move != "draw":
            return -value(lay(position, move, drawn=False), depth + 1, -ceiling, -floor)
        drawn = [(lay(position, suit, drawn=True), n) for suit, n in enumerate(position[0]) if n]
        return -sum(n * value(x, depth + 1, -1, 1) for x, n in drawn) / sum(position[0])

    @cache
    def value(position, depth, floor, ceiling):
        """The mover's value, clamped between the floor and the ceiling."""
        deck, own, other, _pile, _top = position
        if not any(deck):
            floor = max(floor, (sum(own) < sum(other)) - (sum(own) > sum(other)))
        elif depth == HORIZON:
            floor = max(floor, -cut_off if depth % 2 else cut_off)
        else:
            for move in moves(position):
                floor = max(floor, after(position, move, depth, floor, ceiling))
                if floor >= ceiling:
                    break
        return min(floor, ceiling)

    return {move: after(start, move, 0) for move in moves(start)}


def moves(position):
    """Every legal move. The order only saves time."""
    deck, own, other, _pile, top = position
    lead = sum(other) - sum(own)
    safe = [suit for suit in range(4) if own[suit] and suit != top]
    safe.sort(key=lambda suit: (bool(deck[suit]) == (lead > 0), -own[suit]))
    take = [top] if top is not None and own[top] else []
    if lead >= 0 and (top is None or not deck[top] or lead > sum(position[3]) + 3 * sum(deck)):
        return ["draw", *safe, *take]
    return [*safe, "draw", *take]


def lay(position, suit, *, drawn):
    deck, own, other, pile = map(list, position[:4])
    (deck if drawn else own)[suit] -= 1
    pile[suit] += 1
    top = suit
    if suit == position[4]:
        own, pile, top = [a + b for a, b in zip(own, pile, strict=True)], [0] * 4, None
    return tuple(deck), tuple(other), tuple(own), tuple(pile), top
