"""The loop of `facedown puzzle`: a position, one attempt, the reason, and the next position."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from facedown import registry
from facedown.coach.puzzles import DIFFICULTIES, Attempt, Puzzle
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame
from facedown.engine.presenter import ViewContext
from facedown.engine.puzzles import Answer
from facedown.errors import BadInput
from facedown.i18n import _, join_list, with_aside
from facedown.terminal.commands import (
    Command,
    lang_help,
    legal_moves,
    read_command,
    read_setting,
    run_lang_command,
    shadowing_notice,
    tell_help,
)
from facedown.terminal.console import Console
from facedown.terminal.narration import context_of
from facedown.text import fold

_MOVES_LISTED = 6


class _Quit(Exception):
    """Raised from any prompt, to leave the program."""


class PuzzleSession:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._spec = registry.spec(game.name)
        self._puzzler = registry.unprepared_puzzler(game.name)
        self._console = Console()
        self._settings: frozenset[str] = frozenset()
        self._results: list[bool] = []

    def run(self, puzzles: Iterable[Puzzle]) -> None:
        say = self._console.say
        say(_(self._spec.title), "bold")
        say(_("At any prompt: help, hint, board, lang, resign or quit."), "dim")
        with suppress(_Quit, EOFError, KeyboardInterrupt):
            for puzzle in puzzles:
                if self._results and self._console.interactive:
                    self._wait()
                self._show(puzzle)
                attempt = self._ask(puzzle)
                self._results.append(attempt is not None and attempt.is_right)
                self._explain(puzzle.answer(), attempt)
        say()
        if self._results:
            tally = _("Puzzles solved: {solved} of {count}.")
            say(tally.format(solved=sum(self._results), count=len(self._results)), "bold")

    def _wait(self) -> None:
        """Keeps the reason on the screen until it has been read."""
        while True:
            command, rest = read_command(self._console.ask(_("Press Enter for the next puzzle")))
            if command is Command.QUIT:
                raise _Quit
            if command is not Command.LANG:
                return
            try:
                run_lang_command(rest)
            except BadInput as refusal:
                self._console.say(str(refusal), "red")

    def _show(self, puzzle: Puzzle) -> None:
        answer, context = puzzle.answer(), self._context(puzzle)
        title = _("Puzzle {number}").format(number=len(self._results) + 1)
        self._console.say()
        self._console.say(with_aside(title, _(DIFFICULTIES[answer.difficulty])), "bold")
        # There was no earlier screen, so a screen reader needs the whole position.
        self._console.position(self._spec.presenter, context, fully=True)
        self._console.say(answer.task, "yellow")
        for notice in shadowing_notice(context):
            self._console.say(notice, "dim")

    def _ask(self, puzzle: Puzzle) -> Attempt | None:
        """The first legal move that is typed, or None if the player gives up."""
        presenter = self._spec.presenter
        while True:
            context = self._context(puzzle)
            text = self._console.ask(presenter.prompt(context))
            try:
                if fold(text) in legal_moves(context):
                    return puzzle.attempt(text)
                match read_command(text):
                    case Command.QUIT, _:
                        raise _Quit
                    case Command.RESIGN | Command.AGAIN, _:
                        return None
                    case Command.HELP, _:
                        tell_help(self._console, presenter, context, _commands())
                    case Command.HINT, _:
                        self._tell_theme(puzzle.answer())
                    case Command.BOARD, _:
                        self._show(puzzle)
                    case Command.LANG, name:
                        run_lang_command(name)
                        self._show(puzzle)
                    case _ if setting := read_setting(text, presenter.settings(self._game)):
                        self._settings ^= {setting}
                        self._show(puzzle)
                    case _:
                        return puzzle.attempt(text)
            except BadInput as refusal:
                self._console.say(str(refusal), "red")

    def _explain(self, answer: Answer, attempt: Attempt | None) -> None:
        say = self._console.say
        if attempt and attempt.refutation is not None:
            say(_("{move} is not the best move.").format(move=self._said(attempt.move)), "bold red")
            say(attempt.refutation)
        elif attempt:
            say(_("Right!"), "bold green")
        # Several moves may have one name, as the cards of a suit do.
        best = list(dict.fromkeys(map(self._said, answer.best)))
        if len(best) > 1 or not (attempt and attempt.is_right):
            say(_best_moves(best), "green")
        self._tell_theme(answer)
        say(answer.why)
        if answer.picture:
            self._console.picture(answer.picture)

    def _tell_theme(self, answer: Answer) -> None:
        if answer.theme is not None:
            theme = _(self._puzzler.themes[answer.theme])
            self._console.say(_("Theme: {theme}").format(theme=theme), "cyan")

    def _said(self, move: str) -> str:
        if not registry.has_coach(self._game.name):
            return self._spec.presenter.show_notation(move, self._game)
        return registry.unprepared_coach(self._game.name).show(self._game, move)

    def _context(self, puzzle: Puzzle) -> ViewContext[Any, Any]:
        you, opponent = _("Player"), _("Opponent")
        names = (opponent, you) if puzzle.seat else (you, opponent)
        context, game = context_of(puzzle.match, puzzle.seat, names), self._game
        if isinstance(game, ListGame):
            game = game.knowing(game.discoveries(context.view))
        return replace(context, game=game, settings=self._settings)


def _best_moves(moves: list[str]) -> str:
    if len(moves) == 1:
        return _("Best move: {move}").format(move=moves[0])
    if len(moves) > _MOVES_LISTED:
        message = _("Equally good moves: {count}, such as {moves}")
    else:
        message = _("Equally good moves: {moves}")
    return message.format(count=len(moves), moves=join_list(moves[:_MOVES_LISTED]))


def _commands() -> list[str]:
    return [
        _("hint: name the puzzle's theme."),
        _("board: show where things stand."),
        lang_help(),
        _("resign: give this puzzle up, and see the answer."),
        _("quit: leave the program."),
    ]
