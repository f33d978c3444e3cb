"""The file system that bubblewrap builds for a bot: programs to read, and nothing of people's."""

import os
import site
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from facedown.bots.limits import FILE_SPACE

ORIGINAL = "/submission"  # The bot's folder, read-only.
SCRATCH = "/tmp/bot"  # Its copy. It is in memory, so it goes with the bot's last process.
PACKAGE = Path(__file__).parent.parent

_SYSTEM = (
    *("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store"),
    *("etc/alternatives", "etc/ld.so.cache", "etc/localtime", "etc/java*"),
)
# Of an installation, only these: its root may well be a home folder or a project.
_INSTALLED = ("bin", "lib", "lib64", "pyvenv.cfg")
_MOST_LINKS = 40


def arguments(folder: Path, program: str, hidden: Iterable[Path], *, recent: bool) -> list[str]:
    """All that goes between `bwrap` and the command. `recent` is for version 0.8 and later."""
    words = ["--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1"]
    words += ["--cap-drop", "ALL"]
    if recent:
        words += ["--unshare-user", "--disable-userns"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for place, size in (("/tmp", FILE_SPACE + _size(folder)), ("/dev/shm", FILE_SPACE)):
        words += ["--size", str(size), "--tmpfs", place] if recent else ["--tmpfs", place]
    mounts, covers = _mounts(program, tuple(hidden))
    words += [*mounts, "--ro-bind", str(folder.resolve()), ORIGINAL]
    for place in (*covers, "/dev", "/"):
        words += ["--remount-ro", place]
    return [*words, "--dir", SCRATCH, "--chdir", SCRATCH, "--"]


@cache
def _mounts(program: str, hidden: tuple[Path, ...]) -> tuple[list[str], list[str]]:
    """Outer places come first, and each is mounted only if it differs from what surrounds it."""
    private = (*hidden, Path(os.environ.get("HOME", "/home")), Path("/usr/src"))
    wanted = {place.resolve(): False for place in private if place.is_dir()}
    wanted |= {place: True for place in _readable(program) if place.exists()}
    words, covers = [], []
    mounted: dict[Path, bool] = {}
    for place, shown in sorted(wanted.items()):
        if shown == next((mounted[outer] for outer in place.parents if outer in mounted), False):
            continue
        mounted[place] = shown
        if not shown:
            words += ["--tmpfs", str(place)]
            covers.append(str(place))
        elif place.is_symlink() and any(map(wanted.get, place.resolve().parents)):
            words += ["--symlink", str(place.resolve()), str(place)]
        else:
            words += ["--ro-bind", str(place), str(place)]
    return words, covers


def _readable(program: str) -> Iterator[Path]:
    for pattern in _SYSTEM:
        yield from Path("/").glob(pattern)
    yield from (*_usual_libraries(), *other_libraries(), PACKAGE)
    roots = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    for file in (*_links(Path(sys.executable)), *_links(Path(program))):
        yield file
        if file.parent.name == "bin" and file.parent.parent != file.parent.parent.parent:
            roots.add(file.parent.parent)
    yield from (root / name for root in roots for name in _INSTALLED)


def _usual_libraries() -> list[Path]:
    return [Path(place) for place in (*site.getsitepackages(), site.getusersitepackages())]


@cache
def other_libraries() -> list[Path]:
    """Where else packages are installed. The rest of `sys.path` may hold every other bot."""
    places = {Path(place).absolute(): None for place in sys.path}
    unusual = (place for place in places if place not in (*_usual_libraries(), Path.cwd()))
    return [place for place in unusual if any(place.glob("*.dist-info"))]


def python_path() -> str:
    """What a bot's Python would not find by itself."""
    ours = [] if PACKAGE.parent in _usual_libraries() else [PACKAGE.parent]
    return os.pathsep.join(map(str, (*ours, *other_libraries())))


def _links(file: Path) -> Iterator[Path]:
    """An installed program under each name that it has on the way to the real file."""
    if file.is_absolute():
        yield file.resolve()
        for _hop in range(_MOST_LINKS):
            yield file
            if not file.is_symlink():
                break
            file = Path(os.path.normpath(file.parent / file.readlink()))


def _size(folder: Path) -> int:
    page = 2**12
    return sum(file.lstat().st_size + page for file in folder.rglob("*"))
