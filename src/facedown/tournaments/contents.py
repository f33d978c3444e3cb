"""The files of one submission, read into memory from a folder or a zip file that nobody checked."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from facedown.core.errors import BadInput
from facedown.core.language import _, ngettext
from facedown.core.sheets import spelling
from facedown.core.text import quote

MOST_MEGABYTES = 50
MOST_FILES = 2000

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv"}
_PROGRAM_MARKS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # Flags of an entry in a zip file.
_IDEOGRAPHS = {
    "gb18030": spelling.ideographs("gb2312", range(0xB0A1, 0xD7FA), range(0xD8A1, 0xF7FF)),
    "cp932": spelling.ideographs("shift_jis", range(0x8152, 0x9873), range(0x989F, 0xEAA5)),
}


class File(NamedTuple):
    path: tuple[str, ...]
    content: bytes

    @property
    def is_executable(self) -> bool:
        """By its first bytes, as Windows loses the permission and memory sticks give it to all."""
        return self.content.startswith(_PROGRAM_MARKS)


class _Found(NamedTuple):
    path: tuple[str, ...]
    mode: int
    open: Callable[[], IO[bytes]]


def is_clutter(name: str) -> bool:
    """What systems, editors and tools leave about."""
    return name.startswith(".") or name.endswith("~") or name.casefold() in _CLUTTER


def read(source: Path) -> list[File]:
    """In a fixed order, without clutter or wrapping folders. Raises BadInput and OSError."""
    if source.is_dir():
        files = _gather(_walk(source, ()))
    else:
        files = _gather([_Found((source.name,), source.stat().st_mode, partial(_open, source))])
    # Course sites put each upload in a folder of its own, so the zip file may be in one.
    if len(files) == 1 and files[0].path[-1].lower().endswith(".zip"):
        files = _unzip(files[0].content)
    if not any(file.content for file in files):
        raise BadInput(_("It is empty."))
    while all(len(file.path) > 1 and file.path[0] == files[0].path[0] for file in files):
        files = [file._replace(path=file.path[1:]) for file in files]
    return sorted(files)


def write(files: Iterable[File], folder: Path) -> None:
    for file in files:
        target = folder.joinpath(*file.path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.content)
        if file.is_executable:
            target.chmod(0o755)


def legible(name: bytes, neighbours: bytes = b"") -> str:
    """A file's name in an unknown encoding: Windows packs zip files in its own code page."""
    whole = name + b"/" + neighbours
    with suppress(UnicodeDecodeError):
        whole.decode()
        return name.decode()
    if spelling.any_one_script(spelling.foreign_words([whole.decode("cp866")])):
        return name.decode("cp866")
    for encoding, looks_right in _IDEOGRAPHS.items():
        with suppress(UnicodeDecodeError):
            if looks_right(re.findall(r"[^\x00-\x7f]+", whole.decode(encoding))):
                return name.decode(encoding)
    return name.decode("cp850")


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _walk(folder: Path, above: tuple[str, ...]) -> Iterator[_Found]:
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or os.path.lexists(path / "pyvenv.cfg"):
            continue
        mode = path.lstat().st_mode
        if stat.S_ISDIR(mode):
            yield from _walk(path, (*above, path.name))
        else:
            yield _Found((*above, path.name), mode, partial(_open, path))


def _unzip(content: bytes) -> list[File]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _gather(_entries(archive))
    except NotImplementedError:
        raise BadInput(_("The zip file is packed by a rare method. Pack it again.")) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise BadInput(_("This is not a zip file, or it is damaged.")) from None


def _entries(archive: zipfile.ZipFile) -> Iterator[_Found]:
    entries = archive.infolist()
    unmarked = {
        entry: entry.orig_filename.encode("cp437")
        for entry in entries
        if not entry.flag_bits & _NAMED_IN_UTF8
    }
    # One short name says little about its encoding, and all of them together say more.
    evidence = b"/".join(name for name in unmarked.values() if not name.isascii())[:1000]
    evidence = evidence if len(evidence) < 1000 else evidence.rpartition(b"/")[0]
    for entry in entries:
        name = legible(unmarked[entry], evidence) if entry in unmarked else entry.orig_filename
        name = unicodedata.normalize("NFC", name).replace("\\", "/")  # As macOS and PowerShell do.
        path = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.startswith("/") or any(x == ".." or PureWindowsPath(x).drive for x in path):
            message = _("The path {path} leads out of the submission.")
            raise BadInput(message.format(path=quote(name)))
        if not path or name.endswith("/") or any(map(is_clutter, path)):
            continue
        if entry.flag_bits & _ENCRYPTED:
            raise BadInput(_("The zip file is locked with a password."))
        # Python unpacks the other methods without bound, however little is asked of it.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError
        mode = entry.external_attr >> 16
        mode = mode if stat.S_IFMT(mode) else mode | stat.S_IFREG
        yield _Found(path, mode, partial(archive.open, entry))


def _gather(found: Iterable[_Found]) -> list[File]:
    files: list[File] = []
    room = MOST_MEGABYTES << 20
    for path, mode, open_ in found:
        if not stat.S_ISREG(mode):
            message = _("{path} is a link or a device, not a plain file.")
            raise BadInput(message.format(path=quote("/".join(path))))
        if len(files) == MOST_FILES:
            message = ngettext(
                "It has more than {count} file.", "It has more than {count} files.", MOST_FILES
            )
            raise BadInput(message.format(count=MOST_FILES))
        with open_() as stream:
            content = stream.read(room + 1)  # Not by its stated size, which may be a lie.
        room -= len(content)
        if room < 0:
            raise BadInput(_("It takes more than {size} MB.").format(size=MOST_MEGABYTES))
        files.append(File(path, content))
    return files
