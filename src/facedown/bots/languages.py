"""The table of languages that bots are written in, and the words that start a bot."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path, PurePath
from typing import NamedTuple

from facedown.bots.faults import cannot_start
from facedown.errors import BadInput
from facedown.i18n import N_, _, join_list, join_sentences
from facedown.text import quote

_WINDOWS_PROGRAMS = (".exe", ".bat", ".cmd")
_JAVA_NOTICE = re.compile(rb"^Picked up JAVA_TOOL_OPTIONS: .*\n", re.MULTILINE)


class MissingToolchain(BadInput):
    """This machine lacks what a language needs. That is no fault of the bot's author."""


class Tool(NamedTuple):
    """An installed program that builds or runs bots."""

    names: tuple[str, ...]  # The first that is installed is used.
    cure: str = ""
    flags: tuple[str, ...] = ()
    beside: str = ""  # A program from whose installation it must come, if there is one.

    def words(self) -> list[str]:
        """Its path and its flags. Raises MissingToolchain."""
        partner = self.beside and shutil.which(self.beside)
        for folder in (Path(partner).resolve().parent if partner else None, None):
            for name in self.names:
                if found := shutil.which(name, path=folder):
                    return [found, *self.flags]
        raise self.missing(_("{program} is not installed.").format(program=self.names[0]))

    def missing(self, cause: str) -> MissingToolchain:
        return MissingToolchain(join_sentences([cause, _(self.cure)]))


class Language(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # Of the files that a bot may start from. The first is the usual one.
    starter: str  # The usual name of a starter's file.
    flush: str  # The statement that prints a move and flushes it.
    loop: str  # The loop that reads turn lines as they come.
    runner: Tool | None = None  # None if only what is built from it can run.
    builder: Tool | None = None
    recipe: str = ""  # The function that plans a build, as `module:name`.

    def require_toolchain(self) -> None:
        """Raises MissingToolchain unless this machine can build and run such a bot."""
        for tool in filter(None, (self.builder, self.runner)):
            tool.words()


_GET_NODE = N_("Install Node.js. On Debian or Ubuntu: sudo apt install nodejs")
_GET_JDK = N_(
    "Install a JDK for Java 11 or later. On Debian or Ubuntu: sudo apt install default-jdk-headless"
)
_GET_CPP = N_("Install g++ or clang++. On Debian or Ubuntu: sudo apt install g++")

# One thread collects garbage, no statistics file is written, and no warning can pass for a move.
_JVM = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr")
# Classes from a newer javac would not load, so the two must be of one installation.
_JAVA = Tool(("java",), _GET_JDK, _JVM, beside="javac")
# javac ends before optimised code could pay for itself.
_JAVAC = Tool(("javac",), _GET_JDK, tuple(f"-J{x}" for x in (*_JVM, "-XX:TieredStopAtLevel=1")))

PYTHON = Language(
    "Python",
    suffixes=(".py",),
    starter="my_bot.py",
    flush="print(move, flush=True)",
    loop="for line in sys.stdin",
    runner=Tool((sys.executable,)),
)
JAVASCRIPT = Language(
    "JavaScript",
    suffixes=(".js", ".mjs", ".cjs"),
    starter="my_bot.js",
    flush="console.log(move)",
    loop='readline.createInterface({ input: process.stdin }).on("line", ...)',
    runner=Tool(("node", "nodejs"), _GET_NODE),
)
JAVA = Language(
    "Java",
    suffixes=(".java",),
    starter="Bot.java",
    flush="System.out.println(move)",
    loop="while ((line = reader.readLine()) != null)",
    builder=_JAVAC,
    recipe="facedown.bots.build.java:from_sources",
)
CPP = Language(
    "C++",
    suffixes=(".cpp", ".cc", ".cxx", ".c++"),
    starter="bot.cpp",
    flush="std::cout << move << std::endl",
    loop="while (std::getline(std::cin, line))",
    builder=Tool(("g++", "clang++"), _GET_CPP),
    recipe="facedown.bots.build.cpp:from_sources",
)
# Java that is compiled already. A full stack trace would push its own first line out of the log.
JAR = JAVA._replace(
    suffixes=(".jar",),
    runner=_JAVA._replace(flags=(*_JVM, "-XX:MaxJavaStackTraceDepth=24", "-jar")),
    builder=_JAVA,
    recipe="facedown.bots.build.java:from_jar",
)
LANGUAGES = (PYTHON, JAVASCRIPT, JAVA, CPP)
_BY_SUFFIX = {suffix: row for row in (*LANGUAGES, JAR) for suffix in row.suffixes}


def language_of(file: str | PurePath) -> Language | None:
    return _BY_SUFFIX.get(PurePath(file).suffix.lower())


def words_for(path: Path) -> list[str]:
    """The words that run a file from its own folder. Raises BadInput if nothing here can."""
    # With its folder in front, a name is taken neither for a flag nor for an installed program.
    here = os.curdir + os.sep + path.name
    if language := language_of(path):
        assert language.runner, f"{path} must be built first"
        return [*language.runner.words(), here]
    if _is_program(path):
        return [here]
    message = _("{file} is not a program.").format(file=quote(path.name))
    raise BadInput(join_sentences([message, kinds_of_bot()]))


def kinds_of_bot() -> str:
    message = _("A bot is a jar, an executable program, or source code in one of {languages}.")
    return message.format(languages=join_list([language.name for language in LANGUAGES]))


def _is_program(path: Path) -> bool:
    if sys.platform == "win32":
        return path.suffix.lower() in _WINDOWS_PROGRAMS
    return path.is_file() and os.access(path, os.X_OK)


def without_java_notice(log: bytes) -> bytes:
    """Java announces the variable by which a sandbox sizes its heap, and no flag stops that."""
    return _JAVA_NOTICE.sub(b"", log)


def split(command: str) -> list[str]:
    """The words of what follows `cmd:`."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":  # Its paths are full of backslashes.
        words.escape, words.quotes = "", '"'
    try:
        found = list(words)
    except ValueError as error:
        raise cannot_start(command, error) from None
    if not found:
        raise BadInput(_("Name a program after cmd:, as in cmd:python my_bot.py"))
    return found
