"""Events across a restart, and on two processes that race to pair the same students."""

from functools import partial

from facedown.classroom.events.rounds import REST
from tests.classroom.assigning import no_reviews as no_reviews
from tests.classroom.lesson_event import Lesson
from tests.tables.clustered.cluster import at_once, eventually, on_two_servers
from tests.tables.clustered.conftest import cluster as cluster


def lesson_on(cluster, names):
    """Every other student uses the last server."""
    cluster.first.time = cluster.time
    lesson = Lesson(cluster.first, names, cluster)
    for student in lesson.students[::2]:
        student.site = cluster.last
    return lesson


def test_an_event_goes_on_after_an_outage_longer_than_the_clock(cluster):
    with lesson_on(cluster, ["Ada", "Bob"]) as lesson:
        ada, _bob = lesson.students
        cluster.last.call(cluster.last.services.events.runner.tick)
        lesson.start(clock=10)
        lesson.play_out(ada)
        lesson.wait(REST)
        lesson.play_out(ada, moves=2)
        before = lesson.teacher.see(lesson.path)["standings"], lesson.table(ada)
    cluster.restart(downtime=100)
    with lesson:
        cluster.last.call(cluster.last.services.events.runner.tick)
        cluster.wait(1)
        lesson.wait(1)
        assert (lesson.teacher.see(lesson.path)["standings"], lesson.table(ada)) == before
        lesson.play_out(ada)
        lesson.wait(REST)
        assert sum(lesson.me(x)["points"] for x in lesson.students) == 4
        assert lesson.table(ada) not in (None, before[1])


@on_two_servers
def test_two_processes_never_seat_a_student_twice(cluster):
    ticks = [partial(x.call, x.services.events.runner.tick) for x in cluster.servers]
    with lesson_on(cluster, list("ABCDEF")) as lesson:
        at_once(*ticks)
        first, second = at_once(
            *(
                partial(
                    server.client.post,
                    f"/api{lesson.events}",
                    json={"game": "pigtail", "minutes": 10},
                    headers=lesson.teacher.headers,
                )
                for server in cluster.servers
            )
        )
        assert first.json()["id"] == second.json()["id"]
        lesson.path = f"{lesson.events}/{first.json()['id']}"
        for _ in range(3):
            playing = cluster.sql(
                "SELECT player_id FROM seats JOIN tables ON id = table_id WHERE finished IS NULL"
            )
            assert len(playing) == len(set(playing)) >= 4
            for student in lesson.students:
                if (table := lesson.table(student)) and student.see(table)["seat"] == 0:
                    student.move(table, "draw")
                    student.move(table, "resign")
            at_once(*ticks)
            cluster.time += REST + 5
            at_once(*ticks)


@on_two_servers
def test_shared_luck_opens_in_every_process(cluster):
    with lesson_on(cluster, ["Ada", "Bob"]) as lesson:
        ada, _bob = lesson.students
        cluster.last.call(cluster.last.services.events.runner.tick)
        lesson.start(kind="shared")
        table = lesson.table(ada)
        lesson.resign(ada)
        assert ada.get(f"{table}/record").status_code == 409
        lesson.teacher.post(f"{lesson.path}/end", stop_games=True)
        eventually(lambda: lesson.event()["phase"] == "finished")
        assert ada.get(f"{table}/record").status_code == 200
        assert [x["name"] for x in lesson.projector()["podium"]] == ["Ada"]
        assert lesson.teacher.see(lesson.events)["events"][0]["players"] == 2
