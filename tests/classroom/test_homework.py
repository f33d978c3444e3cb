"""Uploads, versions and grades, with scripted workers."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from facedown import registry
from facedown.bots.languages import JAVA
from facedown.bots.sandbox import SandboxSupport
from facedown.bots.starters import starter
from facedown.classroom.homework import files, quota, worker_jobs
from facedown.classroom.homework.worker_jobs import Machine
from facedown.grading import similarity
from tests.classroom.assigning import BEAT, DAY, assign, change, seen, try_to_set
from tests.classroom.uploading import (
    GAME,
    as_assignment,
    own,
    send,
    set_bots,
    settled,
    statuses,
    upload,
    wake,
)
from tests.classroom.uploading import one_server as one_server
from tests.classroom.uploading import site as site
from tests.classroom.uploading import workers as workers
from tests.tables.clustered.cluster import at_once
from tests.tournaments.classes import until

pytestmark = pytest.mark.usefixtures("workers")


@pytest.fixture
def ann(school, class_id):
    return school.student("Ann", class_id)


@pytest.fixture
def bots(teacher, class_id):
    return set_bots(teacher, class_id)


def marks(teacher, class_id):
    book = teacher.see(f"/classes/{class_id}/gradebook")
    return {row["name"]: row["marks"][0] for row in book["students"]}, book["pending"]


def unzipped(reply):
    with ZipFile(io.BytesIO(reply.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_latest_version_that_works_counts(school, teacher, class_id, ann, bots, workers):
    bo, _cy = school.student("Bo", class_id), school.student("Cy", class_id)
    upload(bo, bots, "broken")
    upload(ann, bots, "loses")
    assert [x["fault"]["cause"] for x in settled(bo, bots)] == ["It is broken."]
    assert [x["grade"] for x in settled(ann, bots)] == [0]

    upload(ann, bots, "check")
    workers.await_running("check")
    assert statuses(ann, bots) == ["graded", "checking"]
    assert marks(teacher, class_id) == ({"Ann": None, "Bo": 0, "Cy": None}, 1)
    workers.finish("check")
    settled(ann, bots)
    upload(ann, bots, "broken")
    assert [x["counts"] for x in settled(ann, bots)] == [False, True, False]
    assert marks(teacher, class_id) == ({"Ann": 100, "Bo": 0, "Cy": None}, 0)

    card = seen(ann, as_assignment(bots))["progress"]
    assert (card["count"], card["bot"]) == (1, {"status": "faulty", "grade": 100})
    assert seen(teacher, as_assignment(bots))["done"] == 1
    row = teacher.see(bots)["students"][0]
    assert (row["latest"]["number"], row["counting"]["number"], row["grade"]) == (3, 2, 100)
    assert unzipped(teacher.get(f"{bots}/download")) == {
        "Ann ann/bot.py": b"check",
        "Bo bo/bot.py": b"broken",
    }


def test_a_broken_upload_does_not_stop_the_grading_of_an_earlier_one(ann, bots, workers):
    upload(ann, bots, "check")
    workers.await_running("check")
    upload(ann, bots, "works")
    upload(ann, bots, "broken")
    workers.finish("check")
    assert [x["status"] for x in settled(ann, bots)] == ["skipped", "graded", "faulty"]


def test_grades_follow_the_thresholds(teacher, class_id, ann, bots):
    upload(ann, bots, "wins")
    settled(ann, bots)
    path = as_assignment(bots)
    assert change(teacher, path, thresholds=[{"level": "classic", "grade": 77}]).is_success
    assert marks(teacher, class_id)[0] == {"Ann": 77}
    assert "77 for 50% against Classic" in ann.see(f"{bots}/own")["grading"]
    assert change(teacher, path, thresholds=[{"level": "me", "grade": 1}]).status_code == 422
    assert change(teacher, path, thresholds=[], ladder=True).json()["task"]["ladder"]
    assert marks(teacher, class_id)[0] == {"Ann": 100}
    assert change(teacher, assign(teacher, class_id, BEAT), ladder=True).status_code == 422


@pytest.mark.parametrize(
    "task",
    [{"move_seconds": 0}, {"games": 3}, {"thresholds": [{"level": "random", "grade": 101}]}],
)
def test_a_bad_task_is_refused(teacher, class_id, task):
    assert try_to_set(teacher, class_id, {"kind": "bot", **task}, **GAME).status_code == 422


def test_a_double_tap_makes_one_version(site, ann, bots):
    several = [("b/лог.py", "two"), ("bot.py", "one")]
    replies = at_once(lambda: send(ann, bots, *several), lambda: send(ann, bots, *several[::-1]))
    assert [reply.json()["number"] for reply in replies] == [1, 1]
    download = ann.get(f"{bots}/versions/{replies[0].json()['id']}/download")
    assert unzipped(download) == {"b/лог.py": b"two", "bot.py": b"one"}

    first = upload(ann, bots, "broken")
    settled(ann, bots)
    assert upload(ann, bots, "broken") == first
    site.time += 60
    assert upload(ann, bots, "broken") != first


def test_a_file_name_stays_text_in_a_header_and_a_zip_file(school, teacher, class_id, bots):
    eve = school.student("../Eve", class_id, "e")
    version = upload(eve, bots, b"\xff", "..\\dir/a;b=<c>.py")
    reply = teacher.get(f"{version}/download")
    assert reply.content == b"\xff"
    assert reply.headers["content-disposition"].endswith("UTF-8''a%3Bb%3D%3Cc%3E.py")
    assert list(unzipped(teacher.get(f"{bots}/download"))) == ["_Eve e/a;b=_c_.py"]


def test_an_upload_past_a_limit_stores_nothing(site, ann, bots, monkeypatch):
    many = [(f"{number}.py", "") for number in range(files.MOST_FILES + 1)]
    large = [("a.py", bytes(files.MOST_BYTES)), ("b.py", "1")]
    for too_much in (many, large, [("a.py", bytes(2 * files.MOST_BYTES))]):
        reply = send(ann, bots, *too_much)
        assert (reply.status_code, reply.json()["detail"]) == (413, files.limits())
    for bad in ([("a.py", "1"), ("a.py", "2")], [("a" * 300, "")], [("", "")]):
        assert send(ann, bots, *bad).status_code == 422
    cut_short = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.py"\r\n\r\n1'
    headers = ann.headers | {"Content-Type": "multipart/form-data; boundary=b"}
    reply = site.client.post(f"/api{bots}/versions", content=cut_short, headers=headers)
    assert reply.status_code == ann.post(f"{bots}/versions").status_code == 422
    assert own(ann, bots) == []

    monkeypatch.setattr(quota, "MOST_VERSIONS", 1)
    last = upload(ann, bots, "one")
    assert send(ann, bots, ("bot.py", "two")).status_code == 409
    assert upload(ann, bots, "one") == last
    assert "All 1 versions" in ann.see(f"{bots}/own")["obstacle"]


def test_a_bot_that_builds_too_large_is_faulty_and_not_stored(site, ann, bots, monkeypatch):
    monkeypatch.setattr(quota, "MOST_BUILT_MEGABYTES", 1)
    upload(ann, bots, "x" * (2**20 + 1))
    assert "at most 1 MB" in settled(ann, bots)[0]["fault"]["cause"]
    assert site.sql("SELECT 1 FROM bot_parts WHERE name = 'program'") == []


def test_guests_share_one_quota(site, school, teacher, class_id, ann, bots, workers, monkeypatch):
    monkeypatch.setattr(quota, "GUESTS_BYTES", 2**20)
    monkeypatch.setattr(quota, "MOST_VERSIONS", 1)
    gus, hal, ivy = (school.guest(name, class_id) for name in ("Gus", "Hal", "Ivy"))

    def is_full():
        return "used up their space" in (ivy.see(f"{bots}/own")["obstacle"] or "")

    upload(gus, bots, "broken check")
    assert is_full()  # It may yet build into something large.
    workers.finish("broken check")
    settled(gus, bots)
    assert not is_full()

    site.time += 1
    upload(hal, bots, "broken" + " " * 2**20)
    settled(hal, bots)
    assert send(ivy, bots, ("bot.py", "mine")).status_code == 409
    site.time -= 1
    upload(ann, bots, "broken")
    hal.post("/sessions/slip", code=school.slip(ann))
    assert len(settled(ann, bots)) == 2
    assert is_full()  # Or else signing in would empty the quota again and again.
    site.client.delete(f"/api/classes/{class_id}/students/{ann.id}", headers=teacher.headers)
    assert not is_full()


def test_only_an_open_bot_assignment_takes_uploads(site, teacher, class_id, ann, bots, workers):
    of_games = assign(teacher, class_id, BEAT).replace("/assignments/", "/bots/")
    assert send(ann, of_games, ("bot.py", "")).status_code == 404
    assert ann.post(f"{as_assignment(bots)}/play").status_code == 409
    upload(ann, bots, "check")
    workers.await_running("check")
    site.time += 2 * DAY
    assert send(ann, bots, ("bot.py", "late")).json() == {"detail": "The deadline has passed."}
    teacher.post(f"/classes/{class_id}/archive")
    workers.finish("check")
    assert [x["grade"] for x in settled(ann, bots)] == [100]
    assert workers.started.count(("check", "check")) == 1


def test_without_a_sandbox_uploads_are_off_and_the_teacher_is_told_why(
    site, teacher, class_id, ann, bots, workers, monkeypatch
):
    upload(ann, bots, "check")
    workers.await_running("check")
    machine = Machine(SandboxSupport(failure="turned off", system="linux"), (JAVA.name,))
    monkeypatch.setattr(worker_jobs, "this_machine", lambda: machine)
    workers.finish("check")
    support = teacher.see(f"/classes/{class_id}/bot-support")
    assert "(turned off). Install bubblewrap" in support["obstacle"]
    [missing] = filter(None, (x["missing"] for x in support["languages"]))
    assert missing.startswith("javac is not installed. Install a JDK")
    assert teacher.see(bots)["support"] == support
    refusal = send(ann, bots, ("bot.py", "more"))
    assert (refusal.status_code, refusal.json()["detail"]) == (409, support["obstacle"])
    until(lambda: statuses(ann, bots) == ["grading"])
    site.client.portal.call(site.services.bot_queue._dispatch)
    assert site.sql("SELECT progress, claim FROM bot_versions") == [(0, None)]


def test_each_starter_can_be_downloaded(ann, bots):
    for language in ann.see(f"{bots}/own")["support"]["languages"]:
        reply = ann.get(f"{bots}/starters/{language['name']}")
        assert reply.text == starter("pigtail", Path(language["starter"]))


def test_only_the_teacher_sees_flags(school, teacher, class_id, ann, bots, monkeypatch):
    bo = school.student("Bo", class_id)
    for student in (ann, bo):
        upload(student, bots, "the same")
        settled(student, bots)
    [flag] = teacher.see(bots)["flags"]
    assert (flag["kind"], flag["students"]) == ("identical", [ann.id, bo.id])
    assert bo.id not in ann.get(f"{bots}/own").text
    monkeypatch.delattr(similarity, "flags")  # A poll does not compare the same bots again.
    assert teacher.see(bots)["flags"] == [flag]


def test_a_bot_waits_while_its_game_has_other_rules(site, ann, bots, workers, monkeypatch):
    upload(ann, bots, "check")
    workers.await_running("check")
    with monkeypatch.context() as patch:
        patch.setattr(registry.spec("pigtail").game, "version", "changed")
        workers.finish("check")
        assert "rules" in until(lambda: own(ann, bots)[0]["trouble"])
        assert not send(ann, bots, ("bot.py", "more")).is_success
    site.time += 2
    wake(site)
    assert [(x["grade"], x["trouble"]) for x in settled(ann, bots)] == [(100, None)]


def test_deleting_the_assignment_stops_its_jobs_and_deletes_its_bots(
    site, teacher, ann, bots, workers
):
    upload(ann, bots, "grade")
    workers.await_running("grade")
    assert site.client.delete(f"/api{as_assignment(bots)}", headers=teacher.headers).is_success
    until(lambda: workers.stopped)
    assert site.sql("SELECT * FROM bot_versions") == site.sql("SELECT * FROM bot_parts") == []


def test_a_removed_students_bot_waits_for_their_return(site, teacher, class_id, ann, bots, workers):
    version, students = upload(ann, bots, "check"), f"/classes/{class_id}/students"
    workers.await_running("check")
    site.client.delete(f"/api{students}/{ann.id}", headers=teacher.headers)
    until(lambda: workers.stopped)
    assert teacher.get(f"{version}/download").status_code == 403
    teacher.post(students, students=[ann.id])
    workers.finish("check")
    assert [x["grade"] for x in settled(ann, bots)] == [100]


@pytest.mark.parametrize("whole", [True, False])
def test_an_erased_students_bots_are_nowhere(site, school, teacher, class_id, bots, workers, whole):
    ann, tom = school.student("Ann", class_id), school.teacher("Tom")
    if not whole:
        other_class = school.new_class(tom, "Elsewhere")
        tom.post(f"/classes/{other_class}/students", students=[ann.id])
        upload(ann, set_bots(tom, other_class), "elsewhere")
    upload(ann, bots, "zebra grade")
    workers.await_running("zebra grade")
    student = f"/classes/{class_id}/students/{ann.id}"

    exported = unzipped(teacher.get(f"{student}/export"))
    folder = f"bots/{bots.rpartition('/')[2]}/1"
    assert set(exported) == {"student.json", f"{folder}/version.json", f"{folder}/upload/bot.py"}
    assert exported[f"{folder}/upload/bot.py"] == b"zebra grade"
    assert json.loads(exported[f"{folder}/version.json"])["status"] == "grading"

    assert teacher.post(f"{student}/erasure", whole=whole).status_code == 204
    until(lambda: workers.stopped)
    assert b"zebra" not in b"".join(map(Path.read_bytes, site.file.parent.iterdir()))
    assert len(site.sql("SELECT * FROM bot_versions")) == (0 if whole else 1)


def test_a_guests_bots_join_those_of_their_account(site, school, class_id, ann, bots, workers):
    gus = school.guest("Gus", class_id)
    for student, source in ((gus, "first"), (ann, "loses")):
        upload(student, bots, source)
        settled(student, bots)
        site.time += 1
    upload(gus, bots, "check")
    workers.await_running("check")
    gus.post("/sessions/slip", code=school.slip(ann))
    assert [x["counts"] for x in own(ann, bots)] == [False, True, False]
    workers.finish("check")
    found = [(x["number"], x["grade"], x["counts"]) for x in settled(ann, bots)]
    assert found == [(1, 100, False), (2, 0, False), (3, 100, True)]
