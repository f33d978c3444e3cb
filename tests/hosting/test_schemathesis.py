"""Requests made from the OpenAPI description, valid and not, never make a server fail."""

from collections import defaultdict
from contextlib import suppress
from unittest import SkipTest

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.hosting.processes import PATIENCE
from tests.server.site import SHORT_GAMES

RECORD = '{"facedown": 1, "game": "pigtail", "options": {}, "players": ["Ada", "Bob"]}'
SHEET = "name,level,points,life,attack,defence\nSlug,1,5,4,1,1"
# Words that no schema lists, without which a request would never get past its first check.
KNOWN_WORDS = {"game": "pigtail", "opponent": "classic", "move": "draw", "agent": "classic"}


class Target:
    """A server, a guest with tables in every state, and a stranger's table with a free seat."""

    def __init__(self, server):
        self.url = server.url
        ada, bob = server.guest("Ada"), server.guest("Bob")
        paths = [ada.open(game, bob, options=options) for game, options in SHORT_GAMES.items()]
        paths += [ada.open(opponent="classic"), bob.open(), ada.open(friend=bob)]
        ada.post(f"{paths[-1]}/moves", move="resign", turn=0).raise_for_status()
        self.tables = [path.removeprefix("/tables/") for path in paths]
        self.headers = {"Authorization": f"Bearer {ada.token}"}
        self._server = server

    def upload(self):
        url = f"{self.url}/api/games/arena/sheets/bestiary"
        return self._server.http.post(url, content=SHEET, headers=self.headers).json()["id"]


def make_real(case, target, number):
    real = {"id": target.tables, "name": list(SHORT_GAMES), "option": ["bestiary"]}
    for name in case.path_parameters or ():
        case.path_parameters[name] = real[name][number % len(real[name])]
    if "option" in (case.path_parameters or ()):
        case.path_parameters["name"] = "arena"
        if "id" in case.path_parameters:
            case.path_parameters["id"] = target.upload()
    if isinstance(case.body, dict):
        case.body |= {key: word for key, word in KNOWN_WORDS.items() if key in case.body}
    elif isinstance(case.body, str) and number % 2:
        case.body = RECORD


def test_no_request_gets_a_server_error(launch, postgres, compiled_experts, tmp_path):
    schemathesis.serializer.alias("application/x-ndjson", "text/plain")
    databases = (f"sqlite:///{tmp_path / 'games.db'}", postgres.new_database())
    servers = [server.ready() for server in [launch(database) for database in databases]]
    described = servers[0].http.get(f"{servers[0].url}/openapi.json").json()
    schema = schemathesis.openapi.from_dict(described)
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == sum(map(len, described["paths"].values()))

    statuses = defaultdict(set)
    with requests.Session() as session:
        session.trust_env = False
        untouched = [Target(server) for server in servers]
        for operation in operations:
            only_reads = operation.method.upper() == "GET"
            targets = untouched if only_reads else [Target(server) for server in servers]
            for mode in GenerationMode:
                statuses[operation.label] |= fuzz(operation, mode, targets, session)
    # A route that only ever turned the requests away at its door was not tested.
    assert not [label for label, seen in statuses.items() if seen <= {401, 404}]


def fuzz(operation, mode, targets, session):
    statuses = set()

    @settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 34))
    def call(case, number):
        for target in targets:
            if number % 5 != 4:
                make_real(case, target, number)
            if operation.path.endswith("/paper") and target is not targets[0]:
                # Loading an expert takes seconds, and only Arena's paper can read the database.
                case.path_parameters["name"] = "arena"
            reply = case.call(target.url, session, target.headers, timeout=PATIENCE)
            statuses.add(reply.status_code)
            checks = [not_a_server_error, response_schema_conformance]
            case.validate_response(reply, checks=checks)

    with suppress(SkipTest, Unsatisfiable):  # A route without parameters has no invalid request.
        call()
    return statuses
