"""Bots under each kind of protection."""

import sys
import textwrap
from contextlib import suppress
from dataclasses import replace
from functools import cache
from uuid import uuid4

import psutil
import pytest

from facedown.bots.languages import words_for
from facedown.bots.limits import Limits
from facedown.bots.player import Program
from facedown.bots.sandbox import Sandbox, SandboxSupport, with_bubblewrap, with_landlock

PATIENT = Limits(move_seconds=30)
PRELUDE = "import os, sys, time\n"
SANDBOXES = ("bubblewrap", "landlock")


class Harness:
    """Makes bots whose processes can all be found again, by a word on their command lines."""

    def __init__(self, folder, support):
        self.folder, self.support = folder, support
        self.mark, self.log, self._programs = uuid4().hex, bytearray(), []
        folder.mkdir()

    def words(self, source, name="my bot.py"):
        file = self.folder / name
        file.write_text((PRELUDE if name.endswith(".py") else "") + textwrap.dedent(source))
        return [*words_for(file), self.mark]

    def bot(self, source, limits=PATIENT, name="my bot.py", hidden=()):
        sandbox = Sandbox(self.folder, self.support, hidden)
        self._programs.append(
            Program(self.words(source, name), limits, sandbox=sandbox, log=self.log.extend)
        )
        return self._programs[-1]

    def processes(self):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if self.mark in process.cmdline():
                    found.append(process)
        return found

    def pythons(self):
        """Without Landlock's launcher, whose command line holds the bot's."""
        found = []
        for each in self.processes():
            with suppress(psutil.Error):
                if each.name().lower().startswith("python") and "-IS" not in each.cmdline():
                    found.append(each)
        return found

    def close(self):
        for program in self._programs:
            program.stop()
        for process in self.processes():
            process.kill()


@cache
def _protection(kind):
    if kind == "no sandbox" or sys.platform != "linux":
        return SandboxSupport()
    if kind == "bubblewrap":
        return with_bubblewrap()
    found = with_landlock()
    return replace(found, landlock=min(found.landlock, 1)) if kind == "oldest landlock" else found


def opened(tmp_path, kind):
    found = _protection(kind)
    if kind != "no sandbox" and not found.is_sandbox:
        pytest.skip(f"needs {kind}: {found.failure}")
    harness = Harness(tmp_path / "bot", found)
    yield harness
    harness.close()
