"""`facedown serve`"""

from typing import Annotated

import typer

from facedown.core.language import _


def serve(
    host: Annotated[str, typer.Option(help=_("The address to listen on."))] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=_("By default 8000, or the next free port.")),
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
) -> None:
    from facedown.server import serve as run_server

    run_server(host, port, db, open_browser=not no_browser)
