"""The lines of a log, and the words for each kind of note."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from facedown.engine.automaton import AT_ONCE, Automaton, Signal
from facedown.engine.trace import Did, Entered, Left, Moved, Note, Read
from facedown.errors import BadInput
from facedown.i18n import _, current_language, labelled
from facedown.inspector.describe import state_label
from facedown.inspector.schemas import Kind
from facedown.text import fold, printable, quote

SWITCHES: tuple[Kind, ...] = ("objects", "automata", "inputs", "actions")

# Signs, not words, so that a log has the same shape in every language.
_FORMS = {"phase": "== {text} ==", "event": "# {indent}{text}", "objects": "* {text}"}


class Line(NamedTuple):
    kind: Kind
    text: str
    depth: int = 0
    automaton: str | None = None
    id: str | None = None
    value: bool | None = None
    row: int | None = None
    source: str | None = None
    state: str | None = None


def read_switches(text: str) -> frozenset[Kind]:
    """The kinds of line that `automata,inputs` or `all` asks for."""
    words = fold(text).replace(",", " ").split()
    if not words or not set(words) <= {*SWITCHES, "all"}:
        message = _("--trace takes all, or any of {kinds}, not {text}.")
        raise BadInput(message.format(kinds=",".join(SWITCHES), text=quote(text)))
    chosen = (kind for kind in SWITCHES if kind in words or "all" in words)
    return frozenset[Kind](("phase", "event", *chosen))


def format_line(line: Line) -> str:
    form = _FORMS.get(line.kind, "  {indent}{text}")
    return form.format(indent="  " * line.depth, text=line.text)


def lines_of(notes: Iterable[Note]) -> Iterator[Line]:
    """A line for each note, nested as the automata are. The notes must be redacted already."""
    inside: list[str] = []
    for note in notes:
        if isinstance(note, Left):
            inside.pop()
        if line := _line(note):
            owner = line.automaton or (inside[-1] if inside and line.kind != "event" else None)
            yield line._replace(depth=len(inside), automaton=owner)
        if isinstance(note, Entered):
            inside.append(note.automaton.id)


def _line(note: Note) -> Line | None:
    match note:
        case Signal(event=event, text=text):
            said = f"{event.id} {_(event.says)}"
            return Line("event", labelled(said, printable(text)) if text else said, id=event.id)
        case Entered(automaton, state, event):
            sentence = (
                _("{automaton} waits in {state}")
                if event is None
                else _("{automaton} takes {event} in {state}")
            ).format(
                automaton=f"{automaton.id} ({_(automaton.title)})",
                state=_state(automaton, state),
                event=event and event.id,
            )
            return Line("automata", f"{{ {sentence}", automaton=automaton.id, state=str(state))
        case Read(question, value):
            answer = _("{id} {question}? yes") if value else _("{id} {question}? no")
            text = answer.format(id=question.id, question=_(question.says))
            return Line("inputs", text, id=question.id, value=value)
        case Did(action):
            return Line("actions", f"{action.id} {_(action.says)}", id=action.id)
        case Moved(automaton, source, row):
            before, after = _state(automaton, source), _state(automaton, row.to)
            cause = "" if row.event is AT_ONCE else f" ({row.event.id})"
            return Line(
                "automata",
                f"{automaton.id}: {before} -> {after}{cause}",
                row=automaton.rows.index(row),
                source=str(source),
                state=str(row.to),
            )
        case Left(automaton, state):
            sentence = _("{automaton} rests in {state}").format(
                automaton=automaton.id, state=_state(automaton, state)
            )
            return Line("automata", f"}} {sentence}", automaton=automaton.id, state=str(state))
    return None


def _state(automaton: Automaton[Any], state: str) -> str:
    """A state's name in the code is English, so other readers get its label in the diagram."""
    return str(state) if current_language() == "en" else f"[{state_label(automaton, state)}]"
