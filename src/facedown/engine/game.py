"""The interface that a game implements. Moves and chance outcomes are text in its notation."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, Protocol, cast

from typing_extensions import TypeVar  # It has defaults, which Python gains in 3.13.

from facedown.engine.automaton import NESTED_ENDED, Automaton, Data, Event, Path, Signal, State
from facedown.engine.interpreter import BrokenTable, begin, step
from facedown.engine.interruptions import INTERRUPTIONS, START_AGAIN, with_interruptions
from facedown.engine.layout import Part
from facedown.engine.options import OptionSchema
from facedown.engine.trace import Trace
from facedown.engine.turn import BOTH, SEATS, Chance, Over, Result, Seat, Slot, Waiting, other
from facedown.errors import BadPosition, IllegalMove, UnreadableMove
from facedown.i18n import N_, _, join_list
from facedown.jsonl import Json
from facedown.text import fold, quote

# The view keys that the bot protocol promises. `Game.view` adds to them what boards need.
Position = TypeVar("Position", bound=Mapping[str, object], default=Json)

# The first of two simultaneous moves. It never reaches the tables, so no view can show it.
HELD = Event("e93", N_("a move is put face down"), secret=True)

_WAITING_FOR = {0: Waiting((0,)), 1: Waiting((1,)), BOTH: Waiting(SEATS)}
_MOVES_LISTED = 12


class Editor(Protocol[Data]):
    """A private draft in which a person builds one long move, a command at a time."""

    def start(self) -> State[Data]: ...

    def edit(
        self, draft: State[Data], command: str, rng: Random, trace: Trace | None = None
    ) -> State[Data]:
        """The draft after a command. Raises UnreadableMove or IllegalMove, with the cause."""

    def show(self, draft: State[Data]) -> Json:
        """All that a board needs to draw the draft, and what may be done to it."""

    def move(self, draft: State[Data]) -> str | None:
        """The move, once the person has confirmed the draft."""


class Game(ABC, Generic[Data, Position]):
    """One game with its options chosen. It holds no state, does no I/O and draws no luck.

    A subclass gives `flow`, `set_up`, `view`, `legal` and `winner`. The rest have defaults.
    """

    flow: ClassVar[Automaton[Any]]
    name: ClassVar[str]  # By default the class's, so that `LiarsDice` is `liars_dice`.
    # Records of another version are refused. A file without one gets a digest of its code.
    version: ClassVar[int | str] = 1
    schema: ClassVar[OptionSchema] = OptionSchema()
    layout: ClassVar[tuple[Part, ...]] = ()  # How the default board shows keys of the view.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
        if "flow" in vars(cls):
            cls.flow = with_interruptions(cls.flow)

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        """A subclass with its own `__init__` must call this one first."""
        self.options = self.schema.read(options or {})  # Anyone may see them.
        self.preset = self.schema.preset_of(options or {})

    def start(self) -> State[Data]:
        return begin(self.flow, self.set_up())

    def turn(self, state: State[Data]) -> Waiting | Chance | Over:
        """What the game needs next. It is read from the tables, so it cannot disagree with them."""
        if state.path[0] in self.flow.ends:
            return Over(self._result(state))
        if state.held is not None:
            return _WAITING_FOR[other(state.held.mover)]
        slot = self._slot(state)
        return slot if isinstance(slot, (Waiting, Chance)) else _WAITING_FOR[slot]

    def signal(self, state: State[Data], seat: Seat | None, move: str) -> Signal:
        """A checked move, or a chance outcome if there is no seat, as the tables are given it."""
        if state.held is not None:
            moves = (state.held.text, move) if seat else (move, state.held.text)
            # Seat 0's move picks the event, so that it cannot matter who was quicker.
            return Signal(self.event(state, 0, moves[0]), seat, move, moves)
        if seat is not None and self._slot(state) is BOTH:
            return Signal(HELD, seat, move)
        return Signal(self.event(state, seat, move), seat, move)

    def take(self, state: State[Data], signal: Signal, trace: Trace | None = None) -> State[Data]:
        """The state after a signal."""
        if signal.event is not HELD:
            return step(self.flow, state, signal, trace)
        if trace is not None:
            trace.append(signal)
        return state._replace(held=signal)

    def apply(
        self, state: State[Data], seat: Seat | None, move: str, trace: Trace | None = None
    ) -> State[Data]:
        """The state after a checked move, or after a chance outcome if there is no seat."""
        return self.take(state, self.signal(state, seat, move), trace)

    def interrupt(
        self, state: State[Data], signal: Signal, trace: Trace | None = None
    ) -> State[Data]:
        """The state after a resignation, an end from outside or a restart."""
        state = step(self.flow, state, signal, trace)
        return self.start() if signal.event is START_AGAIN else state._replace(stopped=signal)

    def _slot(self, state: State[Data]) -> Slot:
        slot = _slot_at(self.flow, state.path)
        return slot(state.data) if callable(slot) else slot

    def _result(self, state: State[Data]) -> Result:
        if state.stopped is None:
            winner = self.winner(state.data)
        else:
            winner = None if state.stopped.seat is None else other(state.stopped.seat)
        return Result(winner, self.scores(state.data))

    @abstractmethod
    def set_up(self) -> Data:
        """The data before the first move. It must be immutable, as a NamedTuple of tuples is."""

    @abstractmethod
    def view(self, state: State[Data], seat: Seat | None) -> Position:
        """All that a seat knows, as JSON. With no seat, only what both seats know."""

    @abstractmethod
    def legal(self, view: Position) -> list[str] | None:
        """The moves of a seat that is to move, or None if `parse` must do without a list."""

    @abstractmethod
    def winner(self, data: Data) -> Seat | None:
        """Who has won a game that was played to its end, or None for a tie."""

    def scores(self, data: Data) -> tuple[int, int]:
        """Each seat's score, at any moment of the game."""
        return 0, 0

    def payoff(self, data: Data) -> float:
        """What seat 0 wins from seat 1 in a game played to its end. The expert plays for it."""
        winner = self.winner(data)
        return 0 if winner is None else -1 if winner else 1

    def event(self, state: State[Data], seat: Seat | None, move: str) -> Event:
        """The event whose `word` begins a move or a chance outcome, or else the one with none."""
        events = _awaited(self.flow, state.path)
        event = events.get(move.partition(" ")[0]) or events.get("")
        if event is None:
            raise BrokenTable(f"the state {state.path[-1]} has no row for {move!r}")
        return event

    def parse(self, view: Position, text: str) -> str:
        """Typed text as a move in the notation. Raises UnreadableMove or IllegalMove.

        By default it is a legal move in any letter case, or the first letters of just one.
        """
        moves, typed = self.legal(view), fold(text)
        if moves is None:
            raise NotImplementedError("`legal` lists no moves here, so the game needs a `parse`")
        if text in moves:
            return text
        found = [move for move in moves if fold(move) == typed]
        if not found and typed.isalpha():  # Not digits: 1 must never be taken for 10.
            found = [move for move in moves if fold(move).startswith(typed)]
        if len(found) != 1:
            raise UnreadableMove(_no_such_move(text, found or moves))
        return found[0]

    def check(self, view: Position, move: str) -> None:
        """Raises IllegalMove. It sees only the mover's view, so a refusal gives nothing away."""
        moves = self.legal(view)
        if moves is not None and move not in moves:
            raise IllegalMove(_no_such_move(move, moves))

    def read_view(self, view: Json) -> Position:
        """A mover's view that came from outside. Raises BadPosition, with the cause."""
        position = cast(Position, view)
        try:
            if self.legal(position) != []:
                return position
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            pass
        raise BadPosition(_("That is not the view of a seat that is to move in this game."))

    def reveal(self, state: State[Data]) -> Position:
        """A spectator's view with every secret in it, for replays. By default there are none."""
        return self.view(state, None)

    def closed_view(self, state: State[Data], seat: Seat | None) -> Position | None:
        """The view of a game played to its end, without the secrets that the end has revealed.

        A game's own board shows it while others have yet to play on the same luck. By default
        there is none, and the board stays before the last move.
        """
        return None


AnyGame = Game[Any, Any]


@cache
def _slot_at(flow: Automaton[Any], path: Path) -> Slot | Callable[[Any], Slot]:
    *_outer, (automaton, state) = flow.along(path)
    return automaton.slots[state]


@cache
def _awaited(flow: Automaton[Any], path: Path) -> dict[str, Event]:
    """The events that the active states have rows for, by their words. The innermost wins."""
    awaited: dict[str, Event] = {}
    for automaton, state in flow.along(path):
        events = [event for source, event in automaton.table if source == state]
        events = [x for x in events if x not in (*INTERRUPTIONS, NESTED_ENDED)]
        if len({event.word for event in events}) < len(events):
            raise BrokenTable(f"the events of the state {state} each need a different `word`")
        awaited |= {event.word: event for event in events}
    return awaited


def _no_such_move(text: str, moves: Sequence[str]) -> str:
    listed = [*moves[:_MOVES_LISTED], "…"] if len(moves) > _MOVES_LISTED else moves
    message = _("{text} is not a move here. Choose one of: {moves}.")
    return message.format(text=quote(text), moves=join_list(listed))
