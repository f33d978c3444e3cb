"""Becoming a teacher: by the printed link, by invitation, and at the host's command."""

from functools import partial

import pytest

from facedown.classroom.teachers import models
from facedown.classroom.teachers.service import INVITATION_LIFE
from facedown.cli import user_admin
from facedown.errors import BadInput
from tests.classroom.school import School
from tests.server.site import Guest
from tests.tables.clustered.cluster import at_once
from tests.tables.clustered.conftest import cluster as cluster

ACCOUNT = {"name": "Tess", "student_id": "t.tess", "password": "chalk and slate"}


def printed(site):
    return site.client.portal.call(site.services.teachers.first_link)


def invite(teacher, path=""):
    return teacher.post(f"{path}/invitations").json()["url"].partition("/teach#")[2]


def create(site, secret, **changes):
    return site.client.post("/api/teachers", json={"secret": secret, **ACCOUNT, **changes})


def works(site, secret):
    return site.client.post("/api/invitations/read", json={"secret": secret}).is_success


def signs_in(site, student_id, password):
    body = {"student_id": student_id, "password": password}
    return site.client.post("/api/sessions", json=body).is_success


def test_the_printed_link_outlives_a_restart_and_makes_one_teacher(site):
    before = printed(site)
    site.restart()
    after = printed(site)
    assert before.encode() not in b"".join(x.read_bytes() for x in site.file.parent.iterdir())
    tess = Guest(site, create(site, before).json()["token"])
    roles = {"teacher": True, "in_class": False, "slip": False}
    assert tess.see("/me") == {"name": "Tess", "student_id": "t.tess", **roles}
    assert signs_in(site, "T.Tess", ACCOUNT["password"])
    assert [create(site, x, student_id="eve").status_code for x in (before, after, "")] == [403] * 3
    assert printed(site) is None


def test_a_printed_link_is_dead_once_there_is_any_teacher(site, school):
    secret = printed(site)
    school.teacher("Tess")
    assert create(site, secret).status_code == 403


def test_a_server_that_never_gets_a_teacher_keeps_only_its_latest_links(site, monkeypatch):
    monkeypatch.setattr(models, "LINKS_KEPT", 2)
    secrets = []
    for _ in range(3):
        site.time += 1
        secrets.append(printed(site))
    assert [works(site, secret) for secret in secrets] == [False, True, True]


def test_a_typing_error_does_not_use_the_link_up(site, school):
    school.student("Ada")
    secret, guest = printed(site), site.guest("Eve")
    faults = [{"name": " "}, {"password": "short"}]
    faults += [{"student_id": wrong} for wrong in ("", "x" * 65, "ADA")]
    assert {create(site, secret, **fault).status_code for fault in faults} == {422}
    assert guest.post("/invitations/accept", secret=secret).status_code == 403
    table = guest.open(opponent="classic")
    tess = Guest(site, guest.post("/teachers", secret=secret, **ACCOUNT).json()["token"])
    assert tess.see(table)["seat"] == 0


def test_of_racing_uses_only_one_makes_a_teacher(cluster):
    def race(*secrets):
        servers = zip((cluster.first, cluster.last) * 2, secrets, strict=True)
        uses = [partial(create, x, s, student_id=f"{s[:9]}{n}") for n, (x, s) in enumerate(servers)]
        replies = sorted(at_once(*uses), key=lambda reply: reply.status_code)
        assert [reply.status_code for reply in replies] == [200, 403, 403, 403]
        return Guest(cluster.first, replies[0].json()["token"])

    one, other = printed(cluster.first), printed(cluster.last)
    tess = race(one, other, other, one)
    race(*[invite(tess)] * 4)
    counts = [cluster.sql(f"SELECT count(*) FROM {x}")[0][0] for x in ("teachers", "accounts")]
    assert counts == [2, 2]


def test_an_invitation_gives_the_role_and_only_the_class_it_names(site, school, teacher, class_id):
    path, ada, bob = f"/classes/{class_id}", school.student("Ada"), school.student("Bob")
    plain, together = invite(teacher), invite(teacher, path)
    offer = ada.post("/invitations/read", secret=together).json()
    assert offer == {"inviter": "Tess", "class_name": "Automata"}
    assert teacher.post("/invitations/accept", secret=together).status_code == 409
    reply = ada.post("/invitations/accept", secret=plain, password="felt and brass")
    ada = Guest(site, reply.json()["token"])
    assert (ada.see("/me")["teacher"], ada.get(f"{path}/teachers").status_code) == (True, 403)
    assert bob.post("/invitations/accept", secret=plain).status_code == 403
    assert ada.post("/invitations/accept", secret=together).is_success
    listed = [(x["name"], x["you"]) for x in ada.see(f"{path}/teachers")["teachers"]]
    assert listed == [("Ada", True), ("Tess", False)]


def test_a_password_from_a_class_list_opens_no_teachers_account(site, teacher, class_id):
    listed = b"id,name,password\nada,Ada,from the list\nbob,Bob,from the list\n"
    site.client.post(f"/api/classes/{class_id}/list", content=listed, headers=teacher.headers)
    body = {"student_id": "ada", "password": "from the list"}
    ada = Guest(site, site.client.post("/api/sessions", json=body).json()["token"])
    accept = partial(ada.post, "/invitations/accept", secret=invite(teacher))
    replies = [accept(password=x) for x in (None, "from the list", "felt and brass")]
    assert [reply.status_code for reply in replies] == [422, 422, 200]
    user_admin.make_teacher("bob", f"sqlite:///{site.file}")
    assert not any(signs_in(site, x, "from the list") for x in ("ada", "bob"))


def test_an_invitation_expires_or_is_withdrawn(site, school, teacher):
    old, colleagues = invite(teacher), invite(school.teacher("Otto"))
    site.time += 1
    new = invite(teacher)
    site.client.delete("/api/invitations", headers=school.teacher("Uma").headers)
    site.time += INVITATION_LIFE - 1
    assert [works(site, x) for x in (old, colleagues, new)] == [False, False, True]
    site.client.delete("/api/invitations", headers=teacher.headers)
    assert not works(site, new)


def test_two_teachers_cannot_take_each_other_off_a_class(cluster):
    tess, otto = School(cluster.first).teacher("Tess"), School(cluster.last).teacher("Otto")
    path = f"/classes/{School(cluster.first).new_class(tess)}"
    assert otto.post("/invitations/accept", secret=invite(tess, path)).is_success
    secrets = [invite(tess, path), invite(otto, path)]
    removals = [
        partial(x.site.client.delete, f"/api{path}/teachers/{other.id}", headers=x.headers)
        for x, other in ((tess, otto), (otto, tess))
    ]
    stayed = [reply.is_success for reply in at_once(*removals)]
    assert sorted(stayed) == [False, True]
    assert [x.get(f"{path}/teachers").is_success for x in (tess, otto)] == stayed
    assert [works(cluster.first, secret) for secret in secrets] == stayed


def test_the_host_gives_the_role_takes_it_away_and_gives_it_back(site, capsys):
    db, secret = f"sqlite:///{site.file}", printed(site)
    tess = Guest(site, create(site, secret).json()["token"])
    path = "/classes/" + tess.post("/classes", name="Automata", time_zone="UTC").json()["id"]
    invitation = invite(tess)
    user_admin.revoke_teacher("t.tess", db)
    assert (tess.see("/me")["teacher"], tess.get(path).status_code) == (False, 403)
    assert tess.see("/classes")["classes"] == []
    secret = printed(site)
    user_admin.make_teacher("t.tess", db)
    assert tess.see(path)["role"] == "teacher"
    assert not works(site, invitation)
    assert not works(site, secret)
    assert capsys.readouterr() == (
        "",
        "Tess (t.tess) is not a teacher.\nTess (t.tess) is a teacher.\n",
    )
    with pytest.raises(BadInput, match="No account has"):
        user_admin.make_teacher("nobody", db)


def test_removing_an_account_removes_its_roles(site, school, teacher, class_id):
    school.student("Ada", class_id)
    invitation = invite(teacher)
    remove = partial(user_admin.remove, ["ada", "tess"], f"sqlite:///{site.file}")
    with pytest.raises(BadInput, match='no teacher in: "Automata"'):
        remove()
    assert teacher.post(f"/classes/{class_id}/archive").is_success
    remove()
    for table in ("teachers", "class_teachers", "members"):
        assert site.sql(f"SELECT * FROM {table}") == []
    assert not works(site, invitation)
    assert works(site, printed(site))
