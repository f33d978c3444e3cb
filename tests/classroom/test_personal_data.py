import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from facedown.classroom.teachers.models import remove_teacher, take_role
from tests.classroom.assigning import DAY, DEAL, assign, start, win
from tests.classroom.assigning import no_reviews as no_reviews
from tests.classroom.lesson_event import Lesson


def exported(teacher, class_id, student):
    reply = teacher.get(f"/classes/{class_id}/students/{student.id}/export")
    with ZipFile(io.BytesIO(reply.content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def enrol(teacher, class_id, student):
    assert teacher.post(f"/classes/{class_id}/students", students=[student.id]).is_success


def test_an_export_has_no_closed_game_and_nothing_of_another_class(site, school, teacher, class_id):
    ann, tom = school.student("Ann", class_id), school.teacher("Tom")
    other_class = school.new_class(tom, "Elsewhere")
    enrol(tom, other_class, ann)
    own = win(ann, ann.open("hitblow", opponent="random")).rpartition("/")[2]
    shared = win(ann, start(ann, assign(teacher, class_id, DEAL))).rpartition("/")[2]
    win(ann, start(ann, assign(tom, other_class, DEAL, title="Elsewhere")))

    files = exported(teacher, class_id, ann)
    assert set(files) == {"student.json", f"games/{own}.jsonl"}
    assert files[f"games/{own}.jsonl"] == ann.get(f"/tables/{own}/record").text
    facts = json.loads(files["student.json"])
    assert {game["table"] for game in facts["games"]} == {own, shared}
    assert [x["title"] for x in facts["assignments"]] == ["Homework"]
    assert facts["marks"]
    for (seed,) in site.sql("SELECT seed FROM assignments"):
        assert seed not in files["student.json"]

    site.time += 2 * DAY
    files = exported(teacher, class_id, ann)
    assert set(files) == {"student.json", f"games/{own}.jsonl", f"games/{shared}.jsonl"}
    assert "Elsewhere" not in str(files)


def test_an_erased_student_is_nowhere_and_their_opponent_keeps_the_games(site):
    with Lesson(site, ["Zelda", "Bo"]) as lesson:
        teacher, (zelda, bo) = lesson.teacher, lesson.students
        lesson.start()
        lesson.wait()
        finished = lesson.table(zelda)
        lesson.play_out(zelda)
        lesson.wait()
        running = zelda.open(friend=bo)
        lesson.school.slip(zelda)
        assert json.loads(exported(teacher, lesson.class_id, zelda)["student.json"])["events"]
        enrol(teacher, lesson.school.new_class(teacher, "Second"), zelda)
        erasure = f"/classes/{lesson.class_id}/students/{zelda.id}/erasure"
        assert teacher.see(erasure) == {"whole": True, "other_classes": ["Second"]}

        assert teacher.post(erasure, whole=True).status_code == 204
        lesson.wait(30)
        assert zelda.get("/me").status_code == 401
        assert b"zelda" not in b"".join(map(Path.read_bytes, site.file.parent.iterdir())).lower()
        assert bo.see(running)["result"]
        for path in (finished, f"{finished}/record", f"{finished}/film", lesson.path):
            reply = bo.get(path)
            assert reply.status_code == 200, path
            assert "Zelda" not in reply.text
        assert teacher.get(f"{lesson.path}/projector").status_code == 200


@pytest.mark.parametrize("teaches", [False, True])
def test_a_teacher_or_another_teachers_student_only_leaves(school, teacher, class_id, teaches):
    ann = school.teacher("Ann") if teaches else school.student("Ann")
    enrol(teacher, class_id, ann)
    if not teaches:
        tom = school.teacher("Tom")
        enrol(tom, school.new_class(tom, "Elsewhere"), ann)
    erasure = f"/classes/{class_id}/students/{ann.id}/erasure"
    assert teacher.see(erasure) == {"whole": False, "other_classes": []}
    assert teacher.post(erasure, whole=True).status_code == 409
    assert teacher.post(erasure, whole=False).status_code == 204
    assert ann.see("/me")["name"] == "Ann"
    assert [x["name"] for x in ann.see("/classes")["classes"]] == ([] if teaches else ["Elsewhere"])


def test_erasing_follows_classes_that_their_teacher_has_lost(school, teacher, class_id):
    ann, tom = school.student("Ann", class_id), school.teacher("Tom")
    enrol(teacher, class_id, tom)
    enrol(tom, school.new_class(tom, "Elsewhere"), ann)
    plans = [f"/classes/{class_id}/students/{x.id}/erasure" for x in (ann, tom)]
    school.write(take_role, tom.id)
    assert [teacher.see(plan)["whole"] for plan in plans] == [False, False]
    school.write(remove_teacher, tom.id)
    assert teacher.see(plans[0]) == {"whole": True, "other_classes": []}


def test_an_export_has_the_marks_of_assignments_with_one_title(school, teacher, class_id):
    ann = school.student("Ann", class_id)
    assign(teacher, class_id, DEAL), assign(teacher, class_id, DEAL)
    assert len(json.loads(exported(teacher, class_id, ann)["student.json"])["marks"]) == 4


def test_a_guest_who_signs_in_keeps_their_points(site):
    with Lesson(site, ["Bo"]) as lesson:
        gus, ann = lesson.school.guest("Gus", lesson.class_id), lesson.school.student("Ann")
        lesson.arrive(gus)
        lesson.start()
        lesson.wait()
        lesson.play_out(gus, moves=4)
        lesson.resign(lesson.students[0])
        lesson.wait()
        before = lesson.me(gus)["points"]
        gus.post("/sessions/slip", code=lesson.school.slip(ann))
        assert lesson.me(ann)["points"] == before > 0
        assert "Gus" not in lesson.teacher.get(lesson.path).text
