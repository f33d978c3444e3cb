"""`facedown play` on a pseudo-terminal, where it has colour, hidden secrets and Ctrl-C."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from facedown import Match

pty = pytest.importorskip("pty")
COLOUR = re.compile(r"\x1b\[[\d;]*m")
CLEAR = "\x1b[3J"


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self._keyboard = process, keyboard

    def until_prompt(self):
        shown = b""
        while not shown.endswith(b" > "):
            shown += os.read(self._keyboard, 4096)
        return shown.decode()

    def type(self, line):
        os.write(self._keyboard, f"{line}\n".encode())
        return self.until_prompt()


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with ExitStack() as cleanup:

        def start(*arguments):
            ours, theirs = pty.openpty()
            command = [sys.executable, "-m", "facedown", "play", *arguments]
            process = subprocess.Popen(
                command,
                stdin=theirs,
                stdout=theirs,
                stderr=theirs,
                cwd=tmp_path,
                # A test run in the background inherits an ignored Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            os.close(theirs)
            cleanup.callback(os.close, ours)
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            return Terminal(process, ours)

        yield start


def test_a_terminal_has_colour_unless_no_color_is_set(start, monkeypatch):
    assert COLOUR.search(start("seabattle").until_prompt())
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOUR.search(start("seabattle").until_prompt())


def test_ctrl_c_leaves_cleanly_with_the_record_saved(start, tmp_path):
    terminal = start("pigtail", "--record", "g")
    terminal.until_prompt()
    terminal.type("d")
    while terminal.process.poll() is None:
        # Python's readline misses a Ctrl-C that comes just as the prompt is printed.
        terminal.process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            terminal.process.wait(5)
    assert terminal.process.returncode == 0
    assert Match.load(tmp_path / "g").view(0)["deck"] == 50


@pytest.mark.parametrize("flags", [(), ("--plain",)])
def test_a_curtain_wipes_one_persons_secret_before_the_other_looks(start, flags):
    terminal = start("hitblow", "--vs", "human", "-o", "mode=race", *flags)
    terminal.until_prompt()
    shown = terminal.type("7281")
    assert CLEAR in shown
    assert "Pass the keyboard to Player 2." in shown
    assert not re.search("7 ?2 ?8 ?1", shown.split(CLEAR)[-1] + terminal.type(""))


def test_a_finished_game_offers_another(start):
    terminal = start("pigtail")
    terminal.until_prompt()
    assert "again or quit" in terminal.type("resign")
    assert "again or quit" in terminal.type("")
    assert "The game is over." in terminal.type("d")
    assert "A new game begins." in terminal.type("again")
