"""Finds every message in the source, and every call whose message cannot be found.

Babel's extractors pass over such a call in silence, and lose their way in nested template literals.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from facedown import registry
from facedown.i18n import use_language
from facedown.i18n.typed_words import TYPED
from facedown.inspector.describe import describe

Key = tuple[str | None, str]  # The context, and the English.
Call = tuple[int, str, list[str] | None]  # The line, the function, and its texts if they are known.

_TEXTS_TAKEN = {"_": 1, "N_": 1, "W_": 1, "ngettext": 2, "pgettext": 2}
_GAME_FOLDER = re.compile(r"(?:games|web/boards)/(\w+)/")
_JS_CALL = re.compile(r"(?<![\w$])(?<![^.]\.)(?<!function )(_|ngettext|pgettext)\(")
_JS_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\$"\n]|\$(?!\{))*`)"""
_JS_ARGUMENT = re.compile(rf"\s*({_JS_STRING}(?:\s*\+\s*{_JS_STRING})*)\s*[,)]")
_JS_COMMENT_LINE = re.compile(r"^[ \t]*(?://|/\*|\* ).*", re.MULTILINE)


@dataclass
class Message:
    plural: str | None = None
    files: list[str] = field(default_factory=list)


Messages = dict[Key, Message]


def extract(root: Path) -> tuple[Messages, list[str]]:
    """The messages in the order of their first files, and the faults."""
    messages: Messages = {}
    faults: list[str] = []
    for file in sorted(root.rglob("*"), key=Path.as_posix):
        name = file.relative_to(root).as_posix()
        if file.suffix == ".html":
            faults += [f"{name}: {text!r} stays English" for text in _Page(file).texts]
        read = {".py": _python_calls, ".js": _javascript_calls}.get(file.suffix)
        for line, function, texts in read(file.read_text("utf-8")) if read else ():
            if texts is None or not all(texts):
                faults.append(f"{name}:{line}: the message of {function}() cannot be extracted")
                continue
            context = {"pgettext": texts[0], "W_": TYPED}.get(function)
            english = texts[1] if function == "pgettext" else texts[0]
            plural = texts[1] if function == "ngettext" else None
            message = messages.setdefault((context, english), Message(plural))
            if message.plural != plural:
                faults.append(f"{name}:{line}: {english!r} has another plural elsewhere")
            if name not in message.files:
                message.files.append(name)
    return messages, faults


def by_game(messages: Messages) -> dict[str, Messages]:
    """The messages that only one game uses, under its name. The others have an empty name."""
    groups: dict[str, Messages] = {}
    for key, message in messages.items():
        owners = {found[1] if (found := _GAME_FOLDER.match(x)) else "" for x in message.files}
        groups.setdefault(owners.pop() if len(owners) == 1 else "", {})[key] = message
    return groups


def unmarked_in_tables(messages: Messages) -> list[str]:
    """The automata and the option sheets are translated from variables, so `N_` must mark them."""
    with use_language("en"):
        specs = [registry.spec(game) for game in registry.GAMES]
        tables = [[describe(spec), spec.game.schema.describe()] for spec in specs]
    unmarked = (text for text in _labels(tables) if (None, text) not in messages)
    return [
        f"{text!r} is in a table, and is not marked with N_" for text in dict.fromkeys(unmarked)
    ]


def _labels(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _labels(item)
    elif isinstance(value, dict):
        yield from filter(None, map(value.get, ("title", "label", "says", "peer")))
        yield from _labels(list(value.values()))


def _python_calls(source: str) -> Iterator[Call]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = call.func.id if isinstance(call.func, ast.Name) else ""
        if function not in _TEXTS_TAKEN:
            continue
        arguments = call.args[: _TEXTS_TAKEN[function]]
        texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
        if len(texts) == _TEXTS_TAKEN[function]:
            yield call.lineno, function, texts
        elif not (function == "_" and arguments and _is_looked_up(arguments[0])):
            yield call.lineno, function, None


def _is_looked_up(node: ast.expr) -> bool:
    """Whether this fetches a message that `N_` marked elsewhere, and does not build one."""
    match node:
        case ast.Name() | ast.Attribute() | ast.Subscript():
            return True
        case ast.Call(func=ast.Attribute(attr="get")):
            return True
        case ast.IfExp(body=body, orelse=other):
            return _is_looked_up(body) and _is_looked_up(other)
        case ast.BoolOp(values=values):
            return all(map(_is_looked_up, values))
    return False


def _javascript_calls(source: str) -> Iterator[Call]:
    """The browser has no `N_`, so each message must stand in its call."""
    source = _JS_COMMENT_LINE.sub("", source)
    for call in _JS_CALL.finditer(source):
        function, position, texts = call[1], call.end(), list[str]()
        while len(texts) < _TEXTS_TAKEN[function] and (x := _JS_ARGUMENT.match(source, position)):
            texts.append("".join(map(_unquote, re.findall(_JS_STRING, x[1]))))
            position = x.end()
        line = source.count("\n", 0, call.start()) + 1
        yield line, function, texts if len(texts) == _TEXTS_TAKEN[function] else None


def _unquote(literal: str) -> str:
    return literal[1:-1] if literal[0] == "`" else str(ast.literal_eval(literal))


class _Page(HTMLParser):
    """Scripts write all of a page's words, but for its name and what is said without scripts."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.texts: list[str] = []
        unread = r"<(noscript|script|style)\b.*?</\1>"
        self.feed(re.sub(unread, "", file.read_text("utf-8"), flags=re.DOTALL))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in ("alt", "title", "placeholder", "aria-label"):
                self.handle_data(value or "")

    def handle_data(self, data: str) -> None:
        if data.strip() not in ("", "Facedown"):
            self.texts.append(data.strip())
