"""Exact values for one endgame, in a pack that is too large to solve whole.

This is alpha-beta search with a transposition table, down to the end of the game. Each position
gets a lower and an upper bound. A line that comes back to a position proves nothing about it, so
no value relies on a repetition, and an endgame that turns on one stays unproven.
"""

from math import factorial
from typing import NamedTuple

from facedown.games.pigtail.counts import Counts, size, suits_in
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import SUITS

LARGEST_DECK = 6  # With more cards, few searches end in time.
LONGEST_LINE = 80
_WIN = factorial(LARGEST_DECK)  # With this as a sure win, every value is a whole number.

# Cards are counted in one integer, with a byte for each suit. Modulo 255, that is their total.
_CARDS = tuple(256**place for place in range(len(SUITS)))
_BYTE = 255
_DRAW = 0  # Any other move is one card.

# The deck, the mover's hand, the other hand, the pile, and one card of the top suit or 0.
_Position = tuple[int, int, int, int, int]
_Bounds = tuple[int, int]


class Step(NamedTuple):
    suit: str
    drawn: bool


class _OutOfBudget(Exception):
    pass


class Endgame:
    """One position, and what has been proven below it. `budget` limits the positions searched."""

    def __init__(self, counts: Counts, budget: int) -> None:
        # The suits are sorted by their counts, so that renaming them changes nothing in the search.
        suits = sorted(SUITS, key=lambda x: (x == counts.top, [cards[x] for cards in counts[:4]]))
        cards = dict(zip(suits, _CARDS, strict=True))
        deck, own, other, pile = (sum(x[suit] * cards[suit] for suit in SUITS) for x in counts[:4])
        self._start = deck, own, other, pile, cards[counts.top] if counts.top else 0
        self._suits = dict(zip(_CARDS, suits, strict=True))
        self._moves = {DRAW: _DRAW} | {suit: cards[suit] for suit in suits_in(counts.own)}
        self._budget = budget if size(counts.deck) <= LARGEST_DECK else -1
        self._proven: dict[_Position, _Bounds] = {}
        self._path: set[_Position] = set()

    def values(self) -> dict[str, float] | None:
        """The expected result of the draw and of each suit, if all of them can be proven."""
        if self._budget < 0:
            return None
        try:
            found = {move: self._move(self._start, move) for move in sorted(self._moves.values())}
        except _OutOfBudget:
            return None
        if any(low < high for low, high in found.values()):
            return None
        return {choice: found[move][0] / _WIN for choice, move in self._moves.items()}

    def line(self, choice: str, *, lucky: bool) -> list[Step] | None:
        """Best play to the end after a choice, with the best or the worst luck for its player."""
        position, move, steps = self._start, self._moves[choice], list[Step]()
        try:
            while len(steps) < LONGEST_LINE:
                after = {card: _after(position, card, move) for card in _cards(position, move)}
                theirs = {card: self._search(each)[0] for card, each in after.items()}
                card = (min if lucky else max)(theirs, key=theirs.__getitem__)
                steps.append(Step(self._suits[card], drawn=move == _DRAW))
                position, lucky = after[card], not lucky
                if not position[0]:
                    return steps
                move = self._best_move(position, theirs[card])
        except _OutOfBudget:
            pass
        return None

    def _best_move(self, position: _Position, value: int) -> int:
        """The likeliest move that keeps the position's value."""
        *moves, last = _likeliest_first(position)
        return next(
            (x for x in moves if self._move(position, x, value - 1, value)[0] >= value), last
        )

    def _move(
        self, position: _Position, move: int, alpha: int = -_WIN, beta: int = _WIN
    ) -> _Bounds:
        if move != _DRAW:
            low, high = self._search(_after(position, move, move), -beta, -alpha)
            return -high, -low
        deck, least, most = position[0], 0, 0
        for card in _cards(position, move):
            low, high = self._search(_after(position, card, move))
            count = deck // card & _BYTE
            least, most = least - count * high, most - count * low
        return least // (deck % _BYTE), most // (deck % _BYTE)

    def _search(self, position: _Position, alpha: int = -_WIN, beta: int = _WIN) -> _Bounds:
        """Bounds on the mover's value. They are left open once they lie outside the window."""
        low, high = self._proven.get(position) or _by_counting(position)
        if low == high or low >= beta or high <= alpha:
            return low, high
        if position in self._path or len(self._path) > LONGEST_LINE:
            return low, high
        self._budget -= 1
        if self._budget < 0:
            raise _OutOfBudget

        self._path.add(position)
        best_hope, beta = -_WIN, min(beta, high)
        for move in _likeliest_first(position):
            least, most = self._move(position, move, max(alpha, low), beta)
            low, best_hope = max(low, least), max(best_hope, most)
            if low >= beta:
                break
        else:
            high = min(high, best_hope)
        self._path.remove(position)
        self._proven[position] = low, high
        return low, high


def _cards(position: _Position, move: int) -> list[int]:
    """Those that the move may lay."""
    return [move] if move != _DRAW else [card for card in _CARDS if position[0] // card & _BYTE]


def _after(position: _Position, card: int, move: int) -> _Position:
    deck, own, other, pile, top = position
    if move == _DRAW:
        deck -= card
    else:
        own -= card
    if card == top:
        return deck, other, own + pile + card, 0, 0
    return deck, other, own, pile + card, card


def _likeliest_first(position: _Position) -> list[int]:
    """Whoever is ahead wants a safe draw, and whoever is behind wants a risky suit on top."""
    deck, own, other, _pile, top = position
    lead = other % _BYTE - own % _BYTE
    moves = [card for card in _CARDS if own // card & _BYTE and card != top]
    moves.sort(key=lambda card: ((lead > 0) == bool(deck // card & _BYTE), -(own // card & _BYTE)))
    is_safe = not (top and deck // top & _BYTE)
    moves.insert(0 if is_safe and lead >= 0 else len(moves), _DRAW)
    return [*moves, top] if top and own // top & _BYTE else moves


def _by_counting(position: _Position) -> _Bounds:
    """The bounds that need no search."""
    deck, own, other, pile, top = position
    left, lying, lead = deck % _BYTE, pile % _BYTE, other % _BYTE - own % _BYTE
    if not left:
        result = _WIN * ((lead > 0) - (lead < 0))
        return result, result
    # Whoever leads by this much can draw at every turn, and take every card that is laid.
    if lead > lying + 3 * left - 2:
        return _WIN, _WIN
    if -lead > lying + 3 * left:
        return -_WIN, -_WIN
    if deck == top:
        # The last card would match. The mover covers its suit, and the other player lays it again,
        # until one of them runs out of such cards.
        covers, threats = own % _BYTE - (own // top & _BYTE), other // top & _BYTE
        if covers > threats and lead > 0:
            return _WIN, _WIN
        if covers <= threats and lead < lying:
            return -_WIN, -_WIN
    elif left == 1 and lead > 0:
        return _WIN, _WIN
    return -_WIN, _WIN
