"""Prints the automata's log as it grows."""

from collections.abc import Iterable

from facedown.engine.match import Match
from facedown.engine.presenter import Span
from facedown.engine.turn import Seat
from facedown.i18n import _
from facedown.inspector.lines import format_line
from facedown.inspector.log import Follower, Step, read_log
from facedown.inspector.schemas import Kind
from facedown.terminal.console import Console

_STYLES = {
    "phase": "bold",
    "event": "bold magenta",
    "objects": "dim",
    "automata": "blue",
    "inputs": "cyan",
    "actions": "green",
}


class TracePrinter:
    """Prints each new step of a match's trace, for `--trace`. An untraced match has none."""

    def __init__(self, match: Match, kinds: frozenset[Kind], console: Console) -> None:
        self._match = match
        self._follower = Follower(match)
        self._kinds = kinds
        self._console = console

    def follow(self, seat: Seat | None) -> None:
        """Print the new steps, as far as this seat may know them."""
        show(self._follower.new_steps(seat), self._kinds, self._console)

    def reveal(self, seat: Seat | None) -> None:
        """Once the game has ended, print in full the steps that were kept from this seat."""
        if kept := [step for step in read_log(self._match, seat, open=True) if step.private]:
            self._console.draw([[Span(f"== {_('What was secret')} ==", _STYLES["phase"])]])
            show(kept, self._kinds - {"phase"}, self._console)

    def reset(self) -> None:
        """After "Start again": of the old trace, keep only the state that it led to."""
        if self._match.trace is not None:
            del self._match.trace[:-1]
        self._follower = Follower(self._match)


def show(steps: Iterable[Step], kinds: frozenset[Kind], console: Console) -> None:
    lines = (line for step in steps for line in step.lines if line.kind in kinds)
    console.draw([Span(format_line(line), _STYLES[line.kind])] for line in lines)
