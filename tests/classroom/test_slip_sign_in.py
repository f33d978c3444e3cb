"""A slip signs its student in, and never a teacher."""

import asyncio
from functools import partial
from types import SimpleNamespace

from facedown.accounts import models, passwords, throttle
from facedown.accounts.service import RECHECK_AFTER
from facedown.classroom.teachers import slips
from facedown.cli import user_admin
from tests.classroom.school import School
from tests.classroom.test_teachers import invite, signs_in
from tests.server.site import Guest
from tests.tables.clustered.cluster import at_once, on_two_servers
from tests.tables.clustered.conftest import cluster as cluster


def attempt(site, code):
    return site.client.post("/api/sessions/slip", json={"code": code})


def signed_in(site, code):
    return Guest(site, attempt(site, code).json()["token"])


def test_a_code_signs_in_however_it_is_typed_and_is_not_stored(site, school, class_id):
    code = school.slip(school.student("Ada", class_id))
    full_width = "".join(chr(ord(x) + 0xFEE0) if x != "-" else "ー" for x in code)
    roles = {"teacher": False, "in_class": True, "slip": True}
    for typed in (code, f" {code.upper().replace('-', ' ')}\n", full_width):
        assert signed_in(site, typed).see("/me") == {"name": "Ada", "student_id": "ada", **roles}
    assert {attempt(site, x).status_code for x in ("", code[:-1], code + "a", "\0")} == {401}
    stored = b"".join(file.read_bytes() for file in site.file.parent.iterdir())
    assert not any(x.encode() in stored for x in (code, code.replace("-", "")))


def test_a_code_is_a_password_of_its_own_account_only(site, school):
    code, _ = (school.slip(school.student(name)) for name in ("Ada", "Bob"))
    [[placeholder]] = site.sql("SELECT password FROM accounts WHERE student_id = 'ada'")
    tries = [("ada", code), ("bob", code), ("ada", ""), ("ada", placeholder)]
    assert [signs_in(site, *x) for x in tries] == [True, False, False, False]


def test_a_guest_brings_their_games(site, school):
    guest = site.guest("Eve")
    table = guest.open(opponent="classic")
    reply = guest.post("/sessions/slip", code=school.slip(school.student("Ada")))
    assert Guest(site, reply.json()["token"]).see(table)["seat"] == 0


def test_a_new_slip_ends_the_old_one_and_a_reset_ends_everything(site, school):
    ada = school.student("Ada")
    old, new = school.slip(ada), school.slip(ada)
    assert (attempt(site, old).status_code, ada.get("/me").status_code) == (401, 200)
    thief = signed_in(site, new)
    thief = Guest(site, thief.post("/me/password", old=new, new="now it is mine").json()["token"])
    latest = school.slip(ada)
    school.write(slips.revoke, [ada.id])
    assert (thief.get("/me").status_code, attempt(site, latest).status_code) == (401, 401)
    assert not signs_in(site, "ada", "now it is mine")


def test_setting_a_password_takes_the_code_and_ends_the_slip(site, school):
    code = school.slip(school.student("Ada"))
    ada = signed_in(site, code)
    assert ada.post("/me/password", old="", new="felt and brass").status_code == 401
    assert ada.post("/me/password", old=code, new="felt and brass").is_success
    assert signs_in(site, "ada", "felt and brass")
    assert attempt(site, code).status_code == 401


def test_a_reset_during_a_sign_in_leaves_no_token(site, school, monkeypatch):
    ada, slip_holder = school.student("Ada"), models.slip_holder

    async def overtaken(database, digest):
        holder = await slip_holder(database, digest)
        await database.transaction(lambda tx: slips.revoke(tx, [ada.id]))
        return holder

    monkeypatch.setattr(models, "slip_holder", overtaken)
    assert attempt(site, school.slip(ada)).status_code == 401
    assert site.sql("SELECT * FROM tokens") == []


def test_guesses_wait_and_a_whole_class_does_not(site, school, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)
        await asyncio.sleep(0)

    async def all_at_once(codes):
        sign_in = site.services.players.sign_in_by_slip
        return await asyncio.gather(*(sign_in(code, "testclient") for code in codes))

    monkeypatch.setattr(throttle, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.delattr(passwords, "hashed")
    new = [models.Account(f"s{n}", f"p{n}", f"N{n}", models.no_password()) for n in range(30)]
    school.write(models.add_accounts, new, site.time)
    codes = school.write(slips.issue, [x.player_id for x in new], site.time)
    sessions = site.client.portal.call(all_at_once, codes.values())
    assert [player.id for _, player in sessions] == list(codes)
    assert not any(waits)
    for letter in "abcdefg":
        assert attempt(site, codes["p0"][:5] + letter * 12).status_code == 401
    assert waits[-2:] == [1, 2]


def test_a_teacher_or_a_guest_gets_no_slip_and_no_reset(school, teacher):
    for person in (teacher, school.guest("Eve")):
        assert school.slip(person) is None
        school.write(slips.revoke, [person.id])
        assert person.get("/me").is_success


def test_a_slip_and_its_sign_ins_end_when_the_host_makes_a_teacher(site, school, capsys):
    code = school.slip(school.student("Ada"))
    printer = signed_in(site, code)
    user_admin.make_teacher("ada", f"sqlite:///{site.file}")
    site.time += RECHECK_AFTER
    assert (printer.get("/me").status_code, attempt(site, code).status_code) == (401, 401)
    assert not signs_in(site, "ada", code)
    assert signs_in(site, "ada", capsys.readouterr().out.strip())


def test_a_slip_and_its_sign_ins_end_when_an_invitation_is_accepted(site, school, teacher):
    code, secret = school.slip(school.student("Ada")), invite(teacher)
    ada, printer = signed_in(site, code), signed_in(site, code)
    assert ada.post("/invitations/accept", secret=secret).status_code == 422
    reply = ada.post("/invitations/accept", secret=secret, password="felt and brass")
    assert Guest(site, reply.json()["token"]).see("/me")["teacher"]
    assert (printer.get("/me").status_code, attempt(site, code).status_code) == (401, 401)
    assert signs_in(site, "ada", "felt and brass")


@on_two_servers
def test_a_slip_printed_while_its_student_becomes_a_teacher_is_no_good(cluster):
    here, there = School(cluster.first), School(cluster.last)
    tess = here.teacher("Tess")
    for number in range(8):
        ada = here.student(f"Ada{number}")
        body = {"secret": invite(tess), "password": "felt and brass"}
        accept = partial(ada.post, "/invitations/accept", **body)
        assert at_once(accept, partial(there.slip, ada))[0].is_success
    assert cluster.sql("SELECT * FROM slips") == []
