"""An expert answers before it is prepared, and its kernels are compiled in the background."""

import os
import subprocess
import sys
from contextlib import suppress
from random import Random

import psutil
import pytest

from facedown import jit, registry
from facedown.engine.agent import Turn
from facedown.engine.expert import Expert, LazyExpert
from facedown.jit import cache
from facedown.terminal.console import Console
from facedown.terminal.hints import answer_soon
from facedown.warm_up import background
from tests.server.site import Site
from tests.tables.clustered.cluster import eventually

GAME = registry.open_game("hitblow", {"mode": "race"})
EVERY_FIRST_ANSWER = """
import sys
from random import Random
from facedown import jit, registry
from facedown.coach.advice import hint
from facedown.engine.match import Match
from facedown.terminal.narration import context_of

sys.modules["numba"] = None
for name in registry.GAMES:
    for options in [x.values for x in registry.spec(name).game.schema.presets] or [{}]:
        game, expert, rng = registry.open_game(name, options), registry.expert(name), Random(1)
        match = Match(game, ("Ada", "Bob"), luck=rng)
        match.run()
        assert expert.expert.answers_unprepared(game), name
        with jit.without_compiling():
            for _move in range(3):
                seat = match.to_move[0]
                match.read(seat, hint(context_of(match, seat, ("Ada", "Bob")), rng)["move"])
                match.ask(seat, expert, rng)
"""
ENDS_WHILE_LOADING = """
import threading, time
from types import SimpleNamespace
from facedown.warm_up.background import BACKGROUND

class Expert:
    def prepare(self, game):
        loading.set()
        threading.main_thread().join()
        time.sleep(0.05)
        print("loaded by a daemon:", threading.current_thread().daemon)

loading, BACKGROUND.compile = threading.Event(), lambda name: None
with BACKGROUND.running():
    with BACKGROUND.loading_afterwards(Expert(), SimpleNamespace(name="chess")):
        pass
    loading.wait()
"""


class Recording(Expert):
    """Notes for each move whether it was prepared. With `needs_kernels`, it has to be."""

    def __init__(self, *, needs_kernels=False):
        self.needs_kernels, self.prepared, self.moves = needs_kernels, False, []

    def prepare(self, game):
        self.prepared = True

    def answers_unprepared(self, game):
        return True

    def move(self, turn):
        code = "".join(turn.rng.sample("0123456789", 4))
        if self.needs_kernels and not jit.may_compile():
            raise jit.NotCompiled
        self.moves.append(self.prepared)
        return code

    advise = None


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_used", set())  # Other tests' kernels are in another cache.


@pytest.fixture
def own():
    """A background of the test's own, as a server that tests share may be using the real one."""
    return background._Background()


def test_every_preset_gives_its_first_hints_and_moves_without_numba():
    subprocess.run([sys.executable, "-c", EVERY_FIRST_ANSWER], check=True)


@pytest.mark.parametrize("needs_kernels", [False, True])
def test_the_terminal_prepares_only_for_a_move_that_needs_it(needs_kernels, capsys):
    expert, rng = Recording(needs_kernels=needs_kernels), Random(1)
    agent, turn = LazyExpert(expert), Turn(GAME, 0, {}, rng)
    moves = [answer_soon(Console(), agent, GAME, rng, lambda: agent(turn)) for _ in range(2)]
    assert expert.moves == [needs_kernels] * 2
    assert capsys.readouterr().out.count("The expert is preparing.") == needs_kernels
    undisturbed = Turn(GAME, 0, {}, Random(1))
    assert moves == [expert.move(undisturbed) for _ in range(2)]


@pytest.mark.parametrize("needs_kernels", [False, True])
def test_the_server_prepares_first_only_if_it_must(needs_kernels, tmp_path, monkeypatch):
    expert = Recording(needs_kernels=needs_kernels)
    monkeypatch.setitem(registry.agents("hitblow"), "expert", LazyExpert(expert))
    monkeypatch.setattr(background, "_GAP_SECONDS", 0)
    monkeypatch.setattr("facedown.tables.room.PATIENCE", 0)
    cache.note_compiled(background._cache_key("hitblow"), [__file__])
    with Site(tmp_path / "games.db") as site:
        ada = site.guest("Ada")
        path = ada.open("hitblow", options=GAME.options, opponent="expert")
        assert not ada.see(path)["preparing"]
        eventually(lambda: ada.see(path)["to_move"] == [0] and expert.prepared)
    assert expert.moves == [needs_kernels]


def test_loading_leaves_the_interpreter_as_it_was(own, monkeypatch):
    monkeypatch.setattr(background, "_GAP_SECONDS", 0)
    monkeypatch.setattr(sys, "setswitchinterval", (intervals := []).append)
    cache.note_compiled(background._cache_key("hitblow"), [__file__])
    agent = LazyExpert(Recording())
    with own.running():
        with own.loading_afterwards(agent, GAME):
            pass
        eventually(lambda: agent.is_ready(GAME) and not own._loading)
    assert min(intervals) < intervals[-1] == sys.getswitchinterval()


def test_a_program_finishes_loading_before_it_ends():
    """Ctrl-C in Python's own wait, for a thread that is no daemon, would print a traceback."""
    said = subprocess.check_output([sys.executable, "-c", ENDS_WHILE_LOADING], timeout=60)
    assert said == b"loaded by a daemon: True\n"


def test_a_note_holds_only_while_its_files_are_unchanged(tmp_path):
    source = tmp_path / "solver.py"
    source.touch()
    assert not cache.is_compiled("chess")
    cache.note_compiled("chess", [source])
    assert (cache.is_compiled("chess"), cache.is_compiled("go")) == (True, False)
    os.utime(source, (0, 0))
    assert not cache.is_compiled("chess")
    cache.note_compiled("chess", [source])
    source.unlink()
    assert not cache.is_compiled("chess")


def test_a_game_is_compiled_in_the_background_only_once(own, monkeypatch):
    monkeypatch.setattr(background, "_NICENESS", 0)  # Or it would wait for all the other tests.
    with own.running():
        own.compile("pigtail").result()
    with own.running():
        assert own.compile("pigtail") is None


def test_compiling_ends_with_the_program(own, monkeypatch):
    monkeypatch.setattr(background, "_NICENESS", 0)
    before = set(psutil.Process().children())

    def compilers():
        with suppress(psutil.NoSuchProcess):
            started = set(psutil.Process().children()) - before
            return [x for x in started if "--multiprocessing-fork" in x.cmdline()]

    with cache.compile_lock("seabattle"), own.running():  # With the lock, it cannot finish.
        job = own.compile("seabattle")
        eventually(compilers)
    assert job.done()
    assert not compilers()
    assert own.compile("seabattle") is None
