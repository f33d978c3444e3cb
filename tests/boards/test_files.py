import pytest

from facedown import registry
from facedown.engine.record import ChanceOutcome
from facedown.errors import BadInput
from facedown.replays.export import export_page
from facedown.replays.film import make_film
from tests.boards.own_board import EXAMPLES, NOUGHTS, write_painted
from tests.replays.films import record_of, unpack
from tests.server.site import Site


@pytest.fixture
def load():
    names = []
    yield lambda file: names.append(registry.load(file))
    for name in names:
        registry.forget(name)


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "games.db") as running:
        yield running


def test_only_a_boards_own_web_files_are_served(site, load, tmp_path):
    folder = tmp_path / "game"
    load(write_painted(folder))
    for name in ("outside.js", "game/.hidden.js", "game/key.json"):
        (tmp_path / name).write_text("secret")
    (folder / "link.js").symlink_to(tmp_path / "outside.js")
    (folder / "rules.js").symlink_to(folder / "painted.py")

    def get(name):
        return site.client.get(f"/static/boards/painted/{name}")

    assert get("board.js").headers["content-type"].startswith("text/javascript")
    assert "script-src 'self'" in get("dot.png").headers["content-security-policy"]
    refused = ["painted.py", "key.json", ".hidden.js", "link.js", "rules.js", "", "%00.js"]
    refused += ["..%2f..%2f..%2foutside.js", "..%2foutside.js", str(tmp_path / "outside.js")]
    assert {name: get(name).status_code for name in refused} == dict.fromkeys(refused, 404)


def test_the_list_names_each_games_files_and_leaves_out_one_that_fails(site, load, tmp_path):
    broken = tmp_path / "broken.py"
    rules = NOUGHTS.read_text().replace("Noughts", "Broken")
    rules = rules.replace("agents=", "roles=lambda game: 1 / 0, agents=")
    switch = 'schema = kit.OptionSchema((kit.Switch("wild", "Wild", default=False),))'
    broken.write_text(rules.replace("    layout =", f"    {switch}\n    layout ="))
    for file in (broken, NOUGHTS, write_painted(tmp_path / "game")):
        load(file)
    boards = {game["name"]: game["board"] for game in site.client.get("/api/games").json()}
    assert "broken" not in boards
    assert boards["noughts"]["script"] == "boards/default/board.js"
    assert boards["painted"]["script"] == "boards/painted/board.js"
    assert boards["pigtail"]["cover"] == "boards/pigtail/cover.svg"
    for path in {path for board in boards.values() for path in board.values()}:
        assert site.client.get(f"/static/{path}").status_code == 200


def test_a_game_with_its_own_board_is_sent_no_layout(site):
    ada = site.guest("Ada")
    assert "layout" not in ada.see(ada.open("pigtail"))


def test_a_replay_names_the_file_that_its_board_lacks(load, tmp_path):
    load(write_painted(tmp_path / "game"))
    (tmp_path / "game" / "words.js").unlink()
    with pytest.raises(BadInput, match=r"boards/painted/words\.js"):
        export_page(record_of("painted", {}))


def test_a_film_shows_each_seat_its_own_die_and_reveals_both(load):
    load(EXAMPLES / "liars_dice.py")
    film = unpack(make_film(record_of("liars_dice", {}, ChanceOutcome("3"), ChanceOutcome("5"))))
    dice = [reel["frames"][0]["layout"]["panels"][0]["rows"] for reel in film["reels"]]
    assert [[row["items"][0] for row in rows] for rows in dice] == [
        ["3", None],
        [None, "5"],
        ["3", "5"],
    ]
