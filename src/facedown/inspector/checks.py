"""Static checks of a game's automata, such as reachability and determinism. No game is run."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import Any

from facedown.engine.automaton import AT_ONCE, NESTED_ENDED, Event, Input, Row
from facedown.engine.interruptions import RESIGNED, START_AGAIN, STOPPED
from facedown.engine.listing import Listing
from facedown.i18n import _
from facedown.inspector.describe import (
    AnyAutomaton,
    actions_of,
    automata_of,
    events_of,
    host_of,
    inputs_of,
    is_passing,
)

Answers = dict[Input[Any], bool]

_INTERRUPTIONS = (RESIGNED, STOPPED, START_AGAIN)


def faults_of(listing: Listing) -> list[str]:
    """A sentence for each fault in the tables of a game, its editor and its agents."""
    automata, flow = automata_of(listing), listing.game.flow
    faults = list(_shared_ids(automata))
    for automaton in automata:
        found = table_faults(automaton)
        if automaton in flow.family():
            found += _ambiguous_waits(automaton)
        if automaton is flow:
            found += _missing_interruptions(automaton)
        if automaton in listing.controllers:
            found += _misplaced_controller(automaton, automata)
        faults += [f"{automaton.id}: {fault}" for fault in found]
    return faults


def table_faults(automaton: AnyAutomaton) -> list[str]:
    """The faults that one automaton has, wherever it runs."""
    # The other checks take each state to be known.
    if unknown := list(_unknown_states(automaton)):
        return unknown
    checks = (_dead_states, _guard_faults, _unanswered_events, _unused_rows, _unstable_states)
    return [fault for check in checks for fault in check(automaton)]


def _unknown_states(automaton: AnyAutomaton) -> Iterator[str]:
    named = [automaton.start, *automaton.ends, *automaton.nested, *automaton.slots]
    named += [*automaton.ignores, *(s for row in automaton.rows for s in (*row.sources, row.to))]
    for state in dict.fromkeys(named):
        if state not in automaton.states:
            yield _("The state {state} is used, but is not among its states.").format(state=state)


def _dead_states(automaton: AnyAutomaton) -> Iterator[str]:
    # Resigning leads from anywhere to the end, so counting it would hide every trap.
    arcs = _arcs(automaton, lambda row: row.event not in _INTERRUPTIONS)
    reached = _reachable([automaton.start], arcs)
    ending = _reachable(automaton.ends, [(to, source) for source, to in arcs])
    for state in automaton.states:
        if state not in reached:
            yield _("The state {state} cannot be reached.").format(state=state)
        if state not in ending:
            yield _("No end can be reached from the state {state}.").format(state=state)


def _guard_faults(automaton: AnyAutomaton) -> Iterator[str]:
    """Inputs count as independent: a table must be sound whatever they answer."""
    number = automaton.rows.index
    for (state, event), rows in automaton.table.items():
        for one, other in combinations(rows, 2):
            ordered = None not in (one.order, other.order) and one.order != other.order
            if not ordered and (case := _case([one, other], [])) is not None:
                message = _(
                    "In the state {state}, rows {one} and {other} both take {event}, "
                    "with no stated order."
                )
                shared = _with_guard(event, case)
                yield message.format(
                    state=state, event=shared, one=number(one), other=number(other)
                )
        for place, row in enumerate(rows):
            earlier = [each for each in rows[:place] if each.order != row.order]
            if _case([row], earlier) is None:
                message = _("In the state {state}, row {row} can never be taken.")
                yield message.format(state=state, row=number(row))
        if (case := _case([], rows)) is not None:
            message = _("In the state {state}, no row takes {event}.")
            yield message.format(state=state, event=_with_guard(event, case))


def _case(holding: Sequence[Row[Any]], failing: Sequence[Row[Any]]) -> Answers | None:
    """Answers under which some rows' guards all hold and other rows' all fail, if there are any."""
    answers: Answers = {}
    for condition in (each for row in holding for each in row.guard):
        if answers.setdefault(condition.input, condition.wanted) != condition.wanted:
            return None
    return _refute(failing, answers)


def _refute(rows: Sequence[Row[Any]], answers: Answers) -> Answers | None:
    if not rows:
        return answers
    guard = rows[0].guard
    if any(answers.get(each.input, each.wanted) != each.wanted for each in guard):
        return _refute(rows[1:], answers)
    for each in guard:
        if each.input not in answers:
            found = _refute(rows[1:], answers | {each.input: not each.wanted})
            if found is not None:
                return found
    return None


def _with_guard(event: Event, answers: Answers) -> str:
    guard = " ".join(("" if value else "¬") + asked.id for asked, value in answers.items())
    return f"{event.id} [{guard}]" if guard else event.id


def _possible_events(automaton: AnyAutomaton, state: StrEnum) -> set[Event]:
    """The events that the automaton itself can be asked to answer in a state."""
    if is_passing(automaton, state):
        return {AT_ONCE}
    if child := automaton.nested.get(state):
        return {*(automaton.events - child.events), NESTED_ENDED}
    return set(automaton.events)


def _unanswered_events(automaton: AnyAutomaton) -> Iterator[str]:
    for state in automaton.states:
        # A nested automaton's end cannot be ignored: nothing would be left to wait for.
        ignored = set(automaton.ignores.get(state, ())) - {AT_ONCE, NESTED_ENDED}
        for event in sorted(_possible_events(automaton, state), key=lambda event: event.id):
            handled = (state, event) in automaton.table
            if handled and event in ignored:
                message = _("In the state {state}, {event} is both handled and ignored.")
            elif not handled and event not in ignored:
                message = _("In the state {state}, {event} is neither handled nor ignored.")
            else:
                continue
            yield message.format(state=state, event=event.id)


def _unused_rows(automaton: AnyAutomaton) -> Iterator[str]:
    for state, event in automaton.table:
        if event not in _possible_events(automaton, state):
            message = _("The state {state} has a row for {event}, which never comes to it.")
            yield message.format(state=state, event=event.id)


def _unstable_states(automaton: AnyAutomaton) -> Iterator[str]:
    # With no action the data stays as it is, and so do the answers: the loop would never be left.
    arcs = _arcs(automaton, lambda row: row.event is AT_ONCE and not row.do)
    must_rest = {automaton.start, *automaton.ends, *automaton.nested, *automaton.slots}
    for state in automaton.states:
        if state in _reachable([to for source, to in arcs if source == state], arcs):
            message = _("The state {state} can lead back to itself at once, with no action.")
            yield message.format(state=state)
        if state in must_rest and is_passing(automaton, state):
            message = _("The state {state} must wait for an event, but is left at once.")
            yield message.format(state=state)


def _ambiguous_waits(automaton: AnyAutomaton) -> Iterator[str]:
    """In every state that waits, the match must be able to tell what it waits for."""
    for state in automaton.states:
        roles = (automaton.slots, automaton.nested, automaton.ends)
        if not is_passing(automaton, state) and sum(state in role for role in roles) != 1:
            message = _("The state {state} must be just one of a slot, a nest and an end.")
            yield message.format(state=state)


def _missing_interruptions(top: AnyAutomaton) -> Iterator[str]:
    for state in top.states:
        due = (START_AGAIN,) if state in top.ends else _INTERRUPTIONS
        for event in () if is_passing(top, state) else due:
            if (state, event) not in top.table:
                message = _("The state {state} must take the interruption {event}.")
                yield message.format(state=state, event=event.id)


def _misplaced_controller(
    controller: AnyAutomaton, automata: Sequence[AnyAutomaton]
) -> Iterator[str]:
    host, states = host_of(controller, automata)
    slots = [state for state in states if host is not None and state in host.slots]
    if not slots or len(slots) != len(set(controller.runs_in)):
        yield _("A controller must run in slots of one automaton.")


def _shared_ids(automata: Sequence[AnyAutomaton]) -> Iterator[str]:
    owners: dict[str, set[object]] = defaultdict(set)
    for automaton in automata:
        owners[automaton.id].add(automaton)
        for links in (events_of(automaton), inputs_of(automaton), actions_of(automaton)):
            for link in links:
                owners[link.id].add(link)
    for name, things in owners.items():
        if len(things) > 1:
            yield _("The id {id} names more than one thing.").format(id=name)


def _arcs(
    automaton: AnyAutomaton, counts: Callable[[Row[Any]], bool]
) -> list[tuple[StrEnum, StrEnum]]:
    return [(source, row.to) for row in automaton.rows if counts(row) for source in row.sources]


def _reachable(starts: Iterable[StrEnum], arcs: Sequence[tuple[StrEnum, StrEnum]]) -> set[StrEnum]:
    reached = set(starts)
    while more := {to for source, to in arcs if source in reached} - reached:
        reached |= more
    return reached
