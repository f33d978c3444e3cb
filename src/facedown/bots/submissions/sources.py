"""What can be told about Java and C++ files without compiling them.

These files are strangers', and are read outside the sandbox, so every pattern takes linear time.
"""

import re
from contextlib import suppress

from facedown.bots.submissions import archive
from facedown.bots.submissions.archive import File
from facedown.errors import BadInput
from facedown.spreadsheets.encodings import sheet_encoding

_LONGEST_MANIFEST = 2**16
# No branch can fail once it has begun, so that a comment that never ends is scanned only once.
_COMMENT_OR_LITERAL = re.compile(
    r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:"""|\Z)|\bR"\(.*?(?:\)"|\Z)'
    r"""|"(?:[^"\\\n]|\\.)*+"?|(?<!\d)'(?:[^'\\\n]|\\.)*+'?""",
    re.DOTALL,
)
_MAIN = re.compile(r"(?:\b(?:int|int32_t|signed|auto|void)\s++|^)main\s*+\(", re.MULTILINE)
_MAIN_CLASS = re.compile(rb"^Main-Class: *(\S+)", re.MULTILINE | re.IGNORECASE)


def text(file: File) -> str:
    """In whatever encoding it was saved. Compilers need UTF-8, even for a comment."""
    encoding = "utf-8"
    with suppress(BadInput):
        encoding = sheet_encoding(file.content)
    return file.content.decode(encoding, "replace").removeprefix("\ufeff")


def code(file: File) -> str:
    """Its text without comments and literals."""
    return _COMMENT_OR_LITERAL.sub(" ", text(file))


def uncommented(file: File) -> str:
    return _COMMENT_OR_LITERAL.sub(lambda x: " " if x[0].startswith("/") else x[0], text(file))


def has_main(file: File) -> bool:
    return bool(_MAIN.search(code(file)))


def main_class(jar: File) -> str | None:
    """The class that a jar's manifest names, unless the jar cannot be read."""
    with suppress(BadInput):
        folders = [x for x in archive.unzip(jar.content) if x.name.upper() == "META-INF"]
        for node in (x for folder in folders if folder.children for x in folder.children()):
            if node.name.upper() == "MANIFEST.MF":
                unfolded = re.sub(rb"\r?\n ", b"", node.read(_LONGEST_MANIFEST))
                found = _MAIN_CLASS.search(unfolded)
                return found[1].decode("utf-8", "replace") if found else None
    return None
