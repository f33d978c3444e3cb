"""The `hint` command. Repeating it gives a nudge, then the reason, then the move."""

from random import Random
from typing import Any

from facedown import registry
from facedown.coach import schemas
from facedown.coach.advice import hint
from facedown.engine.expert import must_prepare, preparing_notice
from facedown.engine.game import AnyGame
from facedown.engine.presenter import ViewContext
from facedown.i18n import _, current_language
from facedown.terminal.console import Console


class HintCommand:
    """Keeps the hint for the current position, and counts how often it was asked for."""

    def __init__(self, console: Console, rng: Random) -> None:
        self._console = console
        self._rng = rng
        self._position: object = None
        self._hint: schemas.Hint | None = None
        self._language = ""  # That of the hint.
        self._asked = 0

    def give(self, context: ViewContext[Any, Any]) -> None:
        position = (context.seat, context.view, context.settings)
        if position != self._position:
            self._position, self._hint, self._asked = position, None, 0
        if self._hint is None or self._language != current_language():
            warn_if_unprepared(self._console, context.game)
            self._language, self._hint = current_language(), hint(context, self._rng)
        self._asked += 1
        if self._asked == 1:
            self._console.say(self._hint["nudge"], "green")
            self._console.say(_("Type hint again for the reason."), "dim")
        elif self._asked == 2:
            tell_reason(self._console, self._hint)
            self._console.say(_("Type hint again for the move."), "dim")
        else:
            tell_move(self._console, self._hint)


def warn_if_unprepared(console: Console, game: AnyGame) -> None:
    if must_prepare(registry.expert(game.name), game):
        console.say(preparing_notice(), "dim")


def tell_reason(console: Console, found: schemas.Hint) -> None:
    if found["picture"]:
        console.picture(found["picture"])
    console.say(found["reason"], "green")


def tell_move(console: Console, found: schemas.Hint) -> None:
    message = _("Best move: {move}") if found["exact"] else _("Best move, by estimate: {move}")
    console.say(message.format(move=found["said"]), "bold green")
