"""A game's automata as plain data, in the current language. Diagrams and the inspector read it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

from facedown import catalog
from facedown.engine.automaton import AT_ONCE, Action, Automaton, Event, Input, Row
from facedown.engine.listing import Listing
from facedown.i18n import _
from facedown.inspector import schemas

AnyAutomaton = Automaton[Any]
Link = Event | Input[Any] | Action[Any]


def automata_of(listing: Listing) -> list[AnyAutomaton]:
    """The rules' automata, outermost first, and then those of the editor and the agents."""
    tops = (listing.game.flow, *listing.controllers)
    return list(dict.fromkeys(automaton for top in tops for automaton in top.family()))


def is_passing(automaton: AnyAutomaton, state: StrEnum) -> bool:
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
) -> tuple[AnyAutomaton | None, list[StrEnum]]:
    """The automaton that this one runs inside, and in which of its states."""
    for host in among:
        # By identity, since two automata may each have a state of the same name.
        states = [
            state
            for state in host.states
            if host.nested.get(state) is automaton or any(state is s for s in automaton.runs_in)
        ]
        if states:
            return host, states
    return None, []


def describe_game(name: str) -> schemas.Design:
    return describe(catalog.listing(name))


def describe(listing: Listing) -> schemas.Design:
    automata, rules = automata_of(listing), set(listing.game.flow.family())
    return {
        "game": listing.game.name,
        "title": _(listing.title),
        "automata": [_automaton(each, automata, each in rules) for each in automata],
    }


def _automaton(
    automaton: AnyAutomaton, among: Sequence[AnyAutomaton], is_rules: bool
) -> schemas.Automaton:
    host, hosting = host_of(automaton, among)
    module = type(automaton.start).__module__
    return {
        "id": automaton.id,
        "title": _(automaton.title),
        "start": automaton.start.value,
        "ends": _names(automaton.ends),
        "private": automaton.private,
        "parent": None if host is None else host.id,
        "runs_in": _names(hosting),
        "role": "rules" if is_rules else "controller",
        "states": [_state(automaton, state) for state in automaton.states],
        "events": _links(events_of(automaton)),
        "inputs": _links(inputs_of(automaton)),
        "actions": _links(actions_of(automaton)),
        "rows": [_row(index, row) for index, row in enumerate(automaton.rows)],
        "source": module.removeprefix("facedown.").replace(".", "/") + ".py",
    }


def _state(automaton: AnyAutomaton, state: StrEnum) -> schemas.State:
    child = automaton.nested.get(state)
    return {
        "id": state.value,
        "label": _(automaton.states[state]),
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
        "to": row.to.value,
        "order": row.order,
    }


def _links(links: Iterable[Link]) -> list[schemas.Term]:
    # An empty message would translate to the catalogue's header.
    return [{"id": x.id, "says": _(x.says), "peer": x.peer and _(x.peer)} for x in links]


def _names(states: Iterable[StrEnum]) -> list[str]:
    return [state.value for state in states]


def _by_number(link: Link) -> tuple[int, str, str]:
    return len(link.id), link.id, link.says
