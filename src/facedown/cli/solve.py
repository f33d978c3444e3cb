"""`facedown solve`"""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from facedown import catalog
from facedown.cli.common import (
    AsJson,
    Bestiary,
    Encoding,
    GameName,
    Options,
    emit,
    open_game,
    unwritable,
)
from facedown.core import jsonl
from facedown.core.errors import BadInput
from facedown.core.expertise import Task
from facedown.core.language import _


def solve(
    game: GameName,
    options: Options = None,
    bestiary: Bestiary = None,
    encoding: Encoding = None,
    seconds: Annotated[
        float | None, typer.Option(min=0, help=_("Stop then, with the best answer so far."))
    ] = None,
    within: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=_("Never need more than N guesses."))
    ] = None,
    aim: Annotated[str | None, typer.Option(help=_("What to play for."))] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("Write the strategy as JSON."))
    ] = None,
    keep: Annotated[
        bool, typer.Option("--keep", help=_("Store the whole table, for exact advice."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    from facedown.terminal.progress import showing_progress

    chosen = open_game(game, options, bestiary, encoding)
    expert = catalog.expert(game).expert
    given = {
        "seconds": seconds,
        "within": within,
        "aim": aim,
        "export": export,
        "keep": keep or None,
    }
    for flag, value in given.items():
        if value is not None and flag not in expert.solve_takes:
            raise BadInput(_("Solving {game} takes no --{flag}.").format(game=game, flag=flag))
    if seconds is not None and not math.isfinite(seconds):
        raise BadInput(_("--seconds must be a number."))
    if export is not None:
        _require_writable(export)  # Better to learn that now than after an hour's work.

    with showing_progress() as progress:
        task = Task(
            progress=progress,
            say=lambda sentence: print(sentence, file=sys.stderr, flush=True),
            seconds=seconds,
            within=within,
            aim=aim,
            export=None if export is None else True,
            keep=keep or None,
        )
        solution = expert.solve(chosen, task)

    if as_json:
        emit(jsonl.dump({"game": game, "options": chosen.options, **solution.facts}))
    else:
        print(*solution.sentences, sep="\n")
    if export is not None and solution.strategy is not None:
        try:
            export.write_text(jsonl.dump(solution.strategy) + "\n", "utf-8")
        except OSError as error:
            raise unwritable(export, error) from None


def _require_writable(file: Path) -> None:
    try:
        existed = file.exists()
        file.open("ab").close()
        if not existed:
            file.unlink()
    except OSError as error:
        raise unwritable(file, error) from None
