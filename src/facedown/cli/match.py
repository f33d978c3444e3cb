"""`facedown match` plays a series between two computer players."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from facedown import jsonl, registry
from facedown.bots.callbacks import Callbacks
from facedown.bots.limits import MOVE_SECONDS
from facedown.bots.player import computer
from facedown.cli import completion
from facedown.cli.common import (
    AsJson,
    Encoding,
    GameName,
    ListFile,
    MoveTime,
    Options,
    Seed,
    emit,
    open_game,
    prepare,
    say,
)
from facedown.cli.usage import number
from facedown.i18n import _


def match(
    game: GameName,
    a: Annotated[
        str,
        typer.Argument(
            metavar="A",
            autocompletion=completion.agents,
            help=_("An agent, a bot's file, folder or zip file, or cmd:PROGRAM."),
        ),
    ],
    b: Annotated[
        str, typer.Argument(metavar="B", autocompletion=completion.agents, help=_("Its opponent."))
    ],
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    games: Annotated[
        int,
        typer.Option(parser=number(int, 1), metavar="N", help=_("They change seats each game.")),
    ] = 100,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
    until_decided: Annotated[
        bool,
        typer.Option("--until-decided", help=_("Stop as soon as one is shown to be stronger.")),
    ] = False,
    judge: Annotated[
        int | None,
        typer.Option(
            parser=number(int, 0),
            metavar="N",
            help=_("How many moves of each to compare with best play."),
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help=_("Keep the records there, with a page of feedback.")),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from facedown.bots.series_report import play_series
    from facedown.feedback.match_folder import MatchFolder
    from facedown.terminal.progress import showing_progress

    chosen = open_game(game, options, list_file, encoding)
    with (
        computer(chosen.name, a, move_time, keep_log=bool(out)) as first,
        computer(chosen.name, b, move_time, keep_log=bool(out)) as second,
    ):
        folder = MatchFolder(out, (first, second), games) if out else None
        report = play_series(
            chosen,
            first,
            second,
            games,
            seed=seed,
            judged=judge,
            until_decided=until_decided,
            callbacks=Callbacks(say, prepare, partial(showing_progress, quiet_seconds=5)),
            keep=folder.add if folder else None,
        )
    if as_json:
        emit(jsonl.dump(report.to_json()))
    else:
        print(*report.sentences(*registry.shown_names((first.name, second.name))), sep="\n")
    for name, page in folder.save(report) if folder else ():
        say(_("Open {page} for feedback on {name}.").format(name=name, page=page))
