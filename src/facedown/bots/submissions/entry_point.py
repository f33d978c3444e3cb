"""Which file of a submission is the bot, judged by its name and by what its text does."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from facedown.bots.languages import CPP, JAR, JAVA, kinds_of_bot
from facedown.bots.submissions import sources
from facedown.bots.submissions.archive import COMPILED, HEADERS, INTERPRETED, File
from facedown.errors import BadInput
from facedown.i18n import _, join_sentences
from facedown.text import quote

STARTING_NAMES = ("bot", "main", "__main__", "index", "run", "my_bot", "mybot")
_BUILT = (*JAVA.suffixes, *CPP.suffixes)
_LIBRARIES = (".so", ".dylib", ".o", ".node")  # They start with the same bytes as a program.
_NATIVE_MARK = {"win32": b"MZ", "darwin": b"\xcf\xfa\xed\xfe"}.get(sys.platform, b"\x7fELF")
_BUILD_TOOLS = re.compile(
    r"gradlew|gradle-wrapper\.jar|mvnw|configure|(setup|conftest|noxfile)\.py|.*\.config\..?js"
)

# A script that plays the bot against others writes to their `stdin`.
_READS_INPUT = re.compile(
    rb"stdin(?!\s*=|\.write|\.flush|\.close)|\binput\s*\(|run_bot|fileinput|(open|Sync|read)\(0\b"
)
_COMPILED_READS_INPUT = re.compile(
    r"System\.in\b|\bread\(0\b|\b(?:cin|stdin|STDIN_FILENO|scanf|getchar|readln)\b"
)
_READS_JSON = re.compile(rb"json|JSON|run_bot")
_STARTS_A_PROGRAM = re.compile(rb"os\.exec|os\.system|subprocess|runpy|child_process")
_SCRIPT_STARTS_A_PROGRAM = re.compile(
    rb"(?<![.\w])(?:java|exec)[ \t]|(?:^|[;&]) {0,8}\./", re.MULTILINE
)
_NEEDS_THE_NETWORK = re.compile(rb"\b(?:mvn|gradle)w?\b")
_IMPORTS = re.compile(
    rb"^[ \t]*(?:from[ \t]+[\w.]+[ \t]+)?import\b[^#\n]*|\b(?:require|import)\([^)\n]*",
    re.MULTILINE,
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
    is_not_compiled: bool
    height: int
    name: int


def programs(files: Sequence[File]) -> list[File]:
    """Those that could be the bot. A test counts only if it reads turns, as `test_bot.py` may."""
    return [
        file
        for file in files
        if _can_start(file)
        and "node_modules" not in file.path
        and not _BUILD_TOOLS.fullmatch(file.path[-1])
        and (not file.is_test or _reads_input(file))
    ]


def is_likely(file: File) -> bool:
    """Whether a program is more than a helper."""
    return not file.is_aside and (file.stem in STARTING_NAMES or _reads_input(file))


def starting_file(name: str, files: Sequence[File]) -> File:
    """`name` is the submission's, which its bot may share."""
    if len(files) == 1:
        return files[0]
    choices = _of_one_kind(files)
    if not choices:
        raise no_program(files)
    # In Java and C++, the file that reads turns need not have a main function itself.
    is_built = any(file.suffix in _BUILT for file in choices)
    helpers = [x for x in files if is_built and x.suffix in COMPILED and x not in choices]
    ranks = _ranks((*STARTING_NAMES, name.casefold()), [*choices, *helpers])[: len(choices)]
    greatest = max(ranks)
    best = [file for file, rank in zip(choices, ranks, strict=True) if rank == greatest]
    if len(best) > 1:
        message = _("Either {one} or {another} could be the bot. Name only that one {name}.")
        one, another = (quote("/".join(file.path)) for file in best[:2])
        usual = JAVA.starter if best[0].suffix in JAVA.suffixes else "bot" + best[0].suffix
        raise BadInput(message.format(one=one, another=another, name=usual))
    return best[0]


def compiled_program(name: str, files: Sequence[File]) -> File | None:
    """The program for this system that would be the bot if there were no source, if it is clear."""
    native = [x for x in programs(files) if x.content.startswith(_NATIVE_MARK) and not x.is_aside]
    try:
        return starting_file(name, native)
    except BadInput:
        return None


def no_program(files: Sequence[File]) -> BadInput:
    if any(file.suffix in _BUILT for file in files):
        return BadInput(_("None of its source files has a main function."))
    return BadInput(join_sentences([_("It has no program."), kinds_of_bot()]))


def _can_start(file: File) -> bool:
    if file.suffix in _BUILT:
        return sources.has_main(file)
    is_program = file.suffix in (*INTERPRETED, *JAR.suffixes, ".exe") or file.is_executable
    return is_program and file.suffix not in _LIBRARIES


def _of_one_kind(files: Sequence[File]) -> list[File]:
    """A script that starts the bot comes before its sources, and those before what they became.

    A program or a jar beside its sources may be stale, or made for another system. Source that
    is only a tool, such as one that fills a table, displaces nothing.
    """
    choices = programs(files)
    ready = [file for file in choices if file.suffix not in (*_BUILT, *JAR.suffixes)]
    if any(map(_is_launcher, ready)):
        return ready
    has_main = any(file.suffix in _BUILT and not file.is_aside for file in choices)
    if has_main and any(is_likely(x) for x in files if x.suffix in (*_BUILT, *HEADERS)):
        return [file for file in choices if file.suffix in (*_BUILT, *INTERPRETED)]
    return ready if any(is_likely(x) and x.suffix != ".exe" for x in ready) else choices


def _is_launcher(file: File) -> bool:
    if file.is_aside:
        return False
    if file.suffix in INTERPRETED:
        return is_likely(file) and bool(_STARTS_A_PROGRAM.search(file.content))
    if not file.content.startswith(b"#!") or _NEEDS_THE_NETWORK.search(file.content):
        return False
    return _reads_input(file) or bool(_SCRIPT_STARTS_A_PROGRAM.search(file.content))


def _ranks(names: Sequence[str], files: Sequence[File]) -> list[_Rank]:
    imports = [_imports(file) for file in files]
    readers = {file.stem for file in files if _reads_input(file)}
    # A file that imports a reader of turns may be what sets it going, and so on upwards.
    more = readers
    while more := {x.stem for x, y in zip(files, imports, strict=True) if y & more} - readers:
        readers |= more
    importers = (
        y for x, y in zip(files, imports, strict=True) if not x.is_aside and x.suffix in INTERPRETED
    )
    imported = set[str]().union(*importers)

    def rank(file: File, stems: set[str]) -> _Rank:
        is_library = file.stem in imported and not _MAIN_GUARD.search(file.content)
        delegates = bool(stems & readers or _STARTS_A_PROGRAM.search(file.content))
        return _Rank(
            is_not_aside=not file.is_aside,
            plays=(_reads_input(file) or delegates) and not is_library,
            is_well_named=file.stem in names,
            reads_input_itself=_reads_input(file),
            reads_json=_is_opaque(file) or bool(_READS_JSON.search(file.content)),
            upload=file.upload,
            is_not_compiled=file.suffix not in _BUILT,
            height=-len(file.path),
            name=-names.index(file.stem) if file.stem in names else 0,
        )

    return list(map(rank, files, imports))


def _is_opaque(file: File) -> bool:
    """A compiled program, or a script called `run.sh` or the like, is taken to read turns."""
    if file.suffix in (*INTERPRETED, *COMPILED):
        return False
    return file.stem in STARTING_NAMES or not file.content.startswith(b"#!")


def _reads_input(file: File) -> bool:
    if file.suffix in INTERPRETED:
        return bool(_READS_INPUT.search(file.content))
    if file.suffix in COMPILED:
        return bool(_COMPILED_READS_INPUT.search(sources.code(file)))
    if file.suffix in JAR.suffixes:
        return sources.main_class(file) is not None
    return _is_opaque(file) or bool(re.search(rb"(?i)\b(read|stdin|gets)\b", file.content))


def _imports(file: File) -> set[str]:
    """The words of its import statements, among which are the stems of the files that it uses."""
    if file.suffix in INTERPRETED:
        statements = b" ".join(_IMPORTS.findall(file.content)).decode("utf-8", "replace")
    elif file.suffix in COMPILED:  # Java uses its neighbours without importing them.
        statements = sources.uncommented(file)
    else:
        return set()
    return set(re.findall(r"[\w-]+", statements.casefold())) - {file.stem}
