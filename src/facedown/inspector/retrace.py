"""Rebuilds a trace from a record, so that a match need not be traced while it is played."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from facedown import registry
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, Entry, Move, Record
from facedown.engine.trace import Controller, Trace
from facedown.engine.turn import Seat


class ControllerTrace(NamedTuple):
    """The trace of an editor or an agent that cannot be rebuilt from the record."""

    after: int  # How many entries the record had.
    seat: Seat
    by: Controller
    notes: Trace


class ReplayableAgents(NamedTuple):
    """Which moves of a record were a built-in agent's."""

    agents: Sequence[str | None]  # By seat.
    since: int = 0  # The entries before this one came from another game.


class Retracer:
    """Replays a growing record into a traced match."""

    def __init__(
        self, game: AnyGame, players: tuple[str, str], replayable_agents: ReplayableAgents
    ) -> None:
        self.match = Match(game, players, trace=[])
        self._replayable_agents = replayable_agents
        self._traces_appended = 0

    def catch_up(
        self, entries: Sequence[Entry], controller_traces: Sequence[ControllerTrace] = ()
    ) -> None:
        for entry in entries[len(self.match.record.entries) :]:
            self._append_traces(controller_traces)
            if isinstance(entry, Move) and entry.move != RESIGN:
                self._rerun_agent(entry.seat)
            self.match.replay(entry)
        self._append_traces(controller_traces)

    def _append_traces(self, controller_traces: Sequence[ControllerTrace]) -> None:
        for trace in controller_traces[self._traces_appended :]:
            if trace.after > len(self.match.record.entries):
                return
            self.match.append_trace(trace.seat, trace.by, trace.notes)
            self._traces_appended += 1

    def _rerun_agent(self, seat: Seat) -> None:
        agent = self._replayable_agents.agents[seat]
        played_here = len(self.match.record.entries) >= self._replayable_agents.since
        if agent is not None and played_here and can_rebuild(self.match, agent):
            turn = self.match.turn_for(seat, Random(0))
            registry.agent(self.match.game.name, agent)(turn)  # Its steps count, not its move.
            self.match.append_trace(seat, "agent", turn.trace or [])


def can_rebuild(match: Match, agent: str) -> bool:
    """Whether running an agent again in this position takes the steps that it took then."""
    return any(
        controller.rebuilt_for == agent and match.state.path[-1] in controller.runs_in
        for controller in registry.spec(match.game.name).controllers
    )


def retrace(record: Record, controller_traces: Sequence[ControllerTrace] = ()) -> Match:
    """A traced match at the end of a record, which knows an agent only by its player's name."""
    retracer = Retracer(record.game, record.players, ReplayableAgents(record.players))
    retracer.catch_up(record.entries, controller_traces)
    return retracer.match
