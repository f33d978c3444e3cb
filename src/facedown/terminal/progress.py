"""Progress on standard error: a bar on a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bar

from facedown.engine.expert import Progress
from facedown.i18n import _, with_aside
from facedown.terminal.plain import is_plain

_SECONDS_BETWEEN_LINES = 5.0


@contextmanager
def showing_progress(quiet_seconds: float = 0) -> Iterator[Progress]:
    """A log gets no line about work that is done within `quiet_seconds`."""
    console = Console(stderr=True)
    if is_plain() or not console.is_terminal:
        yield _Lines(time.monotonic() + quiet_seconds)
        return
    words = TextColumn("{task.description}", markup=False)
    columns = (words, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Bar(*columns, console=console, transient=True) as bar:
        task = bar.add_task(_("Preparing"), total=None)
        yield lambda what, done, total: bar.update(
            task, description=what, completed=done, total=total
        )


class _Lines:
    def __init__(self, due: float) -> None:
        self._due = due

    def __call__(self, what: str, done: float, total: float | None) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN_LINES
            line = with_aside(what, f"{done / total:.0%}") if total else what
            print(line, file=sys.stderr, flush=True)
