"""The `hint` command. Repeating it gives a nudge, then the reason, then the move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, TypeVar

from facedown import registry
from facedown.coach import schemas
from facedown.coach.advice import hint
from facedown.engine.agent import Agent
from facedown.engine.expert import must_prepare, preparing_notice
from facedown.engine.game import AnyGame
from facedown.engine.presenter import ViewContext
from facedown.i18n import _, current_language
from facedown.jit import NotCompiled
from facedown.terminal.console import Console
from facedown.warm_up import unprepared
from facedown.warm_up.background import BACKGROUND

Answer = TypeVar("Answer")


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
            game, rng = context.game, self._rng
            expert = registry.expert(game.name)
            self._hint = answer_soon(self._console, expert, game, rng, lambda: hint(context, rng))
            self._language = current_language()
        self._asked += 1
        if self._asked == 1:
            self._console.say(self._hint["nudge"], "green")
            self._console.say(_("Type hint again for the reason."), "dim")
        elif self._asked == 2:
            tell_reason(self._console, self._hint)
            self._console.say(_("Type hint again for the move."), "dim")
        else:
            tell_move(self._console, self._hint)


def answer_soon(
    console: Console, agent: Agent, game: AnyGame, rng: Random | None, think: Callable[[], Answer]
) -> Answer:
    """A move or a hint. It waits for the agent to prepare only if it must, and then says so."""
    with suppress(NotCompiled), unprepared(agent, game, rng):
        return think()
    _announce_preparing(console, game)
    return think()


@contextmanager
def warming_up(console: Console, game: AnyGame) -> Iterator[None]:
    """Prepares the expert in the background. Not for a script, whose output must not vary."""
    if not console.interactive:
        yield
        return
    with BACKGROUND.running():
        if game.name in registry.GAMES:
            BACKGROUND.compile(game.name)
        yield


def warn_if_unprepared(console: Console, game: AnyGame) -> None:
    if must_prepare(registry.expert(game.name), game):
        _announce_preparing(console, game)


def _announce_preparing(console: Console, game: AnyGame) -> None:
    console.say(preparing_notice(), "dim")
    BACKGROUND.stop_compiling(game.name)


def tell_reason(console: Console, found: schemas.Hint) -> None:
    if found["picture"]:
        console.picture(found["picture"])
    console.say(found["reason"], "green")


def tell_move(console: Console, found: schemas.Hint) -> None:
    message = _("Best move: {move}") if found["exact"] else _("Best move, by estimate: {move}")
    console.say(message.format(move=found["said"]), "bold green")
