"""Help with a game played elsewhere: its entries are typed here as they happen."""

from contextlib import suppress
from functools import partial

from facedown import registry
from facedown.coach import schemas
from facedown.coach.advice import page, require_paper_help
from facedown.engine.game import AnyGame
from facedown.errors import BadInput
from facedown.i18n import _, join_list
from facedown.i18n.typed_words import best_spelling
from facedown.terminal.commands import (
    Command,
    lang_help,
    read_command,
    read_setting,
    run_lang_command,
)
from facedown.terminal.console import Console
from facedown.terminal.hints import (
    answer_soon,
    tell_move,
    tell_reason,
    warming_up,
    warn_if_unprepared,
)
from facedown.text import fold, wrap

_PROMPT_COLUMNS = 60  # The rest of the line is for the answer.


class PaperSession:
    """The prompt loop of `facedown paper`. It keeps the entries, and prints the coach's advice."""

    def __init__(self, game: AnyGame) -> None:
        require_paper_help(game)
        self._game = game
        self._console = Console()
        self._entries: list[str] = []
        self._settings: frozenset[str] = frozenset()
        self._page: schemas.Page  # Set by `run`, as the first page may have to wait for the expert.

    def run(self) -> None:
        self._console.say(_(registry.spec(self._game.name).title), "bold")
        with warming_up(self._console, self._game):
            self._page = self._page_of([], frozenset())
            self._help()
            self._show()
            self._take_entries()

    def _page_of(self, entries: list[str], settings: frozenset[str]) -> schemas.Page:
        game, think = self._game, partial(page, self._game, entries, settings)
        if self._console.interactive:
            return answer_soon(self._console, registry.expert(game.name), game, None, think)
        warn_if_unprepared(self._console, game)  # A script can wait for the best advice.
        return think()

    def _take_entries(self) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            while not self._page["solved"]:
                text = self._ask()
                if read_command(text)[0] is Command.QUIT:
                    return
                try:
                    self._handle(text)
                except BadInput as refusal:
                    self._console.say(str(refusal), "red")

    def _ask(self) -> str:
        # No-break spaces keep each label on one line.
        wanted = join_list(blank["label"].replace(" ", "\xa0") for blank in self._page["blanks"])
        lines = wrap(wanted or _("Type undo or quit"), _PROMPT_COLUMNS)
        *above, prompt = (line.replace("\xa0", " ") for line in lines)
        for line in above:
            self._console.say(line)
        return self._console.ask(prompt)

    def _handle(self, text: str) -> None:
        entries, settings = self._entries, self._settings
        setting = read_setting(text, (setting["name"] for setting in self._page["settings"]))
        match read_command(text):
            case _ if not fold(text):
                return
            case Command.HELP, _:
                self._help()
                return
            case Command.BOARD | Command.HINT, _:
                pass
            case Command.LANG, name:
                run_lang_command(name)
            case Command.UNDO, "":
                entries = self._without(len(entries))
            case Command.UNDO, number if number.isdecimal() and len(number) < 10:
                entries = self._without(int(number))
            case _ if setting is not None:
                settings ^= {setting}
            case _:
                coach = registry.unprepared_coach(self._game.name)
                entries = [*entries, coach.paper_entry(self._game, text, settings)]
        # The page is computed first, so that a refused change leaves the entries as they were.
        self._page = self._page_of(entries, settings)
        self._entries, self._settings = entries, settings
        self._show()

    def _without(self, number: int) -> list[str]:
        if not 1 <= number <= len(self._entries):
            raise BadInput(_("There is no such entry to undo."))
        return self._entries[: number - 1] + self._entries[number:]

    def _show(self) -> None:
        lines, conflict = self._page["lines"], self._page["conflict"]
        self._console.say()
        for index in conflict or range(len(lines))[-1:]:
            self._console.say(f"{index + 1:>3}. {lines[index]}", "red" if conflict else "yellow")
        self._console.say(self._page["summary"], "bold")
        if found := self._page["hint"]:
            tell_reason(self._console, found)
            tell_move(self._console, found)

    def _help(self) -> None:
        for sentence in (
            *self._page["help"],
            *(
                _("{word}: switch this on or off: {setting}").format(
                    word=best_spelling(setting["name"]), setting=setting["label"]
                )
                for setting in self._page["settings"]
            ),
            _("undo: take back the last entry, or with a number, that entry."),
            _("board: show where things stand."),
            lang_help(),
            _("quit: leave the program."),
        ):
            self._console.say(f"  {sentence}")
