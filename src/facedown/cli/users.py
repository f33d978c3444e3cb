"""The arguments of `facedown users`, which imports a class list and manages its accounts."""

from pathlib import Path
from typing import Annotated

import typer

from facedown.cli.common import IdColumn, NameColumns
from facedown.i18n import _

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
            metavar="FILE",
            help=_("A CSV file or a workbook with ids, names and perhaps passwords."),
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
    id_column: IdColumn = None,
    name_column: NameColumns = None,
) -> None:
    from facedown.cli import user_admin

    user_admin.import_list(file, db, encoding, passwords, id_column, name_column or ())


@users.command(help=_("Print a new password for a student, and sign them out everywhere."))
def reset(
    student_id: Annotated[str, typer.Argument(metavar="STUDENT_ID")], db: _Database = None
) -> None:
    from facedown.cli import user_admin

    user_admin.reset(student_id, db)


@users.command(help=_("Delete accounts for good. Their games stay, for the other players."))
def remove(
    student_ids: Annotated[list[str], typer.Argument(metavar="STUDENT_ID...")], db: _Database = None
) -> None:
    from facedown.cli import user_admin

    user_admin.remove(student_ids, db)


@users.command(help=_("Make an account a teacher, who can then run classes in the browser."))
def teacher(
    student_id: Annotated[str, typer.Argument(metavar="ID")],
    revoke: Annotated[
        bool, typer.Option("--revoke", help=_("Take the role away. The classes are kept."))
    ] = False,
    db: _Database = None,
) -> None:
    from facedown.cli import user_admin

    (user_admin.revoke_teacher if revoke else user_admin.make_teacher)(student_id, db)


@users.command("list", help=_("Print each account's student id and name."))
def list_accounts(db: _Database = None) -> None:
    from facedown.cli import user_admin

    user_admin.list_accounts(db)
