"""Requests made from the OpenAPI description, valid and not, never make a server fail."""

import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import count
from unittest import SkipTest

import httpx
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from facedown.db.connect import open_engine
from tests.classroom.route_table import CLASSROOM, SITE
from tests.classroom.scene import Scene
from tests.hosting.processes import PATIENCE
from tests.server.site import SHORT_GAMES

RECORD = '{"facedown": 1, "game": "pigtail", "options": {}, "players": ["Ada", "Bob"]}'
SHEET = "name,level,points,life,attack,defence\nSlug,1,5,4,1,1"
# Words that no schema lists, without which a request would never get past its first check.
KNOWN_WORDS = {"game": "pigtail", "opponent": "classic", "move": "draw", "agent": "classic"}
# These are called in a class, by someone who may, starting from the row's valid request.
ROWS = {row.template: row for row in CLASSROOM + SITE if row in CLASSROOM or "slip" in row.route}
CHECKS = [not_a_server_error, response_schema_conformance]


class Target:
    """A server, a guest with tables in every state, and a stranger's table with a free seat."""

    def __init__(self, server):
        self.url, self._server, self._ada = server.url, server, server.guest("Ada")
        self.headers = {"Authorization": f"Bearer {self._ada.token}"}

    @cached_property
    def tables(self):
        ada, bob = self._ada, self._server.guest("Bob")
        paths = [ada.open(game, bob, options=options) for game, options in SHORT_GAMES.items()]
        paths += [ada.open(opponent="classic"), bob.open(), ada.open(friend=bob)]
        ada.post(f"{paths[-1]}/moves", move="resign", turn=0).raise_for_status()
        return [path.removeprefix("/tables/") for path in paths]

    @cached_property
    def puzzle(self):
        made = self._ada.post("/games/pigtail/puzzles", options=SHORT_GAMES["pigtail"])
        return made.raise_for_status().json()["id"]

    def upload(self):
        url = f"{self.url}/api/games/arena/sheets/bestiary"
        return self._server.http.post(url, content=SHEET, headers=self.headers).json()["id"]

    def make_real(self, case, number):
        parameters = case.path_parameters or {}
        if "option" in parameters:
            parameters |= {"name": "arena", "option": "bestiary"}
            if "id" in parameters:
                parameters["id"] = self.upload()
        elif case.path.startswith("/api/puzzles/"):
            parameters["id"] = self.puzzle
        elif "id" in parameters:
            parameters["id"] = self.tables[number % len(self.tables)]
        elif "name" in parameters:
            parameters["name"] = list(SHORT_GAMES)[number % len(SHORT_GAMES)]
        if isinstance(case.body, dict):
            case.body |= {key: word for key, word in KNOWN_WORDS.items() if key in case.body}
        elif isinstance(case.body, str) and number % 2:
            case.body = RECORD


class ClassTarget:
    """A server with a class, and its teacher, or its student where a teacher may not call."""

    def __init__(self, server, scene, row):
        self.url, self._scene, self._row = server.url, scene, row
        self._who = "teacher" if "teacher" in row.allowed else "student"
        self.headers = scene.headers_of(self._who)

    def valid_case(self, operation):
        body = self._row.body_for(self._scene, self._who)
        content = {} if body is None else {"body": body.encode() if isinstance(body, str) else body}
        if isinstance(body, list):
            content = {"body": {"files": [b"pass"]}, "media_type": "multipart/form-data"}
        values, query = self._row.values(self._scene), self._row.query_for(self._scene)
        return operation.Case(path_parameters=values, query=query, **content)

    def make_real(self, case, number):
        """One generated field stays in a valid body, so that no other check hides its own."""
        case.path_parameters = self._row.values(self._scene)
        if query := self._row.query_for(self._scene):
            case.query = query | dict(list((case.query or {}).items())[number % 4 :][:1])
        valid = self._row.body_for(self._scene, self._who)
        if isinstance(case.body, dict) and case.body and isinstance(valid, dict):
            kept = list(case.body)[number % len(case.body)]
            case.body = valid | {kept: case.body[kept]}
        elif isinstance(valid, str) and number % 2:
            case.body = valid.encode()


@pytest.mark.timeout(400)
def test_no_request_gets_a_server_error(launch, postgres, compiled_experts, tmp_path):
    schemathesis.serializer.alias("application/x-ndjson", "text/plain")
    databases = (f"sqlite:///{tmp_path / 'games.db'}", postgres.new_database())
    servers = [server.ready() for server in [launch(database) for database in databases]]
    described = servers[0].http.get(f"{servers[0].url}/openapi.json").json()
    schema = schemathesis.openapi.from_dict(described)
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == sum(map(len, described["paths"].values()))

    statuses = defaultdict(set)
    with requests.Session() as session, ExitStack() as opened:
        session.trust_env = False
        makers = [scene_maker(*x, opened) for x in zip(servers, databases, strict=True)]
        untouched, scenes = [Target(server) for server in servers], [make() for make in makers]
        for operation in operations:
            only_reads = operation.method.upper() == "GET"
            if row := ROWS.get(operation.label):
                targets = []
                for server, scene, make in zip(servers, scenes, makers, strict=True):
                    valid = ClassTarget(server, scene if only_reads else make(), row)
                    status = send(valid.valid_case(operation), valid, session)
                    assert status < 300, operation.label
                    statuses[operation.label].add(status)
                    targets.append(valid if only_reads else ClassTarget(server, make(), row))
                # With only a path, there is nothing but its ids to vary.
                examples = 4 if operation.body or operation.query else 0
            else:
                # Whoever sits at a table without hints gets no puzzle of that game.
                is_shared = only_reads and not operation.path.startswith("/api/puzzles/")
                targets = untouched if is_shared else [Target(server) for server in servers]
                examples = 10
            for mode in GenerationMode if examples else ():
                statuses[operation.label] |= fuzz(operation, mode, targets, session, examples)
            if row:
                send_bad_ids(operation, row, targets, session)
    # A route that only ever turned the requests away at its door was not tested.
    assert not [label for label, seen in statuses.items() if seen <= {401, 404}]


def scene_maker(server, database, opened):
    engine, numbers = open_engine(database), count()
    opened.callback(engine.dispose)
    client = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE)
    opened.enter_context(client)
    return lambda: Scene(engine, client, next(numbers), time.time())


def send(case, target, session):
    reply = case.call(target.url, session, target.headers, timeout=PATIENCE)
    case.validate_response(reply, checks=CHECKS)
    return reply.status_code


def send_bad_ids(operation, row, targets, session):
    """PostgreSQL answers a NUL in a query with an error."""
    for target in targets:
        for name in row.parameters:
            case = target.valid_case(operation)
            case.path_parameters[name] = "%00"
            assert send(case, target, session) >= 400, operation.label


def fuzz(operation, mode, targets, session, examples):
    statuses = set()

    @settings(
        max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 34))
    def call(case, number):
        for target in targets:
            if number % 5 != 4:
                target.make_real(case, number)
            if operation.path.endswith("/paper") and target is not targets[0]:
                # Loading an expert takes seconds, and only Arena's paper can read the database.
                case.path_parameters["name"] = "arena"
            statuses.add(send(case, target, session))

    with suppress(SkipTest, Unsatisfiable):  # A route without parameters has no invalid request.
        call()
    return statuses
