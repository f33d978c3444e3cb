"""The flags and the output functions that several commands share."""

import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, TextIO

import typer

from facedown import registry
from facedown.cli import complain, completion
from facedown.cli.usage import number
from facedown.engine.agent import Agent
from facedown.engine.expert import must_prepare, preparing_notice
from facedown.engine.game import AnyGame
from facedown.engine.list_game import list_options, lists_of, with_files_read
from facedown.errors import BadOptions
from facedown.i18n import _
from facedown.text import printable, quote

_SECONDS_OF_SILENCE = 2.0
_reserved_output: list[TextIO] = []


@contextmanager
def only_emitted() -> Iterator[None]:
    """Keep standard output for `emit`. Whatever a game prints goes to standard error."""
    _reserved_output.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _reserved_output.pop()


def _on_json(ctx: typer.Context, asked: bool) -> bool:
    if asked and not ctx.resilient_parsing:
        ctx.find_root().with_resource(only_emitted())
    return asked


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        autocompletion=completion.games,
        help=_("One of {games}, or a game's file.").format(games=", ".join(registry.GAMES)),
    ),
]
GameFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--game",
        metavar="PATH",
        autocompletion=completion.game_files,
        help=_("Load a game's file. Repeat it for more games."),
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "-o",
        "--option",
        metavar="KEY=VALUE",
        autocompletion=completion.options,
        help=_("A rule to change, or preset=NAME."),
    ),
]
ListFile = Annotated[
    Path | None,
    typer.Option(f"--{registry.LIST_OPTION}", metavar="FILE", help=_(registry.LIST_HELP)),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=_("A CSV file's encoding, such as gbk or windows-1251.")),
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="TITLE", help=_("The column that holds the student ids."))
]
NameColumns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="TITLE", help=_("The column that holds the names. Repeat it to join several.")
    ),
]
Seed = Annotated[
    int | None, typer.Option(parser=number(int), metavar="N", help=_("Make all luck repeatable."))
]
AsJson = Annotated[
    bool, typer.Option("--json", callback=_on_json, help=_("Write JSON, for programs."))
]
TraceKinds = Annotated[
    str | None,
    typer.Option(
        metavar="KINDS",
        autocompletion=completion.trace_kinds,
        help=_("Print the automata's log: all, or any of objects,automata,inputs,actions."),
    ),
]
MoveTime = Annotated[
    float,
    typer.Option(
        parser=number(float, 0.001, 86400),
        metavar="SECONDS",
        help=_("How long a cmd: bot may take to move."),
    ),
]


def open_game(
    name: str, pairs: list[str] | None, list_file: Path | None = None, encoding: str | None = None
) -> AnyGame:
    """The game of this name or file, with the rules that `-o` and a list's file ask for."""
    name = registry.find(name)
    options = read_options(pairs)
    if list_file is not None:
        options[registry.LIST_OPTION] = list_file
    schema = registry.spec(name).game.schema
    game = registry.open_game(name, with_files_read(schema, options, encoding))
    for option, option_list in lists_of(game).items():
        print(*list_options(schema)[option].remarks(option_list.contents), file=sys.stderr)
    return game


def read_options(pairs: list[str] | None) -> dict[str, object]:
    options: dict[str, object] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if not equals:
            message = _("An option is written as -o key=value, not {text}.")
            raise BadOptions(message.format(text=quote(pair)))
        options[key.strip()] = value
    return options


def load_games(paths: list[str] | None) -> None:
    """Load the files of `--game`. One that fails is reported, and stops nothing else."""
    registry.load_all(paths or [], complain)


def prepare(agent: Agent, game: AnyGame) -> None:
    """Get an expert ready, and say so if that is slow."""
    if must_prepare(agent, game):
        notice = threading.Timer(
            _SECONDS_OF_SILENCE, print, [preparing_notice()], {"file": sys.stderr}
        )
        notice.start()
        try:
            agent.prepare(game)
        finally:
            notice.cancel()


def say(sentence: str) -> None:
    """Print a notice for a person, on standard error."""
    print(printable(sentence), file=sys.stderr, flush=True)


def print_table(
    lines: Sequence[Sequence[object]], *, numbers: Collection[int] = (), file: TextIO | None = None
) -> None:
    """The first line has the heads. The columns in `numbers` are aligned to the right."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table, file = Table(box=None, pad_edge=False), file or sys.stdout
    for column, head in enumerate(lines[0]):
        if column in numbers:
            table.add_column(Text(str(head)), justify="right", no_wrap=True)
        else:
            table.add_column(Text(str(head)), overflow="fold")
    for line in lines[1:]:
        table.add_row(*(Text(printable(str(cell))) for cell in line))
    Console(file=file, width=None if file.isatty() else 1000).print(table)


def emit(line: str) -> None:
    """Write a line for a program to read: always UTF-8, and flushed at once."""
    output = (_reserved_output[0] if _reserved_output else sys.stdout).buffer
    output.write(line.encode("utf-8", "replace") + b"\n")
    output.flush()
