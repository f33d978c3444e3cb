"""Turns a class's submissions, in a folder or a course site's download, into named bots."""

import io
import json
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from facedown.bots.languages import PYTHON, Language, language_of, words_for
from facedown.bots.submissions import archive, downloads, entry_point
from facedown.bots.submissions.archive import File, Node
from facedown.bots.submissions.downloads import Site, StudentFiles
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _
from facedown.text import printable, quote

_OTHER_ARCHIVES = {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz"}
_DEEPEST_ZIP = 2  # A zip file of the bot and the report may hold the bot as a zip file.

StartingFile = Callable[[str, Sequence[File]], File]  # Given a submission's name and files.


class Bot(NamedTuple):
    """All that a worker needs to run an entrant: the name of a built-in agent, or files."""

    name: str
    agent: str | None = None
    files: tuple[File, ...] = ()
    start: tuple[str, ...] = ()  # The path of the file that is run.

    @property
    def subfolder(self) -> str:
        """Where it runs: beside the file that is started."""
        return str(PurePosixPath(*self.start[:-1]))

    @property
    def language(self) -> Language | None:
        """None for an agent, a script and a compiled program."""
        return language_of(self.start[-1]) if self.start else None

    def to_bytes(self) -> bytes:
        """A zip file of its files, for storage."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as stored:
            listing = [self.start, [(file.path, file.upload) for file in self.files]]
            contents = [json.dumps(listing).encode(), *(file.content for file in self.files)]
            for number, content in enumerate(contents):
                stored.writestr(zipfile.ZipInfo(str(number)), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, name: str, data: bytes) -> "Bot":
        """Only for what `to_bytes` made: nothing is checked."""
        with zipfile.ZipFile(io.BytesIO(data)) as stored:
            listing, *contents = map(stored.read, stored.infolist())
        start, entries = json.loads(listing)
        files = (
            File(tuple(x), y, upload) for (x, upload), y in zip(entries, contents, strict=True)
        )
        return cls(name, files=tuple(files), start=tuple(start))

    def digest(self) -> str:
        """A hash of the bot. When it changes, a tournament plays the bot's games again."""
        listing = [(x.path, sha256(x.content).hexdigest()) for x in self.files]
        # The subfolder counts, so that games stored while it ran from the top are played again.
        facts = (self.agent, self.start, listing, *self.start[:-1])
        return sha256(ascii(facts).encode()).hexdigest()


class Submission(NamedTuple):
    """One student's bot, or the `refusal` that says why it cannot be entered."""

    source: str  # What its file or folder is called.
    bot: Bot
    refusal: str | None = None
    started: str | None = None  # The file that is run, under the student's name for it.
    site_id: str | None = None  # The course site's id for the student.
    late: bool | None = None  # None where the site does not say.
    site: Site | None = None
    author: str = ""  # As the site or the file names them. A namesake's bot has a longer name.

    def not_entered(self) -> str:
        file = self.bot.name if self.site_id else self.source
        return _("{file} is not entered. {cause}").format(file=file, cause=self.refusal)


def read_submissions(
    source: Path,
    out: Path | None,
    baselines: Sequence[str] = (),
    *,
    starting_file: StartingFile = entry_point.starting_file,
) -> list[Submission]:
    """All submissions in a folder or a zip file, including those that cannot be entered."""
    try:
        nodes = _in_zip_file(source) if source.is_file() else archive.listing(source, out)
    except OSError as error:
        raise BadInput(_unreadable(source, error)) from None
    return _named(downloads.by_student(nodes), baselines, starting_file)


def read_alone(path: Path) -> list[Submission]:
    """One file, folder or zip file, as among submissions. A site's download has several."""
    node = archive.on_disk(path)
    if not (handed := downloads.by_student([node])):
        cause = _("A tournament passes over files of this name.")
        return [Submission(printable(node.name), Bot(node.name), cause)]
    return _named(handed, (), entry_point.starting_file)


def read_upload(name: str, files: Sequence[tuple[str, bytes]]) -> Submission:
    """One student's files, or zip file, from their paths and contents. Nothing is run."""
    source = files[0][0] if len(files) == 1 else name
    try:
        nodes = archive.in_memory(files)
    except BadInput as error:
        return Submission(printable(source), Bot(name), str(error), author=name)
    return _read(StudentFiles(name, source, nodes), entry_point.starting_file)


def as_entered(submissions: Sequence[Submission], digests: Mapping[str, str]) -> list[Submission]:
    """A stored tournament may know a bot by another name or starting file. It keeps its games."""

    def restarted(each: Submission) -> Submission:
        bot = each.bot
        if (
            bot.language
            and bot.language.builder
            and digests.get(bot.name) not in (None, bot.digest())
        ):
            for file in entry_point.programs(bot.files):
                if (earlier := _bot(bot.name, list(bot.files), file)).digest() == digests[bot.name]:
                    return each._replace(bot=earlier, started=printable("/".join(file.path)))
        return each

    def renamed(each: Submission) -> Submission:
        if each.site_id and each.bot.name not in digests:
            for name in (each.source, PurePosixPath(each.source).stem):
                if digests.get(name) == each.bot.digest():
                    return each._replace(bot=each.bot._replace(name=name))
        return each

    return [restarted(renamed(each)) for each in submissions]


@contextmanager
def unpacked(bot: Bot) -> Iterator[tuple[Path, list[str]]]:
    """A folder that holds the files, and the words that start the built bot in its subfolder."""
    with _written(bot) as folder:
        yield folder, words_for(folder.joinpath(*bot.start))


@contextmanager
def _written(bot: Bot) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="facedown-") as name:
        folder = Path(name)
        archive.write(bot.files, folder)
        # Its author may have run it from the top, so paths from there must work too.
        beside = folder / bot.subfolder
        taken = {path.name.casefold() for path in beside.iterdir()}
        archive.write((x for x in bot.files if x.path[0].casefold() not in taken), beside)
        yield folder


def _in_zip_file(path: Path) -> list[Node]:
    try:
        nodes = archive.without_clutter(archive.unzip(path.read_bytes()))
    except BadInput as error:
        message = _("{file} cannot be opened. {cause}")
        raise BadInput(message.format(file=path, cause=error)) from None
    while len(nodes) == 1 and nodes[0].children and not downloads.is_site_named(nodes[0]):
        nodes = archive.without_clutter(nodes[0].children())
    return nodes


def _named(
    handed: Sequence[StudentFiles], baselines: Sequence[str], starting_file: StartingFile
) -> list[Submission]:
    """Read the submissions, and give each a name that no other bot or baseline has."""
    # Where names clash, one that can play comes first, and then a Python file.
    read = (_read(each, starting_file) for each in handed)
    found = sorted(read, key=lambda x: (bool(x.refusal), x.source[-3:] != ".py"))
    taken = {name.casefold() for name in baselines}
    wanted = Counter([*taken, *(x.bot.name.casefold() for x in found)])
    named = []
    for submission in found:
        name = submission.bot.name
        if submission.site_id and wanted[name.casefold()] > 1:
            name = _spare_name(f"{name} ({submission.site_id})", {*taken, *wanted})
        elif name.casefold() in taken:
            name = _spare_name(submission.source, {*taken, *wanted})
        taken.add(name.casefold())
        named.append(submission._replace(bot=submission.bot._replace(name=name)))
    return sorted(named, key=lambda x: x.bot.name)


def _read(handed: StudentFiles, starting_file: StartingFile) -> Submission:
    source = printable(handed.source)
    name = printable(handed.name).strip() or quote(source)
    site_id = handed.site_id and printable(handed.site_id)
    submission = Submission(
        source, Bot(name), site_id=site_id, late=handed.late, site=handed.site, author=name
    )
    try:
        files = _files(handed.nodes)
        start = starting_file(name, downloads.without_copies(files))
        bot = _bot(name, files, start)
        with _written(bot) as folder:
            if not bot.language:  # A language's tools are looked for on the machine that runs it.
                words_for(folder.joinpath(*bot.start))
        source, started = printable(start.source) or source, printable("/".join(start.path))
        return submission._replace(source=source, bot=bot, started=started)
    except BadInput as error:
        cause = str(error)
    except (OSError, ValueError, RecursionError) as error:
        cause = _unreadable(source, error)
    return submission._replace(refusal=printable(cause))


def _files(nodes: Sequence[Node]) -> list[File]:
    if not nodes:
        raise entry_point.no_program([])
    files = archive.read(nodes, archive.MOST_ZIP_MEGABYTES)
    for _depth in range(_DEEPEST_ZIP):
        files = _with_bot_unzipped(files)
    archive.check_size(files, archive.MOST_MEGABYTES)
    if not any(file.content for file in files):
        raise BadInput(_("It is empty."))
    if any(file.suffix in _OTHER_ARCHIVES for file in files) and not entry_point.programs(files):
        raise BadInput(_("Only zip files are unpacked. Unpack this one into a folder."))
    return files


def _with_bot_unzipped(files: list[File]) -> list[File]:
    """A zip file is the bot's data if the bot lies beside it, and was not uploaded before it."""
    if not any(file.suffix == ".zip" for file in files):
        return files
    likely = [file.upload for file in entry_point.programs(files) if entry_point.is_likely(file)]
    zips = [x for x in files if x.suffix == ".zip" and x.upload > max(likely, default=-1)]
    if not zips:
        return files
    kept = [file for file in files if file not in zips]
    found: dict[File, list[File]] = {}
    # A real zip file hardly shrinks inside another, so much more than this is a bomb.
    room = archive.MOST_MEGABYTES + (sum(len(file.content) for file in zips) >> 20)
    for file in sorted(zips, key=lambda file: -file.upload):
        if any(newer.upload > file.upload for newer in found):
            break
        inside = archive.read((x.within(file) for x in archive.unzip(file.content)), room)
        if entry_point.programs(inside) or len(files) == 1:
            found[file] = inside
            whole = [x for each in found.values() for x in each]
            archive.check_size([x for x in whole if x.suffix != ".zip"], archive.MOST_MEGABYTES)
            archive.check_size([x for x in whole if x.suffix == ".zip"], room)
    kept += [file for file in zips if file not in found]
    for file, inside in found.items():
        # Two bots of one upload are kept apart, so that neither replaces the other unseen.
        above = (*file.path[:-1], file.stem) if len(found) > 1 else ()
        kept += [x._replace(path=(*above, *x.path)) for x in inside]
    return sorted({x.path: x for x in sorted(kept, key=lambda x: x.upload)}.values())


def _bot(name: str, files: list[File], start: File) -> Bot:
    if [file for file in files if file.suffix in PYTHON.suffixes] == [start]:
        # Under its own name, a `random.py` would import itself.
        renamed = start._replace(path=(*start.path[:-1], "bot.py"))
        files, start = [*(file for file in files if file != start), renamed], renamed
    elif (language := language_of(start.path[-1])) and language.builder:
        files = downloads.without_copies(files)
    return Bot(name, files=tuple(files), start=start.path)


def _unreadable(file: object, error: Exception) -> str:
    cause = system_cause(error) if isinstance(error, OSError) else error
    return _("{file} cannot be read: {cause}.").format(file=file, cause=cause)


def _spare_name(source: str, taken: set[str]) -> str:
    name, number = source, 1
    while name.casefold() in taken:
        number += 1
        name = f"{source} ({number})"
    return name
