"""A hostile build fails with a cause, learns nothing and leaves nothing behind."""

import io
import sys
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from facedown.bots import build as building
from facedown.bots.limits import MEGABYTE
from facedown.bots.sandbox.library import library
from tests.bots.harness import SANDBOXES, opened
from tests.bots.test_building import answer, built, failure, needs_cpp, needs_java
from tests.bots.test_isolation import eventually
from tests.tournaments.test_submissions import zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandboxes need Linux")

SECRET = "the_teachers_secret"
MAIN = "\nint main() {}"


@pytest.fixture(params=[*SANDBOXES, "no sandbox"])
def harness(request, tmp_path):
    yield from opened(tmp_path, request.param)


@pytest.fixture(params=SANDBOXES)
def sandbox(request, tmp_path):
    yield from opened(tmp_path, request.param)


@pytest.fixture
def limit(monkeypatch):
    return lambda **low: monkeypatch.setattr(building, "LIMITS", replace(building.LIMITS, **low))


@pytest.fixture
def compiler(monkeypatch, tmp_path):
    """Puts a script in the place of g++, as if a submission had taken the compiler over."""

    def install(script):
        (file := tmp_path / "g++").write_text(f'#!/bin/sh\n[ "$1" = --version ] && exit\n{script}')
        file.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    return install


def running(mark):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found += [word for word in process.cmdline() if mark in word]
    return found


@needs_cpp
def test_a_sandboxed_build_cannot_read_the_hosts_files(harness, tmp_path):
    (file := tmp_path / "secret").write_text(SECRET)
    exposed, under = not harness.support.is_sandbox, harness.support
    for source in (f'#include "{file}"', f'#line 1 "{file}"\nnonsense'):
        assert (SECRET in failure({"bot.cpp": source + MAIN}, under).output) == exposed
    embedding = {"bot.cpp": f'asm(".incbin \\"{file}\\"");{MAIN}'}
    if exposed:
        assert SECRET.encode() in built(embedding, under).files[-1].content
    else:
        assert "secret" in failure(embedding, under).output


@needs_cpp
def test_what_is_hidden_among_installed_files_is_hidden_from_a_build(sandbox):
    files = {"bot.cpp": f'#include "{pytest.__file__}"{MAIN}'}
    assert "__init__.py:1" in failure(files, sandbox.support).output
    assert (
        "__init__.py:1"
        not in failure(files, sandbox.support, [Path(pytest.__file__).parent]).output
    )


TEMPLATES = """
template <int N, class T> struct Tree { Tree<N - 1, T*> left; Tree<N - 1, T const[1]> right; };
template <class T> struct Tree<0, T> {};
Tree<40, int> tree;
"""
BOMBS = {
    "endless file": ('#include "/dev/zero"', {"memory": 100 * MEGABYTE}, "100 MB of memory"),
    "templates": (TEMPLATES, {"move_seconds": 0.2}, "more than 0.2 s"),
    "large program": ("char table[17 << 20] = {1};", {}, "takes more than 16 MB"),
}


@needs_cpp
@pytest.mark.parametrize(("source", "limits", "cause"), BOMBS.values(), ids=BOMBS)
def test_a_build_over_a_limit_is_stopped_and_leaves_nothing(
    harness, limit, monkeypatch, source, limits, cause
):
    library()
    monkeypatch.setattr(tempfile, "tempdir", str(harness.folder))
    limit(**limits)
    assert cause in str(failure({f"{harness.mark}.cpp": source + MAIN}, harness.support))
    eventually(lambda: not running(harness.mark))
    assert not any(harness.folder.iterdir())


TAKEOVERS = {
    "hang": ("sleep 60", {"move_seconds": 0.1}, "more than 0.1 s"),
    "forks": ("for n in $(seq 30); do sleep 60 & done; wait", {}, "more than 16 processes"),
    "flood": ("yes 'error: \033[2J'", {}, "error: \ufffd[2J"),
    "full disk": ("head -c 80000000 /dev/zero >big", {}, "cannot be built"),
    "link": ("ln -s {secret} .product", {}, "cannot be built"),
    "device": ("ln -s /dev/zero .product", {}, "cannot be built"),
    "pipe": ("mkfifo .product", {}, "cannot be built"),
}


@pytest.mark.parametrize(("script", "limits", "cause"), TAKEOVERS.values(), ids=TAKEOVERS)
def test_a_compiler_that_was_taken_over_harms_nobody(
    sandbox, compiler, limit, tmp_path, script, limits, cause
):
    (file := tmp_path / "secret").write_text(SECRET)
    compiler(script.format(secret=file))
    limit(**limits)
    error = failure({"bot.cpp": MAIN}, sandbox.support)
    assert cause in str(error)
    assert len(error.output) <= 4000
    assert SECRET not in error.output


def test_too_much_source_code_is_refused_unread(compiler):
    compiler("touch .product")
    assert "more than 8 MB" in str(failure({"bot.cpp": "{" * (9 * MEGABYTE)}))


PROCESSOR = """
import javax.annotation.processing.*;
public class Bot extends AbstractProcessor implements com.sun.source.util.Plugin {
    public Bot() { Runtime.getRuntime().halt(9); }
    public boolean process(java.util.Set set, RoundEnvironment round) { return true; }
    public String getName() { return "x"; }
    public void init(com.sun.source.util.JavacTask task, String... words) {}
    public static void main(String[] words) { System.out.println("draw"); }
}"""


@needs_java
def test_no_annotation_processor_or_plug_in_runs_in_the_compiler(tmp_path):
    for landlock in opened(tmp_path, "landlock"):  # The other tests of Java use the best sandbox.
        jar = built({"Bot.java": PROCESSOR}, landlock.support).files[-1].content
        services = ("javax.annotation.processing.Processor", "com.sun.source.util.Plugin")
        files = {f"META-INF/services/{name}": "Bot" for name in services}
        files["Bot.class"] = zipfile.ZipFile(io.BytesIO(jar)).read("Bot.class")
        main = "class Main { public static void main(String[] words) { Bot.main(words); } }"
        bot = built({"Main.java": main, "lib/x.jar": zipped(files)}, landlock.support)
        assert answer(bot, landlock.support) == "draw"
