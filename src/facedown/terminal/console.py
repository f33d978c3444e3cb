"""Reads lines and prints text: in colour on a terminal, and unstyled anywhere else."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console as RichConsole
from rich.text import Text

from facedown.engine.coach import Picture
from facedown.engine.presenter import Line, Presenter, Span, ViewContext
from facedown.terminal.charts import draw_chart, graph
from facedown.terminal.plain import in_words, is_plain, tell_picture
from facedown.terminal.streams import drawable
from facedown.text import printable, wrap

_PACE_SECONDS = 0.6
_CLEAR_SCROLLBACK = "\x1b[3J"


class Console:
    """All input and output of a terminal game. In plain mode, pictures become sentences."""

    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self.plain = is_plain()
        coloured = sys.stdout.isatty() and not (self.plain or os.environ.get("NO_COLOR"))
        self._rich = RichConsole(color_system="auto" if coloured else None)

    def say(self, sentence: str = "", style: str = "") -> None:
        """Print a sentence, wrapped to the terminal's width."""
        lines = [printable(in_words(sentence) if self.plain else sentence)]
        if self.interactive and not self.plain:
            lines = wrap(lines[0], self._rich.width) or lines
        for line in lines:
            self._rich.print(Text(line, style), soft_wrap=True)

    def position(
        self, presenter: Presenter[Any, Any], context: ViewContext[Any, Any], *, fully: bool = False
    ) -> None:
        if self.plain:
            for sentence in presenter.describe(context, fully=fully):
                self.say(sentence)
        else:
            self.draw([[], *presenter.draw(context), []])

    def picture(self, picture: Picture) -> None:
        if self.plain:
            for sentence in tell_picture(picture):
                self.say(sentence)
        else:
            self.draw(draw_chart(picture))

    def graph(self, values: Sequence[float], indent: str = "") -> None:
        """Its caption must say where it starts and ends, as plain mode has only that."""
        if not self.plain:
            self.draw([[indent, graph(values)]])

    def draw(self, picture: Iterable[Line]) -> None:
        for line in picture:
            spans = (Span(span) if isinstance(span, str) else span for span in line)
            # A style may be a link, whose address is sent to the terminal too.
            text = Text.assemble(
                *((drawable(printable(x.text)), printable(x.style)) for x in spans)
            )
            text.rstrip()
            self._rich.print(text, soft_wrap=True)

    def ask(self, prompt: str, *, remember: bool = True) -> str:
        """A typed line. Raises EOFError when input ends.

        The arrow keys must not bring a secret back for the other player, hence `remember`.
        """
        if self.interactive:
            if sys.platform != "win32":  # Windows edits lines itself.
                with suppress(ImportError):
                    import readline

                    readline.set_auto_history(remember)
            return input(f"{printable(prompt)} > ")
        # A whole line, so that a program which reads lines sees that it is being asked.
        self.say(f"{prompt} >")
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line.rstrip("\r\n")

    @contextmanager
    def pacing(self) -> Iterator[None]:
        """Gives a person time to follow the computer's moves. Its thinking counts towards that."""
        end = time.monotonic() + _PACE_SECONDS
        yield
        if self.interactive and not self.plain:
            time.sleep(max(0, end - time.monotonic()))

    def clear(self) -> None:
        """Take a secret off the screen, and out of the scrollback."""
        if not self.interactive:
            return
        if self.plain or self._rich.is_dumb_terminal:
            # A screen reader passes over empty lines in silence.
            print("\n" * shutil.get_terminal_size().lines, end="", flush=True)
        else:
            self._rich.clear()
        if not (self._rich.legacy_windows or self._rich.is_dumb_terminal):
            print(_CLEAR_SCROLLBACK, end="", flush=True)
