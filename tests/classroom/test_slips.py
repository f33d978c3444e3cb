import pytest

from facedown.http import sharing


@pytest.fixture
def order(teacher, class_id):
    def order(*people, **more):
        reply = teacher.post(f"/classes/{class_id}/slips", students=[x.id for x in people], **more)
        return {slip["name"]: slip["code"] for slip in reply.json()["slips"]}

    return order


@pytest.fixture
def works(site):
    return lambda code: site.client.post("/api/sessions/slip", json={"code": code}).is_success


def test_a_slip_is_replaced_only_on_request(school, class_id, order, works):
    ann, bo = school.student("Ann", class_id), school.student("Bo", class_id)
    first, second = order(ann), order(ann, bo)
    assert list(second) == ["Bo"]
    assert works(first["Ann"])
    third = order(ann, replace=True)
    assert [works(x) for x in (first["Ann"], second["Bo"], third["Ann"])] == [False, True, True]


def test_nobody_outside_the_class_gets_a_slip(school, teacher, class_id):
    outsider = school.student("Eve")
    assert teacher.post(f"/classes/{class_id}/slips", students=[outsider.id]).status_code == 403


def test_a_reset_ends_the_old_slip_and_its_sign_ins(school, teacher, class_id, order, works):
    ann = school.student("Ann", class_id)
    old = order(ann)["Ann"]
    (new,) = teacher.post(f"/classes/{class_id}/students/{ann.id}/reset").json()["slips"]
    assert (works(old), works(new["code"]), ann.get("/me").status_code) == (False, True, 401)


def test_a_slip_made_on_the_server_itself_links_to_its_network(
    site, school, teacher, class_id, monkeypatch
):
    monkeypatch.setattr(sharing, "lan_addresses", lambda: ["192.168.1.7"])
    site.client.app.state.listening_on = "0.0.0.0"
    teacher.headers["Host"] = "localhost:8000"
    ann = school.student("Ann", class_id)
    (slip,) = teacher.post(f"/classes/{class_id}/slips", students=[ann.id]).json()["slips"]
    assert slip["link"]["url"] == f"http://192.168.1.7:8000/slip#{slip['code']}"
