"""Reduces a bot's source to what copies of it have in common.

These files are strangers', and are read outside the sandbox, so every pattern takes linear time.
"""

import builtins
import keyword
import re
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from facedown.bots.languages import LANGUAGES, PYTHON, language_of
from facedown.bots.starters import starter
from facedown.bots.submissions import Bot, sources
from facedown.bots.submissions.archive import COMPILED, INTERPRETED, File

_SOURCE_CODE = (*INTERPRETED, *COMPILED)
_NOT_CODE = re.compile(r"#|//|package [\w.]+;$")
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)"""
_PYTHON_COMMENT = re.compile(rf"""#[^\n]*+|(\"{{3}}|'{{3}})(?s:.*?)(?:\1|\Z)|({_STRING})""")
_TOKEN = re.compile(rf"{_STRING}|\.?\w++|\S")
# Python's words serve for the other languages too, which share the commonest of them.
_FIXED_WORDS = frozenset([*keyword.kwlist, *dir(builtins)])
_SHINGLE = 8  # Tokens.
_LONGEST_SOURCE = 200_000
_MOST_SHINGLES = 1000


def code_digest(bot: Bot) -> str:
    """The same for the same code under other file names, and empty if there is none.

    Line ends, blank lines, lines of comment and other files, such as a report, do not count.
    """
    programs = (x for x in bot.files if x.suffix in _SOURCE_CODE or x.path == bot.start)
    digests = {sha256(code).digest() for code in map(_code, programs) if code}
    return sha256(b"".join(sorted(digests))).hexdigest() if digests else ""


def shingles(game: str, bot: Bot) -> list[int]:
    """Hashes of the short runs of tokens that its author wrote, in which names do not count.

    Only the main file is read, as the others may be a library that many use.
    """
    found = set[int]()
    for file in bot.files:
        language = language_of(file.path[-1])
        is_main = file.path == bot.start or (file.suffix in COMPILED and sources.has_main(file))
        if is_main and language is not None and language in LANGUAGES:
            given = file._replace(content=starter(game, Path(language.starter)).encode())
            found |= _shingles(file) - _shingles(given)
    return sorted(found)[:_MOST_SHINGLES]


def _code(file: File) -> bytes:
    if file.suffix not in _SOURCE_CODE:
        return file.content
    lines = (line.rstrip().expandtabs(4) for line in sources.text(file).splitlines())
    code = "\n".join(line for line in lines if line and not _NOT_CODE.match(line.lstrip()))
    if file.suffix == ".java":  # Its class has to be renamed with the file.
        code = re.sub(rf"\b{re.escape(file.path[-1][:-5])}\b", "Bot", code)
    return code.encode(errors="replace")


def _shingles(file: File) -> set[int]:
    file = file._replace(content=file.content[:_LONGEST_SOURCE])
    if file.suffix in PYTHON.suffixes:
        code = _PYTHON_COMMENT.sub(lambda found: found[2] or " ", sources.text(file))
    else:
        code = sources.uncommented(file)
    tokens = [
        "x" if token.isidentifier() and token not in _FIXED_WORDS else token.replace("'", '"')
        for token in _TOKEN.findall(code)
    ]
    runs = (tokens[start : start + _SHINGLE] for start in range(len(tokens) - _SHINGLE + 1))
    return {crc32(" ".join(run).encode(errors="replace")) for run in runs}
