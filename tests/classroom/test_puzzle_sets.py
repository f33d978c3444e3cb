import json
from pathlib import Path

from facedown import registry
from facedown.engine.puzzles import Difficulty
from tests.classroom.assigning import DAY, TOMORROW, change, seen, try_to_set
from tests.classroom.puzzling import (
    ONE_FITS,
    OPTIONS,
    assign_set,
    change_answers,
    first_guess,
    fitting,
    guessing,
    miss,
    send_position,
    solve,
)
from tests.classroom.puzzling import known_puzzles as known_puzzles
from tests.classroom.puzzling import shared_site as shared_site
from tests.classroom.puzzling import site as site
from tests.classroom.test_personal_data import enrol, exported

TERMS = {"title": "Find it", "deadline": TOMORROW}


def as_assignment(puzzles):
    return puzzles.replace("/puzzles/", "/assignments/")


def marks(teacher, class_id):
    book = teacher.see(f"/classes/{class_id}/gradebook")
    return {row["name"]: row["marks"] for row in book["students"]}


def test_the_teacher_sees_who_missed_which_with_the_disguises_off(site, school, teacher, class_id):
    ann, bo, cy, _dee = (school.student(x, class_id) for x in ("Ann", "Bo", "Cy", "Dee"))
    puzzles = assign_set(teacher, class_id)
    first, second = f"{puzzles}/1", f"{puzzles}/2"
    codes = [fitting(x.see(first)["question"]["view"]) for x in (teacher, ann, bo, cy)]
    assert len({code for [code] in codes}) == 4

    assert solve(ann, first).json()["is_right"]
    assert solve(ann, second).json()["is_right"]
    for student in bo, cy:
        verdict = miss(student, first).json()
        assert (verdict["is_right"], verdict["move"]) == (False, first_guess(student, first))
    site.restart()
    assert solve(cy, first).json() == verdict == cy.see(first)["solution"]

    report, wrong = teacher.see(puzzles), first_guess(teacher, first)
    assert report["puzzles"] == [
        {"tried": 3, "missed": 2, "commonest": {"said": wrong, "count": 2}},
        {"tried": 1, "missed": 0, "commonest": None},
    ]
    grid = [[x and x["is_right"] for x in row["attempts"]] for row in report["students"]]
    assert grid == [[True, True], [False, None], [False, None], [None, None]]
    assert teacher.see(f"{first}?student={bo.id}")["solution"]["move"] == wrong
    assert marks(teacher, class_id) == {"Ann": [2], "Bo": [0], "Cy": [0], "Dee": [None]}
    cards = [seen(x, as_assignment(puzzles)) for x in (ann, bo)]
    assert [(x["may_play"], x["progress"]["count"]) for x in cards] == [(False, 2), (True, 1)]
    assert len(cards[0]["labels"]) == 1


def test_only_a_legal_move_before_the_deadline_is_an_attempt(site, school, teacher, class_id):
    ann, puzzles = school.student("Ann", class_id), assign_set(teacher, class_id)
    first = f"{puzzles}/1"
    for move in "", "1", "resign", "\0":
        assert ann.post(first, move=move).is_client_error
    assert ann.get(f"{puzzles}/3").status_code == 404
    assert ann.post(f"{as_assignment(puzzles)}/play").status_code == 409
    site.time += 2 * DAY
    assert solve(ann, first).status_code == 409
    assert ann.see(first)["solution"] is None
    assert change(teacher, as_assignment(puzzles), deadline="2027-02-01T09:00").is_success
    assert solve(ann, first).json()["is_right"]


def test_a_set_that_cannot_be_made_is_refused(site, teacher, class_id):
    tiny = {"length": 2, "symbols": 2}
    for task, options, words in (
        (ONE_FITS | {"theme": "chess"}, OPTIONS, "There is no theme"),
        (ONE_FITS | {"count": 21}, OPTIONS, "count"),
        ({"kind": "puzzles", "count": 3}, tiny, "too few such puzzles"),
        ({"kind": "position"}, OPTIONS, "task"),
    ):
        reply = try_to_set(teacher, class_id, task, options=options)
        assert reply.is_client_error
        assert words in reply.text
    assert site.sql("SELECT * FROM assignments") == []


def test_nothing_before_an_attempt_depends_on_the_answer(
    site, school, teacher, class_id, monkeypatch
):
    ann, bo = school.student("Ann", class_id), school.student("Bo", class_id)
    puzzles = assign_set(teacher, class_id, {**ONE_FITS, "count": 1, "theme": "fit-and-split"})
    first = f"{puzzles}/1"

    def all_that_ann_gets():
        paths = (
            first,
            f"{first}?student={bo.id}",
            "/assignments",
            f"/classes/{class_id}/assignments",
        )
        return [*(ann.get(x).content for x in paths), ann.post(first, move="1").content]

    before, answer = all_that_ann_gets(), teacher.see(first)["solution"]
    [(record,)] = site.sql("SELECT record FROM set_puzzles")
    header, secret, *guesses = record.splitlines()
    codes = fitting(teacher.see(first)["question"]["view"])
    other = next(code for code in codes if code not in secret)
    twin = "\n".join([header, json.dumps({"seat": 1, "move": other}), *guesses])
    site.sql("UPDATE set_puzzles SET record = ?", twin)
    assert miss(bo, first).is_success
    change_answers(
        monkeypatch, best=(other[::-1],), why="?", theme=None, difficulty=Difficulty.HARD
    )
    assert all_that_ann_gets() == before
    assert teacher.see(first)["solution"] != answer


def test_a_position_from_a_replay_has_no_names_and_no_later_moves(site, school, teacher, class_id):
    ann, record = school.student("Ann", class_id), guessing("123", "231", "312", "456", "123")
    assert send_position(teacher, class_id, "", record, 3).json()["task"]
    made = send_position(teacher, class_id, "/assignment", record, 3, **TERMS).json()
    puzzle = f"/classes/{class_id}/puzzles/{made['id']}/1"
    assert len(ann.see(puzzle)["question"]["view"]["guesses"]) == 2
    assert ann.see(puzzle)["question"]["view"]["secrets"] == [None, None]
    assert "Zenobia" not in str(site.sql("SELECT * FROM set_puzzles"))
    assert solve(ann, puzzle).json()["is_right"]
    assert marks(teacher, class_id) == {"Ann": [1]}


def test_a_position_with_no_proven_move_is_not_assigned(site, teacher, class_id):
    record = guessing("123", "123")
    assert send_position(teacher, class_id, "", record, 1).json() == {"task": None}
    reply = send_position(teacher, class_id, "/assignment", record, 1, **TERMS)
    assert "No move here is proven" in reply.text
    # The choice of the secret, a seat that is not to move, and a game that is over.
    for step, seat in (0, 1), (1, 1), (2, 0):
        assert (
            "no choice" in send_position(teacher, class_id, "/vote", record, step, seat=seat).text
        )
    assert site.sql("SELECT id FROM assignments UNION SELECT id FROM votes") == []


def test_a_guests_earlier_attempt_is_the_one_that_counts(site, school, teacher, class_id):
    gus, ann = school.guest("Gus", class_id), school.student("Ann", class_id)
    puzzles = assign_set(teacher, class_id)
    first, second = f"{puzzles}/1", f"{puzzles}/2"
    miss(gus, first), solve(ann, second)
    site.time += 1
    solve(ann, first), miss(gus, second)
    gus.post("/sessions/slip", code=school.slip(ann))
    shown = ann.see(first)
    assert shown["results"] == [False, True]
    assert shown["solution"]["move"] == first_guess(ann, first)
    assert site.sql("SELECT DISTINCT player_id FROM set_attempts") == [(ann.id,)]


def test_attempts_follow_their_student_and_their_assignment(site, school, teacher, class_id):
    ann, bo, cy = (school.student(name, class_id) for name in ("Ann", "Bo", "Cy"))
    tom, puzzles = school.teacher("Tom"), assign_set(teacher, class_id)
    enrol(tom, school.new_class(tom, "Elsewhere"), bo)
    for student in ann, bo, cy:
        miss(student, f"{puzzles}/1")
    [made] = json.loads(exported(teacher, class_id, ann)["student.json"])["assigned_puzzles"]
    assert (made["number"], made["is_right"]) == (1, False)
    assert (
        json.loads(exported(tom, "class-Elsewhere", bo)["student.json"])["assigned_puzzles"] == []
    )

    students = f"/classes/{class_id}/students"
    site.client.delete(f"/api{students}/{cy.id}", headers=teacher.headers)
    assert teacher.see(puzzles)["puzzles"][0]["tried"] == 2
    enrol(teacher, class_id, cy)
    assert teacher.post(f"{students}/{ann.id}/erasure", whole=True).is_success
    assert teacher.post(f"{students}/{bo.id}/erasure", whole=False).is_success
    assert site.sql("SELECT player_id FROM set_attempts") == [(cy.id,)]
    assert marks(teacher, class_id) == {"Cy": [0]}
    site.client.delete(f"/api{as_assignment(puzzles)}", headers=teacher.headers)
    assert site.sql("SELECT number FROM set_attempts UNION SELECT number FROM set_puzzles") == []


def test_a_game_from_a_file_has_sets_and_votes_and_its_marks_outlive_it(school, teacher, class_id):
    ann = school.student("Ann", class_id)
    game = registry.load(Path(__file__).parents[2] / "examples/games/kuhn_poker.py")
    try:
        registry.coach(registry.open_game(game, {}))
        task = {"kind": "puzzles", "count": 1}
        puzzles = assign_set(teacher, class_id, task, game=game, options={})
        [best] = teacher.see(f"{puzzles}/1")["solution"]["best"]
        assert ann.post(f"{puzzles}/1", move=best).json()["is_right"]
        vote = f"/classes/{class_id}/votes/{teacher.post(f'{puzzles}/1/vote').json()['id']}"
        assert teacher.post(f"{vote}/reveal").is_success
        assert ann.see(vote)["solution"]["best"] == [best]
    finally:
        registry.forget(game)
    assert teacher.see(puzzles)["students"][0]["attempts"] == [{"said": best, "is_right": True}]
    assert seen(ann, as_assignment(puzzles))["obstacle"]
    assert marks(teacher, class_id) == {"Ann": [1]}
