"""Setting assignments, and which games they count."""

from pathlib import Path

import pytest

from facedown import registry
from facedown.classroom.assignments.attempts import Verdict
from facedown.tables import room
from tests.classroom.assigning import (
    BEAT,
    DAY,
    DEAL,
    LOSS,
    assign,
    change,
    miss,
    seen,
    start,
    store_loss,
    try_to_set,
    verdicts,
    win,
)
from tests.classroom.assigning import no_reviews as no_reviews
from tests.server.site import play_on
from tests.tables.clustered.cluster import eventually

WHICH_HAND = Path(__file__).parents[2] / "examples/games/which_hand.py"


@pytest.fixture
def ada(school, class_id):
    return school.student("Ada", class_id)


def texts(*wanted):
    return [verdict.value for verdict in wanted]


def test_a_win_counts_however_it_was_started_and_only_against_a_strong_enough_level(
    school, teacher, class_id, ada
):
    bob, _idle = school.student("Bob", class_id), school.guest("Eve", class_id)
    task = assign(teacher, class_id, BEAT)
    win(ada, ada.open("hitblow", opponent="random"))
    assert teacher.see(f"/classes/{class_id}/assignments")["assignments"][0]["done"] == 0
    won = win(ada, ada.open("hitblow", opponent="classic"))
    table = start(bob, task)
    assert start(bob, task) == table
    assert f"/tables/{seen(bob, task)['progress']['playing']}" == table
    assert bob.get(f"{table}/hint").status_code == 403
    win(bob, table)
    assert start(bob, task) != table

    assert verdicts(ada, task) == texts(Verdict.OTHER_OPPONENT, Verdict.COUNTS)
    rows = teacher.see(task)["students"]
    assert [(x["name"], x["marks"]) for x in rows] == [("Ada", [1]), ("Bob", [1]), ("Eve", [0])]
    assert f"/tables/{rows[0]['progress']['games'][0]['table']}" == won
    assert teacher.see(f"/classes/{class_id}/assignments")["assignments"][0]["done"] == 2


def test_a_game_counts_only_in_time_and_under_the_same_rules(site, teacher, class_id, ada):
    early = ada.open("hitblow", opponent="classic")
    site.time += 1
    task = assign(teacher, class_id, BEAT, options={"tries": 1})
    rules = {"opponent": "classic", "options": {"tries": 1}}
    win(ada, early)
    win(ada, ada.open("hitblow", opponent="classic"))
    miss(ada, ada.open("hitblow", **rules))
    site.time += 1
    play_on(ada.open("hitblow", **rules, seat=1), ada)
    site.time += 1
    late = ada.open("hitblow", **rules)
    site.time += DAY
    win(ada, late)
    win(ada, ada.open("hitblow", **rules))
    assert verdicts(ada, task) == texts(
        Verdict.EARLY, Verdict.OTHER_RULES, Verdict.NOT_WON, Verdict.OTHER_SEAT, Verdict.LATE
    )
    assert ada.post(f"{task}/play").json()["detail"] == "The deadline has passed."
    assert not seen(ada, task)["may_play"]

    assert change(teacher, task, deadline="2027-01-17T09:00").status_code == 200
    assert verdicts(ada, task)[-2:] == texts(Verdict.COUNTS, Verdict.COUNTS)


def test_the_name_of_a_preset_is_no_part_of_the_rules(teacher, class_id, ada):
    task = assign(teacher, class_id, BEAT, options={"preset": "hitblow"})
    usual = seen(ada, task)["options"]
    other = registry.spec("hitblow").game.schema.presets[-1].name
    assert other != "hitblow"
    win(ada, ada.open("hitblow", opponent="classic", options={"preset": other, **usual}))
    assert verdicts(ada, task) == texts(Verdict.COUNTS)


def test_help_counts_only_if_the_teacher_allows_hints(site, teacher, class_id, ada, monkeypatch):
    monkeypatch.setattr(room, "STAND_IN_PACE", 0)
    task, low_loss = assign(teacher, class_id, BEAT), assign(teacher, class_id, LOSS)
    hinted = ada.open("hitblow", opponent="classic")
    assert ada.get(f"{hinted}/hint").status_code == 200
    win(ada, hinted, loss=0)
    handed = ada.open("hitblow", opponent="classic")
    ada.post(f"{handed}/stand-in", agent="classic")
    eventually(lambda: ada.see(handed)["result"])
    site.time += 1
    record = ada.get(f"{hinted}/record").content
    url = "/api/films/play?step=1&opponent=classic"
    copy = site.client.post(url, content=record, headers=ada.headers).json()["id"]
    win(ada, f"/tables/{copy}", loss=0)
    assert verdicts(ada, task) == texts(Verdict.HELPED, Verdict.STAND_IN, Verdict.PLAYED_ON)

    for each in (task, low_loss):
        change(teacher, each, hints=True)
    assert verdicts(ada, task) == texts(Verdict.COUNTS) * 3
    assert verdicts(ada, low_loss) == texts(Verdict.COUNTS, Verdict.STAND_IN, Verdict.PLAYED_ON)


def test_a_low_loss_needs_whole_reviewed_games(site, teacher, class_id, ada):
    task = assign(teacher, class_id, LOSS)
    resigned = start(ada, task)
    miss(ada, resigned)
    ada.move(resigned, "resign")
    store_loss(site, resigned, 0)
    site.time += 1
    win(ada, start(ada, task), loss=0.11)
    win(ada, start(ada, task), loss=0.1)
    waiting = win(ada, start(ada, task))
    assert verdicts(ada, task) == texts(
        Verdict.CUT_SHORT, Verdict.HIGH_LOSS, Verdict.COUNTS, Verdict.REVIEWING
    )
    assert [x["loss"] for x in seen(ada, task)["progress"]["games"]] == [None, 0.1, 0.11, None]
    book = teacher.see(f"/classes/{class_id}/gradebook")
    assert (book["students"][0]["marks"], book["pending"]) == ([None, 1], 1)

    store_loss(site, waiting, 0)
    assert teacher.see(task)["students"][0]["marks"] == [1, 2]


def test_bad_assignments_are_refused_and_change_nothing(site, teacher, class_id):
    task = assign(teacher, class_id, BEAT)
    before = site.sql("select * from assignments")
    for body in (
        {"title": " "},
        {"title": "x" * 101},
        {"deadline": "2027-01-15T09:00"},
        {"deadline": "2227-01-15T09:00"},
        {"deadline": "2027-03-28T02:30"},
    ):
        assert try_to_set(teacher, class_id, BEAT, **body).status_code == 422, body
        assert change(teacher, task, hints=True, **body).status_code == 422, body
    for wanted, body in (
        (BEAT, {"game": "chess"}),
        (BEAT, {"options": {"tries": 0}}),
        (BEAT | {"opponent": "human"}, {}),
        (BEAT | {"kind": "essay"}, {}),
        (LOSS | {"games": 0}, {}),
        (LOSS | {"loss": -1}, {}),
        (DEAL | {"seat": None}, {}),
    ):
        assert try_to_set(teacher, class_id, wanted, **body).status_code == 422, (wanted, body)
    assert site.sql("select * from assignments") == before


def test_an_assignment_is_reached_only_through_its_own_class(school, teacher, class_id):
    task, other = assign(teacher, class_id, BEAT), school.teacher("Otto")
    elsewhere = task.replace(class_id, school.new_class(other, "Logic"))
    assert other.get(elsewhere).status_code == 404
    assert change(other, elsewhere, title="Mine").status_code == 404
    assert other.site.client.delete(f"/api{elsewhere}", headers=other.headers).status_code == 404
    assert school.student("Bob", "class-Logic").post(f"{elsewhere}/play").status_code == 404


def test_the_home_page_lists_open_work_in_current_classes(site, school, teacher, class_id, ada):
    assign(teacher, class_id, BEAT, title="Past", deadline="2027-01-15T09:01")
    assign(teacher, class_id, DEAL, title="Open")
    site.time += 60
    event = teacher.post(f"/classes/{class_id}/events", game="hitblow", minutes=5).json()["id"]
    (work,) = ada.see("/assignments")["classes"]
    assert ([x["title"] for x in work["assignments"]], work["event"]) == (["Open"], event)
    assert school.guest("Eve").see("/assignments") == {"classes": []}
    site.sql("update classes set archived = 1")
    assert ada.see("/assignments") == {"classes": []}


def test_progress_outlives_a_change_to_a_games_file(site, teacher, class_id, ada, tmp_path):
    edited = tmp_path / "which_hand.py"
    edited.write_text(WHICH_HAND.read_text().replace("2 in t.wins", "max(t.wins) == 2"))
    name = registry.load(WHICH_HAND)
    try:
        task = assign(teacher, class_id, DEAL, game=name)
        other = assign(teacher, class_id, BEAT | {"opponent": "random"}, game=name)
        play_on(start(ada, task), ada)
        registry.load(edited)
        assert "has changed" in ada.post(f"{other}/play").json()["detail"]
        assert "has changed" in seen(ada, other)["obstacle"]
        site.time += 1
        play_on(ada.open(name, opponent="random"), ada)
        assert verdicts(ada, other)[-1] == Verdict.OTHER_RULES.value
    finally:
        registry.forget(name)
    assert "There is no game" in seen(ada, other)["obstacle"]
    assert verdicts(ada, task) == texts(Verdict.COUNTS)
    assert teacher.get(f"/classes/{class_id}/gradebook.csv").status_code == 200


def test_the_form_is_told_the_unit_and_a_figure(teacher, class_id):
    scale = teacher.post(f"/classes/{class_id}/loss-scale", game="seabattle").json()
    assert scale == {"unit": "Chance of a hit", "percent": True, "suggested": 0.025}
