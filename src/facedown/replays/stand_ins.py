"""The sentences that mark moves which the computer made for an absent player."""

from collections.abc import Sequence

from facedown import registry
from facedown.engine.record import Entry, Move, Record
from facedown.engine.turn import SEATS
from facedown.i18n import _, ngettext


def stand_in_news(entry: Entry | None, names: Sequence[str]) -> list[str]:
    """A sentence about a stand-in's move, and none about any other entry."""
    if not (isinstance(entry, Move) and entry.stand_in):
        return []
    message = _("The computer ({agent}) made this move for {name}.")
    return [message.format(agent=registry.shown_name(entry.stand_in), name=names[entry.seat])]


def stand_in_totals(record: Record, names: Sequence[str]) -> list[str]:
    """A sentence for each player for whom a stand-in moved."""
    return [
        ngettext(
            "The computer made {count} move for {name}.",
            "The computer made {count} moves for {name}.",
            count,
        ).format(count=count, name=names[seat])
        for seat in SEATS
        if (count := record.stand_in_moves(seat))
    ]
