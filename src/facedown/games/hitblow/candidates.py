"""The codes that fit a list of answers, as a bitset.

A set of codes is one integer, in which bit n stands for the nth code in dictionary order. One `&`
then filters up to a million codes, where asking the rules about each would take seconds.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import pairwise
from typing import Self

from facedown.games.hitblow.rules import Code, Codes, Guess

CodeSet = int


class Candidates:
    """An immutable sequence of the codes that fit some answers, in dictionary order."""

    def __init__(self, codes: Codes, guesses: Iterable[Guess]) -> None:
        self._codes = codes
        index = _index(codes)
        self._fitting = index.legal
        for guess in guesses:
            self._fitting = index.consistent_with(self._fitting, guess)

    def __len__(self) -> int:
        return self._fitting.bit_count()

    def __bytes__(self) -> bytes:
        """The set's bits, lowest first."""
        return self._fitting.to_bytes(-(-self._fitting.bit_length() // 8), "little")

    def __getitem__(self, rank: int) -> Code:
        """The fitting code that has `rank` others before it."""
        if not 0 <= rank < len(self):
            raise IndexError(rank)

        def fitting_up_to(number: int) -> int:
            return (self._fitting & ((2 << number) - 1)).bit_count()

        number = bisect_right(range(self._fitting.bit_length()), rank, key=fitting_up_to)
        return self._spell(number)

    def __iter__(self) -> Iterator[Code]:
        rest = self._fitting
        while rest:
            lowest = rest & -rest
            yield self._spell(lowest.bit_length() - 1)
            rest ^= lowest

    def __and__(self, other: Self) -> Self:
        return self._narrowed(other._fitting)

    def placing(self, symbol: str, place: int) -> Self:
        """Those that have the symbol in this place, counted from 0."""
        return self._narrowed(_index(self._codes).placed[symbol][place])

    def holding(self, symbol: str) -> Self:
        """Those that have the symbol anywhere."""
        return self._narrowed(_index(self._codes).holding[symbol][0])

    def outline(self) -> Self:
        """Every code that agrees with these on where each symbol can be, and how many times."""
        index, wider = _index(self._codes), copy(self)
        agreeing, forbidden = index.legal, 0
        for fact in index.facts:
            shared = self._fitting & fact
            if not shared:
                forbidden |= fact
            elif shared == self._fitting:
                agreeing &= fact
        wider._fitting = agreeing & ~forbidden
        return wider

    def split(self, code: Code) -> dict[Guess, int]:
        """Each answer that a guess can get, and how many of the codes would give it."""
        by_hits, by_shared = _index(self._codes).sort(self._fitting, code)
        return {
            Guess(code, hits, shared - hits): size
            for hits, with_hits in enumerate(by_hits)
            for shared in range(hits, len(code) + 1)
            if (size := (with_hits & by_shared[shared]).bit_count())
        }

    def _spell(self, number: int) -> Code:
        length, symbols, _repeats = self._codes
        base = len(symbols)
        return "".join(symbols[number // base**power % base] for power in reversed(range(length)))

    def _narrowed(self, to: CodeSet) -> Self:
        fewer = copy(self)
        fewer._fitting &= to
        return fewer


class _Index:
    """A bitmap index: the few sets from which the set for any answer can be computed."""

    def __init__(self, codes: Codes) -> None:
        everything: CodeSet = (1 << len(codes.symbols) ** codes.length) - 1
        # placed[symbol][n] has the symbol in place n, and holding[symbol][n] has it over n times.
        self.placed = {
            symbol: [_placed(codes, symbol, place) for place in range(codes.length)]
            for symbol in codes.symbols
        }
        self.holding = {symbol: _tally(everything, self.placed[symbol]) for symbol in codes.symbols}
        self.legal = everything
        if not codes.repeats:
            for over in self.holding.values():
                self.legal &= ~over[1]
        # What a person notes about a symbol. Without repeats, most of the counts cannot occur.
        notes = (*self.placed.values(), *self.holding.values())
        self.facts = [fact for facts in notes for fact in facts if fact & self.legal]

    def consistent_with(self, fitting: CodeSet, guess: Guess) -> CodeSet:
        """Those of the codes that would, as the secret, give this answer."""
        by_hits, by_shared = self.sort(fitting, guess.code)
        return by_hits[guess.hits] & by_shared[guess.hits + guess.near]

    def sort(self, fitting: CodeSet, code: Code) -> tuple[list[CodeSet], list[CodeSet]]:
        """The codes by their hits for a guess, and by the symbols that they share with it."""
        symbols = list(enumerate(code))
        hits = [self.placed[symbol][place] for place, symbol in symbols]
        # A guess's second 1 is shared only with a secret that has a second 1.
        shared = [self.holding[symbol][code[:place].count(symbol)] for place, symbol in symbols]
        return _by_count(fitting, hits), _by_count(fitting, shared)


_index = lru_cache(maxsize=4)(_Index)  # The largest takes 16 MB.


def _placed(codes: Codes, symbol: str, place: int) -> CodeSet:
    base = len(codes.symbols)
    run = base ** (codes.length - 1 - place)
    found: CodeSet = ((1 << run) - 1) << (run * codes.symbols.index(symbol))
    # The pattern comes again for each symbol that an earlier place can hold.
    for power in range(codes.length - place, codes.length):
        found = sum(found << (base**power * earlier) for earlier in range(base))
    return found


def _tally(among: CodeSet, sets: list[CodeSet]) -> list[CodeSet]:
    """Item n holds the codes that are in more than n of the sets."""
    at_least = [among] + [0] * len(sets)
    for seen, members in enumerate(sets, 1):
        for count in range(seen, 0, -1):
            at_least[count] |= at_least[count - 1] & members
    return at_least[1:]


def _by_count(among: CodeSet, sets: list[CodeSet]) -> list[CodeSet]:
    """Item n holds the codes that are in exactly n of the sets."""
    return [some ^ more for some, more in pairwise([among, *_tally(among, sets), 0])]
