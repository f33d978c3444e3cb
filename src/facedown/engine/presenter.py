"""A game in words and text pictures. The terminal shows all of it, and the browser the words."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple

from facedown.engine.agent import SomeGame
from facedown.engine.automaton import Signal
from facedown.engine.game import HELD, Position
from facedown.engine.layout import Panel, Value, panels
from facedown.engine.panel_text import Line as Line
from facedown.engine.panel_text import Span as Span
from facedown.engine.panel_text import draw_panels, tell_panels
from facedown.engine.turn import Seat
from facedown.i18n import N_, _, join_list, labelled, with_aside
from facedown.jsonl import Json

_MOVES_DRAWN = 24  # `help` lists the rest.
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n(?= *(?:[-*]|\d+\.) )")  # An empty line, or a list item.


class Score(NamedTuple):
    label: str  # What it counts.
    points: tuple[int, int]


@dataclass(slots=True)  # Not frozen, which would make it four times as slow to build.
class ViewContext(Generic[SomeGame, Position]):
    """All that a screen may use. There is no state in it, so no screen can leak a secret."""

    game: SomeGame
    seat: Seat | None
    view: Position
    names: tuple[str, str]
    to_move: tuple[Seat, ...]
    draft: Json | None = None  # From the game's editor, while this seat is using it.
    settings: frozenset[str] = frozenset()  # The display settings that are switched on.
    latest: tuple[Signal, ...] = ()  # From `Match.latest`. A secret's text is empty.
    score: Score | None = None  # For `draw`, while a game that keeps a score is in play.


class Presenter(Generic[SomeGame, Position]):
    """Turns a view into sentences and a picture for the terminal. Every method has a default."""

    def rules(self, game: SomeGame) -> list[str]:
        """The rules with these options, a short paragraph each. By default, the docstring's."""
        paragraphs = (" ".join(x.split()) for x in _PARAGRAPH_BREAK.split(game.__doc__ or ""))
        return [_(paragraph) for paragraph in paragraphs if paragraph]

    def news(self, context: ViewContext[SomeGame, Position]) -> list[str]:
        """Sentences about the latest move of either seat, and what came of it."""
        told = (self.tell(signal, context) for signal in context.latest)
        return [_counted(x, len(list(same))) for x, same in groupby(filter(None, told))]

    def tell(self, signal: Signal, context: ViewContext[SomeGame, Position]) -> str:
        """The default `news` of one move or chance event. An empty sentence is left out."""
        text = signal.text and self.show_notation(signal.text, context.game)
        if signal.seat is None:
            says = _(signal.event.says).rstrip(".")
            says = says[:1].upper() + says[1:]
            event = labelled(says, text) if says and text else says or text
            return event and _("{event}.").format(event=event)
        if not text:
            sentence = _("{name} has moved in secret.")
        elif signal.seat != context.seat:
            sentence = _('{name} chose "{move}".')
        elif signal.event.secret:
            sentence = _('You chose "{move}" in secret.')
        else:
            sentence = _('You chose "{move}".')
        return sentence.format(name=context.names[signal.seat], move=text)

    def prompt(self, context: ViewContext[SomeGame, Position]) -> str:
        """What a seat that is to move is asked for, in a few words with no full stop."""
        return _("Choose a move in secret") if len(context.to_move) == 2 else _("Choose a move")

    def typing_help(self, context: ViewContext[SomeGame, Position]) -> list[str]:
        """What can be typed at this prompt."""
        moves = _moves(context)
        return [_("Type one of: {moves}.").format(moves=join_list(moves))] if moves else []

    def draw(self, context: ViewContext[SomeGame, Position]) -> list[Line]:
        """The position for a terminal, in at most 80 columns."""
        return draw_panels(_panels(context))

    def describe(self, context: ViewContext[SomeGame, Position], *, fully: bool) -> list[str]:
        """The position to be read aloud. What is too long for every turn is told only `fully`.

        For a presenter with its own `draw`, the default is that picture's words.
        """
        if type(self).draw is Presenter.draw:
            return tell_panels(_panels(context), fully=fully)
        lines = ([x if isinstance(x, str) else x.text for x in line] for line in self.draw(context))
        worded = ([x.strip() for x in line if any(map(str.isalnum, x))] for line in lines)
        return [join_list(texts) for texts in worded if texts]

    def show_notation(self, text: str, game: SomeGame) -> str:
        """A move or a chance event in the notation, with the reader's letters and names."""
        return text

    def remark(self, typed: str, move: str) -> str | None:
        """What to tell a person whose text became a move that they may not have meant."""
        return None

    def is_secret(self, context: ViewContext[SomeGame, Position]) -> bool:
        """Whether the other player must look away while this seat moves.

        By default they must if the game has a secret event, and during simultaneous moves.
        """
        if context.seat is None or not context.to_move:
            return False
        if len(context.to_move) == 2 or context.game.flow.has_secret_events:
            return True
        # A move that is held face down has no chance event after it.
        return bool(context.latest) and context.latest[-1].event is HELD

    def settings(self, game: SomeGame) -> dict[str, str]:
        """Words, marked with `W_`, that switch a display setting, and what each does."""
        return {}


def _counted(sentence: str, count: int) -> str:
    if count == 1:
        return sentence
    return _("{event}.").format(event=with_aside(sentence.rstrip(".。"), f"×{count}"))


def _moves(context: ViewContext[Any, Any]) -> list[str]:
    return (context.game.legal(context.view) or []) if context.seat in context.to_move else []


def _panels(context: ViewContext[Any, Any]) -> list[Panel]:
    """The view, the score and the legal moves."""
    shown = panels(context.game.layout, context.view, context.names)
    if score := context.score:
        part = Value("score", score.label, by_seat=True)
        shown += panels([part], {"score": score.points}, context.names)
    if moves := _moves(context):
        if len(moves) > _MOVES_DRAWN:
            rest = _("{count} more, which help lists").format(count=len(moves) - _MOVES_DRAWN)
            moves = [*moves[:_MOVES_DRAWN], rest]
        shown += panels([Value("moves", N_("Your moves"))], {"moves": moves}, context.names)
    return shown
