"""The course's routes have no OpenAPI description, so their odd requests are made here."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.course.old_client import ENCODINGS

ROUTES = [
    ("POST", "/user/login", ["student_id", "password"]),
    ("POST", "/game", ["private"]),
    ("GET", "/game/index", ["page_size", "page_num"]),
    ("POST", "/game/{}", []),
    ("PUT", "/game/{}", ["type", "card"]),
    ("GET", "/game/{}", []),
    ("GET", "/game/{}/last", []),
]
NEAR_MISSES = [0, 1, -1, 1.0, "1.0", 10**18 - 1, 10**30, "²", "٣", "\0", "SQ", "031902101", ""]
VALUES = st.sampled_from(NEAR_MISSES) | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)
HEADER = st.text(st.characters(min_codepoint=32, max_codepoint=255, exclude_characters="\x7f"))
SPLINTERS = [b"", b"\xff", b"\0", b"\r\n", b"--", b'"', b"%", b"=", b";", b"\\ud800", b"[" * 2000]
# Where to cut into a body, how much to take out, and what to put there.
DAMAGE = st.tuples(st.integers(0, 120), st.integers(0, 20), st.sampled_from(SPLINTERS))


@pytest.mark.parametrize(("method", "path", "names"), ROUTES)
def test_no_request_gets_a_server_error(course_site, host, guest, caplog, method, path, names):
    waiting, playing, over = (host.create() for _ in range(3))
    for path in (playing, over):
        guest.data("POST", path)
    tables = [path.removeprefix("/game/") for path in (waiting, playing, over)]
    owner = course_site.browser("Ada")
    owner.headers["Authorization"] = f"Bearer {host.token}"
    owner.post(f"/tables/{tables[2]}/moves", json={"move": "resign", "turn": 0}).raise_for_status()
    tables.append(owner.post("/tables", json={"game": "hitblow"}).json()["id"])
    anyone, codes = course_site.client(), set()

    @settings(max_examples=30, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(
        table=st.sampled_from(tables * 3 + ["", "%00", "%FF", "%ED%A0%80", "x" * 5000]),
        values=st.tuples(VALUES, VALUES),
        encoding=st.sampled_from(list(ENCODINGS)),
        damage=st.none() | DAMAGE,
        token=st.sampled_from([host.token, guest.token, None]),
        header=HEADER,
    )
    def call(table, values, encoding, damage, token, header):
        query, text, kind = ENCODINGS[encoding](dict(zip(names, values, strict=False)))
        body = text.encode()
        if damage:
            start, length, splinter = damage
            body = body[:start] + splinter + body[start + length :]
        headers = {
            "Authorization": token or header,
            "Accept-Language": header,
            "Content-Type": kind or header,
        }
        reply = json.loads(anyone.send(method, path.format(table) + query, body, **headers))
        code = reply.get("code") or reply["status"]
        assert code < 500, reply
        # A failed sign-in has one status whatever its cause, so the log has to tell.
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
        codes.add(code)

    call()
    # Requests that were all turned away at the door tested nothing.
    assert codes - {401, 404}
