"""Games in one file: on the default board, and on a board of their own."""

import pytest
from playwright.sync_api import expect

from facedown import registry
from facedown.engine.layout import Grid, panels
from facedown.engine.record import ChanceOutcome, Move
from facedown.replays.export import export_page
from tests.boards.own_board import EXAMPLES, NOUGHTS, write_painted
from tests.browser.serving import Server
from tests.browser.tour import access_faults, violations
from tests.replays.films import record_of

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# Mounts the board alone, on tables that no small game would bring.
MOUNT = """async () => {
  const { loadBoard } = await import("/static/pages/table/board-host.js");
  const board = { script: "boards/default/board.js", style: "boards/default/board.css" };
  const root = document.querySelector("main").appendChild(document.createElement("div"));
  window.sent = [];
  const update = (await loadBoard({ board }))(root, async (move) => sent.push(move) > 0);
  window.draw = (table) => update({ seat: 0, turn: 0, step: 0, to_move: [0], ...table });
}"""


@pytest.fixture(scope="module")
def painted(tmp_path_factory):
    return write_painted(tmp_path_factory.mktemp("own") / "game")


@pytest.fixture(scope="module")
def server(tmp_path_factory, painted):
    games = (NOUGHTS, EXAMPLES / "liars_dice.py", painted)
    with Server(tmp_path_factory.mktemp("server"), games) as running:
        yield running.url


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_grid_is_played_by_keyboard_and_its_text_stays_text(page, open_table):
    open_table(page, "noughts", opponent="first_free")
    expect(page.get_by_role("group", name="Grid <img src=x>")).to_be_visible()
    expect(page.locator(".default-board img")).to_have_count(0)
    assert violations(page) == []
    page.keyboard.press("Tab")
    for cell in ("A1", "A2"):
        page.keyboard.press("Enter")
        expect(button(page, f"{cell}: X")).to_be_focused()
        page.wait_for_selector("main[data-state=your-turn]")
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#result h2")).to_have_text("You win!")
    expect(page.locator("#result .scores")).to_have_count(0)


def test_two_people_on_a_phone_each_see_only_their_own_die(new_page, open_table):
    page = new_page(**PHONE)
    open_table(page, "liars_dice", opponent="friend")
    for player, rival, move in (("Ada", "Ben", "2 x 1"), ("Ben", "Ada", "liar")):
        button(page, f"I am {player}").tap()
        expect(page.get_by_role("list", name=rival).get_by_role("img")).to_have_accessible_name(
            "Hidden"
        )
        expect(page.get_by_role("list", name=player).locator(".die circle").first).to_be_visible()
        if player == "Ben":
            assert access_faults(page) == []
        button(page, move).tap()
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator(".die:not(.covered)")).to_have_count(2)


def test_moves_are_chosen_by_two_cells_by_search_and_by_typing(page):
    page.goto("/paper")
    expect(page.locator(".which a")).to_have_count(len(registry.GAMES))
    page.evaluate(MOUNT)
    grid = {"panels": panels([Grid("x")], {"x": ["WW", ".."]}, ("", "")), "labels": {}}

    def draw(legal, turn=0):
        page.evaluate("(table) => draw(table)", {"layout": grid, "legal": legal, "turn": turn})

    draw(["A1 A2", "A1 B2", "B1 B2", "pass"])
    expect(button(page, "A2: empty")).to_be_disabled()
    for name in ("B1: W", "B1: W", "A1: W", "B2: empty"):
        button(page, name).click()

    bids = [f"bid {count} x {face}" for count in range(20) for face in range(10)]
    draw(bids, turn=1)
    page.get_by_label("Type a move").fill("17 x")
    expect(page.locator(".move-list button")).to_have_count(10)
    button(page, "bid 17 x 4").click()

    draw(["raise", "fold"], turn=2)
    button(page, "raise").click()
    draw([], turn=3)
    draw(["raise", "fold"], turn=3)
    expect(button(page, "raise")).to_be_focused()
    page.evaluate("pressGapMs = 100")
    button(page, "raise").click()  # The second half of a double click.

    draw(None, turn=4)
    page.get_by_label("Type a move").fill("anything")
    page.keyboard.press("Enter")
    assert page.evaluate("sent") == ["A1 B2", "bid 17 x 4", "raise", "anything"]


def test_a_game_is_played_on_its_own_board(page, open_table):
    open_table(page, "painted", opponent="first_free")
    button(page, "MARK B2").click()
    expect(page.locator(".own")).to_contain_text("O../.X./...")
    expect(page.locator(".own")).to_have_css("color", "rgb(1, 2, 3)")


def test_saved_replays_hold_their_boards(page, painted, tmp_path):
    def open_replay(file, *entries):
        name = registry.load(file)
        saved = tmp_path / f"{name}.html"
        saved.write_text(export_page(record_of(name, {}, *entries)), "utf-8")
        registry.forget(name)
        page.goto(saved.as_uri())

    open_replay(painted, Move(0, "mark B2"))
    expect(page.locator(".own")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.get_by_alt_text("Dot")).to_have_js_property("naturalWidth", 7)
    open_replay(EXAMPLES / "liars_dice.py", ChanceOutcome("3"), ChanceOutcome("5"))
    expect(page.locator(".die circle")).to_have_count(8)
