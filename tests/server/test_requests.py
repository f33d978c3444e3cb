"""Malformed requests, languages, and the routes that need no token."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facedown import i18n, registry
from facedown.i18n import page_messages

MALFORMED = {
    "not JSON": b"{",
    "not UTF-8": b'{"name": "\xff"}',
    "not an object": b"[1]",
    "null": b"null",
    "surrogate": b'{"name": "\\ud800", "game": "\\ud800", "move": "\\ud800", "turn": 0}',
    "surrogate key": b'{"game": "pigtail", "options": {"\\udc00": 1}}',
    "NUL": b'{"name": "\\u0000", "game": "\\u0000", "move": "\\u0000", "options": {"\\u0000": 1}}',
    "huge number": b'{"turn": ' + b"9" * 5000 + b"}",
    "infinity": b'{"game": "pigtail", "options": {"ranks": 1e999}, "move": "d", "turn": NaN}',
    "deep": b"[" * 10_000,
    "deep option": b'{"game": "pigtail", "options": {"ranks": ' + b"[" * 900 + b"]" * 900 + b"}}",
    "wrong types": b'{"name": 1, "game": [], "options": 1, "move": {}, "turn": "0", "command": 0}',
    "repeated key": b'{"name": "a", "name": "b"}',
    "too large": b" " * 1_000_000,
}


def posts(path):
    return ["/guests", "/tables", "/games/pigtail/rules", f"{path}/moves", f"{path}/draft"]


def test_a_malformed_body_is_refused_in_words(site, ada, bob):
    path = ada.open(friend=bob)
    for route in posts(path):
        for kind, body in MALFORMED.items():
            reply = site.client.post(f"/api{route}", content=body, headers=ada.headers)
            assert reply.status_code == (413 if kind == "too large" else 422), (route, kind)
            assert reply.json()["detail"].endswith(".")
    assert ada.see(path)["step"] == 0


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("game", registry.GAMES)
@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_no_value_of_any_field_is_a_server_error(site, ada, game, data):
    path = ada.open(game, opponent="random")
    option = data.draw(st.sampled_from(["preset", *registry.open_game(game).options]))
    value = data.draw(VALUES)
    body = {"game": game, "options": {option: value}, "turn": 0}
    body |= dict.fromkeys(("name", "move", "command"), value)
    for route in posts(path):
        reply = site.client.post(f"/api{route}", content=json.dumps(body), headers=ada.headers)
        assert reply.status_code in (200, 409, 422)


@pytest.mark.parametrize("name", ["", "  ", "x" * 65, "a\nb", "\x1b[2J", "a\u202eb"])
def test_a_name_must_be_short_and_printable(site, name):
    assert site.client.post("/api/guests", json={"name": name}).status_code == 422


def test_a_name_stays_text(site):
    name = "<b>{name}</b>'); DROP TABLE seats; 猪"
    guest = site.guest(f" {name} ")
    path = guest.open(opponent="classic")
    site.restart()
    assert guest.see("/me")["name"] == guest.see(path)["players"][0]["name"] == name


def test_a_body_is_json_whatever_its_content_type(site):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert site.client.post("/api/guests", content='{"name": "Ada"}', headers=form).is_success


def test_each_game_is_listed_and_its_presets_have_rules(site):
    games = site.client.get("/api/games").json()
    assert tuple(game["name"] for game in games) == registry.GAMES
    for game in games:
        assert game.items() >= registry.spec(game["name"]).game.schema.describe().items()
        assert game["default_agent"] in [agent["name"] for agent in game["agents"]]
        for preset in game["presets"]:
            body = {"options": {"preset": preset["name"]}}
            told = site.client.post(f"/api/games/{game['name']}/rules", json=body).json()
            assert (told["preset"], told["options"]) == (preset["name"], preset["options"])
            assert told["rules"]
    assert site.client.post("/api/games/chess/rules").status_code == 404


@pytest.mark.parametrize(
    ("header", "chosen"),
    [("", "en"), ("ru-RU,ru;q=0.9", "ru"), ("de, ja;q=0.2, zh;q=0.8", "zh"), ("ru;q=0,;q=x", "en")],
)
def test_the_language_is_the_callers_best_wish_that_we_speak(site, header, chosen):
    reply = site.client.get("/api/messages", headers={"Accept-Language": header})
    assert reply.json()["language"] == chosen


RUSSIAN = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "Draw a card (d)"
msgstr "Возьмите карту"

msgid "Untranslated"
msgstr ""

msgid "card"
msgid_plural "cards"
msgstr[0] "карта"
msgstr[1] "карты"
msgstr[2] "карт"
"""


@pytest.fixture
def russian(tmp_path, monkeypatch):
    (tmp_path / "ru.po").write_text(RUSSIAN, encoding="utf-8")
    monkeypatch.setattr(i18n, "CATALOGUES", tmp_path)
    for module, reader in ((i18n, "_catalogue"), (page_messages, "messages_for_page")):
        monkeypatch.setattr(module, reader, getattr(module, reader).__wrapped__)  # Not cached.


def test_each_reader_of_one_table_has_their_own_language(russian, ada):
    path = ada.open(opponent="classic")
    with ada.socket(path, lang="ru") as socket:
        assert socket.receive_json()["prompt"] == "Возьмите карту"
        assert ada.see(path)["prompt"] == "Draw a card (d)"
    ada.headers["Accept-Language"] = "ru"
    assert ada.see(path)["prompt"] == "Возьмите карту"
    assert page_messages.messages_for_page("ru") == {
        "Draw a card (d)": "Возьмите карту",
        "card": {"one": "карта", "few": "карты", "many": "карт"},
    }


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/", "text/html"),
        ("/play/anything", "text/html"),
        ("/static/dom.js", "text/javascript"),
        ("/static/styles/theme.css", "text/css"),
    ],
)
def test_files_have_their_type_and_are_revalidated(site, path, kind):
    reply = site.client.get(path)
    assert reply.headers["content-type"].startswith(kind)
    assert reply.headers["cache-control"] == "no-cache"
    again = site.client.get(path, headers={"If-None-Match": reply.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/static/..%2fcatalog.py", "/static/%00", "/redoc"])
def test_nothing_else_is_served(site, path):
    assert site.client.get(path).status_code == 404


def test_openapi_describes_a_move_and_its_replies(site):
    move = site.client.get("/openapi.json").json()["paths"]["/api/tables/{id}/moves"]["post"]
    parts = (move["requestBody"], move["responses"]["200"], move["responses"]["4XX"])
    named = [part["content"]["application/json"]["schema"]["$ref"] for part in parts]
    assert [name.rpartition("/")[2] for name in named] == ["Move", "Table", "Refusal"]
    assert "422" not in move["responses"]


def test_the_api_page_differs_from_the_others_only_in_allowing_embedded_images(site):
    ours, swagger = (site.client.get(path).headers for path in ("/", "/docs"))
    policies = (set(x["Content-Security-Policy"].split("; ")) for x in (ours, swagger))
    assert set.symmetric_difference(*policies) == {"img-src 'self'", "img-src 'self' data:"}
    for name in ("X-Content-Type-Options", "Referrer-Policy", "X-Frame-Options"):
        assert swagger[name] == ours[name]


def test_openapi_gives_every_json_reply_a_schema(site):
    paths = site.client.get("/openapi.json").json()["paths"]
    replies = {
        (method, path): operation["responses"].get("200", {}).get("content", {})
        for path, operations in paths.items()
        for method, operation in operations.items()
    }
    assert [x for x, kinds in replies.items() if not all(y["schema"] for y in kinds.values())] == []
