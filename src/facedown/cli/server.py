"""The commands for hosts: `serve` and `backup`."""

from pathlib import Path
from typing import Annotated

import typer

from facedown import registry
from facedown.cli.common import Encoding, GameFiles, ListFile, load_games, open_game
from facedown.cli.usage import number
from facedown.engine.list_game import lists_of
from facedown.i18n import _
from facedown.text import printable


def serve(
    host: Annotated[str, typer.Option(help=_("The address to listen on."))] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            parser=number(int, 0, 65535),
            metavar="N",
            help=_("By default 8000, or the next free port."),
        ),
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help=_("A SQLAlchemy URL. By default a file in your data folder.")
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=_("Do not open a browser."))
    ] = False,
    rate: Annotated[
        int | None,
        typer.Option(
            parser=number(int, 0, 1_000_000_000),
            metavar="N",
            help=_("Requests a second for each caller. By default 1000; 0 lifts the limit."),
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help=_("Run students' bots on this Dask scheduler's workers.")
        ),
    ] = None,
    game_files: GameFiles = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
) -> None:
    from facedown.server import serve as run_server

    load_games(game_files)
    registry.names()  # Now, so that an installed game that fails is named at the start.
    games = [open_game(registry.LIST_GAME, None, list_file, encoding)] if list_file else []
    option_lists = {game.name: lists_of(game) for game in games}
    run_server(
        host,
        port,
        db,
        open_browser=not no_browser,
        rate=rate,
        option_lists=option_lists,
        scheduler=scheduler,
    )


def backup(
    out: Annotated[Path, typer.Argument(metavar="OUT", help=_("The new file to write."))],
    db: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help=_("A SQLAlchemy URL. By default a file in your data folder.")
        ),
    ] = None,
) -> None:
    from facedown.db.backup import back_up

    back_up(db, out)
    print(_("The backup is in {file}.").format(file=printable(str(out))))
