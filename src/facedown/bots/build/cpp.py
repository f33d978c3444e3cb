"""How C++ is built: one run of the compiler, whatever makefiles or project files lie about."""

import re
import sys
from collections.abc import Sequence
from pathlib import PurePosixPath

from facedown.bots.build.plan import Plan
from facedown.bots.languages import CPP
from facedown.bots.submissions import sources
from facedown.bots.submissions.archive import HEADERS, File

_UNITS = (*CPP.suffixes, ".c")
_SUFFIX = ".exe" if sys.platform == "win32" else ""
_PRODUCT = ".product" + _SUFFIX  # No submission has a hidden file.
# C++20, by the name that older compilers know too. Warnings could crowd the error out.
_FLAGS = ("-std=gnu++2a", "-O2", "-pthread", "-pipe", "-s", "-w", "-fmax-errors=10")
_INCLUDE = re.compile(r'#[ \t]*+include[ \t]*+["<]([^">\n]*+)')


def from_sources(start: File, files: Sequence[File]) -> Plan:
    written = {"/".join(file.path): file.content for file in files}
    units = [start, *_helpers(start, files)]
    headers = [file for file in files if file.suffix in HEADERS]
    folders = sorted({x.path[:end] for x in (start, *headers) for end in range(len(x.path))})
    # Only `include` comes before the system's folders, so a stray time.h does not hide <time.h>.
    search = [
        x for at in folders for x in ("-I" if at[-1:] == ("include",) else "-idirafter", _word(at))
    ]
    paths = [_word(file.path) for file in units]
    return Plan(written, [*_FLAGS, *search, "-x", "c++", *paths, "-o", _PRODUCT], _PRODUCT, _SUFFIX)


def _helpers(start: File, files: Sequence[File]) -> list[File]:
    """The files to link with: no test, no part of another program, and none that is included."""
    units = [file for file in files if file.suffix in _UNITS and file != start]
    programs = list(filter(sources.has_main, units))
    helpers = [x for x in units if x not in programs and (start.is_aside or not x.is_aside)]
    # A folder with its own main may be another version. One that is beside the bot's is left
    # out. One inside it may be a `src` with a tool in it, so only its namesakes are left out.
    apart = {x.path[:-1] for x in programs if not _lies_in(start, x.path[:-1])}
    doubtful = {x.path for x in helpers if any(_lies_in(x, folder) for folder in apart)}
    names = {x.path[-1] for x in helpers if x.path not in doubtful}
    helpers = [
        x
        for x in helpers
        if x.path not in doubtful or (_lies_in(x, start.path[:-1]) and x.path[-1] not in names)
    ]
    included = {
        PurePosixPath(name).name
        for file in (start, *helpers, *(x for x in files if x.suffix in HEADERS))
        for name in _INCLUDE.findall(sources.uncommented(file))
    }
    return [file for file in helpers if file.path[-1] not in included]


def _lies_in(file: File, folder: tuple[str, ...]) -> bool:
    return file.path[: len(folder)] == folder


def _word(path: tuple[str, ...]) -> str:
    """The compiler would take a name such as `-x.cpp` or `@x.cpp` for its own flags."""
    name = "/".join(path)
    return name if name[:1].isalnum() else f"./{name}"
