"""One attempt each at the same secret, which stays closed until the deadline."""

from functools import partial

import pytest

from facedown.classroom.assignments import service
from facedown.classroom.assignments.attempts import Verdict
from tests.classroom.assigning import (
    DAY,
    DEAL,
    assign,
    change,
    code_at,
    miss,
    seen,
    start,
    store_loss,
    verdicts,
    win,
)
from tests.classroom.assigning import no_reviews as no_reviews
from tests.classroom.school import School
from tests.server.site import SHORT_GAMES, Guest, Site, play_on
from tests.tables.clustered.cluster import Cluster, at_once


@pytest.fixture
def ada(school, class_id):
    return school.student("Ada", class_id)


def test_everyone_has_one_attempt_at_the_same_code(site, school, teacher, class_id, ada):
    bob, _idle = school.student("Bob", class_id), school.student("Cy", class_id)
    task = assign(teacher, class_id, DEAL)
    hers, his = start(ada, task), start(bob, task)
    assert code_at(site, hers) == code_at(site, his)
    win(ada, hers, loss=0.25)
    miss(bob, his)
    bob.move(his, "resign")
    store_loss(site, his, 0)
    site.restart()
    assert (start(ada, task), start(bob, task)) == (hers, his)
    assert not seen(bob, task)["may_play"]
    assert [x["marks"] for x in teacher.see(task)["students"]] == [[1, 0.25], [0, None], [None] * 2]
    assert code_at(site, start(ada, assign(teacher, class_id, DEAL))) != code_at(site, hers)


def test_the_secret_follows_the_deadline_and_is_not_closed_again(site, teacher, class_id, ada):
    task = assign(teacher, class_id, DEAL)
    record = f"{win(ada, start(ada, task))}/record"
    assert change(teacher, task, deadline="2027-01-17T09:00").status_code == 200
    site.time += DAY
    assert ada.get(record).status_code == 409
    assert change(teacher, task, deadline="2027-01-16T10:00").status_code == 200
    assert ada.get(record).status_code == 409
    site.time += 3600
    assert ada.get(record).status_code == 200
    assert change(teacher, task, deadline="2027-01-20T09:00").status_code == 409
    assert change(teacher, task, title="New", deadline="2027-01-16T10:00").json()["title"] == "New"


def test_a_deal_that_nobody_played_can_reopen_and_a_deleted_one_opens(site, teacher, class_id, ada):
    task = assign(teacher, class_id, DEAL)
    site.time += DAY
    assert change(teacher, task, deadline="2027-01-20T09:00").status_code == 200
    table = win(ada, start(ada, task))
    assert site.client.delete(f"/api{task}", headers=teacher.headers).status_code == 204
    assert ada.get(f"{table}/record").status_code == 200
    assert ada.post(f"{task}/play").status_code == 404


def test_hints_that_were_offered_do_not_cost_the_one_attempt(teacher, class_id, ada):
    task = assign(teacher, class_id, DEAL, hints=True)
    table = start(ada, task)
    assert ada.get(f"{table}/hint").status_code == 200
    change(teacher, task, hints=False)
    win(ada, table)
    assert verdicts(ada, task) == [Verdict.COUNTS.value]


def test_a_guest_cannot_scout_the_deal(site, school, teacher, class_id, ada):
    known = school.guest("Known", class_id)
    usual, with_guests = (assign(teacher, class_id, DEAL | x) for x in ({}, {"guests": True}))
    site.time += 1
    scout = school.guest("Scout", class_id)
    for guest, task in ((known, usual), (scout, usual), (scout, with_guests)):
        assert guest.post(f"{task}/play").status_code == 403
        assert "Sign in" in seen(guest, task)["obstacle"]

    known.move(start(known, with_guests), "resign")
    site.time += 1
    win(ada, start(ada, with_guests))
    assert known.post("/sessions/slip", code=school.slip(ada)).status_code == 200
    assert verdicts(ada, with_guests) == [Verdict.CUT_SHORT.value, Verdict.SECOND_ATTEMPT.value]


@pytest.mark.parametrize("game", ["hitblow", "seabattle"])
def test_twins_are_sent_the_same_until_they_meet_the_secret(game, tmp_path, monkeypatch):
    def sent(seed):
        monkeypatch.setattr(service, "new_seed", lambda: seed)
        with Site(tmp_path / f"{seed}.db") as site:
            school = School(site)
            class_id = school.new_class(teacher := school.teacher("Tess"))
            ada, bob = (school.student(name, class_id) for name in ("Ada", "Bob"))
            task = assign(
                teacher,
                class_id,
                DEAL,
                game=game,
                options=SHORT_GAMES[game] if game == "seabattle" else {},
            )
            play_on(his := start(bob, task), bob)
            replies = [ada.get("/assignments"), ada.post(f"{task}/play")]
            hers = start(ada, task)
            replies.append(ada.move(hers, "resign"))
            ends = ("", "/record", "/film", "/review")
            replies += [ada.get(table + end) for table in (hers, his) for end in ends]
            replies += [ada.get(f"/classes/{class_id}/assignments"), ada.get("/assignments")]
            secret = site.sql("select line from entries where line like '%\"seat\": 1%'")[0]
            return secret, [(reply.status_code, reply.content) for reply in replies]

    (first, shown), (second, shown_to_twin) = sent("one"), sent("two")
    assert first != second
    assert shown == shown_to_twin


def test_two_processes_open_one_table_between_them(postgres):
    with Cluster(postgres.new_database(), 2) as cluster:
        school = School(cluster.first)
        class_id = school.new_class(teacher := school.teacher("Tess"))
        task = assign(teacher, class_id, DEAL)
        for name in ("Ada", "Bob", "Cy"):
            token = school.student(name, class_id).token
            taps = [partial(start, Guest(server, token), task) for server in cluster.servers * 2]
            (table,) = set(at_once(*taps))
            Guest(cluster.last, token).move(table, "resign")
        book = teacher.see(f"/classes/{class_id}/gradebook")
        assert [x["marks"] for x in book["students"]] == [[0, None]] * 3
        assert teacher.get(f"/classes/{class_id}/assignments/%00").status_code == 404
