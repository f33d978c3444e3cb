"""Which file of a submission is the bot, judged by its name and by what its text does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from facedown.bots.submissions.archive import SOURCE_CODE, File
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import quote

_STARTING_NAMES = ("bot", "main", "__main__", "index", "run", "my_bot", "mybot")
_LIBRARIES = (".so", ".dylib", ".o", ".node")  # They start with the same bytes as a program.
_BUILD_TOOLS = re.compile(r"gradlew|mvnw|configure|(setup|conftest|noxfile)\.py|.*\.config\..?js")
_TESTS = re.compile(r"tests?|test[_-].*|.*[._-](tests?|spec)")
_SIDE_FOLDERS = {"test", "tests", "__tests__", "docs", "example", "examples", "old", "backup"}

# A script that plays the bot against others writes to their `stdin`.
_READS_INPUT = re.compile(
    rb"stdin(?!\s*=|\.write|\.flush|\.close)|\binput\s*\(|run_bot|fileinput|(open|Sync|read)\(0\b"
)
_READS_JSON = re.compile(rb"json|JSON|run_bot")
_STARTS_A_PROGRAM = re.compile(rb"os\.exec|os\.system|subprocess|runpy|child_process")
_IMPORTS = re.compile(
    rb"^[ \t]*(?:from[ \t]+[\w.]+[ \t]+)?import\b[^#\n]*|\b(?:require|import)\(.*?\)", re.MULTILINE
)
_MAIN_GUARD = re.compile(rb"__main__|require\.main")


class _Rank(NamedTuple):
    """The file with the highest rank is the bot. The fields are compared in this order."""

    is_not_aside: bool
    plays: bool
    is_well_named: bool
    reads_input_itself: bool
    reads_json: bool
    upload: int
    height: int
    name: int


def programs(files: Sequence[File]) -> list[File]:
    """Those that could be the bot. A test counts only if it reads turns, as `test_bot.py` may."""
    return [
        file
        for file in files
        if (file.suffix in (*SOURCE_CODE, ".exe") or file.is_executable)
        and file.suffix not in _LIBRARIES
        and "node_modules" not in file.path
        and not _BUILD_TOOLS.fullmatch(file.path[-1])
        and (not _TESTS.fullmatch(file.stem) or _reads_input(file))
    ]


def is_likely(file: File) -> bool:
    """Whether a program is more than a helper."""
    return not _is_aside(file) and (file.stem in _STARTING_NAMES or _reads_input(file))


def starting_file(name: str, files: Sequence[File]) -> File:
    """`name` is the submission's, which its bot may share."""
    if len(files) == 1:
        return files[0]
    choices = programs(files)
    if not choices:
        raise no_program()
    ranks = _ranks((*_STARTING_NAMES, name.casefold()), choices)
    greatest = max(ranks)
    best = [file for file, rank in zip(choices, ranks, strict=True) if rank == greatest]
    if len(best) > 1:
        message = _("Either {one} or {another} could be the bot. Name only that one bot.py.")
        one, another = (quote("/".join(file.path)) for file in best[:2])
        raise BadInput(message.format(one=one, another=another))
    return best[0]


def no_program() -> BadInput:
    return BadInput(_("It has no Python file, JavaScript file or executable program."))


def _ranks(names: Sequence[str], files: Sequence[File]) -> list[_Rank]:
    imports = [_imports(file) for file in files]
    readers = {file.stem for file in files if _reads_input(file)}
    # A file that imports a reader of turns may be what sets it going, and so on upwards.
    while more := {x.stem for x, y in zip(files, imports, strict=True) if y & readers} - readers:
        readers |= more
    imported = {
        stem for x, stems in zip(files, imports, strict=True) if not _is_aside(x) for stem in stems
    }

    def rank(file: File, stems: set[str]) -> _Rank:
        is_library = file.stem in imported and not _MAIN_GUARD.search(file.content)
        delegates = bool(stems & readers or _STARTS_A_PROGRAM.search(file.content))
        return _Rank(
            is_not_aside=not _is_aside(file),
            plays=(_reads_input(file) or delegates) and not is_library,
            is_well_named=file.stem in names,
            reads_input_itself=_reads_input(file),
            reads_json=_is_opaque(file) or bool(_READS_JSON.search(file.content)),
            upload=file.upload,
            height=-len(file.path),
            name=-names.index(file.stem) if file.stem in names else 0,
        )

    return list(map(rank, files, imports))


def _is_aside(file: File) -> bool:
    in_side_folder = any(folder.casefold() in _SIDE_FOLDERS for folder in file.path[:-1])
    return in_side_folder or bool(_TESTS.fullmatch(file.stem))


def _is_opaque(file: File) -> bool:
    """A compiled program, or a script called `run.sh` or the like, is taken to read turns."""
    if file.suffix in SOURCE_CODE:
        return False
    return file.stem in _STARTING_NAMES or not file.content.startswith(b"#!")


def _reads_input(file: File) -> bool:
    if file.suffix in SOURCE_CODE:
        return bool(_READS_INPUT.search(file.content))
    return _is_opaque(file) or bool(re.search(rb"(?i)\b(read|stdin|gets)\b", file.content))


def _imports(file: File) -> set[str]:
    """The words of its import statements, among which are the stems of the files that it uses."""
    if file.suffix not in SOURCE_CODE:
        return set()
    statements = b" ".join(_IMPORTS.findall(file.content)).decode("utf-8", "replace")
    return set(re.findall(r"[\w-]+", statements.casefold())) - {file.stem}
