"""Whose job runs when, and that each result is stored once."""

import asyncio
import json
import threading
from functools import partial

import pytest
from sqlalchemy import insert, select, text

from facedown import jobs
from facedown.classroom.classes.personal_data import merge
from facedown.classroom.homework import claims, schema, versions
from facedown.classroom.homework.workers import BotWorkers, JobFailed
from facedown.db.places import places
from facedown.db.schema import players
from facedown.tournaments.workers import Job
from tests.classroom.school import School
from tests.classroom.uploading import one_server as one_server
from tests.classroom.uploading import own, set_bots, settled, statuses, upload, wake
from tests.classroom.uploading import site as site
from tests.classroom.uploading import workers as workers
from tests.server.site import Guest
from tests.tables.clustered.cluster import Cluster, at_once
from tests.tournaments.classes import until

BATCHES = 4  # Two levels, from both seats.


@pytest.fixture
def bots(teacher, class_id):
    return set_bots(teacher, class_id)


@pytest.fixture
def students(school, class_id):
    return [school.student(name, class_id) for name in ("Ann", "Bo", "Cy", "Di")]


def when_idle(site, source, seconds=60):
    run = site.services.bot_queue.run_when_idle
    return site.client.portal.start_task_soon(run, Job(print, (source,)), seconds)


def test_a_check_does_not_wait_for_busy_workers(students, bots, workers):
    ann, bo, cy, _di = students
    upload(ann, bots, "ann grade")
    upload(bo, bots, "bo grade")
    workers.await_running("ann grade", "bo grade")
    upload(cy, bots, "cy")
    until(lambda: statuses(cy, bots) == ["grading"])
    assert ("grade", "cy") not in workers.started


def test_whoever_has_had_the_least_work_goes_first(site, students, bots, workers):
    ann, bo, cy, di = students
    for student, source in ((ann, "ann grade"), (bo, "bo grade")):
        upload(student, bots, source)
    workers.await_running("ann grade", "bo grade")
    for student, source in ((cy, "cy grade"), (di, "di grade")):
        site.time += 1
        upload(student, bots, source)
        until(lambda student=student: statuses(student, bots) == ["grading"])
    for student, seconds in ((ann, 3000), (cy, 2000), (di, 1000)):
        site.sql("UPDATE bot_versions SET seconds = ? WHERE player_id = ?", seconds, student.id)
    workers.finish("ann grade")
    workers.await_running("bo grade", "di grade")


def test_new_guests_do_not_get_ahead_of_a_student(site, school, class_id, students, bots, workers):
    ann, (gus, hal, ivy) = students[0], (school.guest(x, class_id) for x in ("Gus", "Hal", "Ivy"))
    upload(gus, bots, "gus broken check")
    upload(hal, bots, "hal broken check")
    workers.await_running("gus broken check", "hal broken check")
    upload(ivy, bots, "ivy broken check")
    site.time += 1
    upload(ann, bots, "ann broken check")
    workers.finish("gus broken check")
    workers.await_running("hal broken check", "ann broken check")


def test_a_flood_of_uploads_holds_one_worker_and_only_its_last_is_graded(students, bots, workers):
    ann, bo, cy, di = students
    upload(ann, bots, "ann check")
    workers.await_running("ann check")
    for number in range(5):
        upload(ann, bots, f"ann {number}")
    upload(bo, bots, "bo")
    assert [x["grade"] for x in settled(bo, bots)] == [100]

    upload(di, bots, "di grade")
    workers.await_running("ann check", "di grade")
    upload(cy, bots, "cy check")
    workers.await_running("ann check", "cy check", "di grade")
    workers.finish("di grade")
    workers.await_running("ann check", "cy check", "di grade")  # Checks cannot stop all grading.

    upload(di, bots, "di again")
    workers.finish("ann check")
    assert [x["status"] for x in settled(ann, bots)] == ["skipped"] * 5 + ["graded"]
    checked = [source for step, source in workers.started if step == "check" and "ann" in source]
    assert checked == ["ann check", "ann 4"]
    assert [x["status"] for x in settled(di, bots)] == ["skipped", "graded"]
    assert ("grade", "di grade") in workers.stopped


def test_the_ladder_gets_the_workers_that_are_left(site, students, bots, workers):
    ann, bo, _cy, _di = students
    first, second = when_idle(site, "first idle"), when_idle(site, "second idle")
    workers.await_running("first idle")
    upload(ann, bots, "ann grade")
    upload(bo, bots, "bo grade")
    until(lambda: statuses(ann, bots) == statuses(bo, bots) == ["grading"])
    workers.finish("first idle")
    workers.await_running("ann grade", "bo grade")
    assert first.result() == {}
    assert ("idle", "second idle") not in workers.started
    second.cancel()


def test_the_ladder_does_not_slip_in_between_two_batches(
    site, students, bots, workers, monkeypatch
):
    ann, bo, _cy, _di = students
    upload(ann, bots, "ann grade")
    upload(bo, bots, "bo grade")
    workers.await_running("ann grade", "bo grade")
    jobs_before = [x.task for x in site.services.bot_queue._running.values()]
    has_read_the_queue = threading.Event()

    async def ready_once_a_job_has_ended(_self):
        has_read_the_queue.set()
        await asyncio.wait(jobs_before, return_when=asyncio.FIRST_COMPLETED)
        return True

    monkeypatch.setattr(BotWorkers, "are_ready", ready_once_a_job_has_ended)
    ladder = when_idle(site, "idle")
    until(has_read_the_queue.is_set)
    workers.finish("ann grade")
    until(lambda: len(workers.running) == 2)
    assert workers.started[-1] == ("grade", "ann grade")
    ladder.cancel()


def test_a_job_that_overruns_is_stopped(site, workers):
    with pytest.raises(JobFailed, match=r"more than 0\.01 s"):
        when_idle(site, "idle", 0.01).result()
    assert workers.stopped == [("idle", "idle")]


def test_a_failure_of_the_server_is_tried_again_and_is_no_grade(site, students, bots, workers):
    ann = students[0]
    workers.failure = jobs.WorkerDied()
    upload(ann, bots, "fine")
    assert "The worker died." in until(lambda: own(ann, bots)[0]["trouble"])
    assert (statuses(ann, bots), len(workers.started)) == (["waiting"], 1)
    workers.failure = None
    site.time += 2
    wake(site)
    assert [x["grade"] for x in settled(ann, bots)] == [100]


def test_a_batch_that_is_cut_short_goes_on_where_it_stopped(
    site, teacher, class_id, students, workers
):
    bots = set_bots(teacher, class_id, games=6)
    upload(students[0], bots, "slow")
    settled(students[0], bots)
    [[results]] = site.sql("SELECT content FROM bot_parts WHERE name = 'results'")
    assert [x["start"] for x in json.loads(results)] == [0, 2, 4, 1, 3, 5] * 2


def test_an_idle_queue_sets_no_timer(site, students, bots, workers):
    upload(students[0], bots, "fine")
    settled(students[0], bots)
    assert site.client.portal.call(site.services.bot_queue._dispatch) is None


@pytest.fixture
def cluster(postgres, workers):
    with Cluster(postgres.new_database(), 2) as running:
        yield running


def at_the_other(student, cluster):
    twin = Guest(cluster.last, student.token)
    twin.id = student.id
    return twin


def test_a_guest_who_signs_in_during_an_upload_keeps_it(cluster):
    site = cluster.first
    school = School(site)
    teacher = school.teacher("Tess")
    class_id = school.new_class(teacher)
    bots = set_bots(teacher, class_id)
    ann, gus = school.student("Ann", class_id), school.guest("Gus", class_id)
    version = versions.Version("late", bots.rpartition("/")[2], gus.id, 1, "bot.py", "", "en", 0)
    with site.engine.begin() as uploading:
        uploading.execute(select(players).filter_by(id=gus.id).with_for_update(read=True))
        uploading.execute(insert(schema.versions).values(version._replace(step=None)._asdict()))
        transaction = site.services.database.transaction
        merged = site.client.portal.start_task_soon(transaction, lambda x: merge(x, gus.id, ann.id))
        until(lambda: uploading.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")))
    merged.result()
    assert [x["id"] for x in own(ann, bots)] == ["late"]


def test_processes_share_the_queue_and_take_over_from_one_that_dies(
    cluster, postgres, workers, monkeypatch
):
    school = School(cluster.first)
    teacher = school.teacher("Tess")
    class_id = school.new_class(teacher)
    bots = set_bots(teacher, class_id)
    ann, bo, cy = (school.student(name, class_id) for name in ("Ann", "Bo", "Cy"))
    senders = [(ann, "ann"), (at_the_other(ann, cluster), "ann"), (bo, "bo")]
    first, repeat, _other = at_once(*(partial(upload, x, bots, source) for x, source in senders))
    assert first == repeat
    assert [x["grade"] for student in (ann, bo) for x in settled(student, bots)] == [100, 100]
    assert (
        workers.started.count(("grade", "ann")) == workers.started.count(("grade", "bo")) == BATCHES
    )

    # A process claims a job, and then stands still for longer than its claim.
    for server in cluster.servers:
        monkeypatch.setattr(server.services.bot_queue, "_has_room_for", lambda version: False)
    id = upload(cy, bots, "cy").rpartition("/")[2]
    version = school.write(lambda tx: versions.find(tx.connection, id))
    assert school.write(claims.take, version, "stalled", cluster.time)
    assert not school.write(claims.take, version, "rival", cluster.time)
    for server in cluster.servers:
        monkeypatch.delattr(server.services.bot_queue, "_has_room_for")
    school.write(partial(claims.resume, alone=False))
    assert (
        0 < cluster.last.call(cluster.last.services.bot_queue._dispatch) <= claims.SECONDS_A_CLAIM
    )
    assert ("check", "cy") not in workers.started
    cluster.time += claims.SECONDS_A_CLAIM
    wake(cluster.last)
    graded = settled(cy, bots)
    assert [x["grade"] for x in graded] == [100]

    def late_result(transaction):
        versions.change(transaction, id, works=False)

    school.write(claims.finish, version._replace(claim="stalled"), late_result, 1, cluster.time)
    assert own(cy, bots) == graded
    assert postgres.folder / "data" in school.write(lambda tx: places(tx.connection))
