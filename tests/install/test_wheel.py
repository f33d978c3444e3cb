"""The wheel holds the whole product, and needs only what it declares.

To try an environment that was made in another way, name its folder in FACEDOWN_INSTALLED.
"""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version
from itertools import product
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from facedown import GAMES
from facedown.i18n import LANGUAGES
from tests.browser import conftest as browsers
from tests.browser.meeting import host, join
from tests.browser.reading import PHONE, expect_state, press, scrolls_sideways
from tests.hosting.processes import Process, finish, hear, is_asked
from tests.install.installing import PACKAGE, ROOT, Installed, build, install, lend_kernels
from tests.server.site import SHORT_GAMES, Site, random_move

# The fixtures of the browser tests.
browser, new_page, expected_errors = browsers.browser, browsers.new_page, browsers.expected_errors

EXPERTS_PLAY = """
import facedown

games = [(game, {}) for game in facedown.GAMES] + [("seabattle", {"preset": "western"})]
for game, options in games:
    match = facedown.Match(game, options, seed=1)
    for _ in range(8):
        for seat in match.to_move:
            match.play(seat, match.suggest(seat, "expert"))
    print(len(match.record().splitlines()))
"""
TYPED_PROGRAM = """
import facedown

match = facedown.Match("pigtail")
reveal_type(match.legal(0))
match.play("first", "draw")
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def installed(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("user") / "我的 游戏"
    home.mkdir()
    if given := os.environ.get("FACEDOWN_INSTALLED"):
        return Installed(Path(given).absolute(), home)
    install(request.getfixturevalue("wheel"), home / "env")
    request.getfixturevalue("compiled_experts")
    lend_kernels(home / "env")
    return Installed(home / "env", home)


@contextmanager
def serving(installed, folder, *flags):
    class Served(Process):
        program = (installed.program,)

    log = folder / "server.log"
    database = f"sqlite:///{folder / 'games.db'}"
    process = Served(database, log, *flags, cwd=folder, env=installed.environment)
    try:
        yield process.ready()
    finally:
        process.close()
    assert not log.read_text("utf-8")


@pytest.fixture(scope="module")
def server(installed):
    with serving(installed, installed.home) as process:
        yield process


def files_of_the_package():
    if not (ROOT / ".git").exists():
        return {x for x in PACKAGE.rglob("*") if x.is_file() and x.parent.name != "__pycache__"}
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=PACKAGE, encoding="utf-8").split("\0")
    return {PACKAGE / name for name in names if (PACKAGE / name).is_file()}


def test_the_wheel_holds_every_file_of_the_package_and_nothing_else(wheel):
    about = f"facedown-{version('facedown')}.dist-info"
    expected = {file.relative_to(PACKAGE.parent).as_posix() for file in files_of_the_package()}
    for name in ("METADATA", "RECORD", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        expected.add(f"{about}/{name}")
    with ZipFile(wheel) as archive:
        assert set(archive.namelist()) == expected
    assert wheel.name.endswith("-py3-none-any.whl")


def test_it_tells_its_version(installed):
    assert installed("--version") == f"facedown {version('facedown')}\n"


def test_each_expert_plays(installed):
    lengths = installed.run(installed.python, "-c", EXPERTS_PLAY).split()
    assert len(lengths) == len(GAMES) + 1
    assert all(int(length) > 4 for length in lengths)


def test_a_game_in_the_terminal_is_recorded_and_becomes_a_page(installed):
    installed("play", "pigtail", "-o", "ranks=2", "--record", "记录.jsonl", typed="draw\n" * 8)
    told = json.loads(installed("replay", "记录.jsonl", "--json", "--html", "页 面.html"))
    assert told["result"]
    assert "data:text/javascript" in (installed.home / "页 面.html").read_text("utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_a_served_game_is_played_out_with_a_hint_and_a_review(server, game):
    ada = server.guest("Ada")
    path = ada.open(game, opponent="classic", options=SHORT_GAMES[game])
    with ada.socket(path) as socket:
        table = hear(socket, until=is_asked)
        assert wait_for(ada, f"{path}/hint")
        socket.send(json.dumps({"move": random_move(table, Random(1)), "turn": table["turn"]}))
        hear(socket, until=lambda later: later["turn"] > table["turn"])
    finish(path, ada)
    assert wait_for(ada, f"{path}/review")["moves"]


def wait_for(caller, path):
    """An environment that was lent no kernels compiles them now."""
    headers = {"Authorization": f"Bearer {caller.token}"}
    return caller.server.http.get(path, headers=headers, timeout=None).raise_for_status().json()


def test_the_page_and_its_files_are_served(server):
    assert "/static/main.js" in server.http.get(server.url).text
    kinds = {"main.js": "text/javascript", "art/logo.svg": "image/svg+xml"}
    for name, kind in kinds.items():
        reply = server.http.get(f"{server.url}/static/{name}")
        assert reply.content == (PACKAGE / "web" / name).read_bytes()
        assert reply.headers["content-type"].startswith(kind)


def test_each_language_is_spoken_as_in_the_checkout(server, tmp_path):
    with Site(tmp_path / "games.db") as checkout:
        for language, path in product(LANGUAGES, ("/messages", "/games")):
            headers = {"Accept-Language": language}
            expected = checkout.client.get(f"/api{path}", headers=headers).raise_for_status()
            assert server.http.get(path, headers=headers).json() == expected.json()


def test_a_type_checker_sees_the_public_types(installed):
    (installed.home / "typed.py").write_text(TYPED_PROGRAM, "utf-8")
    command = [sys.executable, "-m", "mypy", "--python-executable", installed.python, "typed.py"]
    said = subprocess.run(command, cwd=installed.home, capture_output=True, encoding="utf-8").stdout
    assert 'Revealed type is "list[str] | None"' in said.replace("builtins.", "")
    assert 'incompatible type "str"; expected "int"' in said
    assert "Found 1 error" in said


def test_a_new_game_is_checked_solved_and_played_online_with_its_coach_and_diagram(
    installed, new_page, tmp_path
):
    folder = tmp_path / "empty"
    folder.mkdir()
    installed("new-game", "Big Fish", folder=folder)
    installed("check-game", "Big Fish.py", folder=folder)
    solved = json.loads(installed("solve", "Big Fish.py", "--json", folder=folder))
    assert solved["value"] == pytest.approx(0, abs=0.005)  # Both seats have the same chances.
    assert solved["exploitability"] < 0.005

    with serving(installed, folder, "--game", "Big Fish.py") as served:
        ada, ben = new_page(base_url=served.url), new_page(base_url=served.url, viewport=PHONE)
        join(ben, host(ada, "Big Fish", hints=True))
        for step in ("Hint", "Show the reason", "Show the move"):
            press(ada, step)
        expect(ada.locator("#hint .said")).to_contain_text("boast")
        press(ada, "Play this move")
        for step, (page, move) in enumerate([(ben, "measure"), (ben, "boast 6"), (ada, "believe")]):
            expect_state(page, "your-turn", step=step + 1)
            assert not scrolls_sideways(page)
            page.get_by_role("button", name=move).click()
        for page in (ada, ben):
            expect_state(page, "over")
            expect(page.locator("#result")).to_contain_text("Coins")

        press(ada, "Inspector")
        expect(ada.locator(".viewport .current")).to_have_id("A0-state-over")
        ada.locator(".log-steps").press("ArrowUp")
        expect(ada.locator(".viewport .current")).to_have_id("A0-state-listening")

        ben.get_by_role("link", name="Review").click()
        expect(ben.locator(".grades tbody th").first).to_contain_text("measure")
        assert not scrolls_sideways(ben)
        for page in (ada, ben):
            page.close()
