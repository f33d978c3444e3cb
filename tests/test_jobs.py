"""The thread and process pools."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from facedown.errors import BadRecord
from facedown.i18n import current_language, use_language
from facedown.jobs import ProcessPool, ThreadPool, WorkerDied
from facedown.system import cores

PARENT = """
from facedown.jobs import ProcessPool
from tests.test_jobs import start_child_and_wait
ProcessPool("test", 1, own_temp_folder=True).submit(start_child_and_wait, {ignore_signals}).result()
"""


def start_child_and_wait(ignore_signals):
    if ignore_signals:  # As compiled code does.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    print(os.getpid(), child.pid, tempfile.gettempdir(), sep="\n", flush=True)
    child.wait()


def report_for_ever(report):
    while True:
        report(os.getpid())
        time.sleep(0.01)


def die_until(attempt, log):
    with log.open("ab") as file:
        file.write(b".")
    if log.stat().st_size < attempt:
        os._exit(1)
    return attempt


def refuse():
    raise BadRecord("No.")


def be_stopped_in_a_finalizer():
    class Stopping:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    Stopping()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that the test need not wait.


def wait_until_ended(pid):
    for _ in range(3000):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.01)
    pytest.fail(f"Process {pid} is still running.")


@pytest.fixture(scope="module")
def pool():
    with closing(ProcessPool("test", 1)) as pool:
        yield pool


def test_a_worker_that_is_stopped_in_a_finalizer_logs_no_traceback(capfd):
    with closing(ProcessPool("test", 1)) as pool:
        pool.submit(be_stopped_in_a_finalizer).result()
    assert capfd.readouterr().err == ""


def test_a_thread_has_the_callers_language():
    with ThreadPool("test") as threads, use_language("ja"):
        assert asyncio.run(threads.run(current_language)) == "ja"


def test_leaving_a_thread_pool_drops_the_queued_work():
    started, release = threading.Event(), threading.Event()
    with ThreadPool("test", 1) as threads:
        threads.submit(lambda: started.set() or release.wait(20))
        queued = threads.submit(int)
        queued.add_done_callback(lambda _future: release.set())
        started.wait()
    assert queued.cancelled()


def test_a_refusal_reaches_the_caller_and_keeps_the_worker(pool):
    worker = pool.submit(os.getpid).result()
    with pytest.raises(BadRecord, match="No"):
        pool.submit(refuse).result()
    assert pool.submit(os.getpid).result() == worker != os.getpid()


def test_a_cancelled_job_stops_at_its_next_report_and_keeps_the_worker(pool):
    reported = []

    async def leave(pid):
        reported.append(pid)
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(pool.run(report_for_ever, on_progress=leave))
    assert reported == [pool.submit(os.getpid).result()]


def test_a_cancelled_job_that_never_reports_loses_its_worker(pool):
    worker = pool.submit(os.getpid).result()
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(pool.run(time.sleep, 60), 0.5))
    wait_until_ended(worker)


def test_a_job_whose_worker_dies_is_tried_again_but_not_for_ever(pool, tmp_path):
    assert pool.submit(die_until, 2, tmp_path / "once").result() == 2
    with pytest.raises(WorkerDied):
        pool.submit(die_until, 3, tmp_path / "twice").result()


def test_an_idle_worker_exits_and_the_next_job_gets_a_new_one():
    with closing(ProcessPool("test", 1, idle_seconds=0)) as pool:
        first = pool.submit(os.getpid).result()
        wait_until_ended(first)
        assert pool.submit(os.getpid).result() != first


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux pins a process.")
def test_a_worker_gets_its_priority_and_its_core():
    with closing(ProcessPool("test", cores(), niceness=5, pin_cores=True)) as pool:
        worker = psutil.Process(pool.submit(os.getpid).result())
        assert (worker.nice(), len(worker.cpu_affinity())) == (min(19, os.nice(0) + 5), 1)
    assert not worker.is_running()


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "multiprocessing.py").write_text("raise SystemExit", "utf-8")
    monkeypatch.chdir(tmp_path)
    with closing(ProcessPool("test", 1)) as pool:
        assert pool.submit(os.getenv, "PYTHONSAFEPATH").result() is None


@pytest.mark.parametrize("ignore_signals", [False, True])
def test_a_busy_worker_and_its_children_and_files_go_when_the_parent_is_killed(ignore_signals):
    command = [sys.executable, "-c", PARENT.format(ignore_signals=ignore_signals)]
    root = Path(__file__).parent.parent
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as parent:
        worker, child, folder = (parent.stdout.readline().strip() for _ in range(3))
        assert Path(folder).is_dir()
        parent.kill()
    wait_until_ended(int(worker))
    wait_until_ended(int(child))
    assert not Path(folder).exists()
