"""Prints a recorded game, move by move."""

from typing import Any

from facedown import catalog
from facedown.engine.match import Match
from facedown.engine.record import Move, Record
from facedown.engine.screen import Scene
from facedown.engine.turn import Chance
from facedown.i18n import _, labelled
from facedown.inspector.log import read_log
from facedown.inspector.retrace import retrace
from facedown.inspector.schemas import Kind
from facedown.replays.stand_ins import stand_in_news
from facedown.terminal.console import Console
from facedown.terminal.narration import NewsFilter, interruption, outcome
from facedown.terminal.trace_log import show


def print_replay(record: Record, title: str, console: Console, log: frozenset[Kind]) -> None:
    """If `log` names any kinds of line, the automata's log is printed in place of the moves."""
    listing = catalog.listing(record.game.name)
    first, second = names = catalog.shown_names(record.names)
    heading = _("{file}: {game}, {first} against {second}")
    console.say(
        heading.format(file=title, game=_(listing.title), first=first, second=second), "bold"
    )

    if log:
        match = retrace(record)
        show(read_log(match, None, open=True), log, console)
    else:
        match = _print_moves(record, names, console)

    console.position(listing.screen, _spectator_scene(match, names), fully=True)
    for sentence in outcome(match, names):
        console.say(sentence, "bold")


def _print_moves(record: Record, names: tuple[str, str], console: Console) -> Match:
    match = Match(record.game, record.players)
    screen = catalog.listing(record.game.name).screen
    news_filter = NewsFilter(screen)
    number = 0
    for entry in record.entries:
        match.replay(entry)
        if isinstance(entry, Move):
            number += 1
            told = labelled(names[entry.seat], screen.show_notation(entry.move, record.game))
            console.say(f"{number:4}. {told}")
        for sentence in stand_in_news(entry, names):
            console.say(f"      {sentence}", "dim")
        if not isinstance(match.turn, Chance) and not interruption(entry, names):
            for sentence in news_filter.news(_spectator_scene(match, names)):
                console.say(f"      {sentence}", "dim")
    return match


def _spectator_scene(match: Match, names: tuple[str, str]) -> Scene[Any, Any]:
    return Scene(match.game, None, match.view(None), names, match.to_move)
