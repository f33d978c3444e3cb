"""A replay as one HTML file, made of the very modules, styles and art that the server serves."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from pathlib import PurePosixPath
from urllib.parse import urljoin

from facedown import registry
from facedown.boards import (
    PICTURE_TYPES,
    WEB,
    board_file,
    board_files,
    board_pictures,
    own_board_at,
)
from facedown.engine.record import Record
from facedown.engine.spec import GameSpec
from facedown.errors import BadInput
from facedown.i18n import _, current_language
from facedown.i18n.page_messages import messages_for_page
from facedown.inspector.svg import diagrams_of
from facedown.jsonl import Json
from facedown.replays.film import make_film
from facedown.text import printable

_ENTRY = "pages/viewer/offline.js"
_SHEETS = (
    "styles/theme.css",
    "styles/shell.css",
    "inspector/inspector.css",
    "pages/viewer/viewer.css",
)
# An import statement, at the start of a line. JSDoc's imports of types are never there.
_IMPORT = re.compile(
    r"""^([ \t]*(?:import|export)\b(?:[^"';]*?\bfrom)?\s*)["']([./][^"']+)["']""", re.MULTILINE
)
_SHARED_PICTURE = re.compile(r'fileUrl\("((?:art|cards)/[\w-]+\.svg)"\)')
_QUOTED_WORD = re.compile(r"""(?<=["'])[\w-]+(?=["'])""")
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_CSS_IMPORT = re.compile(r"""@import (?:url\()?["']?([^"');]+)["']?\)?;""")
_SUFFIXES = "|".join(map(re.escape, PICTURE_TYPES))
_CSS_PICTURE = re.compile(rf"""url\(["']?([^"':#)]+(?:{_SUFFIXES}))["']?\)""")

_HEAD = """<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<script type="importmap">{imports}</script>
<script type="application/json" id="payload">{payload}</script>
<script type="module">{start}</script>"""
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
{head}
</head>
<body><noscript>{no_script}</noscript></body>
</html>
"""
# The start of such a page, in any language.
PAGE_SIGNATURE = re.compile(
    rb'<!doctype html>.*<title>Facedown</title>\s*<link rel="icon" href="data:', re.DOTALL
)


def export_page(record: Record) -> str:
    """A page that shows the record from a disk."""
    film, spec = make_film(record), registry.spec(record.game.name)
    head = Bundle(spec, _ENTRY, _SHEETS).head("Facedown", film, diagrams=diagrams_of(spec))
    no_script = escape(_("This replay needs JavaScript."))
    return _PAGE.format(language=current_language(), head=head, no_script=no_script)


class Bundle:
    """A script, all that it imports, its styles and a game's board, ready to embed in pages."""

    def __init__(self, spec: GameSpec, entry: str, sheets: Iterable[str]) -> None:
        board = board_files(spec)
        modules = _modules([entry, board["script"]])
        self._spec, self._board = spec, _specifier(board["script"])
        self._code = "".join(modules.values())
        self._style = "".join(_sheet(path) for path in (*sheets, board["style"]) if path)
        addresses = {name: _data("text/javascript", x.encode()) for name, x in modules.items()}
        self._imports = _script_json({"imports": addresses})
        self._start = f'import "{_specifier(entry)}";'

    def head(self, title: str, film: Json, **more: object) -> str:
        """The content of a page's head. Its policy forbids every request.

        The script finds the packed `film` and `more` in the element `#payload`.
        """
        art = {path: _picture(path) for path in _art(self._spec, self._code, film)}
        language = current_language()
        catalogue = {"language": language, "messages": messages_for_page(language)}
        payload = {"film": film, "board": self._board, "art": art, "catalogue": catalogue, **more}
        policy = (
            f"default-src 'none'; img-src data:; style-src {_digest(self._style)}; "
            f"script-src data: {_digest(self._imports)} {_digest(self._start)}"
        )
        return _HEAD.format(
            policy=policy,
            title=escape(title),
            icon=art["art/logo.svg"],
            style=self._style,
            imports=self._imports,
            payload=_script_json(payload),
            start=self._start,
        )


def _modules(entries: Iterable[str]) -> dict[str, str]:
    """All that the entries import. A `data:` module has no folder, so paths become plain names."""
    modules: dict[str, str] = {}

    def take(path: str) -> str:
        name = _specifier(path)
        if name not in modules:
            modules[name] = ""  # Modules may import each other.
            modules[name] = _IMPORT.sub(
                lambda found: f'{found[1]}"{take(_join(path, found[2]))}"', _text(path)
            )
        return name

    for entry in entries:
        take(entry)
    return modules


def _sheet(path: str) -> str:
    text = _CSS_COMMENT.sub("", _text(path)).replace("</", r"<\/")
    text = _CSS_PICTURE.sub(lambda found: f'url("{_picture(_join(path, found[1]))}")', text)
    return _CSS_IMPORT.sub(lambda found: _sheet(_join(path, found[1])), text)


def _art(spec: GameSpec, code: str, film: Json) -> Iterator[str]:
    """The pictures that the code or the film names. Others would spoil what is still to be met."""
    yield from _SHARED_PICTURE.findall(code)
    named = {value for value in film["values"] if isinstance(value, str)}
    named.update(_QUOTED_WORD.findall(code))
    for path in board_pictures(spec):
        if PurePosixPath(path).stem in named or path in code:
            yield path


def _script_json(value: object) -> str:
    """With no `<` in it, no name or move can close the element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _specifier(path: str) -> str:
    return f"facedown/{path}"


def _join(path: str, address: str) -> str:
    """Where an address in one file leads. Every path here is relative to `/static/`."""
    return urljoin(f"/static/{path}", address).removeprefix("/static/")


def _read(path: str) -> bytes:
    """A file that the server would serve."""
    own = own_board_at(path)
    file = board_file(*own) if own else WEB / path
    if file is None or not (own or file.is_relative_to(WEB)) or not file.is_file():
        raise BadInput(_("The board needs {file}, which is missing.").format(file=printable(path)))
    return file.read_bytes()


def _text(path: str) -> str:
    """As a browser reads it. A page's line ends become line feeds before its digests are made."""
    return _read(path).decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _picture(path: str) -> str:
    return _data(PICTURE_TYPES[PurePosixPath(path).suffix], _read(path))


def _data(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
