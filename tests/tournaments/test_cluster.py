"""A real Dask scheduler and two worker processes, all on loopback."""

import json
import subprocess
from contextlib import ExitStack, closing

import psutil
import pytest

from facedown.bots.submissions import Bot
from facedown.errors import BadInput
from facedown.tournaments.batches import Batch
from facedown.tournaments.cluster import Cluster
from facedown.tournaments.sessions import session_jobs
from tests.tournaments.classes import (
    Running,
    command,
    fickle,
    finish,
    hand_in,
    records,
    stamps,
    standings,
    until,
)
from tests.tournaments.test_batches import CONFIG

# Without its dashboard, Dask still serves HTTP, and on every address unless it is given one.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
FLAGS = ("--games", 4, "--seed", 7, "--with", "classic")


@pytest.fixture
def cluster(tmp_path):
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        words = [*LOOPBACK, "--port", 0, "--scheduler-file", file]
        scheduler = stack.enter_context(Running(words, "distributed.cli.dask_scheduler", **QUIET))
        address = json.loads(until(lambda: file.exists() and file.read_text()))["address"]
        words = [address, *LOOPBACK, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path]
        workers = [
            stack.enter_context(Running(words, "distributed.cli.dask_worker", **QUIET))
            for _worker in range(2)
        ]
        yield address, scheduler, workers


def listening(running):
    connections = psutil.Process(running.popen.pid).net_connections()
    return {each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN}


def first_report(address):
    session, seen = (Batch(("x", "y"), range(0, 20, 2)),), []
    jobs = session_jobs(CONFIG, [session], {name: Bot(name, "random") for name in "xy"})
    with closing(Cluster(address, print)) as workers:
        list(workers.run(jobs.values(), lambda job, games: seen.append(games)))
    return seen[0]


def test_a_cluster_that_loses_a_worker_gives_the_local_standings(cluster, tmp_path):
    address, scheduler, workers = cluster
    slow = "time.sleep(0.005)"
    folder = hand_in(tmp_path / "class", **{x: fickle(ord(x), slow) for x in "ab李"})
    local, remote = tmp_path / "local", tmp_path / "remote"
    finish(command(folder, local, *FLAGS))
    until(lambda: all(map(listening, workers)))
    assert first_report(address) == 1

    with Running(command(folder, remote, *FLAGS, "--scheduler", address)) as running:
        until((remote / "tournament.json").exists)
        folder.rename(tmp_path / "gone")  # So the workers can have only what is sent to them.
        until(lambda: stamps(remote))
        assert [listening(each) for each in (scheduler, *workers)] == [{"127.0.0.1"}] * 3
        assert not listening(running)
        until(psutil.Process(workers[0].popen.pid).children)  # It is in a game.
        workers[0].popen.kill()
        assert len(stamps(remote)) < 24
        said = running.popen.communicate()[1]
    assert running.popen.returncode == 0, said
    assert records(remote) == records(local)
    assert standings(remote) == standings(local)
    until(lambda: not workers[0].processes(), 10)

    again = command(tmp_path / "gone", tmp_path / "again", "--games", 400, "--scheduler", address)
    with Running(again) as running:
        until(lambda: stamps(tmp_path / "again"))
        scheduler.popen.kill()
        said = running.popen.communicate()[1]
    assert running.popen.returncode == 2
    assert said.endswith("is gone. Run the same command to go on.\n"), said
    assert "Traceback" not in said, said


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("127.0.0.1", "missing port"),
        ("pigeon://127.0.0.1:0", "pigeon"),
        ("tls://127.0.0.1:0", "TLS"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(address, cause):
    with pytest.raises(BadInput, match=f"can be reached at .*: .*{cause}"):
        Cluster(address, print)
