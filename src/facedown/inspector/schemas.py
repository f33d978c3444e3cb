"""The JSON that describes a game's automata and their log, in the reader's language."""

from typing import Literal

from typing_extensions import TypedDict

Kind = Literal["phase", "event", "objects", "automata", "inputs", "actions"]


class Term(TypedDict):
    """An event, an input or an action."""

    id: str
    says: str
    peer: str


class State(TypedDict):
    id: str
    label: str
    waits: bool
    nests: str | None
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
    """`runs_in` names states of its `parent`, and `source` is the file that holds its table."""

    id: str
    title: str
    start: str
    ends: list[str]
    private: bool
    parent: str | None
    runs_in: list[str]
    role: Literal["rules", "controller"]
    states: list[State]
    events: list[Term]
    inputs: list[Term]
    actions: list[Term]
    rows: list[Row]
    source: str


class Design(TypedDict):
    """A game's automata, the outermost first."""

    game: str
    title: str
    automata: list[Automaton]


class Line(TypedDict):
    """A line of the log. Only a transition has a `row`."""

    kind: Kind
    text: str
    depth: int
    automaton: str | None
    id: str | None
    value: bool | None
    row: int | None
    source: str | None
    state: str | None


class Step(TypedDict):
    """One event from the match's queue, or one run of a seat's editor or agent.

    `move` is the table's `step` afterwards, and `states` has those of the rules' automata.
    """

    move: int
    title: str
    states: dict[str, str]
    lines: list[Line]


Log = TypedDict("Log", {"open": bool, "from": int, "steps": list[Step]})
