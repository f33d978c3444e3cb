"""The files that a confined bot may see: installed programs, but no user's files or agents."""

import glob
import os
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from facedown.bots.limits import FILE_SPACE
from facedown.bots.sandbox.library import PACKAGE, library
from facedown.system import data_folder

ORIGINAL = "/submission"  # The bot's folder, read-only.
SCRATCH = "/tmp/bot"  # Its copy. It is in memory, so it goes with the bot's last process.
WRITABLE = ("/tmp", "/dev/shm")

_SYSTEM = (
    *("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store"),
    *("etc/alternatives", "etc/ld.so.cache", "etc/localtime", "etc/java*"),
)
# Of an installation, only these: its root may well be a home folder or a project.
_INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "conf/security", "pyvenv.cfg")
_MOST_LINKS = 40
_PAGE = 2**12
_SOURCES = ("/usr/src", "/usr/local/src")
_CACHES = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "PYTHONPYCACHEPREFIX")
# Landlock cannot give a bot a /proc and a /dev of its own, so it gets these parts of ours.
_MACHINE = ("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu")
# Node stops if OpenSSL's settings exist and cannot be read.
_OPENSSL = ("/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")


def arguments(folder: Path, program: str, hidden: Iterable[Path], *, recent: bool) -> list[str]:
    """All that goes between `bwrap` and the command. `recent` is for version 0.8 and later."""
    words = ["--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1"]
    words += ["--cap-drop", "ALL"]
    if recent:
        words += ["--unshare-user", "--disable-userns"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for place, room in zip(WRITABLE, (FILE_SPACE + sum(sizes(folder)), FILE_SPACE), strict=True):
        words += ["--size", str(room), "--tmpfs", place] if recent else ["--tmpfs", place]
    mounts, covers = _mounts(program, tuple(hidden))
    words += [*mounts, "--ro-bind", str(folder.resolve()), ORIGINAL]
    for place in (*covers, "/dev", "/"):
        words += ["--remount-ro", place]
    return [*words, "--dir", SCRATCH, "--chdir", SCRATCH, "--"]


def landlock_rules(scratch: Path, program: str, hidden: Iterable[Path]) -> list[str]:
    """What a bot may read, list and write, as arguments of `landlock.py`."""
    readable, listable = _allowances(program, tuple(hidden))
    return [
        *(f"read:{place}" for place in (*readable, *_MACHINE, *_OPENSSL)),
        *(f"list:{place}" for place in listable),
        *(f"write:{place}" for place in (scratch, *_DEVICES)),
    ]


@cache
def _mounts(program: str, hidden: tuple[Path, ...]) -> tuple[list[str], list[str]]:
    """Outer places come first, and each is mounted only if it differs from what surrounds it."""
    wanted = _wanted(program, hidden)
    words, covers = [], []
    mounted: dict[Path, bool] = {}
    while unmounted := [x for x in wanted if wanted[x] != _is_shown(x, mounted)]:
        place = min(unmounted)
        real = place.resolve()
        mounted[place] = wanted[place]
        if not wanted[place] and place.is_dir():
            words += ["--tmpfs", str(place)]
            covers.append(str(place))
        elif not wanted[place]:
            words += ["--ro-bind", os.devnull, str(place)]
        elif place.is_symlink() and _is_shown(real, wanted):
            words += ["--symlink", str(real), str(place)]
        else:
            words += ["--ro-bind", str(place), str(place)]
            # What is hidden under its real name must be hidden under this one too.
            inside = [x for x in wanted if real in x.parents]
            wanted |= {place / x.relative_to(real): wanted[x] for x in inside}
    return words, covers


@cache
def _allowances(program: str, hidden: tuple[Path, ...]) -> tuple[list[str], list[str]]:
    """Landlock can only allow, so a folder with something hidden in it is allowed part by part.

    Such a folder must still be listed, or Python would find no package in it.
    """
    wanted = {place.resolve(): shown for place, shown in _wanted(program, hidden).items()}
    divided = {outer for place, shown in wanted.items() if not shown for outer in place.parents}
    readable, listable = [], []
    places = [place for place, shown in wanted.items() if shown]
    for place in places:
        if place in divided:
            listable.append(str(place))
            places += [x for x in place.iterdir() if not (x in wanted or x.is_symlink())]
        else:
            readable.append(str(place))
    return readable, listable


def _wanted(program: str, hidden: tuple[Path, ...]) -> dict[Path, bool]:
    """Whether each place is shown. That holds for all that is in it, up to the next such place."""
    shown = [place for place in _readable(program) if place.exists()]
    private = [*hidden, *_bytecode(hidden), *_private(shown)]
    wanted = {place.resolve(): False for place in private if os.path.exists(place)}  # noqa: PTH110
    return wanted | dict.fromkeys(shown, True)


def _bytecode(places: Iterable[Path]) -> Iterator[Path]:
    """What Python has compiled from a hidden module gives as much away as its source."""
    for place in places:
        if place.suffix == ".py":
            yield from (place.parent / "__pycache__").glob(f"{glob.escape(place.stem)}.*")


def _is_shown(place: Path, places: dict[Path, bool]) -> bool:
    return next((places[outer] for outer in (place, *place.parents) if outer in places), False)


def _private(shown: list[Path]) -> Iterator[Path]:
    """People's files, and every place where the agents, their tables or their kernels may be."""
    yield from (Path(os.environ.get("HOME", "/home")), PACKAGE, data_folder())
    yield from map(Path, (*_SOURCES, *filter(None, map(os.environ.get, _CACHES))))
    if (checkout := PACKAGE.parent.parent).joinpath("pyproject.toml").exists():
        yield checkout
    for place in (*shown, Path("/usr/lib"), Path("/usr/local/lib")):  # Other installations.
        yield from place.glob(f"python*/*-packages/{PACKAGE.name}")
    yield from (place / PACKAGE.name for place in (*_usual_libraries(), *other_libraries()))


def _readable(program: str) -> Iterator[Path]:
    for pattern in _SYSTEM:
        yield from Path("/").glob(pattern)
    yield from (*_usual_libraries(), *other_libraries(), library())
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
    return os.pathsep.join(map(str, (library(), *other_libraries())))


def _links(file: Path) -> Iterator[Path]:
    """An installed program under each name that it has on the way to the real file."""
    if file.is_absolute():
        yield file.resolve()
        for _hop in range(_MOST_LINKS):
            yield file
            if not file.is_symlink():
                break
            file = Path(os.path.normpath(file.parent / file.readlink()))


def sizes(folder: Path) -> Iterator[int]:
    """Of all that is in it, with a page more for each, so that empty files count too."""
    folders = [str(folder)]
    while folders:
        # A running bot may remove or replace a file while we look.
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False).st_size + _PAGE
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
