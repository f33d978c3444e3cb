"""What a bot can reach under each sandbox, and which sandbox is chosen."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

import facedown
from facedown import registry
from facedown.bots import sandbox as bots_sandbox
from facedown.bots.sandbox import SandboxSupport
from facedown.bots.sandbox.library import PACKAGE, library
from facedown.errors import BadInput
from tests.bots.harness import SANDBOXES, opened

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandboxes need Linux")

# The bot is sent statements by name, and answers with the names of those that worked.
TRYING = """
    import json, resource, socket, subprocess
    def works(statement):
        try:
            exec(statement, globals())
        except Exception:
            return False
        return True
    print(json.dumps([name for name, x in json.loads(input()).items() if works(x)]))
"""


@pytest.fixture(params=[*SANDBOXES, "oldest landlock", "no sandbox"])
def harness(request, tmp_path):
    yield from opened(tmp_path, request.param)


@pytest.fixture(params=SANDBOXES)
def sandbox(request, tmp_path):
    yield from opened(tmp_path, request.param)


@pytest.fixture
def neighbour():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process.pid
        process.kill()


def working(harness, statements, hidden=()):
    process = harness.bot(TRYING, hidden=hidden).start()
    return json.loads(process.exchange(json.dumps(statements)))


def reading(*files):
    return {str(file): f"assert open({str(file)!r}, 'rb').read()" for file in files}


def test_a_sandbox_cuts_off_the_network(harness, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(f"\0{harness.mark}", family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as named,
    ):
        named.bind(path)
        pair = "socket.socketpair(type=socket.SOCK_DGRAM)"
        attempts = {
            "tcp": f"socket.create_connection({tcp.getsockname()}, 5)",
            "abstract": f"socket.socket(socket.AF_UNIX).connect('\\x00{harness.mark}')",
            "named": f"{pair}[0].sendto(b'x', {path!r})",
        }
        assert working(harness, attempts) == ([] if harness.support.is_sandbox else [*attempts])


def test_no_datagram_leaves_a_sandbox(harness):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        send = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'bot', {udp.getsockname()})"
        working(harness, {"udp": send})
        udp.sendto(b"nobody", udp.getsockname())
        assert udp.recv(9) == (b"nobody" if harness.support.is_sandbox else b"bot")


def test_a_sandbox_cuts_off_other_processes(harness, neighbour):
    attempts = {
        "signal": f"os.kill({neighbour}, 0)",
        "limit": f"resource.prlimit({neighbour}, resource.RLIMIT_CORE, (0, 0))",
        "cores": f"os.sched_setaffinity({neighbour}, os.sched_getaffinity(0))",
        "folder": f"os.readlink('/proc/{neighbour}/cwd')",
        **reading(f"/proc/{neighbour}/cmdline", f"/proc/{neighbour}/environ"),
    }
    assert working(harness, attempts) == ([] if harness.support.is_sandbox else [*attempts])
    assert ("There is no sandbox" in harness.support.describe()[-1]) != harness.support.is_sandbox


def test_a_sandbox_cuts_off_other_files(harness, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    (rival := tmp_path / "rival.py").write_text("secret")
    attempts = {
        **reading(rival, __file__),
        "list": f"assert 'rival.py' in os.listdir({str(tmp_path)!r})",
        "write": f"open({str(harness.folder / 'my bot.py')!r}, 'a')",
        "truncate": f"os.truncate({str(rival)!r}, 0)",
        "mode": f"x = {str(rival)!r}; os.chmod(x, 0o400); assert os.stat(x).st_mode == 0o100400",
        "time": f"x = {str(rival)!r}; os.utime(x, (1, 1)); assert os.stat(x).st_mtime == 1",
    }
    assert working(harness, attempts) == ([] if harness.support.is_sandbox else [*attempts])


def test_a_bot_can_use_its_scratch_folder_threads_and_helpers(harness):
    attempts = {
        "copy": "import shutil; os.mkdir('a'); shutil.copy2('my bot.py', 'a/b')",
        "move": "shutil.move('a/b', 'c')",
        "log": "subprocess.run('echo x >/dev/stderr', shell=True, check=True)",
        "temporary": "import tempfile; tempfile.TemporaryFile().write(b'x')",
        "helper": "subprocess.run(['ls'], stdout=subprocess.DEVNULL, check=True)",
        "asyncio": "import asyncio; asyncio.run(asyncio.to_thread(int))",
    }
    assert working(harness, attempts) == [*attempts]


def test_installed_files_are_read_only_and_some_among_them_can_be_hidden(sandbox):
    file, other = Path(pytest.__file__), Path(json.__file__)
    attempts = reading(file, other) | {"write": f"open({str(file)!r}, 'a')"}
    assert working(sandbox, attempts) == [str(file), str(other)]
    assert working(sandbox, attempts, hidden=(file.parent,)) == [str(other)]
    assert working(sandbox, attempts, hidden=(file,)) == [str(other)]


def test_a_hidden_folder_is_hidden_under_every_name(sandbox):
    file = Path(pytest.__file__)
    alias = Path(sys.prefix, "lib64", *file.relative_to(sys.prefix).parts[1:])
    if not alias.exists():
        pytest.skip("needs a lib64 link")
    assert working(sandbox, reading(alias)) == [str(alias)]
    assert working(sandbox, reading(alias), hidden=(file.parent,)) == []


def test_a_bot_has_the_rules_of_every_game_and_none_of_the_agents(harness):
    kept = {}
    for game in registry.GAMES:
        played = facedown.play(game, "random", "random", seed=1)
        (harness.folder / game).write_text(played.record(), "utf-8")
        kept[game] = (
            f"import facedown; assert facedown.Match.load({game!r}).result == {played.result}"
        )
    withheld = {
        "command": "subprocess.run('facedown bot expert </dev/null', shell=True, check=True)",
        "suggest": "facedown.Match('pigtail').suggest(0)",
        "play": "facedown.play('pigtail', 'expert', 'expert')",
        **{
            f"{game}.{part}": f"import facedown.games.{game}.{part}"
            for game in registry.GAMES
            for part in ("agents", "expert", "solver", "coach")
        },
    }
    assert working(harness, kept | withheld) == [*kept]


def test_a_bot_that_asks_for_an_agent_is_told_why_there_is_none(sandbox):
    source = """
        import facedown
        try:
            facedown.Match('pigtail').suggest(0)
        except facedown.BadInput as error:
            print(error)
    """
    assert "cannot use the built-in agents" in sandbox.bot(source).start().exchange("")


def test_the_copy_for_bots_holds_no_part_of_an_agent():
    names = {file.name.partition(".")[0] for file in library().glob("facedown/games/*/**/*")}
    assert {"game", "rules", "bestiary"} <= names
    assert not names & {"agents", "robot", "density", "candidates", "expert", "solver", "coach"}


def test_no_file_of_an_agent_can_be_read(sandbox):
    games = PACKAGE / "games"
    patterns = ("*/agents.py", "*/__pycache__/agents.*", "*/expert/**/*.*z", "*/solver/**/*.nbi")
    files = [file for pattern in patterns for file in games.glob(pattern)]
    assert games / "pigtail" / "expert" / "network.npz" in files
    assert working(sandbox, reading(*files)) == []


def test_tables_kernels_and_other_copies_are_hidden_even_among_packages(
    sandbox, tmp_path, monkeypatch
):
    files = [tmp_path / "packages" / x / "file" for x in ("dice", "facedown", "data", "numba")]
    for file in files:
        file.parent.mkdir(parents=True)
        file.write_text("text")
    monkeypatch.setattr(
        "facedown.bots.sandbox.mounts.other_libraries", lambda: [tmp_path / "packages"]
    )
    monkeypatch.setenv("FACEDOWN_HOME", str(files[2].parent))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(files[3].parent))
    # What is shown is worked out once for each `hidden`.
    assert working(sandbox, reading(*files), hidden=(sandbox.folder,)) == [str(files[0])]


def test_a_sandbox_starts_beside_thousands_of_packages(sandbox, tmp_path, monkeypatch):
    (packages := tmp_path / "packages" / "facedown").mkdir(parents=True)
    for number in range(1000):
        (file := packages.with_name(f"{number:0>150}")).write_text("text")
    monkeypatch.setattr("facedown.bots.sandbox.mounts.other_libraries", lambda: [packages.parent])
    assert working(sandbox, reading(file), hidden=(sandbox.folder,)) == [str(file)]


@pytest.fixture
def forbidden_bubblewrap(tmp_path, monkeypatch):
    fake = tmp_path / "bwrap"
    fake.write_text("#!/bin/sh\necho 'bwrap: No permissions to create a namespace.' >&2; exit 1\n")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")


@pytest.mark.usefixtures("forbidden_bubblewrap")
def test_landlock_is_used_where_bubblewrap_is_forbidden():
    if not bots_sandbox.with_landlock().is_sandbox:
        pytest.skip("needs Landlock")
    assert "Landlock is in force" in bots_sandbox.support.__wrapped__().describe()[-1]


@pytest.mark.usefixtures("forbidden_bubblewrap")
def test_where_no_sandbox_works_the_refusal_names_the_causes_and_the_cure(monkeypatch):
    monkeypatch.setattr(bots_sandbox, "with_landlock", lambda: SandboxSupport(failure="turned off"))
    with pytest.raises(BadInput, match=r"No permissions.*turned off.*Install.*--no-sandbox"):
        bots_sandbox.support.__wrapped__().require_sandbox()
    with pytest.raises(BadInput, match=r"needs Linux.*--no-sandbox"):
        SandboxSupport(system="win32").require_sandbox()


def test_threads_that_start_their_first_bots_together_share_one_library(monkeypatch):
    module = sys.modules[library.__module__]
    monkeypatch.setattr(module, "_built", cache(module._built.__wrapped__))
    with ThreadPoolExecutor(3) as threads:
        [folder] = set(threads.map(lambda _: library(), range(3)))
    assert (folder / "facedown" / "__init__.py").is_file()
