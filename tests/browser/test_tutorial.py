from playwright.sync_api import expect

from facedown import registry
from tests.browser.reading import PHONE


def tap_marks(page, steps):
    """Follows the marks alone, as somebody who reads nothing would."""
    main = page.locator("main")
    for _ in range(4 * steps):
        page.wait_for_selector("[data-marked], .guide.finished")
        if main.get_attribute("data-done") == str(steps):
            return
        mark = page.locator("[data-marked]").last.element_handle()
        done = main.get_attribute("data-done")
        mark.click()
        page.wait_for_function(
            "([mark, done]) => !mark.matches('[data-marked]')"
            " || document.querySelector('main').dataset.done !== done",
            arg=[mark, done],
        )
    raise AssertionError("The marks lead nowhere.")


def test_a_newcomer_is_offered_a_guided_minute_once_and_the_marks_lead_through_it(
    new_page, expected_errors
):
    expected_errors.append("status of 422")
    page = new_page(viewport=PHONE)
    guided = page.get_by_role("button", name="Take a guided minute")
    page.goto("/")
    page.get_by_role("button", name="Play Hit & Blow").click()
    guided.click()

    page.wait_for_selector("main[data-done='0']")
    page.keyboard.type("124")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("legal move too")
    expect(page.locator("[data-marked]")).to_have_text("Delete")
    tap_marks(page, 4)
    page.keyboard.type("957")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Play a real game")).to_be_focused()
    page.keyboard.press("Enter")

    page.wait_for_selector(".table-page .board")
    expect(guided).to_be_hidden()
    table = page.url
    page.get_by_role("button", name="Rules").click()
    guided.click()
    page.get_by_role("button", name="Skip").click()
    expect(page).to_have_url(table)

    page.goto("/")
    page.get_by_role("button", name="Play Arena").click()
    expect(guided).to_be_visible()
    place = page.locator(".board").bounding_box()
    page.get_by_role("button", name="No thanks").click()
    expect(guided).to_be_hidden()
    assert page.locator(".board").bounding_box() == place

    for game in ("seabattle", "pigtail", "arena"):
        page.goto(f"/tutorial/{game}")
        tap_marks(page, len(registry.spec(game).tutorial.steps))
        expect(page.get_by_role("heading", name="Well done!")).to_be_visible()
