"""The commands for hosts: `serve` and `backup`."""

from pathlib import Path
from typing import Annotated

import typer

from facedown import catalog
from facedown.cli.common import Bestiary, Encoding, open_game
from facedown.cli.usage import number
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
    bestiary: Bestiary = None,
    encoding: Encoding = None,
) -> None:
    from facedown.server import serve as run_server

    games = [
        open_game(name, None, bestiary, encoding)
        for name in (catalog.GAMES if bestiary else ())
        if "bestiary" in catalog.listing(name).game.sheet.list_options
    ]
    option_lists = {game.name: game.option_lists for game in games}
    run_server(host, port, db, open_browser=not no_browser, rate=rate, option_lists=option_lists)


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
