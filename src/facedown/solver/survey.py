"""Finds the moves, the fields of the views and the payoffs that a game can have, by walking it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from facedown import jsonl
from facedown.engine.automaton import State
from facedown.engine.game import AnyGame
from facedown.engine.list_game import whole_options
from facedown.engine.turn import SEATS, Chance, Over, Seat
from facedown.errors import BadInput
from facedown.i18n import _

MOST_STATES = 20_000  # A larger game is only sampled. The environments' numbers depend on this.

Field = tuple[str, ...]  # The keys and indexes that lead to one value in a view.
Leaf = float | str  # A number, or the `repr` of any other value.


def leaves(value: object, field: Field = ()) -> Iterator[tuple[Field, Leaf]]:
    """Each plain value in a view, with its place.

    >>> list(leaves({"die": 3, "bids": ["1 x 2"], "calls": []}))
    [(('die',), 3), (('bids', '0'), "'1 x 2'"), (('calls',), '[]')]
    """
    if isinstance(value, str | bool) or not (value or isinstance(value, int | float)):
        yield field, repr(value)
    elif isinstance(value, int | float):
        yield field, value
    elif isinstance(value, list | tuple | Mapping):
        for key, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from leaves(inner, (*field, str(key)))
    else:
        raise BadInput(_("A view must be JSON, but this one holds {value}.").format(value=value))


def natural_order(text: str) -> list[Any]:
    """A key that sorts `A2` before `A10`."""
    parts = re.split("([0-9]+)", text)
    return [(int(part), part) if at % 2 else part for at, part in enumerate(parts)]


class Survey:
    """What a walk of the game met. The walk is the same every time.

    States that showed something new are expanded first (novelty search), because random play
    hardly ever reaches the end of a long auction. Between those, it plays on at random.
    """

    def __init__(self, game: AnyGame) -> None:
        self.moves: set[str] = set()
        self.values: defaultdict[Field, set[Leaf]] = defaultdict(set)
        self._game = game
        self._payoffs: set[float] = set()
        self.is_complete = self._walk()
        self.stake = max(map(abs, self._payoffs), default=0) or 1  # The most that a seat can lose.

    def _walk(self) -> bool:
        rng, visited = Random(0), 1
        novel: deque[State[Any]] = deque()
        others = [self._game.start()]
        self._note(others[0])
        newest = 0  # Where the latest state's children begin in `others`.
        while (novel or others) and visited < MOST_STATES:
            if novel:
                state = novel.popleft()
            else:
                at = rng.randrange(newest if newest < len(others) else 0, len(others))
                others[at], others[-1] = others[-1], others[at]
                state = others.pop()
            newest = len(others)
            for seat, move in self._branches(state):
                child = self._game.apply(state, seat, move)
                (novel if self._note(child) else others).append(child)
                visited += 1
        # States that were noted but not expanded hide nothing if the game ends in them.
        return all(isinstance(self._game.turn(x), Over) for x in (*novel, *others))

    def _branches(self, state: State[Any]) -> list[tuple[Seat | None, str]]:
        turn = self._game.turn(state)
        if isinstance(turn, Over):
            return []
        if isinstance(turn, Chance):
            return [(None, outcome) for outcome in sorted(turn.probabilities())]
        seat = turn.seats[0]
        moves = self._game.legal(self._game.view(state, seat))
        if moves is None:
            message = _("{game} does not list its legal moves, so they cannot be numbered.")
            raise BadInput(message.format(game=self._game.name))
        self.moves.update(moves)
        return [(seat, move) for move in sorted(moves)]

    def _note(self, state: State[Any]) -> bool:
        """Returns whether a view of the state has a value that its field never had before."""
        turn, is_novel = self._game.turn(state), False
        if isinstance(turn, Over):
            self._payoffs.add(self._game.payoff(state.data))
        if not isinstance(turn, Chance):  # No seat is shown a state that waits for chance.
            for seat in SEATS:
                for field, value in leaves(self._game.view(state, seat)):
                    is_novel |= value not in self.values[field]
                    self.values[field].add(value)
        return is_novel


def survey(game: AnyGame) -> Survey:
    return _survey(type(game), jsonl.dump(whole_options(game)))


@lru_cache(maxsize=16)
def _survey(rules: type[AnyGame], options: str) -> Survey:
    return Survey(rules(jsonl.load(options)))
