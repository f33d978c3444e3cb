"""Solving puzzles on a phone, by keyboard, with a reload and a second tab."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
WAITS_FOR_THE_COUNT = """async () => {
  const { watchDue } = await import("/static/pages/puzzles/due.js");
  const waits = [];
  window.fetch = async () => Response.json({ due: 0, next: null, pending: 12 - waits.length });
  window.setTimeout = (then, ms) => (waits.push(ms), then());
  await watchDue("token", new AbortController().signal, () => {});
  return waits;
}"""


def type_code(page, code):
    expect(page.locator(".puzzle .playable")).to_be_visible()
    page.keyboard.type(code)
    page.keyboard.press("Enter")


def test_a_puzzle_outlives_a_reload_and_its_first_attempt_counts(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/puzzles")
    page.get_by_role("link", name="Hit & Blow").click()
    theme = page.get_by_label("Theme of the puzzle")
    expect(theme.locator("option")).not_to_have_count(0)
    before = page.url
    theme.select_option("only-one-fits")
    page.wait_for_url(lambda url: url != before)
    address = page.url

    # The second tab gives up, and so learns the code.
    other = page.context.new_page()
    other.goto(address)
    page.reload()
    expect(theme).to_have_value("only-one-fits")
    assert page.url == address
    other.get_by_role("button", name="Show the answer").click()
    code = other.locator(".right-moves .said").inner_text()
    other.close()

    type_code(page, code)
    expect(page.locator(".solution h2")).to_have_text("The answer")
    expect(page.locator(".tally")).to_have_text("Solved: 0 of 1")
    onward = page.get_by_role("button", name="Next puzzle")
    expect(onward).to_be_focused()
    expect(onward).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.keyboard.press("Enter")
    type_code(page, "0123")
    expect(page.locator(".solution h2")).to_contain_text("0123")
    expect(page.locator(".solution .kind")).to_contain_text("Only one code fits")
    assert page.url != address

    page.goto("/mistakes")
    expect(page.locator(".due-note")).to_contain_text("No mistakes are due now.")

    waits = page.evaluate(WAITS_FOR_THE_COUNT)
    assert waits == sorted(waits)
    assert (len(waits), waits[0], waits[-1]) == (12, 2000, 60_000)
