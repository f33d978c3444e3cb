"""The flags and the output functions that several commands share."""

import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from facedown import catalog
from facedown.cli import completion
from facedown.cli.usage import number
from facedown.engine.agent import Agent
from facedown.engine.expert import must_prepare, preparing_notice
from facedown.engine.game import AnyGame
from facedown.errors import BadOptions
from facedown.i18n import _
from facedown.text import printable, quote

_SECONDS_OF_SILENCE = 2.0

GameName = Annotated[
    str,
    typer.Argument(metavar="GAME", autocompletion=completion.games, help=", ".join(catalog.GAMES)),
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
Bestiary = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help=_("Your own adversaries, from a CSV or .xlsx file.")),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=_("A CSV file's encoding, such as gbk or windows-1251.")),
]
Seed = Annotated[
    int | None, typer.Option(parser=number(int), metavar="N", help=_("Make all luck repeatable."))
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Write JSON, for programs."))]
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
    name: str, pairs: list[str] | None, bestiary: Path | None = None, encoding: str | None = None
) -> AnyGame:
    """The game with the rules that `-o` and `--bestiary` ask for."""
    options: dict[str, object] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if not equals:
            message = _("An option is written as -o key=value, not {text}.")
            raise BadOptions(message.format(text=quote(pair)))
        options[key.strip()] = value
    if bestiary is not None:
        options["bestiary"] = bestiary
    sheet = catalog.listing(name).game.sheet
    game = catalog.open_game(name, sheet.with_files_read(options, encoding))
    for option, option_list in game.option_lists.items():
        print(*sheet.list_options[option].remarks(option_list.contents), file=sys.stderr)
    return game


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


def emit(line: str) -> None:
    """Write a line for a program to read: always UTF-8, and flushed at once."""
    sys.stdout.buffer.write(line.encode("utf-8", "replace") + b"\n")
    sys.stdout.buffer.flush()
