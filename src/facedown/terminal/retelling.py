"""Tells a recorded game again, move by move."""

from typing import Any

from facedown import catalog
from facedown.core.language import _
from facedown.core.match import Match
from facedown.core.record import Move, Record
from facedown.core.screen import Scene
from facedown.core.turn import SEATS, Chance
from facedown.terminal.console import Console
from facedown.terminal.herald import Herald
from facedown.terminal.outcome import interruption, outcome


def retell(record: Record, title: str, console: Console) -> None:
    listing = catalog.listing(record.game.name)
    first, second = (
        record.players[seat] or _("Player {number}").format(number=seat + 1) for seat in SEATS
    )
    names = (first, second)
    heading = _("{file}: {game}, {first} against {second}")
    console.say(
        heading.format(file=title, game=_(listing.title), first=first, second=second), "bold"
    )

    match = Match(record.game, record.players)
    herald = Herald(listing.screen)
    number = 0
    for entry in record.entries:
        match.replay(entry)
        if isinstance(entry, Move):
            number += 1
            console.say(f"{number:4}. {names[entry.seat]}: {entry.move}")
        if not isinstance(match.turn, Chance) and not interruption(entry, names):
            for sentence in herald.news(_onlooker(match, names)):
                console.say(f"      {sentence}", "dim")

    console.draw([[], *listing.screen.draw(_onlooker(match, names)), []])
    for sentence in outcome(match, names):
        console.say(sentence, "bold")


def _onlooker(match: Match, names: tuple[str, str]) -> Scene[Any, Any]:
    return Scene(match.game, None, match.view(None), names, match.to_move)
