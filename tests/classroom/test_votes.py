import json
from dataclasses import replace

import pytest

from facedown import registry
from facedown.classroom.puzzles.bars import MOST_BARS
from facedown.classroom.puzzles.models import VOTE_SECONDS
from tests.classroom.puzzling import change_answers, guessing, send_position
from tests.classroom.puzzling import known_puzzles as known_puzzles
from tests.classroom.puzzling import shared_site as shared_site
from tests.classroom.puzzling import site as site
from tests.classroom.test_personal_data import exported

# After the guess 231, the code is 123 or 312, and either is a right move.
PROVEN, OPENING = 2, 1


@pytest.fixture
def start(teacher, class_id):
    def start(step=PROVEN):
        reply = send_position(teacher, class_id, "/vote", guessing("123", "231", "123"), step)
        return f"/classes/{class_id}/votes/{reply.json()['id']}"

    return start


def cast(student, vote, move):
    put = student.site.client.put
    return put(f"/api{vote}/ballot", json={"move": move}, headers=student.headers)


def bars(teacher, vote):
    assert teacher.post(f"{vote}/reveal").is_success
    return [(x["moves"], x["count"], x["mark"]) for x in teacher.see(vote)["bars"]]


def test_each_has_one_ballot_until_the_reveal(site, school, teacher, class_id, start):
    ann, bo, cy, dee, eve = (school.student(x, class_id) for x in ("Ann", "Bo", "Cy", "Dee", "Eve"))
    vote = start()
    assert ann.see("/assignments")["classes"][0]["is_voting"]
    for student, move in (ann, "456"), (ann, "123"), (bo, "312"), (cy, "456"), (dee, "654"):
        assert cast(student, vote, move).json() == {"said": move}
    assert cast(ann, vote, "resign").is_client_error
    assert cast(eve, vote, "12").is_client_error
    site.restart()
    state = teacher.see(f"/classes/{class_id}/vote")
    assert (state["voted"], state["students"], state["revealed"]) == (4, 5, False)

    assert bars(teacher, vote) == [(["123", "312"], 2, "right"), (["456", "654"], 2, "wrong")]
    assert cast(eve, vote, "123").status_code == 409
    assert [x.see(vote)["solution"]["is_right"] for x in (ann, cy)] == [True, False]
    assert not ann.see("/assignments")["classes"][0]["is_voting"]
    shown = teacher.get(vote).text
    assert not [x for x in ("Ann", "Zenobia", "Quillon", f'"{ann.id}"') if x in shown]


def test_nothing_before_the_reveal_depends_on_the_answer_or_the_ballots(
    site, school, teacher, class_id, start, monkeypatch
):
    ann, bo, vote = school.student("Ann", class_id), school.student("Bo", class_id), start()

    def all_that_is_sent(bos_move):
        replies = [cast(ann, vote, "123")]
        cast(bo, vote, bos_move)
        paths = vote, f"/classes/{class_id}/vote", "/assignments"
        return [x.content for x in replies + [x.get(y) for x in (ann, teacher) for y in paths]]

    before = all_that_is_sent("123")
    site.sql("UPDATE votes SET record = replace(record, '\"123\"', '\"312\"')")
    assert '"312"' in site.sql("SELECT record FROM votes")[0][0]
    change_answers(monkeypatch, best=("456",), why="?", picture=None)
    assert all_that_is_sent("456") == before
    assert bars(teacher, vote) == [(["456"], 1, "right"), (["123"], 1, "wrong")]


def test_where_the_coach_only_estimates_nobody_is_wrong(
    school, teacher, class_id, start, monkeypatch
):
    coach = type(registry.unprepared_coach("hitblow"))
    judge = coach.judge
    monkeypatch.setattr(coach, "judge", lambda *asked: replace(judge(*asked), exact=False))
    vote, moves = start(OPENING), ["612", "613", "614", "615", "621", "623", "623"]
    for number, move in enumerate(moves):
        cast(last := school.student(f"S{number}", class_id), vote, move)
    shown = bars(teacher, vote)
    assert {mark for _moves, _count, mark in shown} <= {None, "advised"}
    assert len(shown) == MOST_BARS
    assert (["623"], 2) in [bar[:2] for bar in shown]
    assert (shown[-1][0], sum(count for _moves, count, _mark in shown)) == ([], len(moves))
    assert last.see(vote)["solution"] is None
    assert last.see(vote)["advice"] == teacher.see(vote)["advice"] is not None


def test_a_vote_is_replaced_ended_or_forgotten(site, school, teacher, class_id, start):
    ann, current = school.student("Ann", class_id), f"/classes/{class_id}/vote"
    cast(ann, old := start(), "123")
    new = start()
    assert cast(ann, old, "123").status_code == 404
    assert ann.see(current)["voted"] == 0
    cast(ann, new, "123")
    site.time += VOTE_SECONDS
    assert ann.see(current)["id"] is None
    site.client.delete(f"/api{new}", headers=teacher.headers)
    assert site.sql("SELECT id FROM votes UNION SELECT move FROM ballots") == []


def test_a_ballot_follows_its_student(site, school, teacher, class_id, start):
    gus, vote = school.guest("Gus", class_id), start()
    ann, bo, cy = (school.student(name, class_id) for name in ("Ann", "Bo", "Cy"))
    for student in gus, bo, cy:
        cast(student, vote, "123")
    gus.post("/sessions/slip", code=school.slip(ann))
    assert json.loads(exported(teacher, class_id, ann)["student.json"])["ballot"] == "123"
    students = f"/classes/{class_id}/students"
    assert teacher.post(f"{students}/{bo.id}/erasure", whole=True).is_success
    site.client.delete(f"/api{students}/{cy.id}", headers=teacher.headers)
    assert bars(teacher, vote) == [(["123"], 1, "right")]
    assert site.sql("SELECT * FROM ballots WHERE player_id = ?", bo.id) == []
