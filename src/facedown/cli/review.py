"""`facedown review`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from facedown import catalog
from facedown.cli.common import AsJson, emit, prepare
from facedown.cli.replay import open_record
from facedown.core import jsonl
from facedown.core.errors import BadInput
from facedown.core.language import _


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)],
    as_json: AsJson = False,
    again: Annotated[
        int | None,
        typer.Option(metavar="N", help=_("Go back to move N, and have other moves graded.")),
    ] = None,
) -> None:
    from facedown.coach.review import review as review_record
    from facedown.terminal.console import Console
    from facedown.terminal.progress import showing_progress
    from facedown.terminal.reviewing import tell_moves, tell_summary, try_again

    if again is not None and as_json:
        raise BadInput(_("--again is for a person, and does not go with --json."))
    record = open_record(file).record
    console = Console()
    if again is not None:
        with suppress(EOFError, KeyboardInterrupt):
            try_again(console, record, again)
        return
    prepare(catalog.expert(record.game.name), record.game)
    with showing_progress(quiet_seconds=2) as progress:
        found = review_record(record, lambda done, total: progress(_("Reviewing"), done, total))
    if as_json:
        emit(jsonl.dump(found))
    else:
        tell_moves(console, found)
        tell_summary(console, found)
