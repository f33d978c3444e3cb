"""`facedown users`"""

from pathlib import Path
from typing import Annotated

import typer

from facedown.core.language import _

users = typer.Typer(help=_("Import a class list, and look after its accounts."))

_Database = Annotated[
    str | None,
    typer.Option(metavar="URL", help=_("A SQLAlchemy URL. By default a file in your data folder.")),
]


@users.command("import", help=_("Make accounts from a class list. It is harmless to repeat."))
def import_list(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help=_("CSV or xlsx, with student_id, name and, if wanted, password.")
        ),
    ],
    db: _Database = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=_("A CSV file's encoding, such as gbk or windows-1251.")),
    ] = None,
    passwords: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT",
            help=_("A new .csv or .xlsx file for generated passwords. By default beside FILE."),
        ),
    ] = None,
) -> None:
    from facedown.cli import registry

    registry.import_list(file, db, encoding, passwords)


@users.command(help=_("Print a new password for a student, and sign them out everywhere."))
def reset(
    student_id: Annotated[str, typer.Argument(metavar="STUDENT_ID")], db: _Database = None
) -> None:
    from facedown.cli import registry

    registry.reset(student_id, db)


@users.command("list", help=_("Print each account's student id and name."))
def list_accounts(db: _Database = None) -> None:
    from facedown.cli import registry

    registry.list_accounts(db)
