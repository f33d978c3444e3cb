"""Reads untrusted files from folders and zip files, with limits on their size and paths."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from facedown.bots.languages import CPP, JAVA, JAVASCRIPT, PYTHON
from facedown.errors import BadInput
from facedown.i18n import _, ngettext
from facedown.spreadsheets.encodings import DOS_CODE_PAGES, decode
from facedown.text import quote

MOST_MEGABYTES = 50
MOST_FILES = 2000
MOST_ZIP_MEGABYTES = 500  # A zip file may hold a virtual environment, which is left out.
INTERPRETED = (*PYTHON.suffixes, *JAVASCRIPT.suffixes)
HEADERS = (".h", ".hpp", ".hh", ".hxx", ".inl", ".ipp", ".tpp")
COMPILED = (*JAVA.suffixes, *CPP.suffixes, ".c", *HEADERS)
MATCH_RESULT = re.compile(rb'\{"game": "[^"]+", "games": (\d+), "wins": ')  # Starts match.json.

_MATCH_OUTPUT = {"match.json", "records", "a.html", "b.html"}
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = {*_ENVIRONMENT_MARKS, "bin", "scripts", "lib", "lib64", "include", "share"}
_TESTS = re.compile(r"tests?|test[_-].*|.*[._-](tests?|spec)")
_SIDE_FOLDERS = {"test", "tests", "__tests__", "docs", "example", "examples", "old", "backup"}
_SIDE_FOLDERS |= {"cmakefiles", "_deps"}  # CMake's trial programs, and the libraries it fetched.
_PROGRAM_MARKS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")
# Java's classes start like macOS's universal programs. The next number is a version from 45 up
# in one, and a count of processors in the other.
_UNIVERSAL_MARK, _FIRST_JAVA_VERSION = b"\xca\xfe\xba\xbe", 45
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # Flags of an entry in a zip file.


class File(NamedTuple):
    path: tuple[str, ...]
    content: bytes
    upload: int = 0  # Greater for a later upload, where a course site tells.
    source: str = ""  # What the site calls that upload.

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path[-1]).stem.casefold()

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path[-1]).suffix.lower()

    @property
    def is_executable(self) -> bool:
        """By its first bytes, as Windows loses the permission and memory sticks give it to all."""
        if self.content.startswith(_UNIVERSAL_MARK):
            return int.from_bytes(self.content[4:8]) < _FIRST_JAVA_VERSION
        return self.content.startswith(_PROGRAM_MARKS)

    @property
    def is_test(self) -> bool:
        return bool(_TESTS.fullmatch(self.stem))

    @property
    def is_aside(self) -> bool:
        """Whether it is a test, or lies in a folder such as `examples` or `old`."""
        return self.is_test or any(x.casefold() in _SIDE_FOLDERS for x in self.path[:-1])


class Node(NamedTuple):
    """A file or a folder that has not been read yet. Reading raises BadInput and OSError."""

    name: str
    read: Callable[[int], bytes]  # At most so many bytes.
    children: "Callable[[], list[Node]] | None" = None  # None for a file.
    upload: int = 0
    source: str = ""

    @property
    def is_zip(self) -> bool:
        return self.children is None and self.name.lower().endswith(".zip")

    def within(self, parent: "Node | File") -> "Node":
        return self._replace(upload=parent.upload, source=parent.source)


def on_disk(path: Path) -> Node:
    """This path may be a link, but no link inside it is followed."""
    [name] = _disk_names([Path(os.path.abspath(path))])  # noqa: PTH100
    return _disk_node(name, Path(os.path.realpath(path)))


def listing(folder: Path, leaving_out: Path | None) -> list[Node]:
    """What is in a folder, except what holds `leaving_out`. Raises OSError."""
    paths = sorted(folder.iterdir())
    if leaving_out:
        paths = [x for x in paths if not leaving_out.resolve().is_relative_to(os.path.realpath(x))]
    named = zip(_disk_names(paths), paths, strict=True)
    return [_disk_node(name, Path(os.path.realpath(path))) for name, path in named]


def unzip(content: bytes) -> list[Node]:
    with _zip_errors():
        archive = zipfile.ZipFile(io.BytesIO(content))
    entries = archive.infolist()
    unmarked = [x for x in entries if not (x.flag_bits & _NAMED_IN_UTF8 or x.filename.isascii())]
    decoded = _decoded([entry.orig_filename.encode("cp437") for entry in unmarked])
    names = dict(zip(unmarked, decoded, strict=True))
    paths = (_safe_path(names.get(entry, entry.filename)) for entry in entries)
    return _tree(
        [(x, partial(_read_entry, archive, y, x[-1])) for x, y in zip(paths, entries, strict=True)]
    )


def in_memory(files: Iterable[tuple[str, bytes]]) -> list[Node]:
    """From paths and contents, as a browser sends them."""
    return _tree([(_safe_path(name), partial(_first_bytes, content)) for name, content in files])


def without_clutter(nodes: Iterable[Node]) -> list[Node]:
    """Without virtual environments, and what systems, editors and tools leave about."""
    kept = [
        node
        for node in nodes
        if not (node.name.startswith(".") or node.name.endswith("~"))
        and node.name.casefold() not in _CLUTTER
    ]
    if any(map(_is_match_result, kept)):  # `facedown match --out` wrote into the bot's folder.
        kept = [node for node in kept if node.name not in _MATCH_OUTPUT]
    if not is_environment(kept):
        return kept
    if any(node.name.lower().endswith(INTERPRETED) for node in kept):  # `python -m venv .`
        return [node for node in kept if node.name.casefold() not in _ENVIRONMENT_PARTS]
    return []


def is_environment(children: Iterable[Node]) -> bool:
    return any(node.name in _ENVIRONMENT_MARKS for node in children)


def read(nodes: Iterable[Node], zip_megabytes: int) -> list[File]:
    """Without the folders that wrap them all."""
    found = read_as_is(nodes, zip_megabytes)
    while found and all(len(x.path) > 1 and x.path[0] == found[0].path[0] for x in found):
        found = [file._replace(path=file.path[1:]) for file in found]
    return found


def read_as_is(nodes: Iterable[Node], zip_megabytes: int) -> list[File]:
    """In a fixed order, and without clutter. A later upload replaces an earlier one."""
    files: dict[tuple[str, ...], File] = {}
    used = Counter[bool]()
    for path, node in _walk(sorted(nodes, key=lambda node: node.upload), ()):
        megabytes = zip_megabytes if node.is_zip else MOST_MEGABYTES
        # Not by its stated size, which may be a lie.
        content = node.read((megabytes << 20) - used[node.is_zip] + 1)
        used[node.is_zip] += len(content)
        files[path] = _with_unix_line_ends(File(path, content, node.upload, node.source))
        _check(len(files), used[node.is_zip], megabytes)
    return sorted(files.values())


def check_size(files: Sequence[File], megabytes: int) -> None:
    _check(len(files), sum(len(file.content) for file in files), megabytes)


def write(files: Iterable[File], folder: Path) -> None:
    for file in files:
        target = folder.joinpath(*file.path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.content)
        if file.is_executable:
            target.chmod(0o755)


def _check(count: int, size: int, megabytes: int) -> None:
    if count > MOST_FILES:
        message = ngettext(
            "It has more than {count} file.", "It has more than {count} files.", MOST_FILES
        )
        raise BadInput(message.format(count=MOST_FILES))
    if size > megabytes << 20:
        raise BadInput(_("It takes more than {size} MB.").format(size=megabytes))


def _is_match_result(node: Node) -> bool:
    with suppress(BadInput, OSError):
        return node.name == "match.json" and bool(MATCH_RESULT.match(node.read(1024)))
    return False


def _walk(nodes: Iterable[Node], above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Node]]:
    for node in without_clutter(nodes):
        if node.children:
            children = (child.within(node) for child in node.children())
            yield from _walk(children, (*above, node.name))
        else:
            yield (*above, node.name), node


def _with_unix_line_ends(file: File) -> File:
    """A script that was saved on Windows starts neither with its CRLF nor with its BOM."""
    script = file.content.removeprefix(b"\xef\xbb\xbf")
    if file.suffix in INTERPRETED or not script.startswith(b"#!"):
        return file
    if script.partition(b"\n")[0].endswith(b"\r"):  # Otherwise a CRLF may be packed data.
        script = script.replace(b"\r\n", b"\n")
    return file._replace(content=script)


def _decoded(names: Sequence[bytes]) -> list[str]:
    """All at once, since one short name says little about its encoding."""
    lines = b"\n".join(name.replace(b"\n", b" ") for name in names)
    return decode(lines, DOS_CODE_PAGES).split("\n") if names else []


def _not_plain(name: str) -> BadInput:
    return BadInput(_("{path} is a link or a device, not a plain file.").format(path=quote(name)))


def _disk_names(paths: Sequence[Path]) -> list[str]:
    """An unpacker may have kept a zip file's code page, which Python shows as surrogates."""
    raw = [x.name for x in paths if any(unicodedata.category(sign) == "Cs" for sign in x.name)]
    names = dict(zip(raw, _decoded([os.fsencode(name) for name in raw]), strict=True))
    return [unicodedata.normalize("NFC", names.get(path.name, path.name)) for path in paths]


def _disk_node(name: str, path: Path) -> Node:
    def read(most: int) -> bytes:
        if not stat.S_ISREG(path.lstat().st_mode):
            raise _not_plain(name)
        with path.open("rb") as file:
            return file.read(most)

    def children() -> list[Node]:
        paths = sorted(path.iterdir())
        return list(map(_disk_node, _disk_names(paths), paths))

    is_folder = os.path.isdir(path) and not path.is_symlink()  # noqa: PTH112
    return Node(name, read, children if is_folder else None)


def _safe_path(name: str) -> tuple[str, ...]:
    """A folder's own entry ends in an empty part."""
    name = unicodedata.normalize("NFC", name).replace("\\", "/")  # As macOS and PowerShell do.
    *folders, last = name.split("/")
    path = (*(part for part in folders if part not in ("", ".")), last)
    if name.startswith("/") or any(x == ".." or PureWindowsPath(x).drive for x in path):
        raise BadInput(_("The path {path} leads out of the submission.").format(path=quote(name)))
    return path


def _tree(entries: Sequence[tuple[tuple[str, ...], Callable[[int], bytes]]]) -> list[Node]:
    nodes, folders = [], defaultdict(list)
    for (name, *rest), reader in entries:
        if rest:
            folders[name].append((tuple(rest), reader))
        elif name:
            nodes.append(Node(name, reader))
    for name, inside in folders.items():
        nodes.append(Node(name, lambda most: b"", partial(_tree, inside)))
    return sorted(nodes, key=lambda node: node.name)


def _first_bytes(content: bytes, most: int) -> bytes:
    return content[:most]


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, most: int) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise BadInput(_("The zip file is locked with a password."))
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        raise _not_plain(name)
    with _zip_errors():
        # Python unpacks the other methods without bound, however little is asked of it.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError
        with archive.open(entry) as stream:
            return stream.read(most)


@contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise BadInput(_("The zip file is packed by a rare method. Pack it again.")) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise BadInput(_("This is not a zip file, or it is damaged.")) from None
