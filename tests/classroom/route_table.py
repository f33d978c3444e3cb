"""Every route of the server, with a valid request and the status that each caller gets."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from facedown.server.pages import OTHER_PAGES, PAGES, SWAGGER_FILES
from tests.classroom.scene import CALLERS, EVENT, GAME, PASSWORD, SHEET, proven_position

# The columns are `CALLERS`: stranger, guest, member, student, classmate, outsider, teacher.
ANYBODY = (200, 200, 200, 200, 200, 200, 200)
PLAYERS = (401, 200, 200, 200, 200, 200, 200)
GUESTS = (401, 200, 200, 403, 403, 403, 403)
ACCOUNTS = (401, 403, 403, 200, 200, 200, 200)
TEACHERS = (401, 403, 403, 403, 403, 200, 200)
THE_CLASS = (401, 403, 200, 200, 200, 403, 200)
ITS_STUDENTS = (401, 403, 200, 200, 200, 403, 403)
THE_TEACHER = (401, 403, 403, 403, 403, 403, 200)
THE_STUDENT = (401, 403, 403, 200, 403, 403, 403)
AUTHOR_AND_TEACHER = (401, 403, 403, 200, 403, 403, 200)
BOTH_SEATS = (401, 403, 403, 200, 200, 403, 403)

RECORD = """{"facedown": 1, "game": "pigtail", "options": {"ranks": 3}}
{"seat": 0, "move": "draw"}"""
CLASS_LIST = "student_id,name\n007,Ada\n"
NEW_CLASS = {"name": "Logic", "time_zone": "Asia/Tokyo"}


class Row(NamedTuple):
    route: str  # The method, or WS for a socket, and the path as it is declared.
    statuses: tuple[int, ...]
    body: object = None  # Or a function of the scene and the caller.
    id: str = "id"  # The scene's attribute to put for `{id}`.
    name: str | None = None  # The game to put for `{name}`, if not the scene's.
    exclusive: bool = False  # Whether one caller's success would spoil it for the next.
    query: str | None = None  # The scene's attribute that holds the query, if it needs one.

    @property
    def method(self):
        return self.route.split()[0]

    @property
    def template(self):
        return self.route.partition("?")[0]

    @property
    def parameters(self):
        return re.findall(r"{(\w+)", self.route)

    @property
    def allowed(self):
        return [who for who, status in zip(CALLERS, self.statuses, strict=True) if status < 300]

    def values(self, scene):
        found = {x: getattr(scene, self.id if x == "id" else x) for x in self.parameters}
        return found | ({"name": self.name} if self.name else {})

    def path(self, scene, **others):
        path = self.route.split()[1].format_map(self.values(scene) | others)
        return f"{path}?{urlencode(self.query_for(scene))}" if self.query else path

    def query_for(self, scene):
        return getattr(scene, self.query) if self.query else {}

    def body_for(self, scene, who):
        return self.body(scene, who) if callable(self.body) else self.body


def no_content(statuses):
    return tuple(204 if status == 200 else status for status in statuses)


def _sign_in(scene, who):
    return {"student_id": scene.player_id, "password": PASSWORD}


def _secret(scene, who):
    return {"secret": scene.new_secret()}


def _new_teacher(scene, who):
    account = {"name": "New", "student_id": f"new-{scene.id_of(who)}", "password": PASSWORD}
    return _secret(scene, who) | account


def _acceptance(scene, who):
    return _secret(scene, who) | {"password": f"new {PASSWORD}"}


def _the_student(scene, who):
    return {"students": [scene.player_id], "replace": True}


def _the_bot(scene, who):
    assert scene.ladder_game_id  # It puts the version on the ladder.
    return {"bot": scene.version_id}


def _on_a_position(route):
    return Row(route, THE_TEACHER, lambda scene, who: proven_position()[0], query="position_terms")


_TABLE = "/api/tables/{id}"
_SHEETS = "/api/games/{name}/sheets/{option}"
_CLASS = "/api/classes/{class_id}"
_STUDENT = _CLASS + "/students/{player_id}"
_ASSIGNMENT = _CLASS + "/assignments/{assignment_id}"
_PUZZLE = _CLASS + "/puzzles/{set_id}/{number}"
_VOTE = _CLASS + "/votes/{vote_id}"
_EVENT = _CLASS + "/events/{event_id}"
_BOTS = _CLASS + "/bots/{homework_id}"
_VERSION = _BOTS + "/versions/{version_id}"
_LADDER = _BOTS + "/ladder"
_DRAW = {"move": "draw", "turn": 0}

SITE = [
    Row("GET /openapi.json", ANYBODY),
    Row("GET /api/health", ANYBODY),
    Row("GET /api/messages", ANYBODY),
    Row("GET /api/games", ANYBODY),
    Row("POST /api/games/{name}/rules", ANYBODY, {}),
    Row("GET /api/games/{name}/automata", ANYBODY),
    Row("GET /api/games/{name}/diagrams", ANYBODY),
    Row("POST /api/guests", ANYBODY, {"name": "Dan"}),
    Row("POST /api/sessions", ANYBODY, _sign_in),
    Row("POST /api/sessions/slip", ANYBODY, lambda scene, who: {"code": scene.slip}),
    Row("DELETE /api/sessions/current", no_content(PLAYERS)),
    Row("GET /api/me", PLAYERS),
    Row("POST /api/me/name", GUESTS, {"name": "Dan"}),
    Row("POST /api/me/password", ACCOUNTS, {"old": PASSWORD, "new": PASSWORD}),
    Row("GET /api/lobby", ANYBODY),
    Row("WS /api/lobby/ws", ANYBODY),
    Row("POST /api/tables", PLAYERS, GAME),
    Row("GET /api/tables?mine=playing", PLAYERS),
    # Teaching the student opens none of their tables here.
    Row(f"GET {_TABLE}", THE_STUDENT),
    Row(f"GET {_TABLE}", PLAYERS, id="public_id"),
    Row(f"WS {_TABLE}/ws", THE_STUDENT),
    Row(f"WS {_TABLE}/ws", PLAYERS, id="public_id"),
    Row(f"GET {_TABLE}/log", THE_STUDENT),
    Row(f"GET {_TABLE}/hint", THE_STUDENT),
    Row(f"GET {_TABLE}/hint", (401, 403, 403, 200, 409, 403, 403), id="public_id"),
    Row(f"GET {_TABLE}/share", ANYBODY),
    Row(f"GET {_TABLE}/invitation", (401, 200, 200, 409, 200, 200, 200), id="waiting_id"),
    Row(f"POST {_TABLE}/join", PLAYERS, id="waiting_id", exclusive=True),
    Row(f"POST {_TABLE}/join", (401, 409, 409, 200, 200, 409, 409), id="public_id"),
    Row(f"POST {_TABLE}/moves", THE_STUDENT, _DRAW),
    Row(f"POST {_TABLE}/moves", BOTH_SEATS, _DRAW, id="public_id"),
    Row(f"POST {_TABLE}/draft", THE_STUDENT, {"command": "random"}, id="editing_id"),
    Row(f"POST {_TABLE}/stand-in", BOTH_SEATS, {"agent": None}, id="public_id"),
    Row(f"POST {_TABLE}/again", THE_STUDENT),
    Row(f"POST {_TABLE}/leave", THE_STUDENT),
    Row(f"POST {_TABLE}/rematch", THE_STUDENT, id="table_id"),
    Row(f"GET {_TABLE}/record", THE_STUDENT, id="table_id"),
    Row(f"GET {_TABLE}/record", (401, 409, 409, 409, 409, 409, 409), id="public_id"),
    Row(f"GET {_TABLE}/film", THE_STUDENT, id="table_id"),
    Row(f"GET {_TABLE}/review", THE_STUDENT, id="table_id"),
    Row(f"GET {_TABLE}/next-level", THE_STUDENT, id="table_id"),
    Row("GET /api/progress", PLAYERS),
    Row("POST /api/games/{name}/themes", PLAYERS, {"options": GAME["options"]}),
    Row("POST /api/games/{name}/puzzles", PLAYERS, {"options": GAME["options"]}),
    # The id is no puzzle's. tests/puzzles holds a real one to its owner.
    Row("GET /api/puzzles/{id}", (401, 404, 404, 404, 404, 404, 404)),
    Row("POST /api/puzzles/{id}/attempt", (401, 404, 404, 404, 404, 404, 404), {"move": None}),
    Row("GET /api/mistakes", PLAYERS),
    Row("POST /api/mistakes/next", PLAYERS),
    Row("POST /api/games/{name}/tutorial", ANYBODY, {}),
    Row("GET /api/games/{name}/played", PLAYERS),
    Row("GET /api/daily", PLAYERS),
    Row("POST /api/daily/{name}/play", PLAYERS, {}),
    Row("GET /api/daily/{name}/{day}", (401, 409, 409, 409, 409, 409, 409)),
    Row("POST /api/daily/name", no_content(PLAYERS), {"shown": True}),
    Row("POST /api/films", PLAYERS, RECORD),
    Row("POST /api/films/play?step=0", PLAYERS, RECORD),
    Row("POST /api/reviews", PLAYERS, RECORD),
    Row("POST /api/reviews/position?step=1", PLAYERS, RECORD),
    Row("POST /api/reviews/retry?step=1&move=draw", PLAYERS, RECORD),
    Row("POST /api/games/{name}/paper", PLAYERS, {"options": GAME["options"]}),
    Row(f"GET {_SHEETS}", PLAYERS, name="arena"),
    Row(f"POST {_SHEETS}", PLAYERS, SHEET, name="arena"),
    Row(
        f"DELETE {_SHEETS}/{{id}}", (401, 404, 404, 204, 404, 404, 404), id="sheet_id", name="arena"
    ),
]

CLASSROOM = [
    Row("POST /api/invitations", TEACHERS),
    Row("DELETE /api/invitations", no_content(TEACHERS)),
    Row("POST /api/invitations/read", ANYBODY, _secret),
    Row("POST /api/invitations/accept", (401, 403, 403, 200, 200, 200, 409), _acceptance),
    Row("POST /api/teachers", ANYBODY, _new_teacher),
    Row(f"GET {_CLASS}/teachers", THE_TEACHER),
    Row(f"POST {_CLASS}/invitations", THE_TEACHER),
    Row(f"DELETE {_CLASS}/teachers/{{teacher_id}}", no_content(THE_TEACHER)),
    Row("GET /api/classes", PLAYERS),
    Row("POST /api/classes", TEACHERS, NEW_CLASS),
    Row("GET /api/join-codes/{code}", PLAYERS),
    Row("POST /api/join-codes/{code}", PLAYERS),
    Row(f"GET {_CLASS}", THE_CLASS),
    Row(f"POST {_CLASS}/settings", THE_TEACHER, NEW_CLASS),
    Row(f"POST {_CLASS}/archive", THE_TEACHER),
    Row(f"POST {_CLASS}/restore", THE_TEACHER),
    Row(f"POST {_CLASS}/join-code", THE_TEACHER),
    Row(f"DELETE {_CLASS}/join-code", THE_TEACHER),
    Row(f"GET {_CLASS}/share", THE_TEACHER),
    Row(f"GET {_CLASS}/accounts", THE_TEACHER),
    Row(f"GET {_CLASS}/students", THE_TEACHER),
    Row(f"POST {_CLASS}/students", no_content(THE_TEACHER), _the_student),
    Row(f"POST {_CLASS}/list/preview", THE_TEACHER, CLASS_LIST),
    Row(f"POST {_CLASS}/list", no_content(THE_TEACHER), CLASS_LIST),
    Row(f"POST {_CLASS}/slips", THE_TEACHER, _the_student),
    Row(f"POST {_STUDENT}/reset", THE_TEACHER),
    Row(f"POST {_STUDENT}/names", no_content(THE_TEACHER), {"name": "Dan", "nickname": "Owl"}),
    Row(f"DELETE {_STUDENT}", no_content(THE_TEACHER)),
    Row(f"GET {_STUDENT}/export", THE_TEACHER),
    Row(f"GET {_STUDENT}/erasure", THE_TEACHER),
    Row(f"POST {_STUDENT}/erasure", no_content(THE_TEACHER), {"whole": True}),
    Row(f"GET {_STUDENT}/games", THE_TEACHER),
    Row(f"GET {_CLASS}/overview", THE_TEACHER),
    Row(f"GET {_CLASS}/games/{{table_id}}", THE_TEACHER),
    Row(f"GET {_CLASS}/games/{{table_id}}/film", THE_TEACHER),
    Row(f"GET {_CLASS}/games/{{table_id}}/record", THE_TEACHER),
    Row("GET /api/assignments", PLAYERS),
    Row(f"GET {_CLASS}/assignments", THE_CLASS),
    Row(f"POST {_CLASS}/assignments", THE_TEACHER, lambda scene, who: scene.assignment),
    Row(f"GET {_ASSIGNMENT}", THE_TEACHER),
    Row(f"PATCH {_ASSIGNMENT}", THE_TEACHER, {"title": "Win again"}),
    Row(f"DELETE {_ASSIGNMENT}", no_content(THE_TEACHER)),
    Row(f"POST {_ASSIGNMENT}/play", ITS_STUDENTS),
    Row(f"POST {_CLASS}/loss-scale", THE_TEACHER, GAME),
    Row(f"GET {_CLASS}/gradebook", THE_TEACHER),
    Row(f"GET {_CLASS}/gradebook.csv", THE_TEACHER),
    Row(f"GET {_CLASS}/gradebook.xlsx", THE_TEACHER),
    Row(f"GET {_CLASS}/puzzles/{{set_id}}", THE_TEACHER),
    Row(f"GET {_PUZZLE}", THE_CLASS),
    Row(f"POST {_PUZZLE}", ITS_STUDENTS, {"move": "draw"}),
    Row(f"POST {_PUZZLE}/vote", THE_TEACHER),
    _on_a_position(f"POST {_CLASS}/positions"),
    _on_a_position(f"POST {_CLASS}/positions/assignment"),
    _on_a_position(f"POST {_CLASS}/positions/vote"),
    Row(f"GET {_CLASS}/vote", THE_CLASS),
    Row(f"GET {_VOTE}", THE_CLASS),
    Row(f"PUT {_VOTE}/ballot", ITS_STUDENTS, {"move": "draw"}),
    Row(f"POST {_VOTE}/reveal", no_content(THE_TEACHER)),
    Row(f"DELETE {_VOTE}", no_content(THE_TEACHER)),
    Row(f"GET {_CLASS}/events", THE_CLASS),
    Row(f"POST {_CLASS}/events", THE_TEACHER, EVENT),
    Row(f"WS {_CLASS}/events/ws", THE_CLASS),
    Row(f"GET {_CLASS}/events/present", THE_TEACHER),
    Row(f"GET {_EVENT}", THE_CLASS),
    Row(f"GET {_EVENT}/projector", THE_TEACHER),
    Row(f"PUT {_EVENT}/nicknames", THE_TEACHER, {"nicknames": True}),
    Row(f"PUT {_EVENT}/pause", ITS_STUDENTS, {"paused": True}),
    Row(f"POST {_EVENT}/end", THE_TEACHER, {}),
    Row(f"GET {_CLASS}/bot-support", THE_TEACHER),
    Row(f"GET {_BOTS}", THE_TEACHER),
    Row(f"GET {_BOTS}/download", THE_TEACHER),
    Row(f"GET {_BOTS}/students/{{player_id}}", THE_TEACHER),
    Row(f"GET {_BOTS}/own", ITS_STUDENTS),
    Row(f"GET {_BOTS}/starters/{{language}}", THE_CLASS),
    Row(f"POST {_BOTS}/versions", ITS_STUDENTS, [("files", ("bot.py", b""))]),
    Row(f"GET {_VERSION}/download", AUTHOR_AND_TEACHER),
    Row(f"GET {_VERSION}/source", AUTHOR_AND_TEACHER),
    Row(f"GET {_VERSION}/film", AUTHOR_AND_TEACHER),
    Row(f"GET {_VERSION}/feedback", AUTHOR_AND_TEACHER),
    Row(f"GET {_LADDER}", THE_CLASS),
    Row(f"GET {_LADDER}/projector", THE_TEACHER),
    Row(f"PUT {_LADDER}/nicknames", THE_TEACHER, {"nicknames": False}),
    Row(f"GET {_LADDER}/games", THE_CLASS),
    Row(f"GET {_LADDER}/games/{{ladder_game_id}}", THE_CLASS),
    Row(f"GET {_LADDER}/games/{{ladder_game_id}}/film", THE_CLASS),
    Row(f"POST {_LADDER}/tables", THE_CLASS, _the_bot),
]

# The course API has no router, so these go by the names of its `Routes`. A status is in the body.
COURSE = {
    "sign_in": Row("POST /api/user/login", ANYBODY, _sign_in),
    "create": Row("POST /api/game", PLAYERS, {"private": True}),
    "index": Row("GET /api/game/index", PLAYERS),
    "join": Row(
        "POST /api/game/{id}", (401, 200, 200, 403, 200, 200, 200), id="waiting_id", exclusive=True
    ),
    "move": Row("PUT /api/game/{id}", THE_STUDENT, {"type": 0}),
    "last": Row("GET /api/game/{id}/last", THE_STUDENT),
    "record": Row("GET /api/game/{id}", THE_STUDENT, id="table_id"),
}

# Files that are the same for anybody: each route, and a path that it serves.
FILES = {
    **{f"GET {page}": re.sub(r"{.*?}", "any", page) for page in (*PAGES, *OTHER_PAGES)},
    "/static": "/static/main.js",
    SWAGGER_FILES: f"{SWAGGER_FILES}/swagger-ui.css",
}
