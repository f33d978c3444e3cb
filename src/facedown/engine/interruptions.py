"""The three events that any game's top automaton takes, whatever it is doing."""

from dataclasses import replace

from facedown.engine.automaton import AT_ONCE, MATCH, Automaton, Data, Event, Row
from facedown.i18n import N_

RESIGNED = Event("e90", N_("a player resigns"))
STOPPED = Event("e91", N_("the game is ended from outside"), MATCH)
START_AGAIN = Event("e92", N_("a player asks to start again"))
INTERRUPTIONS = (RESIGNED, STOPPED, START_AGAIN)


def with_interruptions(top: Automaton[Data]) -> Automaton[Data]:
    """A top automaton with rows for these events. `Game.interrupt` settles what follows."""
    if START_AGAIN in top.events or not top.ends:
        return top
    playing = tuple(x for x in top.states if x not in top.ends and (x, AT_ONCE) not in top.table)
    rows: tuple[Row[Data], ...] = (
        Row(playing, RESIGNED, to=top.ends[0]),
        Row(playing, STOPPED, to=top.ends[0]),
        Row((*playing, *top.ends), START_AGAIN, to=top.start),
    )
    too_late = {end: (*top.ignores.get(end, ()), RESIGNED, STOPPED) for end in top.ends}
    ignores = {**top.ignores, **too_late} if top.ignores else {}
    return replace(top, rows=(*top.rows, *rows), ignores=ignores)
