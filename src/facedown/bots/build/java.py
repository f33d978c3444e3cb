"""How Java is built. Sources and jars both become one jar of ours, which names the main class.

The student's own jars and resources stay where they are, and its manifest points to them.
"""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote as url_quote

from facedown.bots.build.plan import BuildFailed, Plan
from facedown.bots.submissions import archive, sources
from facedown.bots.submissions.archive import File
from facedown.bots.submissions.entry_point import STARTING_NAMES
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import quote

_CLASSES = "classes"
_FLAGS = (
    *("-d", _CLASSES, "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "10"),
    # No code of the student's runs in the compiler. Plug-ins would start even with -proc:none.
    *("-proc:none", "-processorpath", "none", "-sourcepath", "none"),
    "-XDstringConcat=inline",  # Otherwise each start of the bot generates classes for `+`.
)
_MANIFEST_LINE = 70  # Bytes.
_WORD = re.compile(r"[\w$]+")
_PACKAGE = re.compile(r"\bpackage\s++([\w$.]++)")
_STRUCTURE = re.compile(
    r"\b(?:class|interface|enum|record)\s++(?P<type>[\w$]{1,60})"
    r"|(?P<main>\bvoid\s++main\s*+\()|\bpublic\b|[{};]"
)
# Constants of a class file: a name after its length, and a method's type.
_MAIN_METHOD = (b"\x00\x04main", b"([Ljava/lang/String;)V")
_STANDARD_INPUT = (b"java/lang/System", b"\x00\x02in")


class _Source(NamedTuple):
    """The outline of a source file."""

    file: File
    package: str
    name: str  # What javac wants the file to be called.
    types: list[str]  # Those at the top level.
    mains: list[str]  # Those with a main method. A nested one is written `Outer$Inner`.


def from_sources(start: File, files: Sequence[File]) -> Plan:
    first = _outline(start)
    others = [_outline(file) for file in files if file.suffix == start.suffix and file != start]
    # Each has a folder, as its name may have to change: Canvas makes Bot-1.java of Bot.java.
    used = {f"source/{n}/{x.name}.java": x for n, x in enumerate(_needed(first, others))}
    libraries = _libraries(files)
    main = min(first.mains, key=lambda x: (x != first.name, _oddness(x)), default=first.name)
    package = first.package.split(".") if first.package else []
    # Where getResource looks: from the top of the packages, and in Maven's folder for it.
    folders = [start.path[: max(0, len(start.path) - 1 - len(package))]]
    folders += {x.path[: x.path.index("resources") + 1] for x in files if "resources" in x.path}
    class_path = [*(x.path for x in libraries.values()), *((*x, "") for x in sorted(folders))]
    return Plan(
        {path: source.file.content for path, source in used.items()}
        | {path: jar.content for path, jar in libraries.items()}
        | _manifest(".".join([*package, main]), start, class_path),
        [*_FLAGS, "-cp", os.pathsep.join([_CLASSES, *libraries]), *used],
        _CLASSES,
        ".jar",
        _own_names({path: source.file for path, source in used.items()} | libraries),
        None if first.mains else _("{file} has no main method.").format(file=_name(start)),
    )


def from_jar(start: File, files: Sequence[File]) -> Plan:
    """There is nothing to compile, but Java tries to load the main class without running it."""
    main = sources.main_class(start) or _find_main(start)
    if not re.fullmatch(r"[\w$./]+", main):
        raise BuildFailed(_("{file} has no main method.").format(file=_name(start)))
    jars = _libraries([start, *(file for file in files if file != start)])
    return Plan(
        {path: jar.content for path, jar in jars.items()}
        | _manifest(main, start, [jar.path for jar in jars.values()]),
        ["--dry-run", "-cp", os.pathsep.join(jars), main],
        _CLASSES,
        ".jar",
        _own_names(jars),
    )


def _outline(file: File) -> _Source:
    code = sources.code(file)
    types, mains = [], []
    blocks: list[str | None] = []  # For each open brace, the type whose body it begins.
    public, is_public, declared = None, False, None
    for token in _STRUCTURE.finditer(code):
        if token["type"]:
            declared = token["type"]
            if not blocks:
                types.append(declared)
                public = public or (declared if is_public else None)
        elif token["main"]:
            mains.append(blocks[:8])  # Cut, or a file of braces could fill the memory.
        elif token[0] == "public":
            is_public = True
        else:
            if token[0] == "{":
                blocks.append(declared)
            elif token[0] == "}":
                del blocks[-1:]
            is_public, declared = False, None
    # From Java 25, a file may be a class's body alone, and the class is named after the file.
    name = "Main" if [] in mains else public or next(iter(types), "Main")
    package = _PACKAGE.search(code)
    named = ["$".join(filter(None, path)) or name for path in mains]
    return _Source(file, package[1] if package else "", name, types, named)


def _needed(start: _Source, others: Sequence[_Source]) -> list[_Source]:
    """The files whose types the bot mentions, and so on. Tests and drafts are not among them."""

    def distance(source: _Source) -> tuple[bool, int, int, bool]:
        file = source.file
        shared = sum(file.path[:end] == start.file.path[:end] for end in range(len(file.path)))
        return file.is_aside, -file.upload, -shared, file.stem != source.name.casefold()

    # By a type's name and then by its package. Of a type's several versions, the nearest counts.
    declaring = defaultdict[str, dict[str, _Source]](dict)
    for source in (start, *sorted(others, key=distance)):
        for name in source.types:
            declaring[name].setdefault(source.package, source)
    needed, paths = [start], {start.file.path}
    for source in needed:
        # Words in strings count too, for Class.forName.
        words = set(_WORD.findall(sources.uncommented(source.file)))
        for name in sorted(words & declaring.keys()):
            for package, other in declaring[name].items():
                is_visible = package == source.package or words.issuperset(package.split("."))
                if is_visible and other.file.path not in paths:
                    paths.add(other.file.path)
                    needed.append(other)
    return needed


def _find_main(jar: File) -> str:
    """For a jar whose manifest names none."""
    try:
        inside = archive.read_as_is(archive.unzip(jar.content), archive.MOST_MEGABYTES)
    except (BadInput, RecursionError) as error:
        message = _("{file} cannot be opened. {cause}")
        raise BuildFailed(message.format(file=_name(jar), cause=error)) from None
    ranks = {
        ".".join(file.path).removesuffix(".class"): (
            file.is_aside,
            _oddness(file.stem),
            not all(part in file.content for part in _STANDARD_INPUT),
        )
        for file in inside
        if file.suffix == ".class" and all(part in file.content for part in _MAIN_METHOD)
    }
    least = min(ranks.values(), default=None)
    best = [name for name, rank in ranks.items() if rank == least]
    if len(best) > 1:
        message = _("Either {one} or {another} could be the bot. Name it as the jar's Main-Class.")
        raise BuildFailed(message.format(one=quote(best[0]), another=quote(best[1])))
    return best[0] if best else ""


def _oddness(name: str) -> int:
    """Least for the most usual name of a bot's class."""
    return (*STARTING_NAMES, name.casefold()).index(name.casefold())


def _libraries(files: Sequence[File]) -> dict[str, File]:
    """By paths that are safe in a class path, where a colon would split a name."""
    jars = [file for file in files if file.suffix == ".jar"]
    return {f"library/{number}.jar": jar for number, jar in enumerate(jars)}


def _manifest(main: str, start: File, class_path: Sequence[tuple[str, ...]]) -> dict[str, bytes]:
    """Our jar will lie beside `start`. A folder's path ends in an empty part."""
    top = "../" * (len(start.path) - 1) or "./"
    places = " ".join(top + url_quote(posixpath.join(*path)) for path in class_path)
    lines = ["Manifest-Version: 1.0", f"Main-Class: {main}", f"Class-Path: {places}"]
    folded = (
        b"\n ".join(line[at : at + _MANIFEST_LINE] for at in range(0, len(line), _MANIFEST_LINE))
        for line in map(str.encode, lines)
    )
    return {f"{_CLASSES}/META-INF/MANIFEST.MF": b"\n".join(folded) + b"\n"}


def _own_names(files: dict[str, File]) -> dict[str, str]:
    return {path.replace("/", os.sep): "/".join(file.path) for path, file in files.items()}


def _name(file: File) -> str:
    return quote(file.path[-1])
