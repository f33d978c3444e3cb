"""A bot assignment's ladder on a server."""

import pytest
from sqlalchemy import func, select

from facedown.classroom.homework.schema import BOTS_CHANGED
from facedown.classroom.ladder import models, planning, schema
from facedown.classroom.ladder.rounds import Round
from facedown.db.events import Event
from facedown.ratings.ladder import FEWEST_ROUNDS
from tests.classroom.assigning import DAY
from tests.classroom.assigning import no_reviews as no_reviews
from tests.classroom.laddering import Ladder, store_game
from tests.classroom.laddering import agents as agents
from tests.classroom.laddering import short_ladders as short_ladders
from tests.classroom.school import School
from tests.classroom.uploading import as_assignment
from tests.tables.clustered.cluster import on_two_servers
from tests.tables.clustered.conftest import cluster as cluster
from tests.tournaments.classes import until

STRONG = {"random": 0.99, "beginner": 0.9, "classic": 0.5}
WEAK = {"random": 0.5, "beginner": 0.1, "classic": 0.01}


@pytest.fixture
def ladder(agents, school, teacher, class_id):
    return Ladder(school, teacher, class_id)


def names(reply):
    return [x["name"] for x in reply["standings"] if x["agent"] is None]


def count(site, table):
    with site.engine.connect() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def send(person, method, path, **body):
    client = person.site.client
    reply = client.request(method, f"/api{path}", json=body or None, headers=person.headers)
    assert reply.is_success, reply.text


def test_bots_are_rated_beside_the_levels_until_the_order_is_settled(ladder, agents):
    ladder.student("Ada", "classic", **STRONG)
    ladder.student("Bob", "random", **WEAK)
    reply = ladder.at_rest()
    rows = {x["name"]: x for x in reply["standings"]}
    assert (reply["status"], reply["played"]) == ("settled", 2 * len(agents.finished))
    assert [x["rank"] for x in reply["standings"]] == sorted(x["rank"] for x in rows.values())
    assert rows["Beginner"]["rating"] == 1500
    assert rows["Bob"]["low"] < rows["Bob"]["rating"] < rows["Bob"]["high"] < 1500
    assert rows["Ada"]["low"] > 1500
    assert min(rows[x]["games"] for x in ("Ada", "Bob")) >= 2 * FEWEST_ROUNDS
    assert sum(x["wins"] - x["losses"] for x in rows.values()) == 0
    assert len(ladder.school.site.sql("select distinct record from ladder_games")) > 8


def test_a_new_version_starts_from_the_last_with_a_wide_interval_and_plays_next(ladder, agents):
    ada = ladder.student("Ada", "random", **WEAK)
    ladder.student("Bob", "classic", **STRONG)
    ladder.at_rest()
    old, rounds = ladder.standing(ada), len(agents.started)
    ladder.hand_in(ada, "classic held")
    until(lambda: agents.started[rounds:])
    new = ladder.standing(ada)
    assert agents.started[rounds][0] == "classic held"
    assert (new["id"], new["previous"], new["games"]) == (old["id"], old["rating"], 0)
    assert new["low"] < old["low"] - 200 < old["high"] + 200 < new["high"]
    assert new["rating"] == old["rating"]
    assert ada.see(f"{ladder.path}/games?bot={old['id']}")["games"] == []


def test_a_slow_bot_gives_way_to_every_other(ladder, agents):
    eve = ladder.student("Eve", "classic slow held")
    until(lambda: agents.held)
    ada = ladder.student("Ada", "random")
    until(lambda: agents.finished and agents.started[-1][0] == "classic slow held")
    assert agents.stopped
    assert ladder.standing(ada)["games"] >= 2 * FEWEST_ROUNDS
    assert ladder.standing(eve)["games"] == 0
    agents.is_released = True
    ladder.at_rest()
    assert ladder.standing(eve)["games"] >= 2 * FEWEST_ROUNDS


def test_a_bot_whose_rounds_always_fail_is_given_up_on(ladder, agents, monkeypatch):
    monkeypatch.setattr(planning, "MOST_SECONDS", 60)
    ladder.student("Eve", "random fatal")
    assert ladder.at_rest()["status"] == "settled"
    assert 3 <= len(agents.started) <= 5  # A plan may be older than the latest failure.


def test_a_closed_ladder_plays_nothing(ladder, agents, teacher, class_id):
    ada = ladder.school.student("Ada", class_id)
    send(teacher, "POST", f"/classes/{class_id}/archive")
    ladder.hand_in(ada, "classic", **STRONG)
    assert (ladder.at_rest()["status"], agents.started) == ("closed", [])
    assert ladder.standing(ada)["rating"] > 1500

    ladder.school.site.time += DAY + models.OVERTIME - 1
    send(teacher, "POST", f"/classes/{class_id}/restore")
    assert ladder.at_rest()["played"] > 0

    ladder.school.site.time += 1
    ladder.hand_in(ada, "random")
    assert (ladder.at_rest()["status"], ladder.standing(ada)["games"]) == ("closed", 0)


def test_the_latest_games_are_kept_and_shown_while_the_ladder_is_on(ladder, monkeypatch):
    monkeypatch.setattr(models, "GAMES_KEPT", 4)
    ada = ladder.student("Ada", "random")
    assert ladder.at_rest()["played"] >= 2 * FEWEST_ROUNDS
    assert count(ada.site, schema.games) == 4
    send(ladder.teacher, "PATCH", as_assignment(ladder.bots), ladder=False)
    assert ada.get(ladder.path).json() == {"detail": "This assignment has no ladder."}


def test_students_and_the_projector_get_no_real_name_unless_the_teacher_says(ladder, teacher):
    ada, bob = ladder.student("Ada", "random"), ladder.school.student("Bob", ladder.class_id)
    game = f"{ladder.path}/games/{ladder.at_rest()['games'][0]['id']}"
    shown = [bob.get(x) for x in (ladder.path, f"{ladder.path}/games", game, f"{game}/film")]
    shown += [teacher.get(f"{ladder.path}/projector"), teacher.get(f"{game}/film?projector=true")]
    for reply in shown:
        assert "Nick Ada" in reply.text
        assert "Ada" not in reply.text.replace("Nick Ada", "")
        assert f'"player_id":"{ada.id}"' not in reply.text
    assert ladder.standing(ada)["player_id"] == ada.id != ladder.standing(ada)["id"]
    assert names(teacher.see(ladder.path)) == ["Ada"]
    send(teacher, "PUT", f"{ladder.path}/nicknames", nicknames=False)
    assert names(bob.see(ladder.path)) == names(teacher.see(f"{ladder.path}/projector")) == ["Ada"]


def test_a_bots_output_is_for_its_author_and_the_teacher(ladder, teacher, site):
    ada, bob = ladder.student("Ada", "random held"), ladder.student("Bob", "random held")
    id = store_game(site.engine, ladder.id, ladder.standing(ada)["id"], site.time)
    outputs = [x.see(f"{ladder.path}/games/{id}")["outputs"] for x in (ada, teacher, bob)]
    own = [{"seat": 0, "cause": "It quit.", "log": "bye"}]
    assert outputs == [own, own, []]


def test_a_removed_student_is_hidden_and_an_erased_one_is_gone(ladder, teacher, class_id, site):
    ada, bob = ladder.student("Ada", "classic"), ladder.student("Bob", "random")
    ladder.at_rest()
    own = ladder.standing(ada)
    game = bob.see(f"{ladder.path}/games?bot={own['id']}")["games"][0]["id"]
    student = f"/classes/{class_id}/students/{ada.id}"
    send(teacher, "DELETE", student)
    assert names(ladder.at_rest()) == ["Bob"]
    assert bob.get(f"{ladder.path}/games/{game}/film").status_code == 404
    send(teacher, "POST", f"/classes/{class_id}/students", students=[ada.id])
    ladder.at_rest()
    assert ladder.standing(ada)["games"] >= own["games"]

    send(teacher, "POST", f"{student}/erasure", whole=True)
    assert names(ladder.at_rest()) == ["Bob"]
    for table in ("ladder_games", "ladder_pairs"):
        assert site.sql(f"select * from {table} where ? in (first_id, second_id)", own["id"]) == []
    late = (ladder.id, [own["id"], f"{ladder.id}/random"], Round((1, 1), games=[None]), 0, str)
    ladder.school.write(models.save_round, *late)

    send(teacher, "DELETE", as_assignment(ladder.bots))
    tables = (schema.ladders, schema.bots, schema.pairs, schema.games)
    assert [count(site, table) for table in tables] == [0, 0, 0, 0]


def test_a_restart_in_the_middle_of_a_round_counts_every_game_once(ladder, agents, site):
    ladder.student("Ada", "classic")
    before = ladder.at_rest()["played"]
    ladder.student("Bob", "random held")
    until(lambda: agents.held)
    site.restart()
    assert ladder.teacher.see(ladder.path)["played"] == before
    agents.is_released = True
    assert before < ladder.at_rest()["played"] == 2 * len(agents.finished)


@on_two_servers
def test_the_rounds_of_two_processes_add_up(agents, cluster):
    cluster.first.time = cluster.time
    school = School(cluster.first)
    teacher = school.teacher("Tess")
    ladder = Ladder(school, teacher, school.new_class(teacher))
    ladder.student("Ada", "classic held")
    until(lambda: len(agents.held) == 2)
    agents.is_released = True
    ladder.at_rest(*cluster.servers)
    # The last fit to be stored may not have seen the other process's last round.
    school.write(lambda transaction: transaction.publish(Event(BOTS_CHANGED)))
    assert ladder.at_rest(*cluster.servers)["played"] == 2 * len(agents.finished)
