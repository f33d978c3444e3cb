"""Builds a bot that is written in a compiled language, in the sandbox and under limits.

plan.py         what a language's recipe asks for
java.py, cpp.py the recipes
driver.py       runs the compiler inside the sandbox, and sends its product out
"""

import json
import re
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from pkgutil import resolve_name
from subprocess import TimeoutExpired
from time import monotonic
from typing import NamedTuple

from facedown.bots import pipes
from facedown.bots.build.plan import BuildFailed, Plan
from facedown.bots.faults import cannot_start
from facedown.bots.languages import MissingToolchain, Tool, language_of, without_java_notice
from facedown.bots.limits import MEGABYTE, Limits
from facedown.bots.sandbox import Sandbox, SandboxSupport
from facedown.bots.sandbox import support as best_support
from facedown.bots.sandbox.monitor import MonitoredProcess
from facedown.bots.submissions import Bot, archive, entry_point, sources
from facedown.bots.submissions.archive import File
from facedown.errors import BadInput
from facedown.i18n import _, format_number, join_sentences
from facedown.text import clip, printable, quote

__all__ = ["BuildFailed", "build", "build_at", "fall_back", "needs_build", "require_toolchain"]

# The time is the processor's, so that a busy machine fails no build.
LIMITS = Limits(move_seconds=30, memory=1024 * MEGABYTE)
LARGEST_SOURCE = 8 * MEGABYTE
LARGEST_PRODUCT = 16 * MEGABYTE

_PRODUCT = ".bot"  # No submission has a hidden file, so this name is free, and marks a built bot.
_DRIVER = Path(__file__).with_name("driver.py")
_MOST_STRETCH = 4  # By the clock, a build may take this many times its limit.
_TICK = 0.1
_LONGEST_LINE, _LONGEST_OUTPUT = 240, 4000  # Characters of the compiler's message.
_ERROR = re.compile(r"(?i)\berror:|undefined reference|multiple definition")
_TEMPORARY_OBJECT = re.compile(r"(?<!\S)\S*/cc\w{6}\.o\b:? ?")
_NEWER_JAVA = re.compile(r"UnsupportedClassVersionError.* version (\d\d+)\.\d+\).* up to (\d\d+)")
_JAVA_0 = 44  # The version of a class file is that of its Java plus this.


class _Run(NamedTuple):
    product: bytes | None  # None if it failed.
    log: str
    stopped: str | None  # The limit that it broke, as a sentence.


class _Stream(bytearray):
    ended = False

    def add(self, data: bytes) -> None:
        self.extend(data)
        self.ended = not data


def needs_build(bot: Bot) -> bool:
    return bool(bot.language and bot.language.builder and not bot.start[-1].startswith(_PRODUCT))


def require_toolchain(bot: Bot) -> None:
    """Raises MissingToolchain if this machine cannot build or run the bot."""
    if bot.language:
        bot.language.require_toolchain()


def build(bot: Bot, support: SandboxSupport, hidden: Sequence[Path] = ()) -> Bot:
    """The bot, ready to run. One that needs no build comes back as it is.

    Raises BuildFailed for the author's faults, MissingToolchain for the host's, and plain BadInput
    if the sandbox cannot start.
    """
    require_toolchain(bot)
    if not needs_build(bot):
        return bot
    assert bot.language is not None
    assert bot.language.builder is not None
    if sum(len(x.content) for x in bot.files if x.suffix in archive.COMPILED) > LARGEST_SOURCE:
        message = _("Its source code takes more than {size} MB.")
        raise BuildFailed(message.format(size=LARGEST_SOURCE // MEGABYTE))
    files = [sources.in_utf8(x) if x.suffix in archive.COMPILED else x for x in bot.files]
    start = next(file for file in files if file.path == bot.start)
    plan: Plan = resolve_name(bot.language.recipe)(start, files)
    run = _run(bot.language.builder, plan, support, hidden)
    if run.product is None:
        _require_working(bot.language.builder, support, hidden)
        raise _failure(run, plan.own_names)
    if plan.fault:
        raise BuildFailed(plan.fault)
    product = File((*bot.start[:-1], _PRODUCT + plan.suffix), run.product)
    return bot._replace(files=(*bot.files, product), start=product.path)


def fall_back(bot: Bot, failure: BadInput, say: Callable[[str], None]) -> Bot | None:
    """After a failed build: the program that lies beside the source, if there is one.

    Its author may have built it with libraries or flags that we lack.
    """
    program = entry_point.compiled_program(bot.name, bot.files) if needs_build(bot) else None
    if program is None:
        return None
    message = _("{name} plays as its program {file}, which may be older than its source.")
    note = message.format(name=bot.name, file=quote("/".join(program.path)))
    say(join_sentences([note, str(failure)]))
    return bot._replace(start=program.path)


def build_at(path: Path, bot: Bot, hidden: Sequence[Path], say: Callable[[str], None]) -> Bot:
    """`build` or else `fall_back`, for a bot that was read from a path that the user named."""
    try:
        return build(bot, best_support(), hidden)
    except (BuildFailed, MissingToolchain) as failure:
        if program := fall_back(bot, failure, say):
            return program
        if isinstance(failure, BuildFailed) and _has_sources_beside(path):
            hint = _("Only this file was built. For a bot of several files, name their folder.")
            failure.output = f"{failure.output}\n{hint}".lstrip("\n")
        raise


def _has_sources_beside(path: Path) -> bool:
    if not (language := language_of(path)):
        return False
    suffixes = (*language.suffixes, *archive.HEADERS)
    return any(x.suffix.lower() in suffixes and x != path for x in path.parent.glob("*"))


def _require_working(tool: Tool, support: SandboxSupport, hidden: Sequence[Path]) -> None:
    """No student is to blame for a tool that is too old, or a stub, or hidden in a home folder."""
    run = _run(tool, Plan({"empty": b""}, ["--version"], "empty", ""), support, hidden)
    if run.product is None:
        cause = run.stopped or _readable(run.log, {}).partition("\n")[0].rstrip(".")
        message = _("{program} does not work: {cause}.")
        raise tool.missing(message.format(program=tool.words()[0], cause=cause))


def _run(tool: Tool, plan: Plan, support: SandboxSupport, hidden: Sequence[Path]) -> _Run:
    command = [*tool.words(), *plan.arguments]
    driver = [sys.executable, "-I", "-S", "-c", _DRIVER.read_text("utf-8")]
    with tempfile.TemporaryDirectory(prefix="facedown-") as name:
        sandbox = Sandbox(Path(name), support, tuple(hidden), tool=command[0])
        try:
            files = (File(tuple(path.split("/")), x) for path, x in plan.files.items())
            archive.write(files, sandbox.folder)
            tree = sandbox.start(driver, LIMITS, {})
        except OSError as error:
            raise cannot_start(command[0], error) from None
        with closing(tree):
            return _collect(tree, json.dumps([command, plan.product]).encode())


def _collect(tree: MonitoredProcess, request: bytes) -> _Run:
    """Read from the driver until it ends, breaks a limit or has said more than anybody reads."""
    product, log = _Stream(), _Stream()
    deadline = monotonic() + _MOST_STRETCH * LIMITS.move_seconds
    status = stopped = None
    with closing(pipes.connect(tree.popen, product.add, log.add)) as streams:
        streams.send(request)
        streams.end_input()
        while status is None and not stopped and len(log) <= LIMITS.output:
            if product.ended and log.ended:
                with suppress(TimeoutExpired):
                    status = tree.popen.wait(_TICK)
            else:
                streams.poll(_TICK)
            if len(product) > LARGEST_PRODUCT:
                message = _("The built program takes more than {size} MB.")
                stopped = message.format(size=LARGEST_PRODUCT // MEGABYTE)
            elif monotonic() > deadline or tree.seconds_used() > LIMITS.move_seconds:
                message = _("It took more than {seconds} s.")
                stopped = message.format(seconds=format_number(LIMITS.move_seconds))
            stopped = tree.fault or stopped
    text = without_java_notice(bytes(log)).decode("utf-8", "replace")
    return _Run(bytes(product) if status == 0 and not stopped else None, text, stopped)


def _failure(run: _Run, own_names: Mapping[str, str]) -> BuildFailed:
    output = _readable(run.log, own_names)
    lines = output.splitlines() or [""]
    if run.stopped:
        cause = join_sentences([_("The build was stopped."), run.stopped])
    elif versions := _NEWER_JAVA.search(run.log[:_LONGEST_OUTPUT]):
        theirs, ours = (int(version) - _JAVA_0 for version in versions.groups())
        cause = _(
            "The jar was made for Java {theirs}, and this machine has Java {ours}. "
            "Hand in the source code, or compile it with --release {ours}."
        ).format(theirs=theirs, ours=ours)
    else:
        error = next(filter(_ERROR.search, lines), lines[0])
        cause = _("The bot cannot be built: {error}").format(error=error.strip())
    return BuildFailed(cause, output)


def _readable(log: str, own_names: Mapping[str, str]) -> str:
    """The start of a compiler's message, with the author's names for the files."""
    text = ""
    for line in log.strip().splitlines():
        line = _TEMPORARY_OBJECT.sub("", line[: 2 * _LONGEST_LINE])
        for ours, theirs in own_names.items():
            line = line.replace(ours, theirs)
        line = clip(printable(line.expandtabs()), _LONGEST_LINE)
        if len(text) + len(line) >= _LONGEST_OUTPUT - 1:
            return text + "…"
        text += line + "\n"
    return text.rstrip()
