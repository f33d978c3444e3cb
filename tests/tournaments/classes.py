"""Small classes of bots, and ways to look at what their tournaments leave."""

import csv
import io
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from secrets import token_hex
from unittest import mock

import psutil

from facedown.bots.sandbox import support
from facedown.cli.app import app

LOOP = """\
import json, os, random, sys, time
{before}
for line in sys.stdin:
    turn = json.loads(line)
    view = turn["view"]
    {each}
    print({move}, flush=True)
"""
CPP_BOT = """\
#include <stdio.h>
int main() {
    for (int c; (c = getchar()) != EOF;) if (c == '\\n') puts("draw"), fflush(stdout);
}
"""


def bot(move='"draw"', *, before="", each=""):
    return LOOP.format(move=move, before=before, each=each)


def fickle(seed, each=""):
    """Deterministic, but each move depends on all that its process has done before."""
    return bot('random.choice(turn["legal"])', before=f"random.seed({seed})", each=each)


def hand_in(folder, **bots):
    folder.mkdir(exist_ok=True)
    for name, source in bots.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return folder


def command(folder, out, *flags):
    return ["tournament", "pigtail", folder, "--out", out, "-o", "ranks=3", *flags]


def finish(words):
    """Run a command in this process, which spares its imports. Returns what it said."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as said:
        app(list(map(str, words)), standalone_mode=False)
    return said.getvalue()


def standings(out):
    with (out / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["bot"]: row for row in csv.DictReader(file)}


def records(out):
    return {x.relative_to(out).as_posix(): x.read_bytes() for x in out.glob("records/*/*/*")}


def stamps(out):
    return {file: file.stat().st_mtime_ns for file in out.glob("records/*/*/*")}


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def without_compiler():
    which = shutil.which
    return mock.patch(
        "shutil.which", lambda name, **how: None if "++" in name else which(name, **how)
    )


class InlineWorkers:
    """Takes the pool's place. It runs the jobs in this process, and notes each with its bots."""

    def __init__(self):
        self.jobs = []
        self.stop_after = None  # A function and a number: Ctrl-C comes after so many of its jobs.
        self._patch = mock.patch("facedown.tournaments.run.Pool", return_value=self)

    def run(self, jobs, on_progress):
        for job in jobs:
            self.jobs.append((name := job.function.__name__, tuple(x.name for x in job.bots)))
            yield job, job.call(partial(on_progress, job))
            if self.stop_after == (name, [x for x, _bots in self.jobs].count(name)):
                self.stop_after = None
                raise KeyboardInterrupt

    def support(self):
        return [support()]

    def close(self):
        pass

    def __enter__(self):
        self._patch.start()
        return self

    def __exit__(self, *_):
        self._patch.stop()


class Running:
    """A command in a process group of its own, as a shell would start it."""

    def __init__(self, words, module="facedown", **settings):
        # Bots inherit little but the path, so a mark there tells every process of this run.
        self._mark = f"/{token_hex(8)}"
        self.popen = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, words)],
            env=os.environ | {"PATH": os.environ["PATH"] + os.pathsep + self._mark},
            start_new_session=True,
            # A test run that was started in the background would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            encoding="utf-8",
            **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings),
        )

    def processes(self, arguments=None):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = self._mark in process.environ().get("PATH", "")
                if is_ours and arguments in (None, process.cmdline()[1:]):
                    found.append(process)
        return found

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        self.popen.communicate()
