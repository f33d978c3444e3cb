"""`facedown replay` checks, prints and exports saved games."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from facedown import jsonl, registry
from facedown.cli import complain
from facedown.cli.common import AsJson, GameFiles, TraceKinds, emit, load_games
from facedown.engine.match import Match
from facedown.engine.replay import replay as replay_record
from facedown.engine.turn import SEATS
from facedown.errors import BadInput, BadRecord
from facedown.files import check_output, system_cause, write_output
from facedown.i18n import _
from facedown.inspector.lines import format_line, read_switches
from facedown.inspector.log import read_log
from facedown.inspector.retrace import retrace
from facedown.inspector.schemas import Kind
from facedown.jsonl import Json


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    game_files: GameFiles = None,
    as_json: AsJson = False,
    trace: TraceKinds = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help=_("Write a page that shows the game with no server.")),
    ] = None,
) -> int:
    from facedown.terminal.console import Console
    from facedown.terminal.replay import print_replay

    load_games(game_files)
    log = frozenset() if trace is None else read_switches(trace)
    if html is not None:
        _export(files, html)
        if not (as_json or log):
            return 0

    status = 0
    for file in files:
        try:
            match = open_record(file)
        except BadRecord as error:
            status = complain(str(error))  # One damaged file does not hide the others.
            continue
        if as_json:
            emit(jsonl.dump(_summary(file, match, log)))
        else:
            print_replay(match.record, str(file), Console(), log)
    return status


def open_record(file: Path) -> Match:
    try:
        content = file.read_bytes()
    except OSError as error:
        message = _("{file} cannot be read: {cause}.")
        raise BadRecord(message.format(file=file, cause=system_cause(error))) from None
    return replay_record(content, registry.open_game, source=str(file))


def _export(files: list[Path], out: Path) -> None:
    from facedown.replays.export import PAGE_SIGNATURE, export_page

    if len(files) > 1:
        raise BadInput(_("--html takes one record at a time."))
    check_output(out, replaces=PAGE_SIGNATURE)
    page = export_page(open_record(files[0]).record)
    write_output(out, page.encode(), replaces=PAGE_SIGNATURE)
    print(_("The page is in {file}.").format(file=out), file=sys.stderr)


def _summary(file: Path, match: Match, log: frozenset[Kind]) -> Json:
    summary: Json = {
        "file": str(file),
        "game": match.game.name,
        "result": match.result and match.result.to_json(),
        "views": [match.view(seat) for seat in SEATS],
    }
    if log:
        steps = read_log(retrace(match.record), None, open=True)
        summary["log"] = [format_line(x) for step in steps for x in step.lines if x.kind in log]
    return summary
