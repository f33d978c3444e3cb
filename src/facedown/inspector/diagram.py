"""The boxes and arrows of each diagram, without layout. DOT, Mermaid and SVG are made from it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from facedown.engine.automaton import AT_ONCE, NESTED_ENDED
from facedown.engine.interruptions import RESIGNED, START_AGAIN, STOPPED
from facedown.i18n import _, join_list
from facedown.inspector import schemas
from facedown.text import wrap

Kind = Literal["graph", "links", "nesting"]

_INTERRUPTIONS = {RESIGNED.id, STOPPED.id, START_AGAIN.id}
# In columns, so that a picture fits a side panel.
_NAME_WIDTH, _SENTENCE_WIDTH, _PEER_WIDTH = 18, 40, 8
_MANY_ARROWS = 12


class Shape(StrEnum):
    """Each value is also the element's class in SVG."""

    WAITING = "state waiting"
    PASSING = "state passing"
    END = "state end"
    START = "start"
    ANY = "any"
    RULES = "automaton rules"
    CONTROLLER = "automaton controller"
    CARD = "card"
    PEER = "peer"


class Text(NamedTuple):
    words: str
    tag: str = ""  # An id, set in bold before the words.
    small: bool = False


class Box(NamedTuple):
    id: str
    shape: Shape
    lines: tuple[Text, ...]
    title: str  # Its tooltip.


class Caption(NamedTuple):
    id: str
    words: str
    title: str


class Arrow(NamedTuple):
    """Rows that join the same two states share one arrow, with a caption for each."""

    tail: str
    head: str
    captions: tuple[Caption, ...] = ()
    dashed: bool = False

    @property
    def lines(self) -> list[str]:
        return [line for caption in self.captions for line in caption.words.split("\n")]


@dataclass(frozen=True)
class Figure:
    """One diagram: a transition graph, a link scheme or the nesting of a game's automata."""

    name: str  # Such as `A3`, `A3-links` or `nesting`.
    kind: Kind
    automaton: str | None
    title: str
    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)


def figures_of(game: schemas.Design) -> Iterator[Figure]:
    """Every diagram of a game that `describe` has described."""
    yield nesting(game)
    for automaton in game["automata"]:
        yield graph(automaton, game)
        yield links(automaton)


def graph(automaton: schemas.Automaton, game: schemas.Design) -> Figure:
    """The transition graph."""
    name = automaton["id"]
    figure = Figure(name, "graph", name, f"{name} {automaton['title']}")
    start, anywhere = f"{name}-start", f"{name}-any"
    figure.boxes.append(Box(start, Shape.START, (), _("It starts here.")))
    figure.boxes.extend(_state(state, automaton, game) for state in automaton["states"])
    figure.arrows.append(Arrow(start, f"{name}-state-{automaton['start']}"))

    joins: dict[tuple[str, str], list[Caption]] = defaultdict(list)
    for row in automaton["rows"]:
        tails = {source: f"{name}-state-{source}" for source in row["from"]}
        for source, tail in ({"any": anywhere} if _is_general(row, automaton) else tails).items():
            sources = row["from"] if tail == anywhere else [source]
            caption = Caption(
                f"{name}-row-{row['index']}-{source}",
                _short_label(row),
                _tooltip(row, sources, automaton),
            )
            joins[tail, f"{name}-state-{row['to']}"].append(caption)
    for (tail, head), captions in joins.items():
        if len(joins) > _MANY_ARROWS and len(captions) == 1:
            # The actions go on a line of their own, as each label widens the whole picture.
            captions = [captions[0]._replace(words=captions[0].words.replace(" /", "\n/"))]
        figure.arrows.append(Arrow(tail, head, tuple(captions), dashed=tail == anywhere))
    if any(tail == anywhere for tail, _head in joins):
        title = _("These transitions leave every state that waits.")
        figure.boxes.append(Box(anywhere, Shape.ANY, (Text(_("any state")),), title))
    return figure


def _is_general(row: schemas.Row, automaton: schemas.Automaton) -> bool:
    """Whether to draw a row once, from "any state", and not from each of its states."""
    waiting = {state["id"] for state in automaton["states"] if state["waits"]}
    return waiting <= set(row["from"]) and (row["event"] in _INTERRUPTIONS or len(waiting) > 2)


def _state(state: schemas.State, automaton: schemas.Automaton, game: schemas.Design) -> Box:
    nested = [
        each
        for each in game["automata"]
        if each["parent"] == automaton["id"] and state["id"] in each["runs_in"]
    ]
    lines = [Text(words) for words in wrap(state["label"], _NAME_WIDTH)]
    lines += [Text(inner["title"], inner["id"], small=True) for inner in nested]
    title = [state["label"], *(f"{inner['id']} {inner['title']}" for inner in nested)]
    if state["ignores"]:
        title.append(_("Ignores {events}").format(events=join_list(state["ignores"])))
    resting = Shape.END if state["id"] in automaton["ends"] else Shape.PASSING
    shape = Shape.WAITING if state["waits"] else resting
    return Box(f"{automaton['id']}-state-{state['id']}", shape, tuple(lines), "\n".join(title))


def _short_label(row: schemas.Row) -> str:
    """Such as `e2 [x2 ¬x3] / z3`."""
    parts = [] if row["order"] is None else [f"{row['order']}:"]
    parts.append(row["event"])
    if guard := " ".join(("" if x["value"] else "¬") + x["input"] for x in row["when"]):
        parts.append(f"[{guard}]")
    if row["do"]:
        parts += ["/", *row["do"]]
    return " ".join(parts)


def _tooltip(row: schemas.Row, sources: list[str], automaton: schemas.Automaton) -> str:
    says = {
        x["id"]: x["says"] for x in automaton["events"] + automaton["inputs"] + automaton["actions"]
    }
    labels = {state["id"]: state["label"] for state in automaton["states"]}
    lines = [
        f"{join_list(labels[source] for source in sources)} → {labels[row['to']]}",
        f"{row['event']} {says[row['event']]}",
    ]
    for each in row["when"]:
        answer = _("{id} {question}? yes") if each["value"] else _("{id} {question}? no")
        lines.append(answer.format(id=each["input"], question=says[each["input"]]))
    return "\n".join([*lines, *(f"{action} {says[action]}" for action in row["do"])])


def links(automaton: schemas.Automaton) -> Figure:
    """The link scheme: a card for what passes between the automaton and each of its peers."""
    name = automaton["id"]
    figure = Figure(f"{name}-links", "links", name, f"{name} {automaton['title']}")
    nested = ", ".join(dict.fromkeys(s["nests"] for s in automaton["states"] if s["nests"]))
    headings: dict[Literal["events", "inputs", "actions"], str] = {
        "events": _("Events"),
        "inputs": _("Input variables"),
        "actions": _("Output actions"),
    }
    for kind, heading in headings.items():
        by_peer: dict[str, list[schemas.Term]] = defaultdict(list)
        for link in automaton[kind]:
            if link["id"] != AT_ONCE.id:
                by_peer[nested if link["id"] == NESTED_ENDED.id else link["peer"]].append(link)
        for number, (peer, shared) in enumerate(by_peer.items()):
            card, end = f"{name}-{kind}-{number}", f"{name}-{kind}-{number}-peer"
            lines = [Text(heading, small=True)]
            lines += [
                Text(words, "" if index else link["id"])
                for link in shared
                for index, words in enumerate(wrap(link["says"], _SENTENCE_WIDTH))
            ]
            title = "\n".join(f"{link['id']} {link['says']}" for link in shared)
            figure.boxes.append(Box(card, Shape.CARD, tuple(lines), title))
            # A name with no spaces stays whole, or Japanese would break in mid-word.
            label = wrap(peer, _PEER_WIDTH) if " " in peer else [peer]
            figure.boxes.append(Box(end, Shape.PEER, tuple(map(Text, label)), peer))
            ends = (card, end) if kind == "actions" else (end, card)
            figure.arrows.append(Arrow(*ends, dashed=kind == "inputs"))
    return figure


def nesting(game: schemas.Design) -> Figure:
    """Which automaton runs inside which, and in what states."""
    figure = Figure("nesting", "nesting", None, game["title"])
    by_id = {automaton["id"]: automaton for automaton in game["automata"]}
    for name, automaton in sorted(by_id.items()):
        is_rules = automaton["role"] == "rules"
        role = _("rules") if is_rules else _("a seat's controller")
        figure.boxes.append(
            Box(
                f"nest-{name}",
                Shape.RULES if is_rules else Shape.CONTROLLER,
                (Text(automaton["title"], name), Text(role, small=True)),
                f"{name} {automaton['title']}\n{automaton['source']}",
            )
        )
        if parent := by_id.get(automaton["parent"] or ""):
            labels = [s["label"] for s in parent["states"] if s["id"] in automaton["runs_in"]]
            captions = tuple(
                Caption(
                    f"nest-{name}-in-{number}",
                    label,
                    _("{inner} runs while {outer} is in this state.").format(
                        inner=name, outer=parent["id"]
                    ),
                )
                for number, label in enumerate(labels)
            )
            figure.arrows.append(
                Arrow(f"nest-{parent['id']}", f"nest-{name}", captions, dashed=not is_rules)
            )
    return figure
