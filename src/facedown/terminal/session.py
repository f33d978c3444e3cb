"""The play loop of `facedown play`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from facedown import registry
from facedown.bots.player import ComputerPlayer
from facedown.engine.agent import make_rng
from facedown.engine.automaton import State
from facedown.engine.game import AnyGame, Editor
from facedown.engine.list_game import ListGame
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import RESIGN, Move
from facedown.engine.turn import SEATS, Seat
from facedown.errors import BadInput, IllegalMove, UnreadableMove
from facedown.files import system_cause
from facedown.i18n import N_, _, labelled
from facedown.inspector.schemas import Kind
from facedown.terminal.coach_commands import CoachCommands
from facedown.terminal.commands import (
    Command,
    legal_moves,
    read_command,
    read_setting,
    shadowing_notice,
    tell_help,
)
from facedown.terminal.console import Console
from facedown.terminal.hints import answer_soon, warming_up
from facedown.terminal.history import Discoveries
from facedown.terminal.narration import NewsFilter, context_of, interruption, outcome
from facedown.terminal.recorder import Recorder
from facedown.terminal.seat_languages import SeatLanguages
from facedown.terminal.trace_log import TracePrinter
from facedown.text import fold


class _Again(Exception):
    """Raised from any prompt, to leave the game for a new one."""


class _Quit(Exception):
    """Raised from any prompt, to leave the program."""


class Session:
    """Plays game after game with one or two people, until they quit.

    It asks whoever is to move, passes the move to the `Match`, and prints what happened. The
    seats that `computers` leaves out are people's.
    """

    def __init__(
        self,
        game: AnyGame,
        computers: Mapping[Seat, ComputerPlayer],
        *,
        seed: int | None = None,
        record: Path | None = None,
        log: frozenset[Kind] = frozenset(),
        hints: bool = False,
    ) -> None:
        self._spec = registry.spec(game.name)
        self._presenter = self._spec.presenter
        self._computers = computers
        self._people = [seat for seat in SEATS if seat not in computers]
        self._rngs = [make_rng(seed, seat) for seat in SEATS]
        players = (self._player(0), self._player(1))
        self._match = Match(game, players, luck=make_rng(seed, "luck"), trace=[] if log else None)
        self._match.run()
        self._recorder = None if record is None else Recorder(record)
        self._console = Console()
        self._trace = TracePrinter(self._match, log, self._console)
        self._coach = CoachCommands(
            self._console, self._match, self._people, make_rng(seed, "hints"), hints=hints
        )
        self._languages = SeatLanguages(self._people, self._presenter)
        self._discoveries = Discoveries(game) if isinstance(game, ListGame) else None
        self._settings: frozenset[str] = frozenset()
        self._viewer = self._people[0]  # Whose side of the table is on the screen.
        # Two people both read the news, so they get a spectator's.
        self._news_seat = self._viewer if len(self._people) == 1 else None
        self._secret_on_screen = False
        # What a spectator has seen since the keyboard last changed hands.
        self._missed: list[ViewContext[Any, Any]] = []
        self._draft: tuple[Editor[Any], State[Any]] | None = None

    def run(self) -> None:
        self._console.say(_(self._spec.title), "bold")
        self._console.say(
            _("At any prompt: help, hint, board, lang, again, resign or quit."), "dim"
        )
        self._begin_record()
        with (
            warming_up(self._console, self._match.game),
            suppress(_Quit, EOFError, KeyboardInterrupt),
        ):
            while True:
                try:
                    self._play_to_the_end()
                    self._prompt_after_game()
                except _Again:
                    self._start_again()
        if self._console.interactive:
            self._console.say()
        if self._recorder is not None:
            self._recorder.save(self._match.record)
            self._console.say(_("The record is in {file}.").format(file=self._recorder.path))

    def _play_to_the_end(self) -> None:
        self._trace.follow(self._viewer)
        self._missed = []
        if self._match.latest(None):  # The deal.
            self._tell_news()
        while to_move := self._match.to_move:
            # Whoever is at the screen goes first, which saves a change of places.
            seat = self._viewer if self._viewer in to_move else to_move[0]
            if seat in self._computers:
                self._let_computer_move(seat)
            else:
                self._let_person_move(seat)
            self._report()
        self._trace.reveal(self._news_seat)
        self._draw()
        ending = self._languages.to_all(lambda: outcome(self._match, self._names, self._news_seat))
        for sentence in ending:
            self._console.say(sentence, "bold")
        self._coach.note_result()

    def _prompt_after_game(self) -> None:
        """Wait for `again` or `quit`. A script is not kept waiting."""
        while self._console.interactive:
            if self._ask(lambda: _("Type review, again or quit")):
                self._console.say(_("The game is over."), "red")
        raise _Quit

    def _start_again(self) -> None:
        unfinished = self._match.result is None
        old = self._match.start_again(self._viewer)
        self._trace.follow(self._viewer)
        if unfinished:
            self._trace.reveal(self._news_seat)
        self._trace.reset()
        self._draft = None
        if self._recorder is not None:
            self._recorder.save(old)
        self._begin_record()
        self._console.say(_("A new game begins."), "bold")

    def _begin_record(self) -> None:
        if self._recorder is not None and (kept := self._recorder.begin(self._match.record)):
            self._console.say(_("The last game's record is in {file}.").format(file=kept))

    def _let_computer_move(self, seat: Seat) -> None:
        computer, rng = self._computers[seat], self._rngs[seat]
        move = partial(computer.move, self._match, seat, rng)
        with self._console.pacing():
            answer_soon(self._console, computer.agent, self._match.game, rng, move)

    def _let_person_move(self, seat: Seat) -> None:
        if self._turn_screen_to(seat) == RESIGN:
            self._match.play(seat, RESIGN)
            return
        if editor := self._spec.editor(self._match.game, self._match.view(seat)):
            self._draft = (editor, editor.start())
        self._draw()
        self._tell(shadowing_notice(self._context()), "dim")
        while True:
            try:
                if (move := self._move_from(self._ask(self._prompt), seat)) is not None:
                    if remark := self._presenter.remark(move, self._match.play(seat, move)):
                        self._console.say(remark)
                    self._draft = None
                    return
            except (UnreadableMove, IllegalMove) as refusal:
                self._trace.follow(seat)
                self._console.say(str(refusal), "red")

    def _prompt(self) -> str:
        prompt = self._presenter.prompt(self._context())
        return prompt if len(self._people) == 1 else labelled(self._names[self._viewer], prompt)

    def _move_from(self, text: str, seat: Seat) -> str | None:
        """The typed move, or None while the person is still building it in the editor."""
        if self._draft is None or text == RESIGN:
            return text
        editor, draft = self._draft
        draft = self._match.edit(seat, editor, draft, text, self._rngs[seat])
        if (move := editor.move(draft)) is None:
            self._draft = (editor, draft)
            self._trace.follow(seat)
            self._draw()
        return move

    def _turn_screen_to(self, seat: Seat) -> str:
        """Hide one person's secrets from the other. Returns what was typed at the pause."""
        changed, self._viewer = seat != self._viewer, seat
        self._languages.turn_to(seat)
        secret = self._presenter.is_secret(self._context())
        typed = ""
        hides = (changed and (secret or self._secret_on_screen)) or self._was_just_dealt_to()
        if hides and self._console.interactive:
            self._console.clear()
            self._secret_on_screen = False
            news_filter = NewsFilter(self._presenter)
            for context in self._missed:
                self._tell(news_filter.news(replace(context, names=self._names)))
            self._console.say(_("Pass the keyboard to {name}.").format(name=self._names[seat]))
            prompt = N_("Press Enter when only you can see the screen")
            typed = self._ask(lambda: _(prompt), passing=True)
        if changed:
            self._missed = []
        self._secret_on_screen |= secret
        return typed

    def _was_just_dealt_to(self) -> bool:
        """Whether a game begins with a secret, while both people are still looking."""
        if len(self._people) == 1 or any(isinstance(x, Move) for x in self._match.record.entries):
            return False
        return any(signal.event.secret for signal in self._match.latest(None))

    def _ask(self, prompt: Callable[[], str], *, passing: bool = False) -> str:
        """A typed line, after dealing with the words that work at every prompt.

        While the keyboard is `passing`, the other person may be looking, so no secret is shown.
        """
        while True:
            text = self._console.ask(prompt(), remember=len(self._people) == 1)
            context = self._context_for(None if passing else self._viewer)
            if fold(text) in legal_moves(context):
                return text
            setting = read_setting(text, self._presenter.settings(self._match.game))
            match read_command(text):
                case Command.QUIT, _:
                    raise _Quit
                case Command.AGAIN, _:
                    raise _Again
                case Command.RESIGN, _:
                    return RESIGN
                case Command.HELP, _:
                    tell_help(self._console, self._presenter, context)
                case Command.HINT | Command.BOARD, _ if passing:
                    pass
                case Command.HINT, _:
                    self._coach.hint(context)
                case Command.REVIEW, _:
                    self._coach.review()
                case Command.BOARD, _:
                    self._draw(fully=True)
                case Command.LANG, name:
                    self._change_language(name, redraw=not passing)
                case _ if setting is not None:
                    self._settings ^= {setting}
                    if not passing:
                        self._draw()
                case _:
                    return text

    def _change_language(self, name: str, *, redraw: bool) -> None:
        try:
            self._languages.change_language(self._viewer, name)
        except BadInput as refusal:
            self._console.say(str(refusal), "red")
        else:
            if redraw:
                self._draw()

    def _report(self) -> None:
        self._trace.follow(self._viewer)
        if self._recorder is not None:
            self._recorder.save(self._match.record)
        try:
            if self._discoveries:
                self._discoveries.add(self._match.view(self._viewer))
        except OSError as error:
            message = _("Your discoveries cannot be saved: {cause}.")
            self._console.say(message.format(cause=system_cause(error)), "red")
        if not interruption(self._match.record.entries[-1], self._names):
            self._tell_news()

    def _tell_news(self) -> None:
        self._tell(self._languages.news(lambda: self._context_for(self._news_seat)))
        if len(self._people) == 2:
            self._missed.append(self._context_for(None))

    def _tell(self, sentences: list[str], style: str = "yellow") -> None:
        for sentence in sentences:
            self._console.say(sentence, style)

    def _draw(self, *, fully: bool = False) -> None:
        self._console.position(self._presenter, self._context(), fully=fully)

    def _context(self) -> ViewContext[Any, Any]:
        return self._context_for(self._viewer)

    def _context_for(self, seat: Seat | None) -> ViewContext[Any, Any]:
        editing = self._draft if seat is not None else None
        return replace(
            context_of(self._match, seat, self._names),
            game=self._discoveries.game if self._discoveries else self._match.game,
            draft=None if editing is None else editing[0].show(editing[1]),
            settings=self._settings,
        )

    @property
    def _names(self) -> tuple[str, str]:
        """In the current language. The record keeps those that the game began with."""
        return registry.shown_names([self._player(seat) for seat in SEATS])

    def _player(self, seat: Seat) -> str:
        if seat in self._computers:
            return self._computers[seat].name
        if len(self._people) == 1:
            return _("Player")
        return _("Player {number}").format(number=seat + 1)
