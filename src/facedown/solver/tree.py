"""The whole tree of a small game, built from its rules alone.

A *history* is a node of the tree: the moves and chance outcomes so far. An *information set* is
all the histories that the mover cannot tell apart. A *sequence* is one move at one information
set, and stands for all the seat's moves up to it. Sequence 0 is that of no moves.
"""

import gc
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from facedown.engine.game import AnyGame
from facedown.engine.turn import Chance, Over, Seat
from facedown.solver.nodes import AnyState, moves_at, outcomes_of, payoff_at
from facedown.solver.policy import view_key

MOST_HISTORIES = 1_000_000
DEEPEST = 200  # Moves and chance outcomes. Play that can go in circles passes this too.
_MOST_VIEW_TEXT = 100_000_000  # Characters in all different views together.
_STATES_REMEMBERED = 20_000
_HISTORIES_A_REPORT = 2048

History = tuple[tuple[Seat | None, str], ...]  # Chance has no seat.
# Is told how many histories are done, and about how many there are. It may raise, to stop the work.
Report = Callable[[int, float], None]


class TooLarge(Exception):
    """The tree is past one of the limits."""


class InformationSet(NamedTuple):
    view: str
    moves: list[str]
    parent: int  # The sequence that leads here.
    first: int  # The sequence of the first move. Those of the others follow it.


class Forgetting(NamedTuple):
    """Two histories that the seat could tell apart on the way, but that end in the same view."""

    seat: Seat
    view: str
    histories: tuple[History, History]


@dataclass
class Tree:
    """Its information sets are those of seats that remember all their views and moves."""

    sets: tuple[list[InformationSet], ...] = field(default_factory=lambda: ([], []))
    # Four numbers for each end: both seats' sequences, chance's share in reaching it, the payoff.
    ends: "array[float]" = field(default_factory=lambda: array("d"))
    histories: int = 1
    forgetting: Forgetting | None = None  # The shortest example.


def build(game: AnyGame, report: Report = lambda done, total: None) -> Tree:
    """Raises TooLarge, and for a tree far past the limits does so at once."""
    # A small sample can be a few times off, so a tree near the limit gets a second, larger one.
    size = _estimate_size(game, report, probes=200, most=3 * MOST_HISTORIES)
    if size > 0.6 * MOST_HISTORIES:
        size = _estimate_size(game, report, probes=3000, most=1.3 * MOST_HISTORIES)
    was_collecting = gc.isenabled()
    gc.disable()  # Searching the growing tree for cycles would take a fifth of the time.
    try:
        return _Builder(game).build(lambda done: report(done, max(done, size)))
    finally:
        if was_collecting:
            gc.enable()


def _estimate_size(game: AnyGame, report: Report, probes: int, most: float) -> float:
    """About how many histories there are: each level's width, from a sample of the one above.

    This is Knuth's estimate, with many probes that go down together. Past `most` histories, or
    too deep, it raises TooLarge.
    """
    rng, states, width, size = Random(0), [game.start()], 1.0, 1.0
    for _depth in range(DEEPEST + 1):
        branches = [(state, *_branches(game, state)) for state in states]
        counts = [len(texts) for _state, _seat, texts in branches]
        width *= sum(counts) / len(states)
        size += width
        if not width:
            return size
        if size > most:
            break
        report(0, size)
        steps = [(state, seat, text) for state, seat, texts in branches for text in texts]
        states = [game.apply(*step) for step in rng.sample(steps, min(probes, len(steps)))]
    raise TooLarge


def _branches(game: AnyGame, state: AnyState) -> tuple[Seat | None, list[str]]:
    turn = game.turn(state)
    if isinstance(turn, Over):
        return None, []
    if isinstance(turn, Chance):
        return None, list(outcomes_of(turn))
    return turn.seats[0], moves_at(game, game.view(state, turn.seats[0]))


class _Node(NamedTuple):
    """A state that is not an end. Of two seats that are to move, the first goes first."""

    seat: Seat | None
    texts: list[str]
    children: list["AnyState | float"]  # An end is given as its payoff.
    chances: list[float]  # For chance only.
    views: tuple[str, ...]  # For seats only: both seats' views, as the one who waits looks on.


# A history with its state, chance's share in reaching it, and each seat's sequence and memory.
_Visit = tuple[History, AnyState, float, int, int, int, int]


class _Builder:
    """A breadth-first walk, so that the first example of forgetting is the shortest."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.tree = Tree()
        self.nodes: dict[AnyState, _Node] = {}
        self.keys: dict[str, str] = {}
        self.view_text = 0
        self.moves: dict[str, list[str]] = {}
        # A memory is a number for all that a seat has seen and done. After a move it is minus the
        # sequence, and each new view leads on to another.
        self.memories: tuple[dict[tuple[int, str], int], ...] = ({}, {})
        self.first_sequences: tuple[dict[int, int], ...] = ({}, {})  # By memory.
        self.sequences = [1, 1]
        self.first_met: tuple[dict[str, History], ...] = ({}, {})  # By view.

    def build(self, report: Callable[[int], None]) -> Tree:
        tree, start = self.tree, self._or_payoff(self.game.start())
        if isinstance(start, float):
            tree.ends.extend((0, 0, 1, start))
            return tree
        level: list[_Visit] = [((), start, 1.0, 0, 0, 0, 0)]
        report_at = 0
        for _depth in range(DEEPEST):
            below: list[_Visit] = []
            while level:
                self._visit(level.pop(), below)
                if tree.histories > MOST_HISTORIES or self.view_text > _MOST_VIEW_TEXT:
                    raise TooLarge
                if tree.histories > report_at:
                    report(tree.histories)
                    report_at = tree.histories + _HISTORIES_A_REPORT
            if not below:
                return tree
            level = below[::-1]
        raise TooLarge

    def _visit(self, visit: _Visit, below: list[_Visit]) -> None:
        """Record a history's ends, and add its other children to the level below."""
        history, state, chance, sequence0, sequence1, memory0, memory1 = visit
        seat, texts, children, chances, views = self._node(state)
        self.tree.histories += len(children)
        first = 0
        if seat is not None:
            memory0, memory1 = self._see(0, memory0, views[0]), self._see(1, memory1, views[1])
            memory, parent = (memory1, sequence1) if seat else (memory0, sequence0)
            first = self.first_sequences[seat].get(memory, 0)
            if not first:
                first = self._add_set(seat, views[seat], parent, history)
                self.first_sequences[seat][memory] = first

        reach = chance
        for index, child in enumerate(children):
            if seat is None:
                reach = chance * chances[index]
            elif seat:
                sequence1, memory1 = first + index, -first - index
            else:
                sequence0, memory0 = first + index, -first - index
            if isinstance(child, float):
                self.tree.ends.extend((sequence0, sequence1, reach, child))
            else:
                longer = (*history, (seat, texts[index]))
                below.append((longer, child, reach, sequence0, sequence1, memory0, memory1))

    def _see(self, seat: Seat, memory: int, view: str) -> int:
        memories = self.memories[seat]
        after = memories.get((memory, view))
        if after is None:
            after = len(memories) + 1
            # Seeing the same view again teaches nothing.
            memories[memory, view] = memories[after, view] = after
        return after

    def _add_set(self, seat: Seat, view: str, parent: int, history: History) -> int:
        first, moves = self.sequences[seat], self.moves[view]
        self.sequences[seat] += len(moves)
        self.tree.sets[seat].append(InformationSet(view, moves, parent, first))
        if self.tree.forgetting is None:
            earlier = self.first_met[seat].setdefault(view, history)
            if earlier is not history:
                self.tree.forgetting = Forgetting(seat, view, (earlier, history))
        return first

    def _node(self, state: AnyState) -> _Node:
        """Many games reach a few states by many histories, so the rules' answers are kept."""
        try:
            node = self.nodes.get(state)
        except TypeError:  # The data holds a list or a dictionary.
            return self._expand(state)
        if node is None:
            node = self._expand(state)
            if len(self.nodes) < _STATES_REMEMBERED:
                self.nodes[state] = node
        return node

    def _expand(self, state: AnyState) -> _Node:
        game, turn = self.game, self.game.turn(state)
        assert not isinstance(turn, Over)
        keys: tuple[str, ...] = ()
        if isinstance(turn, Chance):
            outcomes = outcomes_of(turn)
            seat, texts, chances = None, list(outcomes), list(outcomes.values())
        else:
            seat, chances = turn.seats[0], []
            views = game.view(state, 0), game.view(state, 1)
            keys = self._key(views[0]), self._key(views[1])
            if keys[seat] not in self.moves:
                self.moves[keys[seat]] = moves_at(game, views[seat])
            texts = self.moves[keys[seat]]
        children = [self._or_payoff(game.apply(state, seat, text)) for text in texts]
        return _Node(seat, texts, children, chances, keys)

    def _or_payoff(self, state: AnyState) -> "AnyState | float":
        return payoff_at(self.game, state) if state.path[0] in self.game.flow.ends else state

    def _key(self, view: object) -> str:
        """`repr` is several times as fast as `view_key`, and most views are met many times."""
        text = repr(view)
        key = self.keys.get(text)
        if key is None:
            key = self.keys[text] = view_key(view)
            self.view_text += len(key)
        return key
