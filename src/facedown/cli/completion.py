"""What a shell offers when Tab is pressed. Typer finds commands and flags; these are the values."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Any

import typer
from typer._click.shell_completion import CompletionItem
from typer.core import TyperOption

from facedown import catalog
from facedown.cli.play import HUMAN
from facedown.engine.options import Choice, Number, Numbers, OptionSheet, Switch
from facedown.i18n import LANGUAGES
from facedown.inspector.lines import SWITCHES

Words = Callable[[typer.Context], Iterable[str]]

_FEW_NUMBERS = 20


def complete(app: typer.Typer) -> None:
    """Answer the shell that has set `_FACEDOWN_COMPLETE`, and exit."""
    command = typer.main.get_command(app)
    _teach(command)
    with _mending_bash_words():
        command(prog_name="facedown")


def _teach(command: Any) -> None:
    """A value is known by its name in the help, so a new command completes with no more ado."""
    # These two are read before Typer sees the line, so no command declares them.
    command.params.append(TyperOption(param_decls=["--lang"], metavar="L"))
    command.params.append(TyperOption(param_decls=["--plain"], is_flag=True))
    for parameter in command.params:
        if words := _WORDS.get((parameter.metavar or "").strip("[]")):
            parameter.shell_complete = partial(_offer, words)
    for inner in getattr(command, "commands", {}).values():
        _teach(inner)


def _offer(words: Words, ctx: typer.Context, begun: str) -> list[CompletionItem]:
    return [CompletionItem(word) for word in words(ctx) if word.startswith(begun)]


def _agents(ctx: typer.Context) -> list[str]:
    return [*catalog.AGENTS, HUMAN] if ctx.info_name == "play" else list(catalog.AGENTS)


def _options(ctx: typer.Context) -> Iterable[str]:
    # While a flag lacks its value, the arguments before it are left unread.
    given = [ctx.params.get("game"), *ctx.args]
    game = next((name for name in catalog.GAMES if name in given), None)
    return () if game is None else _pairs(catalog.listing(game).game.sheet)


_WORDS: dict[str, Words] = {
    **dict.fromkeys(("AGENT", "A", "B"), _agents),
    "GAME": lambda ctx: catalog.GAMES,
    "KEY=VALUE": _options,
    "KINDS": lambda ctx: ("all", *SWITCHES),
    "L": lambda ctx: LANGUAGES,
}


def _pairs(sheet: OptionSheet) -> Iterator[str]:
    yield from (f"preset={preset.name}" for preset in sheet.presets)
    for field in sheet.fields:
        yield from (f"{field.name}={value}" for value in _values(field))


def _values(field: object) -> list[object]:
    match field:
        case Choice():
            return list(field.choices)
        case Switch():
            return ["true", "false"]
        case Number() if field.high - field.low < _FEW_NUMBERS:
            return list(range(field.low, field.high + 1))
        case Number():
            return [field.default]
        case Numbers():
            return [",".join(map(str, field.default))]
    return []  # A file, which has a flag of its own.


@contextmanager
def _mending_bash_words() -> Iterator[None]:
    """Bash cuts `key=value` into three words, and replaces only what follows the `=`."""
    if os.environ["_FACEDOWN_COMPLETE"] != "complete_bash":
        yield
        return
    so_far = os.environ["COMP_WORDS"].split("\n")[: int(os.environ["COMP_CWORD"]) + 1]
    words = re.sub(r"\n([=:])\n?", r"\1", "\n".join(so_far)).split("\n")
    os.environ.update(COMP_WORDS="\n".join(words), COMP_CWORD=str(len(words) - 1))
    key, equals, _value = words[-1].rpartition("=")
    offered = io.StringIO()
    try:
        with redirect_stdout(offered):
            yield
    finally:
        for line in offered.getvalue().splitlines():
            print(line.removeprefix(key + equals))
