"""`facedown replay`"""

from pathlib import Path
from typing import Annotated

import typer

from facedown import catalog
from facedown.cli import complain
from facedown.cli.common import AsJson, emit
from facedown.core import jsonl
from facedown.core.errors import BadRecord
from facedown.core.jsonl import Json
from facedown.core.language import _
from facedown.core.match import Match
from facedown.core.replay import replay as replay_record
from facedown.core.turn import SEATS


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    as_json: AsJson = False,
) -> int:
    from facedown.terminal.console import Console
    from facedown.terminal.retelling import retell

    status = 0
    for file in files:
        try:
            match = open_record(file)
        except BadRecord as error:
            status = complain(str(error))  # One damaged file does not hide the others.
            continue
        if as_json:
            emit(jsonl.dump(_summary(file, match)))
        else:
            retell(match.record, str(file), Console())
    return status


def open_record(file: Path) -> Match:
    try:
        content = file.read_bytes()
    except OSError as error:
        message = _("{file} cannot be read: {cause}.")
        raise BadRecord(message.format(file=file, cause=error.strerror)) from None
    return replay_record(content, catalog.open_game, source=str(file))


def _summary(file: Path, match: Match) -> Json:
    return {
        "file": str(file),
        "game": match.game.name,
        "result": match.result and match.result.to_json(),
        "views": [match.view(seat) for seat in SEATS],
    }
