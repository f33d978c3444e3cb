"""`facedown play` starts a game in the terminal."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from facedown import registry
from facedown.bots.limits import MOVE_SECONDS
from facedown.bots.player import computer
from facedown.cli import completion
from facedown.cli.common import (
    Encoding,
    GameName,
    ListFile,
    MoveTime,
    Options,
    Seed,
    TraceKinds,
    open_game,
)
from facedown.cli.usage import number
from facedown.engine.turn import other
from facedown.game_loader import HUMAN
from facedown.i18n import _
from facedown.inspector.lines import read_switches


def play(
    game: GameName,
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    vs: Annotated[
        str | None,
        typer.Option(
            metavar="AGENT",
            autocompletion=completion.opponents,
            show_default=registry.DEFAULT_AGENT,
            help=_("An agent, cmd:PROGRAM, or human for a friend at this screen."),
        ),
    ] = None,
    seat: Annotated[
        int, typer.Option(parser=number(int, 0, 1), metavar="N", help=_("Your seat."))
    ] = 0,
    seed: Seed = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("Save the game as it goes."))
    ] = None,
    trace: TraceKinds = None,
    move_time: MoveTime = MOVE_SECONDS,
    hints: Annotated[
        bool, typer.Option("--hints", help=_("Allow hints between two people."))
    ] = False,
) -> None:
    from facedown.terminal.session import Session

    with ExitStack() as running:
        chosen = open_game(game, options, list_file, encoding)
        log = frozenset() if trace is None else read_switches(trace)
        computers = {}
        if vs != HUMAN:
            name = registry.default_agent(chosen.name) if vs is None else vs
            computers[other(seat)] = running.enter_context(computer(chosen.name, name, move_time))
        Session(chosen, computers, seed=seed, record=record, log=log, hints=hints).run()
