"""The faults that the tables show without a game being played, each with a game that meets it."""

from typing import Any

from facedown.engine.automaton import Signal
from facedown.engine.match import Match
from facedown.engine.record import Entry
from facedown.engine.spec import GameSpec
from facedown.engine.trace import Did, Entered, Moved, Trace
from facedown.i18n import _, labelled, with_aside
from facedown.inspector.checks import TableFault, located_faults
from facedown.testing.findings import Findings
from facedown.testing.report import Fault


class Tables:
    """A fault gets the first game that comes to its state, until one is found that it breaks."""

    def __init__(self, spec: GameSpec, findings: Findings) -> None:
        self._findings = findings
        self._faults = {fault: automaton for automaton, fault in located_faults(spec)}
        self._unmet, self._unbroken = set(self._faults), set(self._faults)
        for fault in self._faults:
            self._show(fault, None)
            if fault.state == spec.game.flow.start:
                self._meet(fault, ())

    def note_step(self, before: Match, entry: Entry, trace: Trace) -> None:
        for fault in list(self._unbroken):
            game = (*before.record.entries, entry)
            if fault.overlap and _both_hold(fault, before.state.data, trace):
                self._break(fault, game)
            elif any(isinstance(x, Moved) and x.row.to == fault.state for x in trace):
                self._meet(fault, game)

    def explain(self, game: tuple[Entry, ...], trace: Trace) -> bool:
        """The engine could not go on with this game. Returns whether a faulty table is why."""
        steps = [x for x in trace if isinstance(x, Entered | Moved)][-1:]
        states = [x.row.to if isinstance(x, Moved) else x.state for x in steps]
        for fault in list(self._unbroken):
            if fault.state in states:
                self._break(fault, game)
        return bool(self._faults)

    def _meet(self, fault: TableFault, game: tuple[Entry, ...]) -> None:
        if fault in self._unmet:
            self._unmet.remove(fault)
            self._show(fault, game)

    def _break(self, fault: TableFault, game: tuple[Entry, ...]) -> None:
        self._unmet.discard(fault)
        self._unbroken.remove(fault)
        self._show(fault, game)

    def _show(self, fault: TableFault, game: tuple[Entry, ...] | None) -> None:
        """With the words for its ids, such as x1, which the table alone uses."""
        legend = [labelled(x.id, _(x.says)) for x in fault.mentions]
        message = with_aside(fault.text, "; ".join(legend)) if legend else fault.text
        if self._faults[fault].id != "A0":
            message = labelled(self._faults[fault].id, message)
        self._findings.put(Fault("table", message, game), fault)


def _both_hold(fault: TableFault, data: Any, trace: Trace) -> bool:
    """Whether the guards of two overlapping rows were both true at some point of a step."""
    signal, at_row = trace[0], data
    assert isinstance(signal, Signal)
    for note in trace:
        if isinstance(note, Did):
            data = note.action.run(data, signal)
        elif isinstance(note, Moved):
            guards = (each for row in fault.overlap for each in row.guard)
            if note.row in fault.overlap and all(
                each.input.read(at_row, signal) == each.wanted for each in guards
            ):
                return True
            at_row = data
    return False
