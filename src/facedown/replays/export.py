"""A replay as one HTML file, made of the very modules, styles and art that the server serves."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from pathlib import Path

from facedown.engine.record import Record
from facedown.i18n import _, current_language
from facedown.i18n.page_messages import messages_for_page
from facedown.inspector.svg_files import folder_of
from facedown.jsonl import Json
from facedown.replays.film import make_film

WEB = (Path(__file__).parent.parent / "web").resolve()

_ENTRY = WEB / "pages" / "viewer" / "offline.js"
_SHEETS = (
    "styles/theme.css",
    "styles/shell.css",
    "inspector/inspector.css",
    "pages/viewer/viewer.css",
)
# An import statement, at the start of a line. JSDoc's imports of types are never there.
_IMPORT = re.compile(r'^((?:import|export)\b(?:[^";]*?\bfrom)?\s*")(\.[^"]+)"', re.MULTILINE)
_CSS_IMPORT = re.compile(r'@import (?:url\()?"([^"]+)"\)?;')
_CSS_PICTURE = re.compile(r'url\("([^":#]+\.svg)"\)')

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Facedown</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<script type="importmap">{imports}</script>
<script type="application/json" id="payload">{payload}</script>
<script type="module">{start}</script>
</head>
<body><noscript>{no_script}</noscript></body>
</html>
"""
# The start of such a page, in any language.
PAGE_SIGNATURE = re.compile(
    rb'<!doctype html>.*<title>Facedown</title>\s*<link rel="icon" href="data:', re.DOTALL
)


def export_page(record: Record) -> str:
    """A page that shows the record from a disk. Its policy forbids every request."""
    film = make_film(record)
    folder = WEB / "boards" / record.game.name
    board = folder / "board.js"
    modules = _modules([_ENTRY, board])
    pictures = [WEB / "art" / "logo.svg", *_art(folder, modules.values(), film)]
    art = {_path(file): _picture(file) for file in pictures}
    language = current_language()
    drawn = folder_of(record.game.name, "en")
    diagrams = sorted(folder_of(record.game.name, language).glob("*.svg"))
    payload = {
        "film": film,
        "board": _specifier(board),
        "art": art,
        "diagrams": {file.relative_to(drawn).as_posix(): _read(file) for file in diagrams},
        "catalogue": {"language": language, "messages": messages_for_page(language)},
    }
    style = "".join(map(_sheet, [*(WEB / name for name in _SHEETS), folder / "board.css"]))
    addresses = {name: _data("text/javascript", code) for name, code in modules.items()}
    imports = _script_json({"imports": addresses})
    start = f'import "{_specifier(_ENTRY)}";'
    policy = (
        f"default-src 'none'; img-src data:; style-src {_digest(style)}; "
        f"script-src data: {_digest(imports)} {_digest(start)}"
    )
    return _PAGE.format(
        language=language,
        policy=policy,
        icon=art["art/logo.svg"],
        style=style,
        imports=imports,
        payload=_script_json(payload),
        start=start,
        no_script=escape(_("This replay needs JavaScript.")),
    )


def _modules(entries: Iterable[Path]) -> dict[str, str]:
    """All that the entries import. A `data:` module has no folder, so paths become plain names."""
    modules: dict[str, str] = {}

    def take(file: Path) -> str:
        name = _specifier(file)
        if name not in modules:
            modules[name] = ""  # Modules may import each other.
            modules[name] = _IMPORT.sub(
                lambda found: f'{found[1]}{take((file.parent / found[2]).resolve())}"', _read(file)
            )
        return name

    for entry in entries:
        take(entry)
    return modules


def _sheet(file: Path) -> str:
    text = _CSS_PICTURE.sub(lambda found: f'url("{_picture(file.parent / found[1])}")', _read(file))
    return _CSS_IMPORT.sub(lambda found: _sheet(file.parent / found[1]), text)


def _art(folder: Path, modules: Iterable[str], film: Json) -> Iterator[Path]:
    """The pictures that the code or the film names. Others would spoil what is still to be met."""
    code = "".join(modules)
    shown = {value for value in film["values"] if isinstance(value, str)}
    for file in sorted(folder.rglob("*.svg")):
        if file.stem in shown or f'"{file.stem}"' in code or _path(file) in code:
            yield file


def _script_json(value: object) -> str:
    """With no `<` in it, no name or move can close the element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _specifier(file: Path) -> str:
    return f"facedown/{_path(file)}"


def _path(file: Path) -> str:
    return file.relative_to(WEB).as_posix()


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _picture(file: Path) -> str:
    return _data("image/svg+xml", _read(file))


def _data(kind: str, text: str) -> str:
    return f"data:{kind};base64,{b64encode(text.encode()).decode()}"


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
