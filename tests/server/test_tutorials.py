from dataclasses import replace

import pytest

from facedown import registry
from facedown.errors import BadRecord
from facedown.games.arena.bestiary import standard
from facedown.i18n import LANGUAGES
from facedown.kit.tutorial import ChanceOutcome, GuidedGame, Move, Step, Tutorial
from facedown.testing import check_game
from tests.server.site import Site

FLEET = "A1-A3 C1-C2"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("tutorials") / "games.db") as running:
        yield running


def follow(site, game, moves=(), commands=(), language="en"):
    body = {"moves": list(moves), "commands": list(commands)}
    headers = {"Accept-Language": language}
    return site.client.post(f"/api/games/{game}/tutorial", json=body, headers=headers)


def walk(site, game, language="en"):
    moves = [step.move for step in registry.spec(game).tutorial.steps]
    replies = [follow(site, game, moves[:n], language=language) for n in range(len(moves) + 1)]
    assert all(reply.is_success for reply in replies), [reply.text for reply in replies]
    return [reply.json() for reply in replies]


@pytest.mark.parametrize("game", registry.GAMES)
def test_each_script_is_won_by_the_real_rules_and_stores_nothing(site, game):
    stored = site.sql("select count(*) from tables"), site.sql("select count(*) from players")
    *steps, ending = walk(site, game)
    assert 5 <= len(steps) <= 7
    assert all(step["marks"] and step["positions"][-1]["result"] is None for step in steps)
    assert ending["positions"][-1]["result"]["winner"] == 0
    assert follow(site, game, [*ending["moves"], ending["moves"][-1]]).status_code == 409
    assert stored == (
        site.sql("select count(*) from tables"),
        site.sql("select count(*) from players"),
    )


def test_what_the_steps_say_is_what_happens(site):
    def views(game):
        return [step["positions"][0]["view"] for step in walk(site, game)[1:]]

    shots = [view["last"]["answer"] for view in views("seabattle")[1:]]
    assert shots == ["miss", "hit", "hit", "sunk", "hit", "sunk"]
    answers = [(x["hits"], x["near"]) for x in views("hitblow")[-1]["guesses"]]
    assert answers == [(0, 0), (1, 0), (0, 2), (2, 0), (3, 0)]
    assert [len(view["hand"]) for view in views("pigtail")] == [0, 3, 2, 1, 0, 0]
    rounds = [step["positions"][-1]["view"]["last"] for step in walk(site, "arena")[2:]]
    assert [[deed["change"] for deed in x["deeds"]] for x in rounds] == [
        [-3, -2],
        [2, 0],
        [0, -2],
        [0, -6],
    ]


@pytest.mark.parametrize(
    ("game", "made", "other"),
    [
        ("seabattle", [FLEET], "E5"),
        ("hitblow", [], "957"),
        ("pigtail", ["draw", "draw"], "play S1"),
        ("arena", ["fight"], "feint"),
        ("arena", [], "resign"),
    ],
)
def test_another_legal_move_gets_a_kind_word(site, game, made, other):
    assert "legal move too" in follow(site, game, [*made, other]).json()["detail"]


def test_an_illegal_move_gets_the_rules_own_reason(site):
    assert "not in your hand" in follow(site, "pigtail", ["play H1"]).json()["detail"]
    assert follow(site, "pigtail", commands=["random"]).status_code == 422
    assert follow(site, "chess").status_code == 404


def test_either_heart_may_go_first(site):
    reply = follow(site, "pigtail", ["draw", "draw", "play H2", "play H1", "play S1", "draw"])
    assert reply.json()["positions"][-1]["result"]["winner"] == 0


def test_a_fleet_is_built_in_the_editor_and_the_coach_misses_it(site):
    commands = ["random", "clear", "a1 across", "random"]
    editing = follow(site, "seabattle", commands=commands).json()
    assert editing["commands"] == commands
    placed = follow(site, "seabattle", commands=[*commands, "done"]).json()
    assert (placed["commands"], placed["draft"]) == ([], None)
    assert sorted(placed["moves"][0].split()) == sorted(editing["draft"]["ships"])
    own, coachs = follow(site, "seabattle", [*placed["moves"], "A3"]).json()["positions"]
    assert (own["to_move"], coachs["to_move"]) == ([1], [0])


def test_a_move_is_shown_and_read_in_the_readers_letters(site):
    step = follow(site, "seabattle", [FLEET, "а3"], language="ru").json()
    assert step["moves"] == [FLEET, "A3"]
    assert "В3" in step["text"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_arena_gives_away_one_adversary(site, language):
    sent = str(walk(site, "arena", language))
    foes = {foe for level in range(1, 6) for foe in standard().near(level)}
    assert [foe.name for foe in foes if foe.name in sent] == ["Nan"]


@pytest.mark.parametrize(
    "then",
    [[], [ChanceOutcome("SK")], [ChanceOutcome("S1")], [ChanceOutcome("S1"), Move(1, "play S1")]],
)
def test_a_script_that_the_rules_refuse_says_where(then):
    script = Tutorial([Step("Draw.", "draw", then=then), Step("Again.", "draw")], "Done.")
    with pytest.raises(BadRecord, match="after step 1"):
        GuidedGame(registry.open_game("pigtail", {"ranks": 2}), script).play("draw")


def test_check_game_plays_the_script():
    spec = registry.spec("pigtail")
    broken = replace(spec, tutorial=replace(spec.tutorial, steps=spec.tutorial.steps[2:]))
    (fault,) = check_game(broken, {"ranks": 2}, positions=5).faults
    assert (fault.kind, "not in your hand" in fault.message) == ("tutorial", True)


def test_a_game_without_a_script_says_so(site, monkeypatch):
    loaded = registry._get("pigtail")
    monkeypatch.setattr(loaded, "spec", replace(loaded.spec, tutorial=None))
    listed = {game["name"]: game["tutorial"] for game in site.client.get("/api/games").json()}
    assert (listed["pigtail"], listed["arena"]) == (False, True)
    assert follow(site, "pigtail").status_code == 404


def test_tables_are_counted_by_game_and_player(site):
    ada, bob = site.guest("Ada"), site.guest("Bob")
    ada.move(ada.open("pigtail", friend=bob), "resign")
    ada.open("pigtail")
    ada.open("hitblow")
    assert ada.see("/games/pigtail/played") == {"tables": 2}
    assert bob.see("/games/pigtail/played") == {"tables": 1}
    assert bob.see("/games/hitblow/played") == {"tables": 0}
