"""`facedown solve` runs a game's solver and prints the result."""

import math
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from facedown import jsonl, registry
from facedown.cli.common import (
    AsJson,
    Encoding,
    GameName,
    ListFile,
    Options,
    emit,
    open_game,
)
from facedown.cli.usage import number
from facedown.engine.expert import Task
from facedown.errors import BadInput
from facedown.files import check_output, write_output
from facedown.i18n import _

# The start of an exported strategy.
_STRATEGY = re.compile(rb'\{"strategy_for": |\{"guess": "\d+", "after": \{"\d,\d": \{"guess": ')


def solve(
    game: GameName,
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            parser=number(float, 0), metavar="N", help=_("Stop then, with the best answer so far.")
        ),
    ] = None,
    within: Annotated[
        int | None,
        typer.Option(parser=number(int, 1), metavar="N", help=_("Never need more than N guesses.")),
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

    chosen = open_game(game, options, list_file, encoding)
    game = chosen.name
    expert = registry.expert(game).expert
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
        check_output(export, replaces=_STRATEGY)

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
        write_output(export, f"{jsonl.dump(solution.strategy)}\n".encode(), replaces=_STRATEGY)
