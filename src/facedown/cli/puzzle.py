"""`facedown puzzle` plays puzzles in the terminal, or prints them for a program."""

from itertools import chain, islice
from typing import Annotated

import typer

from facedown import jsonl, registry
from facedown.cli import completion
from facedown.cli.common import (
    AsJson,
    Encoding,
    GameName,
    ListFile,
    Options,
    Seed,
    emit,
    open_game,
    prepare,
)
from facedown.cli.usage import number, one_of
from facedown.engine.puzzles import Difficulty
from facedown.i18n import _


def puzzle(
    game: GameName,
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    theme: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", autocompletion=completion.themes, help=_("Only puzzles of this theme.")
        ),
    ] = None,
    difficulty: Annotated[
        Difficulty | None,
        typer.Option(
            parser=one_of(Difficulty),
            metavar="LEVEL",
            autocompletion=lambda: [x.value for x in Difficulty],
            help=_("Only puzzles of this difficulty: easy, medium or hard."),
        ),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(
            parser=number(int, 1, 1_000_000),
            metavar="N",
            help=_("How many puzzles. With --json, one by default."),
        ),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    from facedown.terminal.puzzle_series import puzzle_line, puzzle_series
    from facedown.terminal.puzzles import PuzzleSession

    chosen = open_game(game, options, list_file, encoding)
    registry.unprepared_puzzler(chosen.name)  # A game without puzzles is refused for that reason.
    prepare(registry.expert(chosen.name), chosen)
    series = puzzle_series(chosen, seed, theme, difficulty)
    if as_json:
        for each in islice(series, count or 1):
            emit(jsonl.dump(puzzle_line(each)))
    else:
        first = next(series)  # A wrong theme is refused before the session says anything.
        PuzzleSession(chosen).run(islice(chain([first], series), count))
