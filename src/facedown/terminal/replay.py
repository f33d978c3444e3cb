"""Prints a recorded game, move by move."""

from dataclasses import replace
from typing import Any

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Move, Record
from facedown.engine.turn import Chance
from facedown.i18n import _, labelled
from facedown.inspector.log import read_log
from facedown.inspector.retrace import retrace
from facedown.inspector.schemas import Kind
from facedown.replays.stand_ins import stand_in_news
from facedown.terminal.console import Console
from facedown.terminal.narration import NewsFilter, context_of, interruption, outcome
from facedown.terminal.trace_log import show


def print_replay(record: Record, title: str, console: Console, log: frozenset[Kind]) -> None:
    """If `log` names any kinds of line, the automata's log is printed in place of the moves."""
    spec = registry.spec(record.game.name)
    first, second = names = registry.shown_names(record.names)
    heading = _("{file}: {game}, {first} against {second}")
    console.say(heading.format(file=title, game=_(spec.title), first=first, second=second), "bold")

    if log:
        match = retrace(record)
        show(read_log(match, None, open=True), log, console)
    else:
        match = _print_moves(record, names, console)

    console.position(spec.presenter, context_of(match, None, names), fully=True)
    for sentence in outcome(match, names):
        console.say(sentence, "bold")


def _print_moves(record: Record, names: tuple[str, str], console: Console) -> Match:
    match = Match(record.game, record.players)
    presenter = registry.spec(record.game.name).presenter
    news_filter = NewsFilter(presenter)
    number = 0
    for entry in record.entries:
        match.replay(entry)
        if isinstance(entry, Move):
            number += 1
            told = labelled(names[entry.seat], presenter.show_notation(entry.move, record.game))
            console.say(f"{number:4}. {told}")
        for sentence in stand_in_news(entry, names):
            console.say(f"      {sentence}", "dim")
        if not isinstance(match.turn, Chance) and not interruption(entry, names):
            context = _open_context(match, names)
            listed = [presenter.tell(x, context) for x in context.latest if x.seat is not None]
            for sentence in news_filter.news(context):
                if sentence not in listed:
                    console.say(f"      {sentence}", "dim")
    return match


def _open_context(match: Match, names: tuple[str, str]) -> ViewContext[Any, Any]:
    """A spectator's, but with the secret chance outcomes: a replay lists the secret moves too."""
    context, entries = context_of(match, None, names), match.record.entries
    entries = entries[len(entries) - len(context.latest) :]
    latest = (
        signal._replace(text=entry.chance) if isinstance(entry, ChanceOutcome) else signal
        for signal, entry in zip(context.latest, entries, strict=True)
    )
    return replace(context, latest=tuple(latest))
