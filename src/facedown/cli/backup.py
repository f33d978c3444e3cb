"""`facedown backup`"""

from pathlib import Path
from typing import Annotated

import typer

from facedown.core.language import _
from facedown.core.text import printable


def backup(
    out: Annotated[Path, typer.Argument(metavar="OUT", help=_("The new file to write."))],
    db: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help=_("A SQLAlchemy URL. By default a file in your data folder.")
        ),
    ] = None,
) -> None:
    from facedown.store.backup import back_up

    back_up(db, out)
    print(_("The backup is in {file}.").format(file=printable(str(out))))
