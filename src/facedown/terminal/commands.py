"""The commands that work at every prompt, in English and in the reader's language."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from facedown.engine.presenter import Presenter, ViewContext
from facedown.errors import BadInput
from facedown.i18n import LANGUAGES, _, find_language, labelled, switch_to
from facedown.i18n.typed_words import W_, Words, best_spelling, spaced
from facedown.terminal.console import Console
from facedown.terminal.streams import can_show
from facedown.text import fold, quote


class Command(StrEnum):
    HELP = W_("help")
    HINT = W_("hint")
    REVIEW = W_("review")
    BOARD = W_("board")
    LANG = W_("lang language")
    UNDO = W_("undo")
    AGAIN = W_("again")
    RESIGN = W_("resign")
    QUIT = W_("quit exit")


_WORDS = Words({command: command.value for command in Command}, always={Command.HELP: "?"})
_OWN_NAMES = {fold(name): code for code, name in LANGUAGES.items()}


def read_command(text: str) -> tuple[Command | None, str]:
    """The command that a line is, if it is one, and what follows `lang` or `undo`."""
    word, _space, rest = spaced(fold(text).removeprefix("/")).partition(" ")
    command = _WORDS.get(word)
    return (command, rest) if not rest or command in (Command.LANG, Command.UNDO) else (None, "")


def legal_moves(context: ViewContext[Any, Any]) -> set[str]:
    """Folded, as typed text is. Where one has a command's name, it wins over the command."""
    moves = context.game.legal(context.view) if context.seat in context.to_move else None
    return {fold(move) for move in moves or ()}


def shadowing_notice(context: ViewContext[Any, Any]) -> list[str]:
    """How to reach the commands whose names are legal moves, if there are any."""
    if all(read_command(move)[0] in (None, Command.UNDO) for move in legal_moves(context)):
        return []
    return [_("A move here has a command's name. For the command, type / before it.")]


def read_setting(text: str, settings: Iterable[str]) -> str | None:
    return Words({name: name for name in settings}).get(fold(text))


def read_language(name: str) -> str:
    language = find_language(name) or _OWN_NAMES.get(fold(name))
    if language is None:
        message = _("There is no language {name}. The languages are: {languages}.")
        raise BadInput(message.format(name=quote(name), languages=", ".join(LANGUAGES)))
    return language


def cannot_show(language: str) -> str:
    message = _("This console cannot show the language {language}. Set it to UTF-8.")
    return message.format(language=language)


def run_lang_command(name: str) -> None:
    """Switch the language. Raises BadInput."""
    if not name:
        raise BadInput(lang_help())
    language = read_language(name)
    if not can_show(language):
        raise BadInput(cannot_show(language))
    switch_to(language)


def lang_help() -> str:
    message = _("lang and one of {languages}: change your language.")
    return message.format(languages=", ".join(LANGUAGES))


def tell_help(
    console: Console,
    presenter: Presenter[Any, Any],
    context: ViewContext[Any, Any],
    commands: Iterable[str] = (),
) -> None:
    for paragraph in presenter.rules(context.game):
        console.say(paragraph)
        console.say()
    lines = [
        *(presenter.typing_help(context) if context.seat in context.to_move else []),
        *(
            labelled(best_spelling(word), what)
            for word, what in presenter.settings(context.game).items()
        ),
        *(commands or _commands_of_a_game()),
    ]
    for line in lines:
        console.say(f"  {line}")


def _commands_of_a_game() -> list[str]:
    return [
        _("hint: a nudge, then the reason, then the move."),
        _("review: after the game, its best and worst moves."),
        _("board: show where things stand."),
        lang_help(),
        _("again: leave this game and start a new one."),
        _("resign: give this game up."),
        _("quit: leave the program."),
    ]
