import asyncio
from pathlib import Path

import pytest
from sqlalchemy import event as sql_events
from sqlalchemy import insert

from facedown import registry
from facedown.classroom.classes.personal_data import merge
from facedown.classroom.events.attendance import GRACE, AttendanceTracker
from facedown.classroom.events.pairing import COMPUTER_AFTER
from facedown.classroom.events.rounds import REST
from facedown.classroom.events.scoring import QUICK
from facedown.classroom.events.service import OVERTIME, usual_clock
from facedown.classroom.events.state import Entrant, EventRow, State, Tally
from facedown.classroom.students import Student
from facedown.db.outcomes import mistakes
from tests.classroom.assigning import no_reviews as no_reviews
from tests.classroom.lesson_event import Lesson


@pytest.fixture
def two(site):
    with Lesson(site, ["Ada", "Bob"]) as lesson:
        yield lesson


@pytest.fixture
def four(site):
    with Lesson(site, ["Ada", "Bob", "Cyd", "Dot"]) as lesson:
        yield lesson


def test_start_seats_those_present_and_tells_them(four):
    absent = four.school.student("Eve", four.class_id)
    four.arrive(four.teacher)
    four.wait()
    present = four.teacher.see(f"{four.events}/present")
    assert (present["students"], len(present["present"])) == (5, 4)

    event = four.start()
    assert (event["phase"], event["left"], event["players"], event["playing"]) == (
        ("running", 600, 4, 2)
    )
    assert four.me(absent) is None
    for student in four.students:
        news = four.sockets[student].receive_json()
        while not (news["me"] and news["me"]["table"]):
            news = four.sockets[student].receive_json()
        table = student.see(f"/tables/{news['me']['table']}")
        assert table["seat"] is not None
        assert (table["back"], table["clock"]["seconds"], table["hints"]) == (four.path, 30, False)


def test_a_second_start_is_harmless_and_another_event_must_wait(two):
    first = two.start()
    assert two.start() == first
    assert two.teacher.post(two.events, game="hitblow", minutes=10).status_code == 409
    two.teacher.post(f"{two.path}/end", stop_games=True)
    second = two.start()
    assert [x["id"] for x in two.teacher.see(two.events)["events"]] == [second["id"], first["id"]]


def test_bad_requests_start_nothing(two):
    good = {"game": "pigtail", "minutes": 5}
    for bad in ({"game": "no"}, {"options": {"x": 1}}, {"agent": "/bin/sh"}, {"minutes": 0}):
        assert two.teacher.post(two.events, **good | bad).status_code == 422
    assert two.teacher.see(two.events) == {"events": []}
    assert two.teacher.get(f"{two.events}/no%00ne").status_code == 404


def test_another_classs_event_cannot_be_reached(two):
    event_id = two.start()["id"]
    rival = two.school.teacher("Ron")
    own = two.school.new_class(rival, "Logic")
    assert rival.get(f"/classes/{own}/events/{event_id}/projector").status_code == 404
    with rival.socket(two.events) as socket:
        assert socket.receive_json()["status"] == 403


def test_students_are_scored_and_meet_somebody_new(four):
    four.start()
    ada = four.students[0]
    before = set(four.at_table_of(ada))
    four.play_out(ada)
    four.wait(REST)
    assert sum(four.me(x)["points"] for x in before) == 2
    assert four.me(ada)["status"] == "waiting"  # Her last opponent is the only one free.

    four.play_out(next(x for x in four.students if x not in before))
    four.wait(REST)
    assert len(set(four.at_table_of(ada)) - before) == 1
    points = [x["points"] for x in four.projector()["standings"]]
    assert (sum(points), points) == (4, sorted(points, reverse=True))


def test_a_latecomer_joins_and_plays_the_computer_after_a_wait(two):
    two.start(agent="beginner")
    two.wait(15)
    late = two.school.guest("Late", two.class_id)
    two.arrive(late)
    two.wait(COMPUTER_AFTER - 1)
    assert (two.me(late)["status"], two.me(late)["guest"]) == ("waiting", True)
    two.wait(1)
    assert [x["agent"] for x in late.see(two.table(late))["players"]] == [None, "beginner"]


def test_whoever_runs_out_of_time_is_left_out_until_they_come_back(two):
    two.start(clock=10)
    first, second = two.at_table_of(two.students[0])
    two.play_out(first, moves=2)
    two.wait(10)
    assert (two.me(first)["status"], two.me(second)["points"]) == ("away", 2)
    two.wait(REST)
    assert two.table(first) is None
    assert two.put(first, "pause", paused=False).json()["me"]["status"] == "waiting"
    two.wait()
    assert two.at_table_of(first) == [second, first]


def test_a_student_who_pauses_or_closes_the_page_is_not_paired(four):
    four.start()
    ada, bob = four.at_table_of(four.students[0])
    assert four.put(ada, "pause", paused=True).json()["me"]["status"] == "playing"
    four.play_out(ada)
    four.go(bob)
    four.wait(GRACE + REST + COMPUTER_AFTER)
    assert [four.me(x)["status"] for x in (ada, bob)] == ["paused", "absent"]


def test_resigning_at_once_does_not_farm_points(two):
    two.start(clock=600)
    ada, bob = two.students

    def bob_resigns(moves, after=0):
        two.play_out(ada, moves=moves)
        two.wait(after)
        two.resign(bob)
        two.wait()
        two.put(bob, "pause", paused=False)
        two.wait(REST)
        return two.me(ada)["points"]

    assert bob_resigns(moves=0) == 0
    assert bob_resigns(moves=2) == 2
    assert bob_resigns(moves=2) == 2
    assert bob_resigns(moves=2, after=QUICK) == 4


def test_games_may_finish_in_overtime_and_the_rest_count_for_nobody(four):
    four.start(minutes=1, clock=600)
    ada = four.students[0]
    quick = four.at_table_of(ada)
    slow = next(x for x in four.students if x not in quick)
    unfinished = four.table(slow)
    four.play_out(slow, moves=2)
    four.wait(60)
    assert (four.event()["phase"], four.event()["left"]) == ("overtime", OVERTIME)
    four.play_out(ada)
    four.wait(OVERTIME - 1)
    assert (four.me(ada)["status"], four.projector()["podium"]) == ("done", [])

    four.wait(1)
    assert four.event()["phase"] == "finished"
    assert slow.see(unfinished)["result"] is not None
    assert [four.me(slow)[x] for x in ("wins", "draws", "defeats")] == [0, 0, 0]
    podium = four.projector()["podium"]
    assert sum(x["points"] for x in podium) == 2
    assert {x["id"] for x in podium} <= {x.id for x in quick}
    assert four.put(ada, "pause", paused=True).status_code == 409


def test_ending_twice_does_not_lengthen_the_overtime(two):
    two.start()
    assert two.teacher.post(f"{two.path}/end", stop_games=False).json()["left"] == OVERTIME
    two.wait(5)
    assert two.teacher.post(f"{two.path}/end", stop_games=False).json()["left"] == OVERTIME - 5
    assert two.teacher.post(f"{two.path}/end", stop_games=True).json()["phase"] == "finished"


def test_the_featured_game_stays_until_just_after_its_end(four):
    four.start()
    best = four.projector()["featured"]["table"]["id"]
    student = next(x for x in four.students if four.me(x)["table"] != best)
    shown = four.me(student)["table"]
    four.play_out(student)
    assert four.projector(f"?featured={shown}")["featured"]["table"]["result"]
    four.wait(6)
    assert four.projector(f"?featured={shown}")["featured"]["table"]["id"] == best
    private = student.open("hitblow", private=True, opponent="classic").rpartition("/")[2]
    assert four.projector(f"?featured={private}")["featured"]["table"]["id"] == best


def test_a_removed_student_leaves_the_standings_and_the_projector(two):
    two.start(nicknames=True)
    two.site.sql("DELETE FROM members WHERE player_id = ?", two.students[0].id)
    two.wait(11)
    shown = two.projector()
    assert ([x["name"] for x in shown["standings"]], shown["featured"]) == (["Nick Bob"], None)


def test_a_new_guest_must_sign_in_to_see_the_shared_luck(two):
    early = two.school.guest("Early", two.class_id)
    two.start(kind="shared")
    two.wait(1)
    late, scout = two.school.student("Late", two.class_id), two.school.guest("Scout", two.class_id)
    two.arrive(early, late, scout)
    two.wait()
    assert [two.me(x)["status"] for x in (early, late, scout)] == ["playing", "playing", "barred"]
    assert two.put(scout, "pause", paused=False).json()["me"]["table"] is None

    two.go(scout)
    account = two.school.student("Dot", two.class_id)
    two.school.write(merge, scout.id, account.id)
    two.arrive(account)
    two.wait()
    assert two.me(account)["status"] == "playing"


def test_a_class_of_guests_takes_latecomers_to_the_shared_luck(site):
    with Lesson(site, []) as lesson:
        lesson.start(kind="shared")
        lesson.wait(1)
        lesson.arrive(late := lesson.school.guest("Late", lesson.class_id))
        lesson.wait()
        assert lesson.me(late)["status"] == "playing"


def test_shared_luck_is_ranked_by_result_and_then_by_loss():
    tallies = {
        "won well": Tally(wins=1, loss=0.1),
        "won as well": Tally(wins=1, loss=0.1),
        "won": Tally(wins=1, loss=0.3),
        "won, not reviewed": Tally(wins=1),
        "lost": Tally(defeats=1, loss=0.2),
        "gave up": Tally(defeats=1, gave_up=True, loss=0.0),
        "did not play": Tally(),
    }
    entrants = [Entrant(Student(x, x, x, x), tally, *[None] * 5) for x, tally in tallies.items()]
    event = EventRow(*[None] * 13)._replace(kind="shared")
    places = State(event, entrants[::-1], [], set(), 0).places
    assert [places[name].rank for name in tallies] == [1, 1, 3, 4, 5, 6, 7]


def test_the_podium_waits_for_reviews_and_shows_the_mistake_that_cost_most_in_all(four):
    four.start(kind="shared", options={"ranks": 2})
    tables = [four.me(x)["table"] for x in four.students]
    for student in four.students:
        four.resign(student)
    four.teacher.post(f"{four.path}/end", stop_games=True)
    assert (four.projector()["reviewing"], four.projector()["mistake"]) == (4, None)

    found = ("rare", 0.5), ("common", 0.2), ("common", 0.3), ("common", 0.1)
    for student, table, (kind, loss) in zip(four.students, tables, found, strict=True):
        four.site.sql("INSERT INTO losses (table_id, seat, mean) VALUES (?, 0, ?)", table, loss)
        row = {"kind": kind, "player_id": student.id, "game": "pigtail", "loss": loss}
        with four.site.engine.begin() as connection:
            connection.execute(
                insert(mistakes).values(table_id=table, seat=0, times=2, step=1, **row)
            )
    shown = four.projector()
    assert [(x["name"], x["loss"]) for x in shown["podium"]] == [
        ("Dot", 0.1),
        ("Bob", 0.2),
        ("Cyd", 0.3),
    ]
    assert all(x["loss_text"] for x in shown["podium"])
    assert [shown["mistake"][x] for x in ("count", "students", "table")] == [6, 3, tables[2]]
    assert shown["reviewing"] == 0


def test_the_clock_suits_the_game():
    clocks = [usual_clock(registry.open_game(name)) for name in ("pigtail", "seabattle")]
    assert clocks == [30, 90]


def test_a_game_from_a_file_can_be_played(two):
    name = registry.load(Path(__file__).parents[2] / "examples/games/which_hand.py")
    try:
        two.start(name, nicknames=True)
        assert "layout" in two.projector()["featured"]["table"]
        two.play_out(two.students[0])
        two.wait()
        assert sum(two.me(x)["points"] for x in two.students) == 2
    finally:
        registry.forget(name)


def test_with_no_event_a_tick_reads_no_standings_and_asks_for_no_other(site):
    statements = []
    sql_events.listen(site.engine, "before_cursor_execute", lambda *x: statements.append(x[2]))
    assert site.client.portal.call(site.services.events.runner.tick) is False
    assert not any("attendance" in x or "entrants" in x for x in statements)


def test_a_save_of_attendance_waits_for_one_that_is_under_way(school, class_id):
    """Otherwise Start could overtake the periodic save, and pair nobody."""
    ada, database = school.student("Ada", class_id), school.site.services.database
    tracker, finished = AttendanceTracker(database, school.now), []

    async def save(name):
        await tracker.save()
        finished.append(name)

    async def save_twice():
        with tracker.present(class_id, ada.id):
            await asyncio.gather(save("periodic"), save("start"))

    school.site.client.portal.call(save_twice)
    assert finished == ["periodic", "start"]
