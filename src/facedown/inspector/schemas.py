"""The JSON that describes a game's automata and their log, in the reader's language."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from facedown.engine.schemas import Doc

Kind = Literal["phase", "event", "objects", "automata", "inputs", "actions"]


class Term(TypedDict):
    """An event, an input or an action."""

    id: str
    says: str
    peer: str


class State(TypedDict):
    id: str
    label: str
    waits: Annotated[bool, Doc("Whether the automaton waits here for an event.")]
    nests: Annotated[str | None, Doc("The automaton that runs inside this state.")]
    ignores: list[str]


class Condition(TypedDict):
    input: str
    value: bool


# `from` is a Python keyword, so this and `Log` cannot use the class syntax.
Row = TypedDict(
    "Row",
    {
        "index": int,
        "from": list[str],
        "event": str,
        "when": list[Condition],
        "do": list[str],
        "to": str,
        "order": int | None,
    },
)


class Automaton(TypedDict):
    id: str
    title: str
    start: str
    ends: list[str]
    private: Annotated[bool, Doc("Whether its steps are secret until the game is over.")]
    parent: str | None
    runs_in: Annotated[list[str], Doc("The states of its parent in which it runs.")]
    role: Literal["rules", "controller"]
    states: list[State]
    events: list[Term]
    inputs: list[Term]
    actions: list[Term]
    rows: list[Row]
    source: Annotated[str, Doc("The file that holds its table.")]


class Design(TypedDict):
    """A game's automata, the outermost first."""

    game: str
    title: str
    automata: list[Automaton]


class Line(TypedDict):
    """A line of the log. A key that does not apply to it is null."""

    kind: Kind
    text: str
    depth: int
    automaton: str | None
    id: Annotated[str | None, Doc("Of an event, an input or an action.")]
    value: Annotated[bool | None, Doc("An input's value.")]
    row: Annotated[int | None, Doc("A transition's index in its automaton's `rows`.")]
    source: Annotated[str | None, Doc("The state that a transition leaves.")]
    state: str | None


class Step(TypedDict):
    """One event from the match's queue, or one run of a seat's editor or agent."""

    move: Annotated[int, Doc("The table's `step` once this is done.")]
    title: str
    states: Annotated[dict[str, str], Doc("The state of each running automaton of the rules.")]
    lines: list[Line]


Log = TypedDict(
    "Log",
    {
        "open": Annotated[
            bool, Doc("True once the game is over: then earlier steps hide nothing.")
        ],
        "from": Annotated[int, Doc("The number of the first step in this reply.")],
        "steps": list[Step],
    },
)
