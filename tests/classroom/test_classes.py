import asyncio

import pytest

from facedown.accounts import throttle


@pytest.fixture
def made(teacher):
    return teacher.post("/classes", name="Logic", time_zone="Asia/Tokyo").json()


def delete(person, path):
    return person.site.client.delete(f"/api{path}", headers=person.headers)


def names_in(teacher, class_id):
    return [x["name"] for x in teacher.see(f"/classes/{class_id}/students")["students"]]


@pytest.mark.parametrize(("name", "zone"), [(" ", "UTC"), ("A", "Mars/Base"), ("A", "../UTC")])
def test_a_class_needs_a_name_and_a_real_time_zone(teacher, name, zone):
    assert teacher.post("/classes", name=name, time_zone=zone).status_code == 422


def test_a_code_is_typed_in_any_way_and_only_teachers_are_shown_it(school, teacher, made):
    gus = school.guest("Gus")
    typed = made["join_code"].lower().replace("-", " ")
    assert gus.see(f"/join-codes/{typed}") == {"name": "Logic"}
    for person in (gus, gus, teacher):
        assert person.post(f"/join-codes/{typed}").status_code == 200
    assert gus.see("/classes")["classes"] == [made | {"role": "student", "join_code": None}]
    (member,) = teacher.see(f"/classes/{made['id']}/students")["students"]
    assert (member["name"], member["student_id"]) == ("Gus", None)
    assert teacher.see(f"/classes/{made['id']}/share")["url"].endswith(
        f"/class/{made['join_code']}"
    )


@pytest.mark.parametrize("end", ["renew", "close", "archive"])
def test_an_ended_code_lets_nobody_in(school, teacher, made, end):
    path = f"/classes/{made['id']}"
    if end == "close":
        delete(teacher, f"{path}/join-code")
    else:
        teacher.post(f"{path}/{'join-code' if end == 'renew' else end}")
    assert school.guest("Gus").post(f"/join-codes/{made['join_code']}").status_code == 422


def test_guessed_codes_wait_even_for_new_guests(school, made, monkeypatch):
    waits, sleep = [], asyncio.sleep

    class Clock:
        Lock = asyncio.Lock

        @staticmethod
        async def sleep(seconds):
            waits.append(seconds)
            await sleep(0)

    monkeypatch.setattr(throttle, "asyncio", Clock)
    for guess in range(8):
        assert school.guest("Eve").get(f"/join-codes/BBBB-BBB{guess}").status_code == 422
    assert waits == [0, 0, 0, 0, 0, 1, 2, 4]
    assert school.guest("Gus").post(f"/join-codes/{made['join_code']}").status_code == 200


def test_an_archived_class_is_read_only_until_it_is_restored(teacher, made):
    path, settings = f"/classes/{made['id']}", {"name": "Sets", "time_zone": "UTC"}
    teacher.post(f"{path}/archive")
    assert teacher.post(f"{path}/settings", **settings).status_code == 409
    teacher.post(f"{path}/restore")
    teacher.post(f"{path}/settings", **settings)
    assert teacher.see(path) == made | settings | {"join_code": None}


def test_existing_accounts_are_chosen_but_no_guest(school, teacher, class_id):
    ann, gus, path = school.student("Ann"), school.guest("Gus"), f"/classes/{class_id}"
    assert [x["id"] for x in teacher.see(f"{path}/accounts")["accounts"]] == [ann.id]
    assert teacher.post(f"{path}/students", students=[ann.id, gus.id]).status_code == 422
    assert teacher.post(f"{path}/students", students=[ann.id]).status_code == 204
    assert names_in(teacher, class_id) == ["Ann"]
    assert delete(teacher, f"{path}/students/{ann.id}").status_code == 204
    assert ann.see("/classes")["classes"] == []


def test_a_new_name_reaches_old_games_and_nicknames_stay_unique(school, teacher, class_id):
    ann, bo = school.student("Ann", class_id), school.student("Bo", class_id)
    table, path = ann.open(friend=bo), f"/classes/{class_id}/students/{ann.id}/names"
    assert teacher.post(path, name="Anna", nickname="nick bo").status_code == 422
    assert teacher.post(path, name="Anna", nickname="Star").status_code == 204
    assert bo.see(table)["players"][0]["name"] == ann.see("/me")["name"] == "Anna"


def test_a_refusal_from_a_transaction_is_translated(site, school, teacher, class_id):
    path = f"/api/classes/{class_id}/students/{school.guest('Gus', class_id).id}/reset"
    reply = site.client.post(path, headers=teacher.headers | {"Accept-Language": "ru"})
    assert reply.status_code == 422
    assert not reply.json()["detail"].isascii()


def test_a_guest_who_signs_in_keeps_their_classes_once_each(site, school, teacher, class_id, made):
    ann, gus = school.student("Ann", class_id), school.guest("Gus", class_id)
    gus.post(f"/join-codes/{made['join_code']}")
    assert gus.post("/sessions/slip", code=school.slip(ann)).status_code == 200
    assert names_in(teacher, class_id) == names_in(teacher, made["id"]) == ["Ann"]
    assert not site.sql("SELECT * FROM players WHERE name = 'Gus'")
