"""The boards by touch alone, on a screen 360 px wide."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE

SMALLEST_TARGET = 24


@pytest.fixture
def phone(new_page):
    return new_page(viewport=PHONE, has_touch=True, is_mobile=True)


def button(page, name):
    return page.locator(".board").get_by_role("button", name=name, exact=True)


def cell(page, name, chart=".placing"):
    return page.locator(f"{chart} [data-cell={name}]")


def is_over(page):
    main = page.wait_for_selector("main[data-state]:not([data-state=waiting])")
    return main.get_attribute("data-state") == "over"


def check_fit(page, targets="button, input, summary"):
    width, smallest = page.evaluate(
        """(targets) => {
            const all = [...document.querySelectorAll(`.board :is(${targets})`)];
            const sides = all.filter((one) => one.checkVisibility())
                .flatMap((one) => [one.offsetWidth, one.offsetHeight]);
            return [document.documentElement.scrollWidth, Math.min(...sides)];
        }""",
        targets,
    )
    assert width == PHONE["width"]
    assert smallest >= SMALLEST_TARGET


def move(page, target):
    """Taps, and waits for all that follows from the move."""
    check_fit(page)
    step = page.locator("main").get_attribute("data-step")
    target.tap()
    page.wait_for_selector(f"main:not([data-step='{step}']):not([data-state=waiting])")


def test_sea_battle_is_played_by_taps(phone, open_table):
    open_table(phone, "seabattle", {"size": 5, "fleet": [2, 1]})
    button(phone, "Ships of length 1: 1 to place").tap()
    cell(phone, "E5").tap()
    button(phone, "Rotate").tap()
    cell(phone, "C1").tap()
    expect(cell(phone, "C2")).to_have_accessible_name("C2: ship C1-C2")
    cell(phone, "C2").tap()
    cell(phone, "A1").tap()
    expect(cell(phone, "A2")).to_have_accessible_name("A2: ship A1-A2")
    move(phone, button(phone, "Confirm fleet"))
    while not is_over(phone):
        move(phone, phone.locator(".target [data-state=open]").first)
    expect(phone.locator("#result")).to_be_visible()


def test_cells_that_fit_a_finger_need_no_aiming(phone, open_table):
    open_table(phone, "seabattle", {"size": 12})
    check_fit(phone, "[data-cell]")
    expect(button(phone, "Aim left")).to_have_count(0)


def test_on_smaller_cells_a_tap_only_aims_and_buttons_mend_the_aim(phone, open_table):
    open_table(phone, "seabattle", {"size": 13, "fleet": [3, 2]})
    cell(phone, "L1").tap()
    expect(button(phone, "Place at L1")).to_be_disabled()
    expect(phone.locator(".verdict")).to_contain_text("run off the board")
    for name in ("Aim up", "Aim left", "Aim down", "Place at K2"):
        button(phone, name).tap()
    cell(phone, "A9").tap()
    cell(phone, "A9").tap()
    ships = phone.locator("[data-state=ship]")
    expect(ships).to_have_count(5)
    assert [ship.get_attribute("data-cell") for ship in ships.all()] == [
        "K2",
        "L2",
        "M2",
        "A9",
        "B9",
    ]
    move(phone, button(phone, "Confirm fleet"))

    cell(phone, "G7", ".target").tap()
    button(phone, "Aim right").tap()
    move(phone, button(phone, "Fire at H7"))
    expect(button(phone, "Fire at H7")).to_be_disabled()
    expect(cell(phone, "G7", ".target")).to_have_attribute("data-state", "open")
    expect(cell(phone, "H7", ".target")).not_to_have_attribute("data-state", "open")


def test_a_race_of_hit_and_blow_is_played_by_taps(phone, open_table):
    options = {"preset": "mastermind", "mode": "race", "length": 3, "tries": 3}
    open_table(phone, "hitblow", options)
    codes = product(range(6), repeat=3)
    while not is_over(phone):
        for key in next(codes):
            phone.locator(".key").nth(key).tap()
        move(phone, phone.locator(".keypad .primary"))
    expect(phone.locator("#result")).to_be_visible()
    expect(phone.locator(".history").first.locator(".try .peg").nth(2)).to_have_text("2")


def test_pigs_tail_is_played_by_taps(phone, open_table):
    open_table(phone, "pigtail", {"ranks": 2})
    cards = phone.locator(".hand.near button")
    while not is_over(phone):
        if cards.count():
            cards.first.tap()
            move(phone, button(phone, "Play"))
        if not is_over(phone):
            move(phone, button(phone, "Draw"))
    expect(phone.locator("#result")).to_be_visible()


def test_arena_is_played_by_taps(phone, open_table):
    open_table(phone, "arena", {"fights": 1})
    move(phone, button(phone, "Fight a random adversary"))
    while not is_over(phone):
        move(phone, phone.locator("button[data-strategy=attack]"))
    expect(phone.locator("#result")).to_be_visible()


def test_the_column_letters_are_in_sight_once_the_fleet_is_confirmed(phone, open_table):
    phone.set_viewport_size(PHONE | {"height": 600})  # Less the browser's own bars.
    open_table(phone, "seabattle")
    button(phone, "Random").tap()
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    move(phone, button(phone, "Confirm fleet"))
    bar, chart = (phone.locator(part).bounding_box() for part in (".turn-bar", ".target .chart"))
    assert chart["y"] >= bar["y"] + bar["height"]


def test_only_a_device_with_keys_is_told_of_them(phone, page, open_table):
    for device, prompt in ((phone, "Draw a card"), (page, "Draw a card (d)")):
        open_table(device, "pigtail")
        expect(device.locator("#prompt")).to_have_text(prompt)
    open_table(phone, "arena")
    move(phone, button(phone, "Fight a random adversary"))
    expect(phone.locator("#prompt")).to_have_text("Attack, defend, feint or maneuver")
    expect(phone.locator("kbd:visible")).to_have_count(0)
