"""Turns a match's trace into a log, leaving out what one seat may not know.

A trace holds secrets, so everything that shows one must go through this module.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, cast

from facedown import registry
from facedown.engine.automaton import Path, Signal
from facedown.engine.interruptions import START_AGAIN, STOPPED
from facedown.engine.match import Match
from facedown.engine.trace import Called, Entered, Rested, Trace
from facedown.engine.turn import SEATS, Seat
from facedown.i18n import _, join_list
from facedown.inspector import schemas
from facedown.inspector.describe import state_label
from facedown.inspector.lines import Line, lines_of
from facedown.text import printable


@dataclass(frozen=True)
class Step:
    """One event from the match's queue, or one run of a seat's controller."""

    move: int  # How many moves have been made once it is done.
    title: str
    states: dict[str, str]
    lines: list[Line]
    private: bool  # Whether this reader had to wait for the end to see all of it.

    def to_json(self) -> schemas.Step:
        lines = [cast(schemas.Line, line._asdict()) for line in self.lines]
        return {"move": self.move, "title": self.title, "states": self.states, "lines": lines}


class _Run(NamedTuple):
    """The notes of one step."""

    notes: Trace
    move: int
    before: Path
    after: Path

    @property
    def opening(self) -> Called | Signal | None:
        first = self.notes[0] if self.notes else None
        return first if isinstance(first, Called | Signal) else None

    def hides_from(self, seat: Seat | None) -> bool:
        opening = self.opening
        if isinstance(opening, Signal):
            # A chance event is no seat's own, and simultaneous moves are partly the other's.
            is_own = seat is not None and opening.seat == seat and not opening.moves
            return opening.event.secret and not is_own
        if opening is None or opening.seat == seat:
            return False
        return any(isinstance(note, Entered) and note.automaton.private for note in self.notes)

    @property
    def is_editing(self) -> bool:
        return isinstance(self.opening, Called) and self.opening.by == "editor"


def read_log(match: Match, seat: Seat | None, *, open: bool = False, start: int = 0) -> list[Step]:
    """The steps from `start` on. All is shown once the game is over, or with `open`."""
    return _read(match, _runs(match), seat, open, start)


class Follower:
    """Reads a growing log piece by piece, while the reader's seat may change."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._runs_read = 0

    def new_steps(self, seat: Seat | None, *, open: bool = False) -> list[Step]:
        runs = list(islice(_runs(self._match), self._runs_read, None))
        self._runs_read += len(runs)
        return _read(self._match, runs, seat, open)


def _read(
    match: Match, runs: Iterable[_Run], seat: Seat | None, open: bool, start: int = 0
) -> list[Step]:
    open = open or match.result is not None
    # Even the number of another person's edits would say something about their secret.
    known = (run for run in runs if open or not (run.is_editing and run.hides_from(seat)))
    return [_step(match, run, seat, open) for run in islice(known, start, None)]


def _runs(match: Match) -> Iterator[_Run]:
    notes: Trace = []
    move = 0
    before: Path = ()
    for note in match.trace or []:
        if not isinstance(note, Rested):
            notes.append(note)
            continue
        if notes and isinstance(first := notes[0], Signal):
            move += first.seat is not None or first.event is STOPPED
        yield _Run(notes, move, before, note.path)
        notes, before = [], note.path


def _step(match: Match, run: _Run, seat: Seat | None, open: bool) -> Step:
    flow, opening, private = match.game.flow, run.opening, run.hides_from(seat)
    hidden = private and not open
    if opening is None:
        lines = _creation(match)
    elif isinstance(opening, Called):
        lines = [_call(match, opening), *(_redacted(run) if hidden else lines_of(run.notes))]
    else:
        told = opening._replace(text=_text_of(opening, match, seat, hidden=hidden))
        lines = [_actor(match, opening), *lines_of([told, *run.notes[1:]])]
    title = next((line for line in lines if line.kind == "event"), lines[0]).text

    restarts = isinstance(opening, Signal) and opening.event is START_AGAIN
    if run.before[:1] != run.after[:1] and not restarts:
        lines.append(Line("phase", state_label(flow, run.after[0])))
    was_playing = bool(run.before) and run.before[0] not in flow.ends
    if was_playing and (restarts or run.after[0] in flow.ends):
        lines += _ending(match)
    states = {automaton.id: str(state) for automaton, state in flow.along(run.after)}
    return Step(run.move, title, states, lines, private)


def _text_of(signal: Signal, match: Match, reader: Seat | None, *, hidden: bool) -> str:
    """What came with an event: a move, a chance outcome, or both seats' simultaneous moves."""
    show = registry.spec(match.game.name).presenter.show_notation
    if not signal.moves:
        return _("(secret)") if hidden else show(signal.text, match.game)
    return join_list(
        _("(secret)") if hidden and seat != reader else show(move, match.game)
        for seat, move in enumerate(signal.moves)
    )


def _redacted(run: _Run) -> list[Line]:
    """The waiting automata, with one line in place of all that a private one did."""
    depth = len(run.before)
    hosts = [*run.notes[1 : depth + 1], *run.notes[-depth:]]
    private = next(n.automaton for n in run.notes if isinstance(n, Entered) and n.automaton.private)
    text = _("{automaton} runs in secret, until the game is over").format(
        automaton=f"{private.id} ({_(private.title)})"
    )
    lines = list(lines_of(hosts))
    return [*lines[:depth], Line("automata", text, depth, private.id), *lines[depth:]]


def _creation(match: Match) -> list[Line]:
    title = _(registry.spec(match.game.name).title)
    seated = _("Seat {seat} is created, with its controller {name}")
    return [
        Line("objects", _("The match of {game} is created").format(game=title)),
        *(_about(match, seat, seated) for seat in SEATS),
    ]


def _ending(match: Match) -> list[Line]:
    title = _(registry.spec(match.game.name).title)
    unseated = _("Seat {seat} ends, with its controller {name}")
    return [
        *(_about(match, seat, unseated) for seat in SEATS),
        Line("objects", _("The match of {game} ends").format(game=title)),
    ]


def _call(match: Match, called: Called) -> Line:
    if called.by == "editor":
        return _about(match, called.seat, _("Seat {seat}: {name} works in the editor"))
    return _about(match, called.seat, _("Seat {seat}: {name} thinks"))


def _actor(match: Match, signal: Signal) -> Line:
    if signal.seat is None or signal.event is STOPPED:
        return Line("objects", _("The match puts an event on its own queue"))
    return _about(match, signal.seat, _("Seat {seat}: {name} puts an event on the match's queue"))


def _about(match: Match, seat: Seat, sentence: str) -> Line:
    name = printable(registry.shown_name(match.record.names[seat]))
    return Line("objects", sentence.format(seat=seat, name=name))
