import io
import sys
from contextlib import suppress

import pytest

from facedown import i18n, registry
from facedown.bots.player import ComputerPlayer
from facedown.terminal.session import Session
from tests.languages.pseudo import write_catalogue

PSEUDO = "qq"


@pytest.fixture(scope="session")
def pseudo_catalogues(tmp_path_factory):
    """The pseudo-language under a code of its own, and as `ja` for other processes."""
    folder = tmp_path_factory.mktemp("locale")
    write_catalogue(folder / "ja.po")
    (folder / f"{PSEUDO}.po").write_bytes((folder / "ja.po").read_bytes())
    return folder


@pytest.fixture
def pseudo(pseudo_catalogues, monkeypatch):
    monkeypatch.setattr(i18n, "CATALOGUES", pseudo_catalogues)
    monkeypatch.setitem(i18n.LANGUAGES, PSEUDO, "猪尾巴")
    yield PSEUDO
    i18n._catalogue.cache_clear()


@pytest.fixture
def at_the_keyboard(monkeypatch, capsys, tmp_path):
    """Runs a part of the terminal in this process, and returns what it showed."""
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))

    def run(program, *typed, tongue="en"):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with i18n.use_language(tongue), suppress(EOFError):
            program()
        return capsys.readouterr().out

    return run


@pytest.fixture
def play(at_the_keyboard):
    def run(game, *typed, tongue="en", vs="classic", options=None, **more):
        computers = {1: ComputerPlayer(vs, registry.agent(game, vs))} if vs else {}
        chosen = registry.open_game(game, options)
        return at_the_keyboard(
            lambda: Session(chosen, computers, seed=1, **more).run(), *typed, tongue=tongue
        )

    return run
