"""Twins: two games that differ only in their secrets look the same, byte for byte."""

import inspect
import io
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from unittest.mock import AsyncMock

import pytest
from fastapi.routing import iter_route_contexts

from facedown.classroom.ladder.runner import Ladders
from facedown.classroom.schema import members
from facedown.server.course.routes import Routes
from facedown.server.pages import OTHER_PAGES, PAGES, SWAGGER_FILES
from tests.classroom.route_table import CLASSROOM
from tests.classroom.scene import Scene
from tests.coaching.helpers import prepare
from tests.server.site import SHORT_GAMES, Site

# A pair of moves is the secret that the twins differ in. In Pig's Tail it is the next card.
TWINS = {
    "seabattle": [(1, ("A1-A3 C1-C2", "A1-A3 E1-E2")), (0, "A1-A3 C1-C2"), (0, "A1"), (0, "E5")],
    "hitblow": [
        (1, ("1234", "1243")),
        (0, "5678"),
        (0, "1290"),
        (1, "0123"),
        (1, ("0124", "9876")),
    ],
    "arena": [(0, "fight Nan"), (1, ("attack", "feint"))],
    "pigtail": [(0, "draw"), (1, "draw")],
}
RECORD = '{"facedown": 1, "game": "pigtail", "options": {}, "players": ["Ada", "Bob"]}'
DRAWN = """{"facedown": 1, "game": "pigtail", "options": {"ranks": 3}}
{"seat": 0, "move": "draw"}"""
SHEET = "name,level,points,life,attack,defence\nSlug,1,5,4,1,1"
SIGN_IN = {"student_id": "007", "password": "not the password"}

# Each route with its body. Everyone asks these after every move.
AT_THE_TABLE = {
    "GET /api/tables/{id}": None,
    "GET /api/tables/{id}/record": None,
    "GET /api/tables/{id}/log": None,
    "GET /api/tables/{id}/film": None,
    "GET /api/tables/{id}/invitation": None,
    "GET /api/tables/{id}/hint": None,
    "GET /api/tables/{id}/review": None,
    "GET /api/tables/{id}/next-level": None,
    "GET /api/progress": None,
    "GET /api/mistakes": None,
    "POST /api/mistakes/next": None,
    "GET /api/tables?mine=playing": None,
    "GET /api/tables?mine=finished": None,
    "GET /api/lobby": None,
    "GET /api/me": None,
    "POST /api/tables/{id}/join": None,
    "POST /api/tables/{id}/draft": {"command": "?"},
    "POST /api/tables/{id}/moves": {"move": "A1-A3 C1-C2", "turn": 99},
    "POST /api/tables/{id}/stand-in": {"agent": None},
    "POST /api/tables/{id}/rematch": None,
}
# The course API has no router, so these go by the names of its `Routes`.
COURSE = {
    "sign_in": ("POST /api/user/login", SIGN_IN),
    "create": ("POST /api/game", {"private": True}),
    "index": ("GET /api/game/index", None),
    "join": ("POST /api/game/{id}", None),
    "move": ("PUT /api/game/{id}", {"type": 1, "card": "SK"}),
    "last": ("GET /api/game/{id}/last", None),
    "record": ("GET /api/game/{id}", None),
}
# Asked once, when every secret is in play.
ELSEWHERE = {
    **{f"GET {page}": None for page in (*PAGES, *OTHER_PAGES, "/openapi.json")},
    "GET /static/main.js": None,
    "GET /api/health": None,
    "GET /api/messages": None,
    "GET /api/games": None,
    "GET /api/games/{name}/automata": None,
    "GET /api/games/{name}/diagrams": None,
    "GET /api/tables/{id}/share": None,
    "POST /api/games/{name}/rules": {},
    "POST /api/games/{name}/tutorial": {},
    "GET /api/games/{name}/played": None,
    "GET /api/daily": None,
    "GET /api/daily/{name}/{day}": None,
    "POST /api/daily/name": {"shown": True},
    "POST /api/films": RECORD,
    "POST /api/films/play?step=0": RECORD,
    "POST /api/reviews": DRAWN,
    "POST /api/reviews/position?step=1": DRAWN,
    "POST /api/reviews/retry?step=1&move=draw": DRAWN,
    "POST /api/games/{name}/paper": {},  # With the options of the twins.
    # Puzzles have twins of their own in tests/puzzles, so these need no expert.
    "POST /api/games/{name}/themes": {"options": {"unknown": 1}},
    "POST /api/games/{name}/puzzles": {"options": {"unknown": 1}},
    "GET /api/puzzles/{id}": None,
    "POST /api/puzzles/{id}/attempt": {"move": None},
    "POST /api/games/{name}/sheets/{option}": SHEET,
    "GET /api/games/{name}/sheets/{option}": None,
    "DELETE /api/games/{name}/sheets/{option}/{id}": None,
    "POST /api/tables": {"game": "pigtail"},
    "POST /api/guests": {"name": "Dan"},
    "POST /api/me/name": {"name": "Dan"},
    "POST /api/me/password": {"old": "not the password", "new": "nor is this one"},
    "POST /api/sessions": SIGN_IN,
    "POST /api/sessions/slip": {"code": "not a code"},
}
SIGNING_OUT = {"DELETE /api/sessions/current": None}
# From a seat these end the game, and its secrets with it, so only the spectator asks.
ENDING = {"POST /api/tables/{id}/again": None, "POST /api/tables/{id}/leave": None}
# Their teacher reads all of these. Games that a teacher sets have twins in tests/classroom.
OF_THE_CLASS = [row for row in CLASSROOM if row.method == "GET" and "teacher" in row.allowed]
SOCKETS = ("/api/tables/{id}/ws", "/api/lobby/ws")


@pytest.fixture(autouse=True)
def _no_ladders(monkeypatch):
    """A ladder is rated in the background, so one twin's could be ahead of the other's."""
    monkeypatch.setattr(Ladders, "_fit", AsyncMock(return_value=[]))


class Forking(Random):
    """The twins' luck is the same for two draws, and then parts."""

    def __init__(self, twin):
        super().__init__()
        self._numbers = iter([0.3, 0.6])
        self._later = Random(twin)

    def random(self):
        return next(self._numbers, None) or self._later.random()


def ask(guest, path, game, routes):
    for route, body in routes:
        parts = {"id": path.removeprefix("/tables/"), "name": game, "option": "bestiary"}
        parts["day"] = "2027-01-15"
        method, url = route.replace(":path", "").format(game=game, code=1, page=1, **parts).split()
        content = {"content" if isinstance(body, str) else "json": body}
        reply = guest.site.client.request(method, url, headers=guest.headers, **content)
        assert reply.status_code < 500, route
        assert reply.content != b'{"detail":"Not Found"}', route
        yield route, reply.status_code, reply.headers.raw, reply.content


def all_that_a_teacher_reads(site, path):
    """The players join a class, and its teacher names their game and each of them."""
    scene, table_id = Scene(site.engine, site.client, 0, site.time), path.removeprefix("/tables/")
    seated = site.sql("SELECT player_id FROM seats WHERE table_id = ? ORDER BY seat", table_id)
    with site.engine.begin() as connection:
        joining = members.insert().values(class_id=scene.class_id, nickname="", created=site.time)
        connection.execute(joining, [{"player_id": player_id} for [player_id] in seated])
    scene.table_id = table_id
    for row in OF_THE_CLASS:
        for [scene.player_id] in seated if "player_id" in row.parameters else seated[:1]:
            reply = scene.request("teacher", "GET", row.path(scene))
            assert reply.status_code in (200, 409), row.route
            yield row.route, reply.status_code, unzipped(reply.content)


def unzipped(content):
    """A zip file, and a workbook's properties, hold the time at which they were made."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as files:
        return {x: files.read(x) for x in files.namelist() if x != "docProps/core.xml"}


def all_that_is_sent(file, game, twin):
    """What seat 0, a spectator and a teacher receive, and then what tells the twins apart."""
    site = Site(file)
    if game == "pigtail":
        site._environment = replace(site._environment, luck=lambda: Forking(twin))
    with site, ExitStack() as opened:
        ada, bob, eve = map(site.guest, ("Ada", "Bob", "Eve"))
        path = ada.open(game, bob, options=SHORT_GAMES[game], clock=60, hints=True)
        table_socket, lobby_socket = (x.format(id=path.removeprefix("/tables/")) for x in SOCKETS)
        heard, sockets = {ada: [], eve: []}, {}
        for guest in heard:
            sockets[guest] = opened.enter_context(site.client.websocket_connect(table_socket))
            sockets[guest].send_json({"token": guest.token})
            heard[guest].append(sockets[guest].receive_text())
        for seat, move in TWINS[game]:
            text = move if isinstance(move, str) else move[twin]
            assert (ada, bob)[seat].move(path, text).status_code == 200
            for guest, socket in sockets.items():
                heard[guest] += ask(guest, path, game, [*AT_THE_TABLE.items(), *COURSE.values()])
                heard[guest] += until_refused(socket)
                with site.client.websocket_connect(lobby_socket) as lobby:
                    heard[guest].append(lobby.receive_text())
                with guest.socket(path, presence=True) as fresh:
                    heard[guest] += [fresh.receive_text(), fresh.receive_text()]
        heard[eve] += ask(eve, path, game, ENDING.items())
        heard[eve] += all_that_a_teacher_reads(site, path)
        paper = {"POST /api/games/{name}/paper": {"options": SHORT_GAMES[game]}}
        for guest in heard:
            heard[guest] += ask(guest, path, game, (ELSEWHERE | paper).items())
        if game == "pigtail":
            assert ada.move(path, "draw").status_code == 200
        for guest in heard:
            heard[guest] += ask(guest, path, game, SIGNING_OUT.items())
        return list(heard.values()), bob.see(path)


def until_refused(socket):
    """All that a socket has been sent, up to its answer to a move that cannot be made."""
    socket.send_json({"move": "draw", "turn": 99})
    while not (text := socket.receive_text()).startswith('{"status"'):
        yield text
    yield text


@pytest.mark.parametrize("game", TWINS)
def test_only_its_owner_can_tell_a_secret(tmp_path, game):
    prepare(game, "pigtail")
    one, other = (all_that_is_sent(tmp_path / f"{twin}.db", game, twin) for twin in (0, 1))
    for ours, theirs in zip(one[0], other[0], strict=True):
        assert ours == theirs
    assert one[1] != other[1]
    assert ("GET /api/tables/{id}/hint", 200) in (heard[:2] for heard in one[0][0])


def test_the_twins_are_compared_on_every_route(site):
    routes = iter_route_contexts(site.client.app.routes)
    served = {
        f"{method} {route.path}".strip()
        for route in routes
        for method in set(route.methods or [""]) - {"HEAD"}
    }
    asked = {route.partition("?")[0] for route in AT_THE_TABLE | ELSEWHERE | ENDING | SIGNING_OUT}
    asked.add("POST /api/daily/{name}/play")  # Its twins are in tests/daily.
    asked |= {row.template.removeprefix("WS ") for row in CLASSROOM}
    assert served - {"/static", SWAGGER_FILES} == {*asked, *SOCKETS} - {"GET /static/main.js"}
    course = inspect.getmembers(Routes, inspect.iscoroutinefunction)
    assert {name for name, _ in course if not name.startswith("_")} == set(COURSE)


def test_no_other_change_to_a_class_answers_with_a_game(site):
    """Those replies hold random codes, so twins cannot compare them."""
    described = site.client.app.openapi()

    def holds_a_view(schema):
        if isinstance(schema, str):
            name = schema.removeprefix("#/components/schemas/")
            return name != schema and holds_a_view(described["components"]["schemas"][name])
        if isinstance(schema, dict):
            return "view" in schema or holds_a_view(list(schema.values()))
        return isinstance(schema, list) and any(map(holds_a_view, schema))

    changes = [row.template.split() for row in CLASSROOM if row.method not in ("GET", "WS")]
    replies = {(x, path): described["paths"][path][x.lower()]["responses"] for x, path in changes}
    assert [route for route, reply in replies.items() if holds_a_view(reply)] == [
        ("POST", "/api/classes/{class_id}/assignments/{assignment_id}/play"),
        ("POST", "/api/classes/{class_id}/bots/{homework_id}/ladder/tables"),
    ]


def test_a_token_is_not_stored(site, ada):
    assert ada.see("/me")["name"] == "Ada"
    stored = b"".join(file.read_bytes() for file in site.file.parent.iterdir())
    assert b"Ada" in stored
    assert ada.token.encode() not in stored
