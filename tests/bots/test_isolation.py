"""A bad bot loses its own game, with a cause, and leaves nothing behind."""

import os
import pickle
import shutil
import subprocess
import sys
import textwrap
import threading
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import psutil
import pytest

from facedown import registry
from facedown.bots import pipes
from facedown.bots.faults import Forfeit
from facedown.bots.languages import words_for
from facedown.bots.limits import MEGABYTE, Limits
from facedown.bots.player import ComputerPlayer, Program
from facedown.bots.sandbox import Sandbox, SandboxSupport
from facedown.bots.sandbox.monitor import MonitoredProcess
from facedown.bots.series import play
from facedown.engine.match import Match
from tests.bots.harness import PATIENT, SANDBOXES, Harness, opened

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these bots fork")

GAME = registry.open_game("pigtail", {"ranks": 3})
TURN = Match(GAME).turn_for(0, Random(0))
GOOD = "for line in sys.stdin: print('draw', flush=True)\n"
DAEMON = """
if not os.fork():
    os.setsid()
    if not os.fork():
        time.sleep(60)
    os._exit(0)
os.wait()
"""


@pytest.fixture(params=[*SANDBOXES, "no sandbox"])
def harness(request, tmp_path):
    yield from opened(tmp_path, request.param)


@pytest.fixture(params=SANDBOXES)
def sandbox(request, tmp_path):
    yield from opened(tmp_path, request.param)


def forfeit(program, number=0):
    other = ComputerPlayer("random", registry.agent("pigtail", "random"))
    ending = play(GAME, ComputerPlayer("bot", program), other, number, 1).forfeit
    return ending and ending.why


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


BAD = {
    "hang": ("time.sleep(60)", "no move in 0.3 s"),
    "crash": ("input(); 1 / 0", "status was 1. Its log says: ZeroDivisionError"),
    "signal": ("os.abort()", "SIGABRT"),
    "crash with a child": ("os.fork() or time.sleep(60)\nsys.exit(3)", "status was 3"),
    "one move": ("input(); print('draw')", "until its input ends"),
    "illegal": ("while input(): print('play SK', flush=True)", 'answered "play SK"'),
    "flood": ("while True: print(end='x' * 9999)", "flooded its output"),
    "log flood": ("while True: print('x' * 9999, file=sys.stderr)", "flooded its log"),
    "extra": ("while input(): os.write(1, b'draw\\nhm\\n')", '"draw", then "hm"'),
    "forks": (
        f"for _ in range(30): os.fork() or (time.sleep(60), os._exit(0))\n{GOOD}",
        "more than 16 processes",
    ),
    "memory": (f"hoard = b'x' * 150_000_000\n{GOOD}", "more than 100 MB"),
    "children's memory": (
        "for _ in range(3): os.fork() or (b'x' * 50_000_000, time.sleep(60))\ntime.sleep(60)",
        "more than 100 MB",
    ),
    "daemon": (f"{DAEMON}sys.exit(1)", "ended without giving a move"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_bot_forfeits_with_the_cause_and_leaves_no_process(harness, fault):
    source, cause = BAD[fault]
    limits = Limits(0.2, 0.1) if fault == "hang" else replace(PATIENT, memory=100 * MEGABYTE)
    assert cause in forfeit(harness.bot(source, limits))
    eventually(lambda: not harness.processes())
    assert len(harness.log) <= limits.output


def test_one_process_serves_many_games_and_a_fresh_one_follows_a_forfeit(harness):
    source = """
        print('started', os.path.exists('note'), file=sys.stderr)
        open('note', 'w').close()
        for line in sys.stdin: print('draw' if '"seat": 0, "view"' in line else 'fold', flush=True)
    """
    bot = harness.bot(source)
    assert [bool(forfeit(bot, number)) for number in (0, 2, 1, 4)] == [False, False, True, False]
    assert harness.log.decode().splitlines() == ["started False"] * 2
    assert not (harness.folder / "note").exists()


def test_start_up_time_is_given_for_the_first_move_alone(harness):
    source = "while input(): time.sleep(0.5); print('draw', flush=True)"
    bot = harness.bot(source, Limits(move_seconds=0.1, start_seconds=30))
    assert bot(TURN) == "draw"
    with pytest.raises(Forfeit, match=r"no move in 0\.1 s"):
        bot(TURN)


def test_output_that_comes_out_of_turn_is_not_taken_for_the_next_move(harness, monkeypatch):
    monkeypatch.setattr(
        "facedown.bots.sandbox.monitor.MonitoredProcess.end_turn", lambda _: None
    )  # Not paused.
    source = "input(); print('draw', flush=True); time.sleep(0.2); print('draw', flush=True)\n"
    bot = harness.bot(f"{source}os.execlp('sleep', 'sleep', '60')")

    def two_turns():
        bot(TURN)
        eventually(lambda: not harness.pythons())
        bot(TURN)

    with pytest.raises(Forfeit, match="more than one line"):
        two_turns()


def test_a_bot_that_reads_nothing_cannot_block_us(harness):
    process = harness.bot("time.sleep(60)", Limits(0.1, 0)).start()
    with pytest.raises(Forfeit, match="no move"):
        process.exchange("x" * 500_000)


def test_a_long_turn_line_arrives_whole(harness):
    process = harness.bot("while True: print(len(input()), flush=True)").start()
    assert [process.exchange("x" * size) for size in (500_000, 3)] == ["500000", "3"]


def test_memory_that_is_only_reserved_or_is_shared_does_not_count(harness):
    source = """
        import mmap
        reserved, table = mmap.mmap(-1, 4 * 10**9, mmap.MAP_PRIVATE), b'x' * 40_000_000
        for _ in range(4): os.fork() or (time.sleep(60), os._exit(0))
    """
    bot = harness.bot(textwrap.dedent(source) + GOOD, replace(PATIENT, memory=100 * MEGABYTE))
    assert forfeit(bot) is None


def test_numpy_and_facedown_can_be_imported(sandbox):
    source = "import facedown, numpy\nnumpy.ones((99, 99)) @ numpy.ones(99)\n"
    bot = sandbox.bot(f"{source}facedown.run_bot(lambda turn: 'draw')", Limits(60, memory=10**8))
    assert forfeit(bot) is None


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_node_runs_and_its_error_is_found_in_its_log(harness):
    assert "ReferenceError: nothing" in forfeit(harness.bot("nothing()", name="bot.js"))


def test_an_executable_file_is_a_bot(harness):
    file = harness.folder / "-猪 bot"
    file.write_text("#!/bin/sh\nwhile read line; do echo draw; done\n")
    file.chmod(0o755)
    bot = Program(words_for(file), PATIENT, sandbox=Sandbox(harness.folder, harness.support))
    assert forfeit(bot) is None
    bot.stop()


def test_a_missing_program_forfeits(harness):
    bot = Program(["no-such-program"], PATIENT, sandbox=Sandbox(harness.folder, harness.support))
    assert "cannot be started" in forfeit(bot)


def test_the_environment_is_clean(harness, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "42")
    answer = harness.bot(
        "print(os.getenv('TEACHERS_SECRET'), os.path.samefile('.', os.environ['HOME']))"
    )
    assert answer(TURN) == "None True"


def test_a_bot_is_paused_until_its_next_turn(harness):
    bot = harness.bot(f"if not os.fork():\n    os.setsid()\n    while True: pass\n{GOOD}")
    assert bot(TURN) == "draw"
    eventually(lambda: [each.status() for each in harness.pythons()] == [psutil.STATUS_STOPPED] * 2)
    assert bot(TURN) == "draw"


def test_time_spent_waiting_for_a_processor_is_given_back_within_reason(sandbox, monkeypatch):
    monkeypatch.setattr(
        "facedown.bots.sandbox.monitor.MonitoredProcess.seconds_queued", lambda _: time.monotonic()
    )
    source = "while True: time.sleep(float(input())); print('draw', flush=True)"
    process = sandbox.bot(source, Limits(0.4, 30)).start()
    assert [process.exchange(seconds) for seconds in ("0", "0.6")] == ["draw", "draw"]
    with pytest.raises(Forfeit, match="no move"):
        process.exchange("60")


def test_a_bot_outlives_the_thread_that_started_it(sandbox):
    bot = sandbox.bot(GOOD)
    thread = threading.Thread(target=bot, args=[TURN])
    thread.start()
    thread.join()
    time.sleep(0.1)
    assert bot(TURN) == "draw"


def test_nothing_is_left_when_we_are_killed(harness, tmp_path):
    words = harness.words(f"{DAEMON}print('draw', flush=True); time.sleep(60)")
    job = pickle.dumps(
        Program(words, PATIENT, sandbox=Sandbox(harness.folder, harness.support), log=print)
    )
    source = (
        "import pickle, sys, time\n"
        "print(pickle.load(sys.stdin.buffer).start().exchange(''), flush=True); time.sleep(60)"
    )
    (scratch := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", source],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
    ) as ours:
        ours.stdin.write(job)
        ours.stdin.close()
        answer, running = ours.stdout.readline(), harness.processes()
        ours.kill()
    assert answer == b"draw\n"
    assert len(running) >= 2
    eventually(lambda: not harness.processes() and not any(scratch.iterdir()))


def test_a_bot_starts_in_its_subfolder_with_all_its_files(harness):
    (harness.folder / "-src").mkdir()
    (harness.folder / "move.txt").write_text("draw")
    words = harness.words("print(open('../move.txt').read())", "-src/bot.py")
    bot = Program(
        words, PATIENT, sandbox=Sandbox(harness.folder, harness.support, subfolder="-src")
    )
    assert bot(TURN) == "draw"
    bot.stop()


@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
def test_java_starts_and_collects_its_garbage_on_a_machine_with_much_memory(harness):
    (harness.folder / "Bot.java").write_text(
        "class Bot { static byte[] litter; public static void main(String[] words) {"
        "for (int i = 0; i < 10000; i++) litter = new byte[100000];"
        'System.out.println("draw"); } }'
    )
    script = harness.folder / "run"
    script.write_text("#!/bin/sh\njava -XX:MaxRAM=512g Bot.java\n")
    script.chmod(0o755)
    bot = Program(words_for(script), PATIENT, sandbox=Sandbox(harness.folder, harness.support))
    assert bot(TURN) == "draw"
    bot.stop()


def test_packages_are_found_wherever_they_are_installed(sandbox, tmp_path):
    (tmp_path / "library" / "dice-1.dist-info").mkdir(parents=True)
    (tmp_path / "library" / "dice.py").write_text("MOVE = 'draw'")
    (sandbox.folder / "bot.py").write_text("import dice; print(dice.MOVE)")
    source = f"""
        from facedown.bots.sandbox import *
        from facedown.bots.player import Program
        sandbox = Sandbox(Path({str(sandbox.folder)!r}), {sandbox.support!r})
        print(Program([sys.executable, 'bot.py'], Limits(), sandbox=sandbox).start().exchange(''))
    """
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "library")}
    command = [sys.executable, "-c", textwrap.dedent(source)]
    assert subprocess.check_output(command, env=environment) == b"draw\n"


def test_the_scratch_folder_has_a_bottom(harness):
    if not harness.support.recent:
        pytest.skip("needs bubblewrap 0.8")
    source = (
        f"with open('big', 'wb') as file:\n    for _ in range(80): file.write(bytes(2**20))\n{GOOD}"
    )
    assert "OSError" in forfeit(harness.bot(source))


@pytest.mark.parametrize("opening", ["open(str(n), 'wb')", "tempfile.TemporaryFile()"])
def test_many_small_files_cannot_fill_the_disk_either(sandbox, opening):
    if not sandbox.support.recent:
        pytest.skip("needs bubblewrap 0.8")
    source = f"""
        import tempfile
        for file in (files := [{opening} for n in range(80)]): file.write(bytes(2**20))
        time.sleep(60)
    """
    cause = "more than 64 MB of files" if sandbox.support.landlock else "No space left"
    assert cause in forfeit(sandbox.bot(source))


@pytest.mark.parametrize("place", ["os.memfd_create('x')", "f'/dev/shm/{n}'"])
def test_files_in_memory_are_limited_under_an_old_bubblewrap_too(tmp_path, place):
    for harness in opened(tmp_path, "bubblewrap"):
        harness.support = replace(harness.support, recent=False)
        source = f"""
            for file in (files := [open({place}, 'wb') for n in range(140)]):
                file.write(bytes(2**20))
            time.sleep(60)
        """
        assert "MB of files" in forfeit(harness.bot(source))


def test_a_bot_can_run_at_a_lower_priority(sandbox):
    niced = Sandbox(sandbox.folder, sandbox.support, niceness=3)
    bot = Program(sandbox.words("print(os.nice(0))"), PATIENT, sandbox=niced)
    assert int(bot(TURN)) == min(os.nice(0) + 3, 19)
    bot.stop()


def test_a_paused_bot_that_is_woken_is_still_watched(sandbox):
    source = """
        import signal
        signal.signal(signal.SIGCONT, lambda *_: (b'x' * 150_000_000, time.sleep(60)))
    """
    bot = sandbox.bot(textwrap.dedent(source) + GOOD, replace(PATIENT, memory=100 * MEGABYTE))
    assert bot(TURN) == "draw"
    eventually(lambda: [each.status() for each in sandbox.pythons()] == [psutil.STATUS_STOPPED])
    time.sleep(0.2)
    sandbox.pythons()[0].resume()
    eventually(lambda: not sandbox.pythons())


def test_a_bot_that_wakes_itself_and_computes_out_of_turn_is_killed(sandbox, monkeypatch):
    monkeypatch.setattr("facedown.bots.sandbox.monitor._MOST_WHILE_PAUSED", 20)
    source = """
        import signal
        def compute(*_):
            while True: pass
        signal.signal(signal.SIGCONT, compute)
    """
    bot = sandbox.bot(textwrap.dedent(source) + GOOD)
    assert bot(TURN) == "draw"
    eventually(lambda: [each.status() for each in sandbox.pythons()] == [psutil.STATUS_STOPPED])
    sandbox.pythons()[0].resume()  # As a timer of its own could.
    eventually(lambda: not sandbox.pythons())
    assert "while it was paused" in forfeit(bot)


def test_a_process_that_was_missed_when_its_bot_was_paused_is_found_later(sandbox, monkeypatch):
    def statuses():
        return sorted(each.status() for each in sandbox.pythons())

    members = MonitoredProcess.members
    monkeypatch.setattr(MonitoredProcess, "members", lambda tree: members(tree)[:1])
    bot = sandbox.bot(f"os.fork() or time.sleep(60)\n{GOOD}")
    assert bot(TURN) == "draw"
    eventually(lambda: statuses() == [psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED])
    time.sleep(0.2)
    monkeypatch.undo()
    eventually(lambda: statuses() == [psutil.STATUS_STOPPED] * 2)


@pytest.fixture
def landlock(tmp_path):
    yield from opened(tmp_path, "landlock")


def test_a_folder_too_deep_to_measure_is_a_forfeit_and_is_removed(landlock):
    source = """
        print(os.getcwd(), file=sys.stderr)
        for _ in range(2100): os.mkdir('a'); os.chdir('a')
        time.sleep(60)
    """
    assert "MB of files" in forfeit(landlock.bot(source))
    assert not Path(landlock.log.decode().strip()).exists()


def test_threads_have_a_limit_without_a_namespace_too(landlock):
    source = """
        import threading
        for _ in range(300): threading.Thread(target=time.sleep, args=[60]).start()
    """
    assert "too many threads" in forfeit(landlock.bot(source))


def test_a_bots_processes_end_with_its_first(sandbox):
    bot = sandbox.bot("os.fork() or time.sleep(60)\nprint('draw', flush=True); os._exit(0)")
    bot.start()
    eventually(lambda: not sandbox.processes())


@pytest.mark.parametrize("fault", ["hang", "crash", "flood", "log flood", "extra"])
def test_the_pipes_of_windows_find_the_same_faults(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(pipes, "connect", pipes.Threaded)
    harness = Harness(tmp_path / "bot", SandboxSupport())
    source, cause = BAD[fault]
    assert cause in forfeit(harness.bot(source, Limits(0.2, 0.1) if fault == "hang" else PATIENT))
    assert forfeit(harness.bot(GOOD)) is None
    harness.close()
