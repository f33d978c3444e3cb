"""Tab completion. Typer completes commands and flags, and these callbacks complete values."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from facedown import registry
from facedown.engine.options import Choice, Number, Numbers, OptionSchema, Switch
from facedown.errors import BadInput
from facedown.game_loader import HUMAN
from facedown.i18n import LANGUAGES
from facedown.inspector.lines import SWITCHES

_FEW_NUMBERS = 20


def games(incomplete: str) -> list[str]:
    """Files are offered once no game's name fits."""
    return [x for x in registry.names() if x.startswith(incomplete)] or game_files(incomplete)


def game_files(incomplete: str) -> list[str]:
    folder = incomplete[: incomplete.rfind("/") + 1]
    found = sorted(Path(folder).glob("*"))
    return [
        *(folder + x.name for x in found if x.suffix == ".py"),
        *(f"{folder}{x.name}/" for x in found if x.is_dir() and not x.name.startswith((".", "_"))),
    ]


def agents(ctx: typer.Context) -> list[str]:
    game = _game(ctx)
    return list(registry.AGENTS if game is None else registry.agents(game))


def opponents(ctx: typer.Context) -> list[str]:
    return [*agents(ctx), HUMAN]


def trace_kinds() -> list[str]:
    return ["all", *SWITCHES]


def options(ctx: typer.Context) -> list[str]:
    game = _game(ctx)
    return [] if game is None else list(_pairs(registry.spec(game).game.schema))


def themes(ctx: typer.Context) -> list[str]:
    game = _game(ctx)
    if game is None or not registry.has_puzzles(game):
        return []
    return list(registry.unprepared_puzzler(game).themes)


def _game(ctx: typer.Context) -> str | None:
    """The game that has been typed so far. Its file is loaded, as the command would load it."""
    # While a flag lacks its value, Typer leaves the arguments before it unparsed in `args`.
    first = ctx.args[:1] if _starts_with_game(ctx) else []
    given = [ctx.params.get("game"), *(ctx.params.get("game_files") or ()), *first]
    with suppress(BadInput), redirect_stderr(io.StringIO()):
        return next((registry.find(game) for game in given if game), None)
    return None


def _starts_with_game(ctx: typer.Context) -> bool:
    """Any other argument may be a bot's file, which must not be run."""
    return bool(ctx.command.params) and ctx.command.params[0].name == "game"


def complete(app: typer.Typer) -> None:
    """Answer the shell that has set `_FACEDOWN_COMPLETE`, and exit."""
    command, settings = typer.main.get_command(app), typer.Typer(add_completion=False)
    settings.command()(_settings)
    _add_everywhere(command, typer.main.get_command(settings).params)
    with _joining_bash_words():
        command(prog_name="facedown")


def _settings(
    lang: Annotated[str, typer.Option(autocompletion=lambda: list(LANGUAGES))] = "",
    plain: Annotated[bool, typer.Option("--plain")] = False,
) -> None:
    """Declares the flags that `take_settings` removes before Typer sees a real command line."""


def _add_everywhere(command: Any, flags: list[Any]) -> None:
    command.params.extend(flags)
    for inner in getattr(command, "commands", {}).values():
        _add_everywhere(inner, flags)


def _pairs(schema: OptionSchema) -> Iterator[str]:
    yield from (f"preset={preset.name}" for preset in schema.presets)
    for field in schema.fields:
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
def _joining_bash_words() -> Iterator[None]:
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
