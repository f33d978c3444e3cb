"""What runs in a worker: all that unpacks, builds or starts an upload.

Each worker imports this module, so it imports nothing of the server or the database.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from facedown import registry
from facedown.bots.build import BuildFailed, build
from facedown.bots.check import check_submission
from facedown.bots.languages import LANGUAGES, Language, MissingToolchain
from facedown.bots.logs import readable
from facedown.bots.sandbox import SandboxSupport, support
from facedown.bots.submissions import Bot, archive, read_upload, sources
from facedown.errors import BadInput
from facedown.feedback.page import feedback_page
from facedown.feedback.schemas import Facts, Feedback
from facedown.game_files import GameFile
from facedown.grading.similarity import fingerprint
from facedown.i18n import _, use_language
from facedown.text import printable
from facedown.tournaments.batches import Config
from facedown.tournaments.workers import Result

CHECK_SECONDS = 15.0  # A slow bot that has made no fault by then passes.
_MOST_SHOWN = 500_000  # Bytes of source text, for all of an upload's files.


class Machine(NamedTuple):
    """What a worker's machine can run."""

    sandbox: SandboxSupport
    missing: tuple[str, ...]  # The names of the languages whose tools are not installed.

    def lack(self, language: Language) -> str | None:
        tool = language.builder or language.runner
        if tool is None or language.name not in self.missing:
            return None
        return str(tool.missing(_("{program} is not installed.").format(program=tool.names[0])))


class Fault(NamedTuple):
    cause: str
    advice: tuple[str, ...] = ()
    output: str | None = None
    turn_line: str | None = None


class Checked(NamedTuple):
    """It has either a program or a fault."""

    language: str | None = None
    fingerprint: str | None = None
    program: bytes | None = None
    fault: Fault | None = None
    record: str | None = None
    seat: int | None = None  # The bot's, in that record.


def this_machine() -> Machine:
    missing = []
    for language in LANGUAGES:
        try:
            language.require_toolchain()
        except MissingToolchain:
            missing.append(language.name)
    return Machine(support(), tuple(missing))


def check_upload(config: Config, file: str, content: bytes) -> Checked:
    """Reads, builds and tries an upload. Raises BadInput only for a fault of the server's."""
    with use_language(config.language):
        game, sandbox = config.open_game(), config.support(support())
        submission = read_upload("bot", [(file, content)])
        if submission.refusal:
            return Checked(fault=Fault(submission.refusal))
        source = submission.bot
        known = Checked(source.language and source.language.name, fingerprint(game.name, source))
        try:
            bot = build(source, sandbox, config.hidden)
        except BuildFailed as error:
            return known._replace(fault=Fault(str(error), output=error.output or None))
        except MissingToolchain as error:
            advice = _("That is the server's fault. Tell your teacher, or use another language.")
            return known._replace(fault=Fault(str(error), (advice,)))
        result = check_submission(
            bot,
            game,
            config.limits,
            config.seed,
            support=sandbox,
            hidden=config.hidden,
            seconds=CHECK_SECONDS,
        )
    known = known._replace(record=result.record, seat=result.seat)
    if (found := result.finding) is None:
        return known._replace(program=bot.to_bytes())
    log, line = "\n".join(found.log) or None, found.turn_line or None
    return known._replace(fault=Fault(found.cause, tuple(found.advice), log, line))


def with_program(function: Callable[..., Result], program: bytes, *arguments: object) -> Result:
    """Calls one of grading's jobs on a stored bot, which the server need not unpack."""
    return function(*arguments, Bot.from_bytes("bot", program))


def source_files(file: str, content: bytes) -> list[tuple[str, int, str | None]]:
    """The path, the size and the text of each file in an upload."""
    files = [archive.File((file,), content)]
    if file.lower().endswith(".zip"):
        with suppress(BadInput, RecursionError):
            files = archive.read(archive.unzip(content), archive.MOST_MEGABYTES)
    room, listed = _MOST_SHOWN, []
    for each in sorted(files, key=lambda x: len(x.content)):
        room -= len(each.content)
        text = _as_text(each) if room >= 0 else None
        listed.append((printable("/".join(each.path)), len(each.content), text))
    return sorted(listed, key=lambda x: x[0])


def page(file: GameFile | None, feedback: Feedback, facts: Facts, language: str) -> str:
    with use_language(language):
        registry.adopt(file)
        return feedback_page(feedback, facts)


def _as_text(file: archive.File) -> str | None:
    return None if "\0" in (text := sources.text(file)) else readable(text)
