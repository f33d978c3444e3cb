"""A folder of submissions, as it comes from a class, turned into named bots."""

import os
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from facedown.bots.launch import JAVASCRIPT, PYTHON, words_for
from facedown.core.causes import system_cause
from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.text import printable, quote
from facedown.tournaments import contents
from facedown.tournaments.contents import File

_PAPERWORK = {"readme", "license", "licence", "requirements"}
_STARTING_NAMES = ("bot", "main", "__main__", "index", "run")
_OTHER_ARCHIVES = {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz"}


class Bot(NamedTuple):
    """All that a worker needs to run an entrant: the name of a built-in agent, or files."""

    name: str
    agent: str | None = None
    files: tuple[File, ...] = ()
    start: tuple[str, ...] = ()  # The path of the file that is run.

    def digest(self) -> str:
        listing = [(x.path, sha256(x.content).hexdigest()) for x in self.files]
        return sha256(ascii((self.agent, self.start, listing)).encode()).hexdigest()


class Submission(NamedTuple):
    source: str  # What its file or folder is called.
    bot: Bot
    refusal: str | None = None


def read_submissions(folder: Path, out: Path, yardsticks: Sequence[str] = ()) -> list[Submission]:
    """Also those that cannot be entered. No two share a name, and none has a yardstick's."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if _is_submission(path, out)]
    except OSError as error:
        message = _("{file} cannot be read: {cause}.")
        raise BadInput(message.format(file=folder, cause=system_cause(error))) from None
    # Where names clash, one that can play comes first, and then a Python file.
    found = sorted(map(_read, paths), key=lambda x: (bool(x.refusal), not x.source.endswith(".py")))
    taken = {name.casefold() for name in yardsticks}
    wanted = {x.bot.name.casefold() for x in found}
    named = []
    for submission in found:
        name = submission.bot.name
        if name.casefold() in taken:
            name = _spare_name(submission.source, taken | wanted)
        taken.add(name.casefold())
        named.append(submission._replace(bot=submission.bot._replace(name=name)))
    return sorted(named, key=lambda x: x.bot.name)


@contextmanager
def unpacked(bot: Bot) -> Iterator[tuple[Path, list[str]]]:
    """A folder that holds the files, and the words that start the bot there."""
    with tempfile.TemporaryDirectory(prefix="facedown-") as name:
        folder = Path(name)
        contents.write(bot.files, folder)
        *interpreter, _file = words_for(folder.joinpath(*bot.start))
        yield folder, [*interpreter, os.sep.join([os.curdir, *bot.start])]  # noqa: PTH118


def _is_submission(path: Path, out: Path) -> bool:
    is_paperwork = path.stem.casefold() in _PAPERWORK and path.suffix.lower() not in (".py", ".zip")
    holds_results = out.resolve().is_relative_to(os.path.realpath(path))
    return not (contents.is_clutter(path.name) or is_paperwork or holds_results)


def _read(path: Path) -> Submission:
    source = printable(unicodedata.normalize("NFC", contents.legible(os.fsencode(path.name))))
    name = (source if os.path.isdir(path) else Path(source).stem).strip() or quote(source)  # noqa: PTH112
    try:
        if path.suffix.lower() in _OTHER_ARCHIVES and path.is_file():
            raise BadInput(_("Only zip files are unpacked. Unpack this one into a folder."))
        bot = _bot(name, contents.read(path))
        with unpacked(bot):
            return Submission(source, bot)
    except BadInput as error:
        cause = str(error)
    except (OSError, ValueError, RecursionError) as error:
        message = _("{file} cannot be read: {cause}.")
        why = system_cause(error) if isinstance(error, OSError) else error
        cause = message.format(file=source, cause=why)
    return Submission(source, Bot(name), printable(cause))


def _bot(name: str, files: list[File]) -> Bot:
    start = files[0] if len(files) == 1 else _starting_file(name, files)
    if [file for file in files if _suffix(file) in PYTHON] == [start]:
        files.remove(start)  # Under its own name, a `random.py` would import itself.
        start = start._replace(path=(*start.path[:-1], "bot.py"))
        files.append(start)
    return Bot(name, files=tuple(files), start=start.path)


def _starting_file(name: str, files: list[File]) -> File:
    programs = [x for x in files if x.is_executable or _suffix(x) in (*PYTHON, *JAVASCRIPT, ".exe")]
    programs = [file for file in programs if "node_modules" not in file.path]
    if not programs:
        raise BadInput(_("It has no Python file, JavaScript file or executable program."))
    depth = min(len(file.path) for file in programs)
    programs = [file for file in programs if len(file.path) == depth]
    by_name = (
        [file for file in programs if Path(file.path[-1]).stem.casefold() == stem]
        for stem in (*_STARTING_NAMES, name.casefold())
    )
    choices = next(filter(None, by_name), programs)
    if len(choices) > 1:
        message = _("Either {one} or {another} could be the bot. Name only that one bot.py.")
        one, another = (quote("/".join(file.path)) for file in choices[:2])
        raise BadInput(message.format(one=one, another=another))
    return choices[0]


def _suffix(file: File) -> str:
    return Path(file.path[-1]).suffix.lower()


def _spare_name(source: str, taken: set[str]) -> str:
    name, number = source, 1
    while name.casefold() in taken:
        number += 1
        name = f"{source} ({number})"
    return name
