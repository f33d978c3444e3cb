"""Static checks of a game's automata, such as reachability and determinism. No game is run."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations
from typing import Any, NamedTuple

from facedown.engine.automaton import AT_ONCE, NESTED_ENDED, Action, Condition, Event, Input, Row
from facedown.engine.interruptions import INTERRUPTIONS
from facedown.engine.spec import GameSpec
from facedown.i18n import _, join_sentences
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


class TableFault(NamedTuple):
    text: str
    state: str | None = None  # Where a game would meet it.
    mentions: tuple[Event | Input[Any], ...] = ()  # What the ids in the text stand for.
    overlap: tuple[Row[Any], ...] = ()  # Two rows whose guards may both hold.


def faults_of(spec: GameSpec) -> list[str]:
    """A sentence for each fault in the tables of a game, its editor and its agents."""
    return [f"{automaton.id}: {fault.text}" for automaton, fault in located_faults(spec)]


def located_faults(spec: GameSpec) -> list[tuple[AnyAutomaton, TableFault]]:
    automata, rules = automata_of(spec), set(spec.game.flow.family())
    # The other checks cannot read such rows.
    if malformed := [(each, fault) for each in automata for fault in _malformed_rows(each)]:
        return malformed
    faults = [(spec.game.flow, fault) for fault in _shared_ids(automata)]
    for automaton in automata:
        found = table_faults(automaton, is_rules=automaton in rules)
        if automaton in spec.controllers:
            found += _misplaced_controller(automaton, automata)
        faults += [(automaton, fault) for fault in found]
    return faults


def table_faults(automaton: AnyAutomaton, *, is_rules: bool = False) -> list[TableFault]:
    """The faults of one automaton. Only the rules need slots, since a controller has one seat."""
    # A misspelt name breaks most other checks too, so it is reported alone.
    if misnamed := list(_unknown_states(automaton)) or list(_states_without_rows(automaton)):
        return misnamed
    checks = [_dead_states, _guard_faults, _unanswered_events, _unused_rows, _unstable_states]
    checks += [_ambiguous_waits] if is_rules else []
    return [fault for check in checks for fault in check(automaton)]


def _malformed_rows(automaton: AnyAutomaton) -> Iterator[TableFault]:
    for number, row in enumerate(automaton.rows, 1):
        parts: tuple[tuple[object, Any], ...] = ((row.when, Input | Condition), (row.do, Action))
        for given, kind in parts:
            if not isinstance(given, tuple | list) or not all(isinstance(x, kind) for x in given):
                message = _(
                    "In row {row}, `when` must be a tuple of inputs and `do` a tuple of actions. "
                    "A tuple of one needs a comma, as in do=(deal,)."
                )
                yield TableFault(message.format(row=number))
                break


def _unknown_states(automaton: AnyAutomaton) -> Iterator[TableFault]:
    named = [automaton.start, *automaton.ends, *automaton.nested, *automaton.slots]
    named += [*automaton.ignores, *(s for row in automaton.rows for s in (*row.sources, row.to))]
    for state in dict.fromkeys(named):
        if state not in automaton.states:
            text = _("The state {state} is used, but is not among its states.").format(state=state)
            alike = _spelt_alike(automaton, state)
            yield TableFault(join_sentences([text, _misspelling(state, alike)]), alike or state)


def _states_without_rows(automaton: AnyAutomaton) -> Iterator[TableFault]:
    left = {state for state, event in automaton.table if event not in INTERRUPTIONS}
    for state in automaton.states:
        if state not in left and state not in automaton.ends:
            text = _("The state {state} has no row, so a game that gets there is stuck.")
            advice = _misspelling(state, _spelt_alike(automaton, state)) or _(
                "Add a row that starts from it, or name it in `ends` if the game is over there."
            )
            yield TableFault(join_sentences([text.format(state=state), advice]), state)


def _spelt_alike(automaton: AnyAutomaton, state: str) -> str | None:
    others = {str(x).casefold(): x for x in automaton.states if x != state}
    found = get_close_matches(str(state).casefold(), others, 1, cutoff=0.8)
    return others[found[0]] if found else None


def _misspelling(state: str, alike: str | None) -> str | None:
    message = _("Are {one} and {another} one state, spelt in two ways?")
    return alike and message.format(one=state, another=alike)


def _dead_states(automaton: AnyAutomaton) -> Iterator[TableFault]:
    # Resigning leads from anywhere to the end, so counting it would hide every trap.
    arcs = _arcs(automaton, lambda row: row.event not in INTERRUPTIONS)
    reached = _reachable([automaton.start], arcs)
    ending = _reachable(automaton.ends, [(to, source) for source, to in arcs])
    for state in automaton.states:
        if state not in reached:
            yield TableFault(_("The state {state} cannot be reached.").format(state=state))
        if state not in ending:
            message = _("No end can be reached from the state {state}.")
            yield TableFault(message.format(state=state), state)


def _guard_faults(automaton: AnyAutomaton) -> Iterator[TableFault]:
    """Inputs count as independent: a table must be sound whatever they answer."""
    number = {row: place for place, row in enumerate(automaton.rows, 1)}
    for (state, event), rows in automaton.table.items():
        for one, other in combinations(rows, 2):
            ordered = None not in (one.order, other.order) and one.order != other.order
            if not ordered and (case := _case([one, other], [])) is not None:
                message = _(
                    "In the state {state}, rows {one} and {other} both take {event}, "
                    "with no stated order."
                )
                shared = _with_guard(event, case)
                text = message.format(
                    state=state, event=shared, one=number[one], other=number[other]
                )
                advice = _("Make their guards exclude each other, or give each row an `order`.")
                yield TableFault(
                    join_sentences([text, advice]), state, (event, *case), (one, other)
                )
        for place, row in enumerate(rows):
            earlier = [each for each in rows[:place] if each.order != row.order]
            if _case([row], earlier) is None:
                message = _("In the state {state}, row {row} can never be taken.")
                yield TableFault(message.format(state=state, row=number[row]), state)
        if (case := _case([], rows)) is not None:
            message = _("In the state {state}, no row takes {event}.")
            text = message.format(state=state, event=_with_guard(event, case))
            advice = _("Add a row for that case. In a guard, ¬x1 is written as ~ before the input.")
            yield TableFault(join_sentences([text, advice]), state, (event, *case))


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


def _possible_events(automaton: AnyAutomaton, state: str) -> set[Event]:
    """The events that the automaton itself can be asked to answer in a state."""
    if is_passing(automaton, state):
        return {AT_ONCE}
    if child := automaton.nested.get(state):
        return {*(automaton.events - child.events), NESTED_ENDED}
    return set(automaton.events)


def _unanswered_events(automaton: AnyAutomaton) -> Iterator[TableFault]:
    """Only a table that declares `ignores` must answer every event in every state."""
    for state in automaton.states:
        # A nested automaton's end cannot be ignored: nothing would be left to wait for.
        ignored = set(automaton.ignores.get(state, ())) - {AT_ONCE, NESTED_ENDED}
        for event in sorted(_possible_events(automaton, state), key=lambda event: event.id):
            handled = (state, event) in automaton.table
            if handled and event in ignored:
                message = _("In the state {state}, {event} is both handled and ignored.")
            elif (
                not handled
                and event not in ignored
                and (automaton.ignores or event is NESTED_ENDED)
            ):
                message = _("In the state {state}, {event} is neither handled nor ignored.")
            else:
                continue
            yield TableFault(message.format(state=state, event=event.id), state, (event,))


def _unused_rows(automaton: AnyAutomaton) -> Iterator[TableFault]:
    for state, event in automaton.table:
        if event not in _possible_events(automaton, state):
            message = _("The state {state} has a row for {event}, which never comes to it.")
            yield TableFault(message.format(state=state, event=event.id), state, (event,))


def _unstable_states(automaton: AnyAutomaton) -> Iterator[TableFault]:
    # With no action the data stays as it is, and so do the answers: the loop would never be left.
    arcs = _arcs(automaton, lambda row: row.event is AT_ONCE and not row.do)
    must_rest = {automaton.start, *automaton.ends, *automaton.nested, *automaton.slots}
    for state in automaton.states:
        if state in _reachable([to for source, to in arcs if source == state], arcs):
            message = _("The state {state} can lead back to itself at once, with no action.")
            yield TableFault(message.format(state=state), state)
        if state in must_rest and is_passing(automaton, state):
            message = _("The state {state} must wait for an event, but is left at once.")
            yield TableFault(message.format(state=state), state)


def _ambiguous_waits(automaton: AnyAutomaton) -> Iterator[TableFault]:
    """In every state that waits, the match must be able to tell what it waits for."""
    for state in automaton.states:
        roles = (automaton.slots, automaton.nested, automaton.ends)
        count = sum(state in role for role in roles)
        if is_passing(automaton, state) or count == 1:
            continue
        if count:
            message = _("The state {state} must be just one of a slot, a nest and an end.")
        else:
            message = _(
                "The state {state} has no slot, so nobody knows whose turn it is there. Add it to "
                "`slots`, with a seat, kit.BOTH or a kit.Chance."
            )
        yield TableFault(message.format(state=state), state)


def _misplaced_controller(
    controller: AnyAutomaton, automata: Sequence[AnyAutomaton]
) -> Iterator[TableFault]:
    host, states = host_of(controller, automata)
    slots = [state for state in states if host is not None and state in host.slots]
    if not slots or len(slots) != len(set(controller.runs_in)):
        yield TableFault(_("A controller must run in slots of one automaton."))


def _shared_ids(automata: Sequence[AnyAutomaton]) -> Iterator[TableFault]:
    owners: dict[str, set[object]] = defaultdict(set)
    for automaton in automata:
        owners[automaton.id].add(automaton)
        for links in (events_of(automaton), inputs_of(automaton), actions_of(automaton)):
            for link in links:
                owners[link.id].add(link)
    for name, things in owners.items():
        if len(things) > 1:
            yield TableFault(_("The id {id} names more than one thing.").format(id=name))


def _arcs(automaton: AnyAutomaton, counts: Callable[[Row[Any]], bool]) -> list[tuple[str, str]]:
    return [(source, row.to) for row in automaton.rows if counts(row) for source in row.sources]


def _reachable(starts: Iterable[str], arcs: Sequence[tuple[str, str]]) -> set[str]:
    reached = set(starts)
    while more := {to for source, to in arcs if source in reached} - reached:
        reached |= more
    return reached
