"""A match: the one way through which every move reaches a game."""

from collections import deque
from random import Random, SystemRandom
from typing import Any, Self

from facedown.engine.agent import Agent, AnyTurn, Turn
from facedown.engine.automaton import Event, Signal, State
from facedown.engine.game import AnyGame, Editor
from facedown.engine.interruptions import RESIGNED, START_AGAIN, STOPPED
from facedown.engine.luck import SharedLuck
from facedown.engine.presenter import ViewContext
from facedown.engine.record import RESIGN, ChanceOutcome, Ending, Entry, Move, Record
from facedown.engine.trace import Called, Controller, Entered, Left, Rested, Trace
from facedown.engine.turn import SEATS, Chance, Over, Result, Seat, Waiting
from facedown.errors import IllegalMove, OutOfTurn, UnreadableMove
from facedown.i18n import _
from facedown.text import fold, quote

LONGEST_MOVE = 2000  # Characters. The largest fleet needs fewer than half of them.


class Match:
    """One game in play. It checks moves, steps the automaton, draws chance and keeps the record.

    A new match draws nothing until `run` or `play`, so that a record can be replayed into it.
    """

    def __init__(
        self,
        game: AnyGame,
        players: tuple[str, str] = ("", ""),
        *,
        luck: Random | SharedLuck | None = None,
        trace: Trace | None = None,
    ) -> None:
        self.game = game
        self.record = Record(game, players)
        self.trace = trace
        self._luck = luck or SystemRandom()
        self._queue: deque[Entry] = deque()
        self._latest: tuple[Signal, ...] = ()
        self._set_state(game.start())

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def shared_view(self, seat: Seat | None) -> Any:
        """The view, cached until the next step. Callers must not change it."""
        if seat not in self._views:
            self._views[seat] = self.game.view(self.state, seat)
        return self._views[seat]

    def latest(self, seat: Seat | None) -> tuple[Signal, ...]:
        """The latest move and the chance events after it, without what the seat may not know."""
        for signal in self._latest:
            if signal.event.secret:
                return tuple(_as_known_to(seat, each) for each in self._latest)
        return self._latest

    def context(self, seat: Seat | None, names: tuple[str, str]) -> ViewContext[Any, Any]:
        """All that a presenter or a coach may use for a seat."""
        view, latest = self.view(seat), self.latest(seat)
        return ViewContext(self.game, seat, view, names, self.to_move, latest=latest)

    def fork(self) -> Self:
        """A copy that can be played on separately. States are immutable, so they are shared."""
        copy = object.__new__(type(self))
        # One by one, since Python is slower to read an object whose `vars` have been used.
        copy.game, copy.trace, copy._luck = self.game, self.trace, self._luck
        copy.record = Record(self.game, self.record.players, self.record.entries.copy())
        copy._queue, copy._latest = self._queue.copy(), self._latest
        copy.state, copy.turn, copy._views = self.state, self.turn, self._views
        copy.to_move, copy.result = self.to_move, self.result
        return copy

    def legal(self, seat: Seat | None) -> list[str] | None:
        return self.game.legal(self.shared_view(seat)) if seat in self.to_move else []

    def read(self, seat: Seat, text: str) -> str:
        """The legal move that a seat means by some text. Nothing is played."""
        self._require_unfinished()
        if len(text) > LONGEST_MOVE:
            raise UnreadableMove(_("That is too long to be a move."))
        if seat in SEATS and fold(text) == RESIGN:
            return RESIGN
        self._require_turn(seat)
        view = self.shared_view(seat)
        move = self.game.parse(view, text)
        self.game.check(view, move)
        return move

    def play(self, seat: Seat, text: str, *, stand_in: str | None = None) -> str:
        """Make a move, draw the luck that follows it, and return the move in notation."""
        move = self.read(seat, text)
        self._queue.append(Move(seat, move, stand_in))
        self.run()
        return move

    def turn_for(self, seat: Seat, rng: Random) -> AnyTurn:
        """The agent's input. It may think on another thread, and its move goes to `play_turn`."""
        self._require_turn(seat)
        return Turn(self.game, seat, self.view(seat), rng, None if self.trace is None else [])

    def play_turn(self, turn: AnyTurn, text: str) -> str:
        if turn.trace:
            self.append_trace(turn.seat, "agent", turn.trace)
        return self.play(turn.seat, text)

    def ask(self, seat: Seat, agent: Agent, rng: Random) -> str:
        """Let an agent make a seat's move."""
        turn = self.turn_for(seat, rng)
        return self.play_turn(turn, agent(turn))

    def edit(
        self,
        seat: Seat,
        editor: Editor[Any],
        draft: State[Any],
        command: str,
        rng: Random,
        notes: Trace | None = None,
    ) -> State[Any]:
        """Run a person's editor in the state that waits for them. Its `move` is theirs to play."""
        self._require_turn(seat)
        if len(command) > LONGEST_MOVE:
            raise UnreadableMove(_("That is too long to be a move."))
        notes = [] if notes is None else notes
        try:
            return editor.edit(draft, command, rng, notes)
        finally:
            self.append_trace(seat, "editor", notes)  # A refusal is a step of the editor too.

    def append_trace(self, seat: Seat, by: Controller, notes: Trace) -> None:
        """Nest a controller's notes inside the automata that are waiting for it."""
        if self.trace is None or not notes:
            return
        hosts = list(self.game.flow.along(self.state.path))
        self.trace.append(Called(seat, by))
        self.trace.extend(Entered(automaton, state, None) for automaton, state in hosts)
        self.trace.extend(notes)
        self.trace.extend(Left(automaton, state) for automaton, state in reversed(hosts))
        self.trace.append(Rested(self.state.path))

    def end(self, ending: Ending) -> None:
        self._require_unfinished()
        self._apply(ending)

    def start_again(self, seat: Seat | None = None) -> Record:
        """Open a new record and return the old one, which the seat abandons if it is unfinished."""
        old, self.record = self.record, Record(self.game, self.record.players)
        if self.result is None:
            old.entries.append(Ending("abandoned", seat))
        self._set_state(self._interrupt(START_AGAIN, seat))
        self.run()
        return old

    def run(self) -> None:
        """Work through the event queue, adding chance events, until a seat is needed."""
        while True:
            if isinstance(self.turn, Chance):
                luck = self._luck
                rng = luck.for_chance(self.state.path) if isinstance(luck, SharedLuck) else luck
                self._queue.appendleft(ChanceOutcome(self.turn.draw(rng)))
            if not self._queue:
                return
            self._apply(self._queue.popleft())

    def replay(self, entry: Entry) -> None:
        """Check and take one entry of a record. No luck is drawn: `run` goes on from there."""
        self._require_unfinished()
        if isinstance(entry, Move):
            if isinstance(self.turn, Chance) and entry.move != RESIGN:
                raise IllegalMove(_("A chance event is due here, not a move."))
            entry = entry._replace(move=self.read(entry.seat, entry.move))
        elif isinstance(entry, ChanceOutcome):
            if not isinstance(self.turn, Chance):
                raise IllegalMove(_("A move is due here, not a chance event."))
            if entry.chance not in self.turn.outcomes:
                message = _("The chance event {outcome} cannot happen here.")
                raise IllegalMove(message.format(outcome=quote(entry.chance)))
        self._apply(entry)

    def _apply(self, entry: Entry) -> None:
        if isinstance(entry, ChanceOutcome):
            state = self._take(None, entry.chance)
            if isinstance(self._luck, SharedLuck):
                self._luck = self._luck.after_chance(self.state.path)
        elif isinstance(entry, Ending):
            state = self._interrupt(STOPPED, entry.seat, entry.end)
        elif entry.move == RESIGN:
            state = self._interrupt(RESIGNED, entry.seat)
        else:
            state = self._take(entry.seat, entry.move)
        self.record.entries.append(entry)
        self._set_state(state)

    def _take(self, seat: Seat | None, text: str) -> State[Any]:
        signal = self.game.signal(self.state, seat, text)
        state = self.game.take(self.state, signal, self.trace)
        if signal.moves:
            self._latest = tuple(Signal(signal.event, x, signal.moves[x]) for x in SEATS)
        else:
            self._latest = (*self._latest, signal) if seat is None else (signal,)
        return state

    def _interrupt(self, event: Event, seat: Seat | None, text: str = "") -> State[Any]:
        self._latest = ()
        return self.game.interrupt(self.state, Signal(event, seat, text), self.trace)

    def _set_state(self, state: State[Any]) -> None:
        self.state = state
        self.turn = turn = self.game.turn(state)
        self.to_move: tuple[Seat, ...] = turn.seats if isinstance(turn, Waiting) else ()
        self.result: Result | None = turn.result if isinstance(turn, Over) else None
        self._views: dict[Seat | None, Any] = {}
        if self.trace is not None:
            self.trace.append(Rested(state.path))

    def _require_unfinished(self) -> None:
        if isinstance(self.turn, Over):
            raise OutOfTurn(_("The game is over."))

    def _require_turn(self, seat: Seat) -> None:
        if seat not in self.to_move:
            self._require_unfinished()
            raise OutOfTurn(_("It is not this seat's turn."))


def _as_known_to(seat: Seat | None, signal: Signal) -> Signal:
    is_hidden = signal.event.secret and (seat is None or signal.seat != seat)
    return signal._replace(text="") if is_hidden else signal
