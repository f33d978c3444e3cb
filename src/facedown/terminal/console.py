"""The keyboard and the screen: colour on a terminal, and plain text anywhere else."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from rich.console import Console as RichConsole
from rich.text import Text

from facedown.core.screen import Line, Span
from facedown.core.text import printable

_PACE_SECONDS = 0.6
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Console:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._rich = RichConsole(color_system="auto" if coloured else None)

    def say(self, sentence: str = "", style: str = "") -> None:
        """Words, which a terminal may wrap."""
        self._rich.print(Text(printable(sentence), style), soft_wrap=not self.interactive)

    def draw(self, picture: Iterable[Line]) -> None:
        for line in picture:
            spans = (Span(span) if isinstance(span, str) else span for span in line)
            text = Text.assemble(*((printable(span.text), span.style) for span in spans))
            text.rstrip()
            self._rich.print(text, soft_wrap=True)

    def ask(self, prompt: str, *, remember: bool = True) -> str:
        """A typed line. Raises EOFError when input ends.

        The arrow keys must not bring a secret back for the other player, hence `remember`.
        """
        if self.interactive:
            with suppress(ImportError):  # Windows has no readline, and edits lines itself.
                import readline

                readline.set_auto_history(remember)
            return input(f"{printable(prompt)} > ")
        # A whole line, so that a program which reads lines sees that it is being asked.
        self.say(f"{prompt} >")
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line.rstrip("\r\n")

    def pause(self) -> None:
        """Time for a person to follow the computer's move."""
        if self.interactive:
            time.sleep(_PACE_SECONDS)

    def clear(self) -> None:
        if self.interactive:
            self._rich.clear()
            if not self._rich.legacy_windows:
                print(_CLEAR_WITH_SCROLLBACK, end="", flush=True)
