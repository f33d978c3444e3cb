"""Reads a record by playing it: the rules are the only check that a record needs."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from facedown import jsonl
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame, list_options
from facedown.engine.match import Match
from facedown.engine.record import (
    FORMAT,
    ChanceOutcome,
    Entry,
    Move,
    Record,
    entry_from_json,
    require_rules,
)
from facedown.engine.trace import Trace
from facedown.errors import BadInput, BadOptions, BadRecord, UnknownGame
from facedown.i18n import _
from facedown.jsonl import Json, is_whole
from facedown.text import printable

OpenGame = Callable[[str, Mapping[str, object]], AnyGame]

# Not `str.splitlines`, which would also break a name at U+2028.
_LINE_END = re.compile("\r\n|\n|\r")


def replay(
    content: bytes,
    open_game: OpenGame,
    *,
    source: str,
    luck: Random | None = None,
    trace: Trace | None = None,
) -> Match:
    """The match at the end of a record. Errors name `source` and the line."""
    match: Match | None = None
    for number, line in _lines(content, source):
        try:
            if match is None:
                match = Match(*_read_header(jsonl.load(line), open_game), luck=luck, trace=trace)
            else:
                match.replay(entry_from_json(jsonl.load(line)))
        except BadInput as error:
            raise _fault(source, number, str(error)) from None
    if match is None:
        raise _fault(source, 1, _("The record is empty."))
    return match


def excerpt(record: Record) -> Record:
    """The record for anyone but a list's owner: it holds only the rows that its replay needs."""
    if not isinstance(record.game, ListGame):
        return record
    return replace(record, game=record.game.excerpt(rows_used(record.game, record.entries)))


def rows_used(game: AnyGame, entries: Iterable[Entry]) -> set[str]:
    events = [
        entry.move if isinstance(entry, Move) else entry.chance
        for entry in entries
        if isinstance(entry, Move | ChanceOutcome)
    ]
    options = list_options(game.schema).values()
    return {name for option in options for name in option.names_in(events)}


def _lines(content: bytes, source: str) -> Iterator[tuple[int, str]]:
    # Windows PowerShell saves redirected output as UTF-16.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        number = len(_LINE_END.split(content[: error.start].decode(encoding, "replace")))
        raise _fault(source, number, _("This is not UTF-8 text.")) from None
    for number, line in enumerate(_LINE_END.split(text.lstrip("\ufeff")), 1):
        if line.strip():
            yield number, line


def _read_header(header: Json, open_game: OpenGame) -> tuple[AnyGame, tuple[str, str]]:
    version = header.get("facedown")
    if not is_whole(version) or version < 1:
        raise BadRecord(_('This is not a Facedown record: its header must have "facedown": 1.'))
    if version > FORMAT:
        message = _(
            "This record is in format {version}, which is newer than this program reads "
            "(format {known}). Update Facedown to open it."
        )
        raise BadRecord(message.format(version=version, known=FORMAT))

    name, options = header.get("game"), header.get("options", {})
    if not isinstance(name, str):
        raise BadRecord(_('The header must name its "game".'))
    if not isinstance(options, dict):
        raise BadRecord(_('"options" must be a JSON object.'))
    if "preset" in header:
        options = {"preset": header["preset"], **options}

    match header.get("players", ["", ""]):
        case [str(first), str(second)]:
            return _open(open_game, name, options, header.get("rules")), (first, second)
    raise BadRecord(_('"players" must be a list of two names.'))


def _open(open_game: OpenGame, name: str, options: Json, rules: object) -> AnyGame:
    try:
        game = open_game(name, options)
    except UnknownGame as error:
        advice = _("A game from a file must be loaded first, as with --game PATH.")
        raise BadRecord(f"{error} {advice}") from None
    except BadOptions:
        require_rules(open_game(name, {}), rules)  # Other rules may have had other options.
        raise
    require_rules(game, rules)
    return game


def _fault(source: str, number: int, cause: str) -> BadRecord:
    message = _("{file}, line {line}: {cause}")
    return BadRecord(message.format(file=printable(source), line=number, cause=cause))
