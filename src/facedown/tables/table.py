"""A table at one moment: a match, who sits at it, and the rules about seats and turns."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from random import Random
from typing import Any, NamedTuple

from facedown import registry
from facedown.accounts.service import Player
from facedown.engine.automaton import State
from facedown.engine.expert import LazyExpert
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, ChanceOutcome, Ending, Entry, Move, Record, ending_in
from facedown.engine.replay import excerpt
from facedown.engine.spec import GameSpec
from facedown.engine.trace import Controller, Trace
from facedown.engine.turn import SEATS, Seat, other
from facedown.errors import BadInput, Forbidden, IllegalMove, InvalidState, NoHints
from facedown.i18n import _
from facedown.inspector.retrace import ControllerTrace, ReplayableAgents, can_rebuild
from facedown.tables.clock import Clock, Pause
from facedown.tables.set_tables import Terms
from facedown.tables.uploaded_bots import AGENT_PREFIX, BotLabel
from facedown.text import fold
from facedown.warm_up import keeps_waiting

MOST_CONTROLLER_TRACES = 300  # For each seat, so that endless editing cannot fill the memory.


class Occupant(NamedTuple):
    """Who has a seat: a person (`player`) or the computer (`agent`)."""

    name: str
    player: Player | None = None
    agent: str | None = None
    stand_in: str | None = None  # The agent that plays for this person until they come back.
    label: BotLabel | None = None  # An uploaded bot's, until the bot is gone.

    @property
    def bot_id(self) -> str | None:
        is_bot = self.agent is not None and self.agent.startswith(AGENT_PREFIX)
        return str(self.agent).removeprefix(AGENT_PREFIX) if is_bot else None

    @property
    def is_guest(self) -> bool:
        return self.player is not None and self.player.student_id is None


_NOBODY = Occupant("")
_UP_TO_CLASSIC = frozenset(("random", "beginner", "classic"))


def needs_hints(stand_in: str | None) -> bool:
    """A stand-in above `classic` gives as much help as hints do, and a game's own agent may."""
    return stand_in is not None and stand_in not in _UP_TO_CLASSIC


@dataclass(frozen=True, kw_only=True)
class Table:
    """An immutable value. A change returns a new table, which is dropped if it cannot be saved."""

    id: str
    spec: GameSpec
    private: bool
    hints: bool = False  # Whether they are allowed between two people, or at a set table.
    match: Match  # Only ever read. A move is made on a copy.
    occupants: Mapping[Seat, Occupant]
    # Where each seat's moves are among the record's entries.
    moves: tuple[tuple[int, ...], ...] = ((), ())
    # `Record.counts_for` for each seat. It reads the whole record, and every view needs it.
    counted: tuple[bool, ...] = (False, False)
    drafts: Mapping[Seat, State[Any]] = field(default_factory=dict)
    controller_traces: tuple[ControllerTrace, ...] = ()  # Like drafts, they are never saved.
    inherited: int = 0  # How many entries came from the record that it was played on from.
    previous_id: str | None = None
    next_id: str | None = None
    rematch: Seat | None = None  # The seat that offered the next table to the other.
    invited_id: str | None = None  # The only player who may take the free seat.
    clock: Clock | None = None
    terms: Terms | None = None  # Only for a set table.
    before_end: Match | None = None  # A set table's match before the move that ended it.
    now: Callable[[], float] = time.time
    updated: float = 0
    version: int = 0  # As in the database.

    @property
    def entries(self) -> list[Entry]:
        return self.match.record.entries

    @property
    def is_over(self) -> bool:
        return self.match.result is not None

    @property
    def closed_until(self) -> float | None:
        """When the game's secrets open, if that is still to come."""
        until = self.terms.closed_until if self.terms else None
        return until if until is not None and self.now() < until else None

    @property
    def is_closed(self) -> bool:
        return self.closed_until is not None

    @property
    def shown_match(self) -> Match:
        """The match that the log is taken from. Any game may reveal its secrets when it ends."""
        return self.before_end if self.before_end and self.is_closed else self.match

    @property
    def free_seats(self) -> list[Seat]:
        return [seat for seat in SEATS if seat not in self.occupants]

    @property
    def to_move(self) -> tuple[Seat, ...]:
        return self.match.to_move if len(self.occupants) == len(SEATS) else ()

    @property
    def names(self) -> tuple[str, str]:
        return self.occupants.get(0, _NOBODY).name, self.occupants.get(1, _NOBODY).name

    @property
    def step(self) -> int:
        stopped = self.match.state.stopped is not None and isinstance(self.entries[-1], Ending)
        return len(self.moves[0]) + len(self.moves[1]) + stopped

    @property
    def is_between_people(self) -> bool:
        return all(occupant.player for occupant in self.occupants.values())

    @property
    def running_clock(self) -> Clock | None:
        """The clock, if it runs. It stops on an expert's turn, as the expert may be warming up."""
        if self.clock and self.to_move and not any(map(self.has_expert_in, self.to_move)):
            return self.clock
        return None

    @property
    def pauses(self) -> Mapping[Seat, Pause]:
        return self.clock.pauses if self.clock else {}

    @property
    def is_preparing(self) -> bool:
        pending = self.pending_agent_turn()
        if pending is None or self.occupants[pending[0]].bot_id:
            return False
        return keeps_waiting(registry.agents(self.match.game.name)[pending[1]], self.match.game)

    @property
    def uploaded_bot(self) -> Occupant | None:
        for occupant in self.occupants.values():
            if occupant.bot_id:
                return occupant
        return None

    @property
    def replayable_agents(self) -> ReplayableAgents:
        return ReplayableAgents(
            [self.occupants.get(seat, _NOBODY).agent for seat in SEATS], self.inherited
        )

    def pending_agent_turn(self) -> tuple[Seat, str] | None:
        """A seat that the computer has to move for, and its agent."""
        for seat in self.match.to_move:
            occupant = self.occupants.get(seat)
            if occupant and (agent := occupant.agent or occupant.stand_in) and self.to_move:
                return seat, agent
        return None

    def has_expert_in(self, seat: Seat) -> bool:
        occupant = self.occupants.get(seat, _NOBODY)
        agent = registry.agents(self.match.game.name).get(occupant.agent or occupant.stand_in or "")
        return isinstance(agent, LazyExpert)

    def gives_hints(self, seat: Seat | None) -> bool:
        has_coach = registry.has_coach(self.match.game.name)
        return seat is not None and has_coach and self._allows_help(seat)

    def stand_ins(self, seat: Seat) -> list[str]:
        """The agents to which a person may hand this seat."""
        agents = list(registry.agents(self.match.game.name))
        if self._allows_help(seat):
            return agents
        return [] if self.terms else [x for x in agents if x in _UP_TO_CLASSIC]

    def counts_for(self, seat: Seat) -> bool:
        """Whether the game, if it ended now, would be part of this player's progress."""
        # Older games do not mark a stand-in's moves, so the seat is checked as well.
        is_own = self.occupants.get(seat, _NOBODY).stand_in is None
        return is_own and self.counted[seat] and not self.inherited

    def late(self) -> list[Seat]:
        """The seats that are out of time. A stand-in never is, as the server sets its pace."""
        clock = self.running_clock
        return [x for x in clock.late() if not self.occupants[x].stand_in] if clock else []

    def turn(self, seat: Seat) -> int:
        return len(self.moves[seat])

    def view(self, seat: Seat | None) -> Any:
        if self.before_end is None:
            return self.match.shared_view(seat)
        return self.closed_view(seat) or self.shown_match.shared_view(seat)

    def closed_view(self, seat: Seat | None) -> Any:
        """The view after a closed game's last move, if the game can give it without a secret."""
        if not (self.before_end and self.is_closed and self.spec.board):
            return None
        if ending_in(self.entries[-1]):  # No move is missing from the position before it.
            return None
        return self.match.game.closed_view(self.match.state, seat)

    def record(self) -> Record:
        """The finished game. Of an uploaded list, it holds only the rows that came up."""
        self.require_open()
        return self.secret_record()

    def secret_record(self) -> Record:
        """The record even of a closed game, for the server's own use. Nobody may be shown it."""
        if not self.is_over:
            raise InvalidState(_("The record opens when the game is over."))
        return excerpt(replace(self.match.record, players=self.names))

    def require_open(self) -> None:
        if (until := self.closed_until) is not None:
            moment = datetime.fromtimestamp(until, UTC).strftime("%Y-%m-%d %H:%M UTC")
            message = _("Others play this same game, so it stays closed until {time}.")
            raise InvalidState(message.format(time=moment))

    def seat_of(self, player: Player) -> Seat | None:
        for seat, occupant in self.occupants.items():
            if occupant.player and occupant.player.id == player.id:
                return seat
        return None

    def admit(self, player: Player) -> Seat | None:
        """The seat from which a player sees this table, or None for a spectator."""
        seat = self.seat_of(player)
        if seat is None and self.private:
            raise Forbidden(_("This table is private."))
        return seat

    def require_seat(self, player: Player) -> Seat:
        seat = self.admit(player)
        if seat is None:
            raise Forbidden(_("You have no seat at this table."))
        return seat

    def why_not_join(self, player: Player) -> str | None:
        if self.seat_of(player) is not None:
            return _("You already have a seat at this table.")
        if self.is_over:
            return _("The game is over.")
        if not self.free_seats:
            return _("Both seats are taken.")
        if self.invited_id not in (None, player.id):
            return _("The free seat is kept for another player.")
        return None

    def may_join(self, player: Player) -> bool:
        return len(self.occupants) < len(SEATS) and self.why_not_join(player) is None

    def join(self, player: Player) -> Table:
        if self.seat_of(player) is not None:
            return self
        if reason := self.why_not_join(player):
            raise Forbidden(reason) if self.private else InvalidState(reason)
        newcomer = {self.free_seats[0]: Occupant(player.name, player)}
        return replace(self, occupants={**self.occupants, **newcomer})

    def hand_over(self, seat: Seat, agent: str | None) -> Table:
        """The table with an agent playing for a person, or with the person playing again."""
        occupant = self.occupants[seat]
        if occupant.stand_in == agent:
            return self
        if self.is_over:
            raise InvalidState(_("The game is over."))
        if agent is not None and agent not in self.stand_ins(seat):
            if self.terms:
                raise NoHints(_("Hints are off at this table."))
            raise NoHints(_("Hints are off at this table, so a stand-in may be Classic at most."))
        occupants = {**self.occupants, seat: occupant._replace(stand_in=agent)}
        clock = self.clock.anew() if self.clock and self.is_preparing else self.clock
        return replace(self, occupants=occupants, clock=clock)

    def play(self, seat: Seat, text: str, turn: int, stand_in: str | None = None) -> Table:
        """The table after a move. A move that was made already changes nothing."""
        due = self.turn(seat)
        if turn < due:
            if not self._repeats(seat, text, turn, stand_in):
                message = _("You have already made another move for turn {turn}.")
                raise InvalidState(message.format(turn=turn))
            return self
        if self.is_over or fold(text) != RESIGN:
            self.require_turn(seat)
        if turn > due:
            raise InvalidState(_("Your next move is turn {turn}.").format(turn=due))
        return self._after(seat, text, stand_in)

    def edit(self, seat: Seat, command: str, rng: Random) -> Table:
        """The table after a command to a seat's editor, and after the move that it may make."""
        self.require_turn(seat)
        editor = self.spec.editor(self.match.game, self.view(seat))
        if editor is None:
            raise IllegalMove(_("This move is not built in an editor."))
        draft = self.drafts.get(seat) or editor.start()
        notes: Trace = []
        draft = self.match.edit(seat, editor, draft, command, rng, notes)
        table = self._with_trace(seat, "editor", notes)
        if (move := editor.move(draft)) is not None:
            return table.play(seat, move, self.turn(seat))
        return replace(table, drafts={**self.drafts, seat: draft})

    def play_turn(self, seat: Seat, agent: str, move: str, notes: Trace) -> Table:
        """The table after an agent's move, keeping its trace if a replay cannot rebuild it."""
        stand_in = self.occupants[seat].stand_in
        is_rebuilt = not stand_in and can_rebuild(self.match, agent)
        noted = self if is_rebuilt else self._with_trace(seat, "agent", notes)
        table = noted._after(seat, move, stand_in)
        if self.clock and self.has_expert_in(seat):
            return replace(table, clock=self.clock.anew())
        return table

    def timed_out(self) -> Table:
        """The table, ended if a seat has run out of time. If both have, it is a tie."""
        late = self.late()
        return self.end(Ending("timeout", late[0] if len(late) == 1 else None)) if late else self

    def with_clock(self, clock: Clock | None) -> Table:
        return self if clock is self.clock else replace(self, clock=clock)

    def end(self, ending: Ending) -> Table:
        if self.is_over:
            return self
        match = self.match.fork()
        match.end(ending)
        return self.with_match(match)

    def with_match(self, match: Match) -> Table:
        """This table with a match that goes on from its own."""
        moves, counted, known = list(self.moves), list(self.counted), len(self.entries)
        for number, entry in enumerate(match.record.entries[known:], known):
            if isinstance(entry, Move):
                # Only a seat's first move, or a stand-in's, can change whether the game counts.
                if not moves[entry.seat] or (entry.stand_in and counted[entry.seat]):
                    counted[entry.seat] = match.record.counts_for(entry.seat)
                moves[entry.seat] += (number,)
        drafts = self.drafts and {
            seat: draft
            for seat, draft in self.drafts.items()
            if seat in match.to_move and moves[seat] == self.moves[seat]
        }
        table = self.copy(match=match, moves=tuple(moves), counted=tuple(counted), drafts=drafts)
        if self.terms and match.result is not None and not self.is_over:
            return table.copy(before_end=self._before_last_step(match))
        return table

    def copy(self, **changes: object) -> Table:
        """A faster `dataclasses.replace`, for the two copies that each move makes."""
        table = object.__new__(Table)
        object.__setattr__(table, "__dict__", vars(self) | changes)
        return table

    def run(self) -> Table:
        """The table once any luck that is due has been drawn."""
        match = self.match.fork()
        match.run()
        return self if match.state is self.match.state else self.with_match(match)

    def _allows_help(self, seat: Seat) -> bool:
        """Always against the computer, unless the table is set. A stand-in is no computer here."""
        is_against_computer = self.occupants.get(other(seat), _NOBODY).agent is not None
        return self.hints or (is_against_computer and self.terms is None)

    def _before_last_step(self, finished: Match) -> Match:
        """The match without its last move or ending, and without the luck that followed that."""
        entries = finished.record.entries[len(self.entries) :]
        while entries and isinstance(entries.pop(), ChanceOutcome):
            pass
        match = self.match.fork()
        for entry in entries:
            match.replay(entry)
        return match

    def _after(self, seat: Seat, text: str, stand_in: str | None = None) -> Table:
        match = self.match.fork()
        match.play(seat, text, stand_in=stand_in)
        return self.with_match(match)

    def _with_trace(self, seat: Seat, by: Controller, notes: Trace) -> Table:
        if (
            not notes
            or sum(each.seat == seat for each in self.controller_traces) >= MOST_CONTROLLER_TRACES
        ):
            return self
        return replace(
            self,
            controller_traces=(
                *self.controller_traces,
                ControllerTrace(len(self.entries), seat, by, notes),
            ),
        )

    def _repeats(self, seat: Seat, text: str, turn: int, stand_in: str | None) -> bool:
        number = self.moves[seat][turn]
        made = self.entries[number]
        assert isinstance(made, Move)
        if made.stand_in != stand_in:
            return False
        if made.move == text:
            return True
        # What typed text means depends on the position: "hearts" is whichever heart was held.
        then = Match(self.match.game)
        for entry in self.entries[:number]:
            then.replay(entry)
        try:
            return made.move == then.read(seat, text)
        except BadInput:
            return False

    def require_turn(self, seat: Seat) -> None:
        if self.match.result is not None:
            raise InvalidState(_("The game is over."))
        if len(self.occupants) < len(SEATS):
            raise InvalidState(_("The other seat is still free."))
        if seat not in self.match.to_move:
            raise InvalidState(_("It is not your turn."))
        if self.occupants[seat].stand_in:
            raise InvalidState(_("The computer is playing for you. Take your seat back first."))
