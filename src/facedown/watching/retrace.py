"""Rebuilds a trace from a record, so that a match need not be traced while it is played."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from facedown import catalog
from facedown.core.game import AnyGame
from facedown.core.match import Match
from facedown.core.record import RESIGN, Entry, Move, Record
from facedown.core.trace import Controller, Trace
from facedown.core.turn import Seat


class Thought(NamedTuple):
    """A controller's notes that no record could give back."""

    after: int  # How many entries the record had.
    seat: Seat
    by: Controller
    notes: Trace


class Robots(NamedTuple):
    """Which moves of a record were a built-in agent's."""

    agents: Sequence[str | None]  # By seat.
    since: int = 0  # The entries before this one came from another game.


class Retracer:
    """Follows a growing record."""

    def __init__(self, game: AnyGame, players: tuple[str, str], robots: Robots) -> None:
        self.match = Match(game, players, trace=[])
        self._robots = robots
        self._thoughts_hosted = 0

    def catch_up(self, entries: Sequence[Entry], thoughts: Sequence[Thought] = ()) -> None:
        for entry in entries[len(self.match.record.entries) :]:
            self._host(thoughts)
            if isinstance(entry, Move) and entry.move != RESIGN:
                self._think_again(entry.seat)
            self.match.replay(entry)
        self._host(thoughts)

    def _host(self, thoughts: Sequence[Thought]) -> None:
        for thought in thoughts[self._thoughts_hosted :]:
            if thought.after > len(self.match.record.entries):
                return
            self.match.host(thought.seat, thought.by, thought.notes)
            self._thoughts_hosted += 1

    def _think_again(self, seat: Seat) -> None:
        agent = self._robots.agents[seat]
        played_here = len(self.match.record.entries) >= self._robots.since
        if agent is not None and played_here and can_rebuild(self.match, agent):
            turn = self.match.offer(seat, Random(0))
            catalog.agent(self.match.game.name, agent)(turn)  # Its steps count, not its move.
            self.match.host(seat, "agent", turn.trace or [])


def can_rebuild(match: Match, agent: str) -> bool:
    """Whether running an agent again in this position takes the steps that it took then."""
    return any(
        controller.rebuilt_for == agent and match.state.path[-1] in controller.runs_in
        for controller in catalog.listing(match.game.name).controllers
    )


def retrace(record: Record, thoughts: Sequence[Thought] = ()) -> Match:
    """A traced match at the end of a record, which knows an agent only by its player's name."""
    retracer = Retracer(record.game, record.players, Robots(record.players))
    retracer.catch_up(record.entries, thoughts)
    return retracer.match
