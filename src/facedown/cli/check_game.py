"""`facedown check-game` checks one game and explains its faults, or a class's in one table."""

import io
import os
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown import jsonl, registry
from facedown.cli import completion
from facedown.cli.common import AsJson, Options, emit, open_game, print_table, read_options, say
from facedown.cli.usage import number
from facedown.errors import BadInput
from facedown.files import check_output, system_cause, write_output
from facedown.i18n import _
from facedown.text import printable

if TYPE_CHECKING:
    from facedown.testing import Report

FAULTY = 1


def check_game(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            autocompletion=completion.games,
            help=_("A game's file or name, or a folder or zip file of submissions."),
        ),
    ],
    options: Options = None,
    as_json: AsJson = False,
    positions: Annotated[
        int,
        typer.Option(
            parser=number(int, 1, 100_000),
            metavar="N",
            help=_("How many positions to search from the start. Random games add twice as many."),
        ),
    ] = 3000,
    seed: Annotated[
        int, typer.Option(parser=number(int), metavar="N", help=_("Try other random games."))
    ] = 0,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=_("Write the submissions' table, as .csv or .xlsx.")),
    ] = None,
    no_sandbox: Annotated[
        bool,
        typer.Option(
            "--no-sandbox", help=_("Check submissions without a sandbox. Only if you trust them.")
        ),
    ] = False,
) -> None:
    is_class = os.path.isdir(game) or game.lower().endswith(".zip")  # noqa: PTH112
    if is_class and game not in registry.names():
        sound = _check_class(Path(game), options, as_json, positions, seed, out, not no_sandbox)
    elif out is not None:
        raise BadInput(_("--out is for a folder or a zip file of submissions."))
    else:
        sound = _check_one(game, options, as_json, positions, seed)
    if not sound:
        raise typer.Exit(FAULTY)


def _check_one(
    game: str, pairs: list[str] | None, as_json: bool, positions: int, seed: int
) -> bool:
    from facedown import testing

    if registry.is_path(game):
        try:
            Path(game).open("rb").close()
        except OSError as error:  # That is bad usage, and no fault of a game.
            message = _("{file} cannot be read: {cause}.")
            raise BadInput(
                message.format(file=printable(game), cause=system_cause(error))
            ) from None
    # A print for debugging would run thousands of times, and `input` would wait for ever.
    typed, sys.stdin = sys.stdin, io.StringIO()
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            setup = partial(open_game, pairs=pairs)
            report = testing.check_game(game, setup, positions=positions, seed=seed)
    finally:
        sys.stdin = typed
    if as_json:
        emit(jsonl.dump(report.to_json()))
    else:
        _print_knowledge(report)
        print(*report.explain(), sep="\n")
    return not report.faults


def _print_knowledge(report: "Report") -> None:
    from facedown.testing.report import SIGHTS, viewer_name

    if report.knowledge:
        heads = [_("What can be learnt"), *map(viewer_name, (0, 1, None))]
        rows = [[x.label(), *(_(SIGHTS[y]) for y in x.sights)] for x in report.knowledge]
        print_table([heads, *rows])
        print()


def _check_class(
    source: Path,
    pairs: list[str] | None,
    as_json: bool,
    positions: int,
    seed: int,
    out: Path | None,
    sandboxed: bool,
) -> bool:
    from facedown.bots import sandbox
    from facedown.spreadsheets import as_csv, as_xlsx
    from facedown.testing.submissions import check_submissions, table_of

    if out is not None:
        if out.suffix.lower() not in (".csv", ".xlsx"):
            raise BadInput(_("The table's file must end in .csv or .xlsx."))
        check_output(out)
    support = sandbox.support() if sandboxed else sandbox.SandboxSupport()
    if sandboxed:
        support.require_sandbox()
    rows = check_submissions(
        source,
        support,
        read_options(pairs),
        positions=positions,
        seed=seed,
        on_progress=_show_progress,
    )
    table, sound = table_of(rows), sum(not row.faults for row in rows)
    if as_json:
        emit(jsonl.dump({"submissions": [row._asdict() for row in rows]}))
    else:
        # The line of code and the game would not fit a terminal. The file has them.
        print_table(table_of([row._replace(source="", shortest_game="") for row in rows]))
    if out is not None:
        write_output(out, as_csv(table) if out.suffix.lower() == ".csv" else as_xlsx(table))
    say(_("Games with no faults: {sound} of {total}.").format(sound=sound, total=len(rows)))
    return sound == len(rows)


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{done}/{total}", end="\r", file=sys.stderr, flush=True)
