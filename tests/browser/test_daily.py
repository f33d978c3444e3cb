"""The daily challenge on a phone, from the home screen to the day's table."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.reading import PHONE, expect_state, press, scrolls_sideways
from tests.browser.test_hitblow import enter

COUNT_LINES = """(cell, word) => {
  cell.textContent = word;
  const range = new Range();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
}"""


def test_a_visitor_plays_todays_code_and_joins_the_days_table(new_page):
    # A zone in which it is about noon, so that no midnight falls within the test.
    zone = f"Etc/GMT{datetime.now(ZoneInfo('UTC')).hour - 12:+}"
    page = new_page(viewport=PHONE, timezone_id=zone)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/api/")[2]))
    page.goto("/")
    page.get_by_role("link", name="Daily challenge").click()
    expect(page.locator(".challenges")).to_be_visible()
    assert {path.partition("?")[0] for path in asked} <= {"", "games", "messages"}

    page.get_by_role("button", name="Play Hit & Blow").dblclick()
    expect_state(page, "your-turn")
    guesses = 0
    while page.locator("main").get_attribute("data-state") != "over":
        enter(page, "0123")
        guesses += 1
    result = page.locator(".daily-result")
    first_line = result.get_by_label("A line to share").input_value(timeout=120_000)
    expect(result).to_contain_text("1 day in a row Place", timeout=120_000)
    expect(result).not_to_contain_text("…", timeout=120_000)
    expect(result.get_by_role("row", name="Guesses made")).to_contain_text(str(guesses))
    today = datetime.now(ZoneInfo(zone)).date()
    assert re.match(f"🟩.* {today} ", first_line)
    assert result.locator("tbody td").first.evaluate(COUNT_LINES, "Поражение") == 1
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="The day's table").click()
    page.get_by_label("What should others call you?").fill("<b>Ada</b>")
    press(page, "Show my name to everyone")
    expect(page.locator("tr.own")).to_contain_text("<b>Ada</b> Guest")
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="Daily challenge").click()
    expect(page.get_by_role("link", name="Result of Hit & Blow")).to_be_visible()
    page.goto("/")
    expect(page.locator(".practice")).to_contain_text("1 day in a row")
