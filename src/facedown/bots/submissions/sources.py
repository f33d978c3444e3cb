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
    r"//[^\r\n]*+|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:"""|\Z)|\bR"\(.*?(?:\)"|\Z)'
    r"""|"(?:[^"\\\n]|\\.)*+"?|(?<!\d)'(?:[^'\\\n]|\\.)*+'?""",
    re.DOTALL,
)
_MAIN = re.compile(r"(?:\b(?:int|int32_t|signed|auto|void)\s++|^)main\s*+\(", re.MULTILINE)
_MAIN_CLASS = re.compile(rb"^Main-Class: *(\S+)", re.MULTILINE | re.IGNORECASE)


def text(file: File) -> str:
    """In whatever encoding it was saved."""
    encoding = "utf-8"
    with suppress(BadInput):
        encoding = sheet_encoding(file.content)
    return file.content.decode(encoding, "replace").removeprefix("\ufeff")


def in_utf8(file: File) -> File:
    """Even a comment's encoding matters: in GBK a letter may end in a backslash's byte."""
    return file._replace(content=text(file).encode())


def code(file: File) -> str:
    """Its text without comments and literals."""
    return _COMMENT_OR_LITERAL.sub(" ", _rough_text(file))


def uncommented(file: File) -> str:
    return _COMMENT_OR_LITERAL.sub(
        lambda x: " " if x[0].startswith("/") else x[0], _rough_text(file)
    )


def _rough_text(file: File) -> str:
    """Right for UTF-8, and for the ASCII in any other encoding, which is slow to find out."""
    return file.content.replace(b"\0", b"").decode("utf-8-sig", "replace")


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
