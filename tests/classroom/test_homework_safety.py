"""Real bots in the real sandbox. Those that misbehave aim only at the test's own server."""

import asyncio
import io
import re
import socket
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from distributed import LocalCluster

from facedown import jobs, registry
from facedown.bots import check
from facedown.bots.sandbox import mounts, support
from facedown.classroom.homework import workers
from facedown.grading import jobs as grading
from facedown.server.services import Services
from facedown.tournaments import cluster
from tests.classroom.school import School
from tests.classroom.uploading import as_assignment, own, send, set_bots, settled, upload
from tests.classroom.uploading import one_server as one_server
from tests.classroom.uploading import site as site
from tests.postgres import Postgres
from tests.server.site import Site
from tests.tables.clustered.cluster import Cluster
from tests.tournaments.classes import bot, until

HOSTILE = {
    "hangs": (bot(each="if view['deck'] < 12: time.sleep(99)"), "gave no move"),
    "forks": (
        bot(before="for _ in range(20): os.fork() or time.sleep(99)"),
        "processes at once",
    ),
    "floods": (bot(before="while True: sys.stderr.write('x' * 9999)"), "flooded its log"),
    "fills": (
        bot(before="for n in range(99): open(str(n), 'wb').write(bytes(2**20))"),
        "No space left|of files",
    ),
}

# It behaves in its check, which sets that variable. Elsewhere it gives away the cards that it saw.
TELLTALE = bot(
    "'draw' if 'PYTHONUNBUFFERED' in os.environ or view['deck'] > 4 else seen",
    before="import zlib; lines = ''",
    each="lines += line; seen = f'saw-{zlib.crc32(lines.encode()):x}'; sys.stderr.write(seen)",
)


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    """Jobs run in threads, against one level and with no coach, which spares seconds of imports."""

    async def call(self, job):
        return await asyncio.to_thread(job.call)

    monkeypatch.setattr(workers.BotWorkers, "_call", call)
    monkeypatch.setattr(jobs.REVIEWS, "run", asyncio.to_thread)
    monkeypatch.setattr(registry, "levels", lambda game: ["random"])
    monkeypatch.setattr("facedown.feedback.judging._verdicts_for", lambda record: 0)
    monkeypatch.setattr(check, "_SECONDS_OF_GRACE", 0.1)


def test_hostile_bots_harm_only_themselves(school, teacher, class_id):
    bots, hasty = set_bots(teacher, class_id), set_bots(teacher, class_id, move_seconds=0.1)
    students = {name: school.student(name, class_id) for name in (*HOSTILE, "bomb", "honest")}
    for name, (source, _cause) in HOSTILE.items():
        upload(students[name], hasty if name == "hangs" else bots, source)
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("bot.py", bytes(51 << 20))
    upload(students["bomb"], bots, packed.getvalue(), "bot.zip")
    honest = [("mine/bot.py", bot(before="import notes")), ("mine/notes.py", "# Привет\r\n")]
    version = f"{bots}/versions/" + send(students["honest"], bots, *honest).json()["id"]

    for name, (_source, cause) in (HOSTILE | {"bomb": ("", "more than 50 MB")}).items():
        [refused] = settled(students[name], hasty if name == "hangs" else bots)
        assert re.search(cause, refused["fault"]["cause"]), name
    [graded] = settled(students["honest"], bots)
    assert (graded["status"], graded["forfeits"], graded["fault"]) == ("graded", 0, None)
    assert "Version 1" in teacher.see(f"{version}/film")["values"]
    assert "# Привет" in teacher.see(f"{version}/source")["files"][1]["text"]


def test_the_compilers_message_reaches_the_student(school, teacher, class_id):
    ann, bots = school.student("Ann", class_id), set_bots(teacher, class_id)
    upload(ann, bots, "int main() { return nowhere; }", "mine.cpp")
    [refused] = settled(ann, bots)
    assert (refused["language"], refused["replay_seat"]) == ("C++", None)
    assert "mine.cpp:1" in refused["fault"]["output"]
    assert "nowhere" in refused["fault"]["cause"]


def test_a_database_among_installed_packages_is_hidden(tmp_path, monkeypatch):
    """A sandbox shows that folder, as the file beside the database proves."""
    shown = [*mounts._usual_libraries(), tmp_path]
    monkeypatch.setattr(mounts, "_usual_libraries", lambda: shown)
    (tmp_path / "shown").write_text("beside")
    spy = f"""import pathlib, sys
for file in sorted(pathlib.Path({str(tmp_path)!r}).iterdir()):
    try: print(file.name, file.read_bytes()[:6], file=sys.stderr)
    except OSError: print(file.name, b"", file=sys.stderr)
sys.exit(1)"""
    with Site(tmp_path / "games.db") as site:
        school = School(site)
        teacher = school.teacher("Tess")
        class_id = school.new_class(teacher)
        eve, bots = school.student("Eve", class_id), set_bots(teacher, class_id)
        upload(eve, bots, spy)
        assert settled(eve, bots)[0]["fault"]["output"].splitlines() == [
            "games.db b''",
            "games.db-shm b''",
            "games.db-wal b''",
            "shown b'beside'",
        ]


class PostgresWithSocket(Postgres):
    def __init__(self, sockets):
        super().__init__()
        self._sockets = sockets

    def start(self):
        settings = f"-h 127.0.0.1 -p {self.port} -k {self._sockets}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings)


def test_a_postgresql_socket_among_installed_packages_is_hidden(monkeypatch):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))  # A socket's path must be short.
        folder.chmod(0o777)
        shown = [*mounts._usual_libraries(), folder]
        monkeypatch.setattr(mounts, "_usual_libraries", lambda: shown)
        database = stack.enter_context(PostgresWithSocket(folder))
        stack.enter_context(socket.create_server(str(folder / "beside"), family=socket.AF_UNIX))
        spy = f"""import socket, sys
for name in ("beside", ".s.PGSQL.{database.port}"):
    try: socket.socket(socket.AF_UNIX).connect(f"{folder}/{{name}}")
    except OSError: print("hidden", file=sys.stderr)
    else: print("reached", file=sys.stderr)
sys.exit(1)"""
        school = School(stack.enter_context(Cluster(database.new_database(), 1)).first)
        teacher = school.teacher("Tess")
        class_id = school.new_class(teacher)
        eve, bots = school.student("Eve", class_id), set_bots(teacher, class_id)
        upload(eve, bots, spy)
        beside = "reached" if support().bubblewrap else "hidden"  # Landlock allows no socket.
        assert settled(eve, bots)[0]["fault"]["output"].split() == [beside, "hidden"]


def test_a_student_learns_nothing_of_the_graded_games(site, school, teacher, class_id, monkeypatch):
    """Twins differ in their graded luck alone, and a third student's differs in the whole seed."""
    bots, play_level = set_bots(teacher, class_id), grading.play_level
    told, causes = [], []
    for seed, shift in (("aa11aa11", 0), ("aa11aa11", 1), ("bb22bb22", 0)):

        def with_other_luck(config, *rest, shift=shift):
            return play_level(config._replace(seed=config.seed + shift), *rest)

        monkeypatch.setattr(grading, "play_level", with_other_luck)
        site.sql("UPDATE assignments SET seed = ?", seed)
        ann = school.student(f"Twin{len(told)}", class_id)
        version = upload(ann, bots, TELLTALE)
        id = version.rpartition("/")[2]
        assert settled(ann, bots)[0]["forfeits"] == 2
        paths = [f"{version}/film", f"{version}/feedback", f"{version}/source", f"{bots}/own"]
        texts = [ann.get(path).raise_for_status().text for path in (*paths, "/assignments")]
        told.append([re.sub(rf"(?i)twin\d|{id}\b|{ann.id}\b", "", text) for text in texts])
        stored = "SELECT content FROM bot_parts WHERE name = 'results' AND version_id = ?"
        causes.append(re.findall(r"saw-\w+", site.sql(stored, id)[0][0].decode()))
        assert "saw-" in texts[1]
        everything = "".join(
            [*texts, teacher.get(bots).text, teacher.get(as_assignment(bots)).text]
        )
        assert not [x for x in (seed, str(int(seed, 16)), *causes[-1]) if x in everything]
    assert causes[0] != causes[1]
    assert told[0] == told[1]
    assert told[0][0] == told[2][0]


def test_bots_wait_for_a_dask_scheduler_and_outlive_it(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_BETWEEN_LOOKS", 0.1)
    monkeypatch.setattr(cluster, "_CONNECTING_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    services = partial(Services, scheduler=f"tcp://127.0.0.1:{port}")
    monkeypatch.setattr("tests.server.site.Services", services)
    start_dask = partial(
        LocalCluster,
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        scheduler_port=port,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
    )
    with Site(tmp_path / "games.db") as site:
        school = School(site)
        teacher = school.teacher("Tess")
        class_id = school.new_class(teacher)
        ann, bots = school.student("Ann", class_id), set_bots(teacher, class_id)
        for source, status in ((bot(), "graded"), ("print(", "faulty")):
            until(lambda: teacher.see(bots)["support"]["delay"])
            upload(ann, bots, source)
            assert own(ann, bots)[-1]["status"] == "waiting"
            with start_dask():
                assert settled(ann, bots)[-1]["status"] == status
