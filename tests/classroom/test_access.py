"""Every route is called by every kind of caller. A new route needs a row in route_table.py."""

import inspect
from itertools import count

import pytest
from fastapi.routing import APIWebSocketRoute, iter_route_contexts
from sqlalchemy import insert

from facedown.classroom.schema import members
from facedown.server.course.routes import Routes
from tests.classroom.route_table import CLASSROOM, COURSE, FILES, SITE
from tests.classroom.scene import CALLERS, PASSWORD, Scene
from tests.coaching.helpers import prepare
from tests.server.site import Site

OF_A_CLASS = [row for row in CLASSROOM if "class_id" in row.parameters]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    prepare("pigtail")
    with Site(tmp_path_factory.mktemp("access") / "games.db") as running:
        running.scenes = count()
        yield running


def new_scene(site):
    return Scene(site.engine, site.client, next(site.scenes), site.time)


@pytest.fixture(scope="module")
def unchanged(site):
    """A scene for the requests that must change nothing."""
    return new_scene(site)


def status_of(site, scene, row, who, **others):
    path = row.path(scene, **others)
    if row.method == "WS":
        with site.client.websocket_connect(path) as socket:
            socket.send_json({"token": "" if who == "stranger" else scene.token_of(who)})
            return socket.receive_json().get("status", 200)
    reply = scene.request(who, row.method, path, row.body_for(scene, who))
    if row in COURSE.values():
        return reply.json().get("code") or reply.json()["status"]
    assert reply.content != b'{"detail":"Not Found"}'
    return reply.status_code


def named(row):
    return row.route


def test_every_route_has_a_row(site):
    served = set()
    for route in iter_route_contexts(site.client.app.routes):
        is_socket = isinstance(route.original_route, APIWebSocketRoute)
        methods = ["WS"] if is_socket else set(route.methods or [""]) - {"HEAD"}
        served |= {f"{method} {route.path}".strip() for method in methods}
    assert served == {*FILES, *(row.template for row in SITE + CLASSROOM)}
    course = inspect.getmembers(Routes, inspect.iscoroutinefunction)
    assert {name for name, _ in course if not name.startswith("_")} == set(COURSE)


@pytest.mark.parametrize("row", [*SITE, *CLASSROOM, *COURSE.values()], ids=named)
def test_each_caller_gets_the_status_in_the_table(site, unchanged, row):
    scene = unchanged if row.method in ("GET", "WS") else new_scene(site)
    found = {}
    # Refusals come first, while there is still something to refuse.
    for who in sorted(CALLERS, key=lambda who: who in row.allowed):
        found[who] = status_of(site, scene, row, who)
        if row.exclusive and who in row.allowed:
            scene = new_scene(site)
    assert found == dict(zip(CALLERS, row.statuses, strict=True))


def test_files_are_the_same_for_anybody(unchanged):
    for path in FILES.values():
        replies = [unchanged.request(who, "GET", path) for who in CALLERS]
        assert {(reply.status_code, reply.content) for reply in replies} == {
            (200, replies[0].content)
        }


@pytest.mark.parametrize("row", [x for x in OF_A_CLASS if len(x.parameters) > 1], ids=named)
def test_another_class_is_not_reached_through_ones_own(site, unchanged, row):
    own = new_scene(site)
    for name in set(row.parameters) - {"class_id", "language", "number"}:
        for foreign in (getattr(unchanged, name), "unknown", "%00"):
            for who in row.allowed:
                assert status_of(site, own, row, who, **{name: foreign}) in (403, 404)


def test_no_slip_is_printed_for_another_class(site, unchanged):
    own, body = new_scene(site), {"students": [unchanged.player_id], "replace": True}
    reply = own.request("teacher", "POST", f"/api/classes/{own.class_id}/slips", body)
    assert unchanged.player_id not in reply.text
    assert unchanged.post("stranger", "/sessions/slip", {"code": unchanged.slip})


def test_a_class_that_does_not_exist_looks_like_somebody_elses(site, unchanged):
    for row in OF_A_CLASS:
        assert status_of(site, unchanged, row, "teacher", class_id="unknown") == 403, row.route


def test_a_teacher_on_the_class_list_keeps_their_account(site):
    """Everything that can be done to a student is tried on another class's teacher."""
    scene = new_scene(site)
    scene.player_id = victim = scene.id_of("outsider")
    listed = insert(members).values(
        class_id=scene.class_id, player_id=victim, nickname="", created=0
    )
    for row in OF_A_CLASS:
        if row.method != "GET" and ("player_id" in row.parameters or callable(row.body)):
            with site.engine.begin() as connection:
                connection.execute(listed.prefix_with("OR IGNORE"))
            assert status_of(site, scene, row, "teacher") < 500
    path, renaming = f"/classes/{scene.class_id}/list", f"student_id,name\n{victim},Dan\n"
    assert scene.request("teacher", "POST", f"/api{path}?other_name=rename", renaming).is_success
    me = scene.request("outsider", "GET", "/api/me").json()
    assert (me["name"], me["teacher"], me["slip"]) == ("outsider", True, False)
    assert scene.post("stranger", "/sessions", {"student_id": victim, "password": PASSWORD})


def test_an_archived_class_can_be_read_and_erased_but_not_changed(site):
    scene = new_scene(site)
    for row in OF_A_CLASS:
        row.values(scene)
    scene.post("teacher", f"/classes/{scene.class_id}/archive")
    rows = [row for row in OF_A_CLASS if not row.route.endswith("/restore")]
    rows.sort(key=lambda row: (row.method not in ("GET", "WS"), "erasure" in row.route))
    refused = [row for row in rows if status_of(site, scene, row, row.allowed[-1]) == 409]
    last_words = {(row.method, row.route.rpartition("/")[2]) for row in rows if row not in refused}
    assert {word for method, word in last_words if method not in ("GET", "WS")} == {
        "archive",
        "erasure",
        "{teacher_id}",
        "loss-scale",
        "nicknames",
        "end",
    }
    assert {row.route.rpartition("/")[2] for row in refused if row.method == "GET"} == {
        "share",
        "accounts",
    }
