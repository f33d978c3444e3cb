"""The three events that any game's top automaton takes, whatever it is doing."""

from collections.abc import Callable
from enum import StrEnum

from facedown.engine.automaton import Action, Data, Event, Row, Signal
from facedown.engine.turn import Seat, other
from facedown.i18n import N_

# Who is on the other end of an event, an input or an action.
PLAYER = N_("player")
CHANCE = N_("chance")
MATCH = N_("match")

RESIGNED = Event("e90", N_("a player resigns"), PLAYER)
STOPPED = Event("e91", N_("the game is ended from outside"), MATCH)
START_AGAIN = Event("e92", N_("a player asks to start again"), PLAYER)


def interruptions(
    *,
    playing: tuple[StrEnum, ...],
    start: StrEnum,
    over: StrEnum,
    declare: Callable[[Data, Seat | None], Data],
    reset: Callable[[Data], Data],
) -> tuple[Row[Data], ...]:
    """Rows for a top automaton that waits in the `playing` states.

    `declare` sets the winner (None for a tie), and `reset` gives the data of a new game.
    """

    def concede(data: Data, signal: Signal) -> Data:
        return declare(data, None if signal.seat is None else other(signal.seat))

    award = Action("z90", N_("give the game to the other seat, if there is one"), MATCH, concede)
    clear = Action[Data]("z91", N_("clear the table"), MATCH, lambda data, _: reset(data))
    return (
        Row(playing, RESIGNED, do=(award,), to=over),
        Row(playing, STOPPED, do=(award,), to=over),
        Row((*playing, over), START_AGAIN, do=(clear,), to=start),
    )
