"""The rest of a double tap presses nothing that the first tap has brought up."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE, expect_state, press

QUICK_MS, SLOW_MS = 150, 600


class Hand:
    """Presses places on the screen, and says how soon each press follows the one before."""

    def __init__(self, page, by_touch):
        self.page, self._place = page, None
        self._press = page.touchscreen.tap if by_touch else page.mouse.click

    def press(self, control, gap=SLOW_MS):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self._place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.again(gap)

    def again(self, gap):
        self.page.evaluate("(gap) => (window.pressGapMs = gap)", gap)
        self._press(*self._place)

    def is_over(self, selector):
        found = "([x, y, what]) => !!document.elementFromPoint(x, y).closest(what)"
        return self.page.evaluate(found, [*self._place, selector])


@pytest.fixture(params=["finger", "mouse"])
def hand(request, new_page):
    by_touch = request.param == "finger"
    return Hand(new_page(viewport=PHONE, has_touch=by_touch, is_mobile=by_touch), by_touch)


def test_a_double_tap_on_the_pass_screen_fires_no_shot(hand, open_table):
    page = hand.page
    open_table(page, "seabattle", opponent="friend")
    for _player in range(2):
        page.click("#take-screen")
        press(page, "Random")
        press(page, "Confirm fleet")
    expect_state(page, "pass-screen")
    sent = []
    page.expose_function("noteClick", sent.append)
    page.evaluate("document.addEventListener('click', () => noteClick(1))")

    hand.press(page.locator("#take-screen"))
    expect_state(page, "your-turn", step=2)
    assert hand.is_over(".target [data-state=open]")
    for _tap in range(4):  # Together they last longer than a double tap.
        hand.again(QUICK_MS)
    expect(page.locator(".target [data-state=open]")).to_have_count(100)
    assert len(sent) == 1

    hand.again(SLOW_MS)
    expect(page.locator("main")).to_have_attribute("data-step", "3")


def test_a_double_tap_neither_answers_nor_closes_the_dialog_that_it_opens(hand, open_table):
    page = hand.page
    open_table(page, "pigtail")
    hand.press(page.get_by_role("button", name="Resign"))
    expect(page.get_by_role("dialog")).to_be_visible()
    hand.again(QUICK_MS)
    expect(page.get_by_role("dialog")).to_be_visible()
    hand.again(SLOW_MS)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_quick_taps_on_keys_that_stay_in_place_all_count(hand, open_table):
    page = hand.page
    open_table(page, "hitblow", {"preset": "mastermind"})
    for key in (0, 0, 1, 0):
        hand.press(page.locator(".key").nth(key), QUICK_MS)
    expect(page.get_by_role("button", name=" from place ")).to_have_count(4)
