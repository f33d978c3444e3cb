"""A person plays a classmate's bot at a table."""

import textwrap
import time
from uuid import uuid4

import psutil
import pytest
from sqlalchemy import insert

from facedown.bots import sandbox
from facedown.bots.submissions import Bot
from facedown.bots.submissions.archive import File
from facedown.classroom.homework import versions
from facedown.classroom.homework.schema import versions as version_rows
from facedown.classroom.ladder import models
from facedown.classroom.ladder.runner import Ladders
from facedown.coaching.background import BackgroundReviews
from facedown.tables import bot_runner, room
from tests.classroom.assigning import LOSS, assign, verdicts
from tests.server.site import Site, play_on

SECRET = "my secret plan"
DRAWS = "print('draw', flush=True)"


class Ladder:
    """An assignment at Pig's Tail, with Ada's bot and her classmate Bob."""

    def __init__(self, school):
        self.school, self.id = school, uuid4().hex
        self.teacher = school.teacher(f"Tess {self.id}")
        self.class_id = school.new_class(self.teacher, self.id)
        self.ada, self.bob = self.student("Ada"), self.student("Bob")
        rules = {"game": "pigtail", "options": {"ranks": 2}}
        self.assignment = assign(self.teacher, self.class_id, {"kind": "bot"}, **rules)
        self.homework_id = self.assignment.rpartition("/")[2]
        self.path = self.assignment.replace("/assignments/", "/bots/") + "/ladder"
        self._file = f"{self.id}.py"  # Its processes are found by this name.

    def student(self, name):
        return self.school.student(name, self.class_id, name + self.id)

    def enter(self, *, each_turn=DRAWS):
        """Stores a bot as one that has passed its check."""
        source = "import os, sys, time\nfor line in sys.stdin:\n" + textwrap.indent(each_turn, " ")
        bot = Bot("", files=(File((self._file,), source.encode()),), start=(self._file,))
        names = (self.id, self.homework_id, self.ada.id, 1, "bot.py", "", "en", 0)
        version = versions.Version(*names, works=True, counts=True, step=None)

        def write(transaction):
            transaction.execute(insert(version_rows).values(version._asdict()))
            versions.write_part(transaction, self.id, "program", bot.to_bytes())
            models.enter(transaction, self.homework_id, [])

        self.school.write(write)

    def ask(self, person, seat=0):
        return person.post(f"{self.path}/tables", bot=self.id, seat=seat)

    def open(self, person, seat=0):
        reply = self.ask(person, seat)
        assert reply.status_code == 200, reply.text
        return f"/tables/{reply.json()['id']}"

    def processes(self, expected):
        """The bot's processes, once there are that many: they start and end in the background."""
        for _attempt in range(600):
            everything = psutil.Process().children(recursive=True)
            found = [x for x in everything if self._runs_bot(x)]
            if len(found) == expected:
                return found
            time.sleep(0.05)
        pytest.fail(f"{len(found)} processes are running, and not {expected}")

    def _runs_bot(self, process):
        try:
            return process.cmdline()[1:] == [f"./{self._file}"]
        except psutil.Error:
            return False


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One server for all the tests, which plays no ladder games and reviews nothing."""
    if not sandbox.support().is_sandbox:
        pytest.skip("needs a sandbox")

    async def nothing_to_do(*_arguments):
        return False

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(Ladders, "_fit_all", nothing_to_do)
        patched.setattr(BackgroundReviews, "_review_some", nothing_to_do)
        patched.setattr(room, "PATIENCE", 60)  # So that each reply has the bot's move.
        with Site(tmp_path_factory.mktemp("site") / "games.db") as running:
            yield running


@pytest.fixture
def ladder(school):
    return Ladder(school)


def stored(site, what, table):
    return site.sql(f"select {what} where table_id = ?", table.rpartition("/")[2])


def test_a_game_survives_a_restart_and_is_like_no_level_s(site, ladder):
    ladder.enter()
    bob = ladder.bob
    path = ladder.open(bob, seat=1)
    table = bob.see(path)
    assert (table["players"][0]["name"], table["step"]) == ("Nick Ada", 1)
    assert (table["back"], table["private"]) == (ladder.path, True)
    (process,) = ladder.processes(1)
    assert process.nice() == min(19, psutil.Process().nice() + bot_runner.NICENESS)
    site.restart()
    ladder.processes(0)
    play_on(path, bob)
    ladder.processes(0)
    table = bob.see(path)
    assert (table["ending"], table["counts"]) == (None, True)
    assert "Nick Ada" in bob.get(f"{path}/film").raise_for_status().text
    (progress,) = bob.see("/progress")["games"]
    assert [x["agent"] for x in progress["levels"] + progress["history"]] == [None, None]
    assert bob.see(f"{path}/next-level") == {"agent": None}
    rematch = bob.post(f"{path}/rematch").json()
    assert [x["name"] for x in rematch["players"]] == ["Bob", "Nick Ada"]
    ladder.school.write(lambda tx: models.change(tx, ladder.homework_id, nicknames=False))
    assert bob.see(path)["players"][0]["name"] == "Ada"


def test_a_game_against_a_bot_counts_for_no_assignment(ladder):
    """Its author could tell it what to hide, and then play without a loss."""
    rules = {"game": "pigtail", "options": {"ranks": 2}}
    low_loss = assign(ladder.teacher, ladder.class_id, LOSS, **rules)
    ladder.enter()
    play_on(ladder.open(ladder.ada), ladder.ada)
    assert verdicts(ladder.ada, low_loss) == ["The opponent was a student's bot."]


def test_the_bot_cannot_read_the_database(site, ladder):
    ladder.enter(each_turn=f"try: open({str(site.file)!r})\nexcept OSError: {DRAWS}\nelse: exit()")
    table = ladder.bob.see(ladder.open(ladder.bob, seat=1))
    assert (table["step"], table["ending"]) == (1, None)
    ladder.bob.post(f"/tables/{table['id']}/leave")


@pytest.mark.parametrize(
    "fault", [f"exit({SECRET!r})", f"print({SECRET!r}, flush=True)", f"print('draw\\n{SECRET}')"]
)
def test_a_forfeit_quotes_nothing_of_the_bot(site, ladder, caplog, fault):
    ladder.enter(each_turn=f"{fault}\nsys.stdout.flush()")
    path = ladder.open(ladder.bob, seat=1)
    assert ladder.bob.see(path)["ending"] == {"how": "forfeit", "seat": 0}
    assert stored(site, "line from entries", path) == [('{"end": "forfeit", "seat": 0}',)]
    assert SECRET not in caplog.text
    ladder.processes(0)


def test_only_the_class_reaches_the_bot(site, school, ladder, monkeypatch):
    bob, teacher = ladder.bob, ladder.teacher
    assert ladder.ask(bob).status_code == 404
    ladder.enter()
    assert ladder.ask(school.student("Eve")).status_code == 403
    assert ladder.ask(teacher).json()["players"][1]["name"] == "Ada"
    path = ladder.open(bob)
    agent = bob.see(path)["players"][1]["agent"]
    assert bob.post("/tables", game="pigtail", opponent=agent).status_code == 422
    assert bob.post(f"{path}/stand-in", agent=agent).status_code == 422
    with monkeypatch.context() as patched:
        patched.setattr(sandbox, "support", sandbox.SandboxSupport)
        assert "no sandbox" in ladder.ask(bob).json()["detail"]
        stopped = bob.move(path, "draw").json()
    site.sql("delete from members where player_id = ?", bob.id)
    assert [bob.post(f"{path}/{x}").status_code for x in ("rematch", "again")] == [404, 404]
    assert stopped["ending"] == {"how": "abandoned", "seat": None}
    assert "Ada" not in bob.get(path).text


@pytest.mark.parametrize("gone", ["assignment", "author"])
def test_a_bot_that_is_gone_ends_its_game_and_leaves_no_name(site, ladder, gone):
    teacher = ladder.teacher
    ladder.enter()
    path = ladder.open(ladder.bob, seat=1)
    erasure = f"/classes/{ladder.class_id}/students/{ladder.ada.id}/erasure"
    with ladder.bob.socket(path) as socket:
        table = socket.receive_json()
        if gone == "author":
            teacher.post(erasure, whole=True).raise_for_status()
        else:
            site.client.delete(
                f"/api{ladder.assignment}", headers=teacher.headers
            ).raise_for_status()
        socket.send_json({"move": "draw", "turn": 0})
        while table["result"] is None:
            table = socket.receive_json()
    assert (table["ending"], table["back"]) == ({"how": "abandoned", "seat": None}, None)
    shown = [table, *(ladder.bob.get(f"{path}/{part}").text for part in ("record", "film"))]
    assert "Ada" not in str([shown, stored(site, "* from seats", path)])
    ladder.processes(0)


def test_processes_are_few_and_a_game_goes_on_without_its_own(ladder, monkeypatch):
    monkeypatch.setattr(bot_runner, "MOST_RUNNING", 3)
    monkeypatch.setattr(bot_runner, "_SPARE_MEMORY", 0)
    ladder.enter()
    first, *_later = (ladder.open(ladder.bob, seat=1) for _ in range(3))
    ladder.processes(2)
    for person in (ladder.ada, ladder.student("Cy")):
        ladder.open(person, seat=1)
    ladder.processes(3)
    monkeypatch.setattr(bot_runner, "IDLE_SECONDS", 0)
    table = ladder.bob.move(first, "draw").json()
    assert (table["step"], table["ending"]) == (3, None)
    ladder.processes(2)


def test_a_person_need_not_wait_for_a_bot_that_hangs(site, ladder, monkeypatch):
    monkeypatch.setattr(room, "PATIENCE", 0)
    ladder.enter(each_turn="time.sleep(600)")
    path = ladder.open(ladder.bob, seat=1)
    ladder.processes(1)
    site.restart()
    ladder.processes(1)
    assert ladder.bob.move(path, "resign").json()["ending"] == {"how": "resign", "seat": 1}
    ladder.processes(0)
