"""A game's automata as plain data, in the current language. Diagrams and the inspector read it."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from facedown import registry
from facedown.engine.automaton import AT_ONCE, Action, Automaton, Event, Input, Row
from facedown.engine.spec import GameSpec
from facedown.i18n import _
from facedown.inspector import schemas
from facedown.text import label_of, printable

AnyAutomaton = Automaton[Any]
Link = Event | Input[Any] | Action[Any]


def automata_of(spec: GameSpec) -> list[AnyAutomaton]:
    """The rules' automata, outermost first, and then those of the editor and the agents."""
    tops = (spec.game.flow, *spec.controllers)
    return list(dict.fromkeys(automaton for top in tops for automaton in top.family()))


def is_passing(automaton: AnyAutomaton, state: str) -> bool:
    """Whether the automaton leaves this state at once, with no event."""
    return (state, AT_ONCE) in automaton.table


def events_of(automaton: AnyAutomaton) -> list[Event]:
    """Those that it has rows for, and those that it hands to a nested automaton."""
    return sorted(automaton.events | {row.event for row in automaton.rows}, key=_by_number)


def inputs_of(automaton: AnyAutomaton) -> list[Input[Any]]:
    return sorted({each.input for row in automaton.rows for each in row.guard}, key=_by_number)


def actions_of(automaton: AnyAutomaton) -> list[Action[Any]]:
    return sorted({action for row in automaton.rows for action in row.do}, key=_by_number)


def host_of(
    automaton: AnyAutomaton, among: Sequence[AnyAutomaton]
) -> tuple[AnyAutomaton | None, list[str]]:
    """The automaton that this one runs inside, and in which of its states."""
    for host in among:
        if states := [state for state in host.states if host.nested.get(state) is automaton]:
            return host, states
    # Two automata may each have a state of the same name, so one where it is a slot comes first.
    for only_slots in (True, False):
        for host in (x for x in among if x is not automaton):
            states = [x for x in host.states if any(_is_same(x, y) for y in automaton.runs_in)]
            if any(state in host.slots or not only_slots for state in states):
                return host, states
    return None, []


def _is_same(state: str, other: str) -> bool:
    """Members of two different enums are different states, even if they are equal as strings."""
    return state is other or (state == other and str in (type(state), type(other)))


def state_label(automaton: AnyAutomaton, state: str) -> str:
    return _words(automaton.states.get(state) or label_of(state))


def describe_game(name: str) -> schemas.Design:
    return describe(registry.spec(name))


def describe(spec: GameSpec) -> schemas.Design:
    automata, rules = automata_of(spec), set(spec.game.flow.family())
    return {
        "game": spec.game.name,
        "title": _words(spec.title),
        "automata": [_automaton(each, automata, each in rules, spec) for each in automata],
    }


def _automaton(
    automaton: AnyAutomaton, among: Sequence[AnyAutomaton], is_rules: bool, spec: GameSpec
) -> schemas.Automaton:
    host, hosting = host_of(automaton, among)
    # A faulty table may use states that it does not declare. It is drawn all the same.
    used = [automaton.start, *(x for row in automaton.rows for x in (*row.sources, row.to))]
    states = dict.fromkeys([*automaton.states, *used])
    return {
        "id": automaton.id,
        "title": _words(automaton.title),
        "start": str(automaton.start),
        "ends": _names(automaton.ends),
        "private": automaton.private,
        "parent": None if host is None else host.id,
        "runs_in": _names(hosting),
        "role": "rules" if is_rules else "controller",
        "states": [_state(automaton, state) for state in states],
        "events": _links(events_of(automaton)),
        "inputs": _links(inputs_of(automaton)),
        "actions": _links(actions_of(automaton)),
        "rows": [_row(index, row) for index, row in enumerate(automaton.rows)],
        "source": _source(automaton, spec),
    }


def _source(automaton: AnyAutomaton, spec: GameSpec) -> str:
    """The file that declares its states, or else the game's. The host's folders are left out."""
    module = (spec.game if type(automaton.start) is str else type(automaton.start)).__module__
    if module.startswith("facedown."):
        return module.removeprefix("facedown.").replace(".", "/") + ".py"
    return Path(getattr(sys.modules.get(module), "__file__", None) or module).name


def _state(automaton: AnyAutomaton, state: str) -> schemas.State:
    child = automaton.nested.get(state)
    return {
        "id": str(state),
        "label": state_label(automaton, state),
        "waits": state not in automaton.ends and not is_passing(automaton, state),
        "nests": None if child is None else child.id,
        "ignores": [event.id for event in automaton.ignores.get(state, ())],
    }


def _row(index: int, row: Row[Any]) -> schemas.Row:
    return {
        "index": index,
        "from": _names(row.sources),
        "event": row.event.id,
        "when": [{"input": each.input.id, "value": each.wanted} for each in row.guard],
        "do": [action.id for action in row.do],
        "to": str(row.to),
        "order": row.order,
    }


def _links(links: Iterable[Link]) -> list[schemas.Term]:
    return [{"id": x.id, "says": _words(x.says), "peer": _words(x.peer)} for x in links]


def _words(message: str) -> str:
    return printable(_(message).replace("\n", " "))


def _names(states: Iterable[str]) -> list[str]:
    return [str(state) for state in states]


def _by_number(link: Link) -> tuple[int, str, str]:
    return len(link.id), link.id, link.says
