"""The page of a table that a teacher has set, and the mark beside a guest's name."""

import sqlite3
import time
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.meeting import sit_at
from tests.browser.serving import Server

BACK = "/classes/c/assignments/a"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def server(folder):
    with Server(folder) as running:
        yield running.url


def call(server, path, token="", **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.post(f"{server}/api{path}", json=body, headers=headers, trust_env=False).json()


def set_table(server, folder, game, options):
    """Puts a closed table straight into the database, and returns its player's token."""
    token, now = call(server, "/guests", name=game)["token"], time.time()
    with closing(sqlite3.connect(folder / "tables.db")) as database, database:
        database.execute(
            "INSERT INTO tables (id, game, options, private, created, occasion, back, seed,"
            " closed_until) VALUES (?, ?, ?, 1, ?, 'a', ?, 'seed', ?)",
            (game, game, options, now, BACK, now + 3600),
        )
        into = "INSERT INTO seats (table_id, seat, created, name, player_id, agent)"
        mine = "SELECT ?, ?, ?, name, id, NULL FROM players WHERE name = ?"
        database.execute(f"{into} {mine}", (game, 0, now, game))
        database.execute(f"{into} VALUES (?, ?, ?, 'random', NULL, 'random')", (game, 1, now))
    return token


def test_a_closed_game_leads_back_and_offers_no_record(page, server, folder):
    token = set_table(server, folder, "hitblow", '{"tries": 1}')
    sit_at(page, server, "hitblow", token)
    page.wait_for_selector("main[data-state=your-turn]")
    expect(page.locator(".tools .button:visible")).to_have_text(
        ["Rules", "Inspector", "Resign", "Back to the assignment"]
    )
    call(server, "/tables/hitblow/moves", token, move="0123", turn=0)
    expect(page.locator("#reason")).to_contain_text("You guessed 0123.")
    expect(page.locator("#closed")).to_contain_text("stays closed until")
    actions = page.locator("#result .actions .button:visible")
    expect(actions).to_have_text(["Back to the assignment", "Home"])
    expect(actions.first).to_have_attribute("href", BACK)


@pytest.mark.parametrize("width", [360, 1200])
def test_no_name_pushes_a_guests_mark_out_of_sight(new_page, server, width):
    page = new_page(viewport={"width": width, "height": 800})
    mine, theirs = (call(server, "/guests", name=x)["token"] for x in ("Ada", "W" * 64))
    table_id = call(server, "/tables", mine, game="pigtail")["id"]
    call(server, f"/tables/{table_id}/join", theirs)
    sit_at(page, server, table_id, mine)
    page.get_by_role("button", name="Inspector").click()
    chip = page.locator(".players .player").last
    chip.scroll_into_view_if_needed()
    mark, box = chip.locator(".guest-mark").bounding_box(), chip.bounding_box()
    assert box["x"] < mark["x"]
    assert mark["x"] + mark["width"] < box["x"] + box["width"]
    assert chip.locator(".name").bounding_box()["width"] > 90
