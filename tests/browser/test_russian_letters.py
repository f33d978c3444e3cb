"""In Russian, the browser's Sea Battle is labelled in the letters that its keyboard types."""

import re

from playwright.sync_api import expect

from facedown.engine.record import Move
from tests.browser.test_seabattle import SMALL, cell
from tests.replays.films import record_of


def press_russian(page, key, code):
    page.locator(":focus").dispatch_event("keydown", {"key": key, "code": code})


def test_a_board_is_shown_and_typed_at_in_russian_letters(new_page, open_table):
    page = new_page(locale="ru-RU")
    open_table(page, "seabattle", {"size": 15, "fleet": [3, 1]})
    expect(page.locator(".letters")).to_have_text("АБВГДЕЖЗИКЛМНОП")
    cell(page, "C1").hover()
    expect(page.locator(".verdict")).to_contain_text("В1-Д1")
    cell(page, "C1").click()
    expect(cell(page, "D1")).to_have_attribute("aria-label", re.compile("^Г1: .*В1-Д1$"))
    press_russian(page, "к", "KeyR")
    expect(page.locator(".placing")).to_have_attribute("data-direction", "down")
    expect(cell(page, "C1")).to_be_focused()
    cell(page, "O15").click()
    page.locator("[data-command=done][aria-disabled=false]").click()

    expect(page.locator(".target.armed")).to_be_visible()
    cell(page, "A5", ".target").focus()
    for key, code, name in [("к", "KeyR", "J5"), ("e", "KeyE", "E5"), ("е", "KeyT", "F5")]:
        press_russian(page, key, code)
        expect(cell(page, name, ".target")).to_be_focused()
    press_russian(page, "у", "KeyE")
    page.keyboard.press("Enter")
    shot = page.locator(".target [data-move=F5]")
    expect(shot).not_to_have_attribute("data-state", "open")
    expect(shot).to_have_attribute("aria-label", re.compile("^Е5: "))
    assert not re.search(r"\b[A-O]\d", page.locator(".battle").aria_snapshot())


def test_a_paper_games_map_fills_the_blank_in_russian_letters(new_page):
    page = new_page(locale="ru-RU")
    page.goto("/paper/seabattle")
    page.get_by_role("button", name=re.compile("^Е5: ")).click()
    expect(page.get_by_role("textbox", name="Выстрел")).to_have_value("Е5")


def test_the_viewer_lists_moves_in_russian_letters(new_page):
    page = new_page(locale="ru-RU")
    fleets = (Move(seat, "A1-C1 A3-A4 F6") for seat in (0, 1))
    record = record_of("seabattle", SMALL, *fleets, Move(0, "F5")).text().encode()
    page.goto("/")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Открыть запись").click()
    chooser.value.set_files({"name": "game.jsonl", "mimeType": "text/plain", "buffer": record})
    expect(page.locator(".moves code").last).to_have_text("Е5")


def test_arenas_keys_go_by_their_letters_and_not_by_their_places(new_page, open_table):
    page = new_page(locale="ru-RU")
    open_table(page, "arena")
    page.get_by_role("textbox").fill("Ogre")
    page.keyboard.press("Enter")
    page.locator(".arena-strategy").first.focus()
    press_russian(page, "ф", "KeyA")
    expect(page.locator(".arena-deed").first).to_contain_text("Финт")
