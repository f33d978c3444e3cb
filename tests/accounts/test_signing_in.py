import asyncio
import threading
from contextlib import AsyncExitStack

import pytest

from facedown.accounts import models, passwords
from facedown.accounts.enrolment import reset_password
from facedown.accounts.service import DAY, GUEST_TOKEN_LIFE, RECHECK_AFTER, TOKEN_LIFE
from facedown.cli import user_admin
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.environment import Environment
from facedown.errors import UnknownToken
from facedown.server.services import Services
from facedown.tables import models as table_models
from tests.server.site import Guest

REAL_HASHER = passwords.HASHER


def attempt(site, student_id="007", password="ada-secret", holding=None):
    body = {"student_id": student_id, "password": password}
    return site.client.post("/api/sessions", json=body, headers=holding and holding.headers)


def signed_in(site, *credentials, holding=None):
    return Guest(site, attempt(site, *credentials, holding=holding).json()["token"])


def test_a_student_signs_in_however_the_keyboard_types_the_id(site):
    roles = {"teacher": False, "in_class": False, "slip": False}
    assert signed_in(site, " ００７ ").see("/me") == {"name": "Ada", "student_id": "007", **roles}
    assert attempt(site, "S8", "bob-secret").json()["student_id"] == "s8"


def test_letter_case_is_ignored_in_any_script_on_any_database(enrol, any_database, capsys):
    enrol("student_id,name\nИТ-101,Ян\n", any_database)
    user_admin.reset("ит-101", any_database)
    assert "Ян (ИТ-101)" in capsys.readouterr().err


def test_two_stored_ids_that_differ_only_in_case_both_sign_in(site, enrol, capsys):
    site.sql("UPDATE accounts SET student_id = 'ИТ-101' WHERE student_id = '007'")
    site.sql("UPDATE accounts SET student_id = 'ит-101' WHERE student_id = 's8'")
    site.restart()
    enrol("student_id,name\nИТ-101,Ada\n")
    assert "Renamed: 0. Unchanged: 1." in capsys.readouterr().out
    assert attempt(site, "ИТ-101", "ada-secret").json()["name"] == "Ada"
    assert attempt(site, "ит-101", "bob-secret").json()["name"] == "Bob"


@pytest.mark.parametrize("student_id", ["7", "", "\0", "' OR 1=1 --"])
def test_an_unknown_id_is_refused_as_a_wrong_password_is(site, student_id):
    unknown, wrong = attempt(site, student_id), attempt(site, password="no")
    assert (unknown.status_code, unknown.text) == (401, wrong.text)


def test_an_unknown_id_costs_a_hash_on_the_password_threads(site, monkeypatch):
    threads = []

    class Spy:
        def hash(self, password):
            threads.append(threading.current_thread().name.partition("_")[0])

    monkeypatch.setattr(passwords, "HASHER", Spy())
    assert attempt(site, "nobody").status_code == 401
    assert threads == ["facedown-password"]


def test_only_hashes_are_stored(site):
    token = signed_in(site).token
    stored = str(site.sql("SELECT * FROM tokens") + site.sql("SELECT * FROM accounts"))
    assert token not in stored
    assert "ada-secret" not in stored
    assert REAL_HASHER.hash("x").startswith("$argon2id$v=19$m=19456,t=2,p=1$")


def test_signing_out_ends_only_that_token(site):
    phone, laptop = signed_in(site), signed_in(site)
    assert site.client.delete("/api/sessions/current", headers=phone.headers).status_code == 204
    assert (phone.get("/me").status_code, laptop.get("/me").status_code) == (401, 200)
    assert attempt(site, holding=phone).status_code == 200


def test_a_new_password_ends_all_older_tokens(site):
    phone, laptop = signed_in(site), signed_in(site)
    assert phone.post("/me/password", old="wrong", new="long enough").status_code == 401
    assert phone.post("/me/password", old="ada-secret", new="short").status_code == 422
    token = phone.post("/me/password", old="ada-secret", new="long enough").json()["token"]
    assert [x.get("/me").status_code for x in (phone, laptop, Guest(site, token))] == [
        401,
        401,
        200,
    ]
    assert attempt(site).status_code == 401
    assert attempt(site, password="long enough").status_code == 200


def test_a_guest_has_a_name_to_change_and_an_account_a_password(site):
    eve = site.guest("Eve")
    assert eve.post("/me/name", name=" Eva ").json() == {"name": "Eva", "student_id": None}
    assert eve.post("/me/password", old="", new="long enough").status_code == 403
    assert signed_in(site).post("/me/name", name="Bob").status_code == 403
    site.restart()
    assert eve.see("/me")["name"] == "Eva"


def test_a_reset_from_the_command_line_reaches_a_running_server(site, capsys):
    ada = signed_in(site)
    capsys.readouterr()
    user_admin.reset("007", f"sqlite:///{site.file}")
    site.time += RECHECK_AFTER / 4
    assert attempt(site, password=capsys.readouterr().out.strip()).status_code == 200
    site.time += RECHECK_AFTER
    assert ada.get("/me").status_code == 401


def test_a_reset_during_a_sign_in_leaves_no_token(site, monkeypatch):
    matches = passwords.matches

    async def overtaken(password, stored):
        await reset_password(site.services.database, "007")
        return await matches(password, stored)

    monkeypatch.setattr(passwords, "matches", overtaken)
    assert attempt(site).status_code == 401
    assert site.sql("SELECT * FROM tokens") == []


def test_a_token_in_use_is_not_looked_up_again(site, monkeypatch):
    ada = signed_in(site)
    monkeypatch.delattr(models, "token")
    assert ada.see("/me")["name"] == "Ada"


def test_a_token_lasts_while_it_is_used_and_is_swept_when_it_is_not(site):
    busy, idle, start = site.guest("Eve"), signed_in(site), site.time
    site.time += DAY / 2
    busy.see("/me")
    assert site.sql("SELECT renewed FROM tokens") == [(None,), (None,)]
    site.time = start + TOKEN_LIFE - 1
    busy.see("/me")
    site.time += DAY
    assert (busy.get("/me").status_code, idle.get("/me").status_code) == (200, 401)
    site.time = start + GUEST_TOKEN_LIFE + DAY
    site.guest("Kim")
    assert site.sql("SELECT count(*) FROM tokens") == [(2,)]


def test_a_guest_can_come_back_after_a_year(site):
    eve = site.guest("Eve")
    site.time += 365 * DAY
    site.guest("Kim")
    assert eve.see("/me")["name"] == "Eve"
    site.time += GUEST_TOKEN_LIFE + 1
    assert eve.get("/me").status_code == 401


def test_a_sign_out_reaches_another_process(postgres, enrol):
    url = postgres.new_database()
    enrol("student_id,name,password\n007,Ada,ada-secret\n", url)

    async def run():
        still = Environment(now=lambda: 0.0)  # So that only an event can end the trust in a token.
        here, there = (Services(Database(open_engine(url)), still) for _ in range(2))
        async with AsyncExitStack() as stack, asyncio.timeout(20):
            for services in (here, there):
                await stack.enter_async_context(services.running())
            token, _ = await here.players.sign_in("007", "ada-secret", "")
            assert (await there.players.holder_of(token)).name == "Ada"
            await here.players.sign_out(token)
            while True:
                await there.players.holder_of(token)
                await asyncio.sleep(0.01)

    with pytest.raises(UnknownToken):
        asyncio.run(run())


def test_a_guest_who_signs_in_keeps_games_and_discoveries(site):
    eve = site.guest("Eve")
    path = eve.open(friend=site.guest("Kim"))
    site.sql("INSERT INTO discoveries SELECT id, 'arena', 'Nan', 0 FROM players WHERE name = 'Eve'")
    ada = signed_in(site, holding=eve)
    assert (ada.see(path)["seat"], ada.see(path)["players"][0]["name"]) == (0, "Ada")
    assert ada.move(path, "draw").status_code == 200
    player = site.client.portal.call(site.services.players.holder_of, ada.token)
    assert player.discovered("arena") == ("Nan",)


@pytest.mark.parametrize("racing", [False, True])
def test_signing_in_never_puts_one_player_in_both_seats(site, monkeypatch, racing):
    eve, ada = site.guest("Eve"), signed_in(site)
    path = eve.open(friend=ada)
    seats_of, unseen = table_models.seats_of, [[]] if racing else []

    async def late(*whose):
        return unseen.pop() if unseen else await seats_of(*whose)

    monkeypatch.setattr(table_models, "seats_of", late)
    signed_in(site, holding=eve)
    assert (eve.see(path)["seat"], ada.see(path)["seat"]) == (0, 1)


def test_an_account_is_never_merged_into_another(site):
    ada = signed_in(site)
    path = ada.open()
    bob = signed_in(site, "s8", "bob-secret", holding=ada)
    assert (ada.see(path)["seat"], bob.see(path)["seat"]) == (0, None)
