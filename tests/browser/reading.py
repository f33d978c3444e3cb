"""Reading and working the page, as its tests share it."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
MARKUP = "<img src=x onerror=alert(1)>"


def expect_state(page, state, step=None):
    drawn = "" if step is None else f"[data-step='{step}']"
    expect(page.locator(f"main[data-state='{state}']{drawn}")).to_be_visible()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    """Presses a button, and the one of the same name in the question that it asks."""
    press(page, name)
    press(page.get_by_role("dialog"), name)


def type_code(page, code):
    page.keyboard.type(code)
    page.keyboard.press("Enter")


def expect_step(page, step):
    expect(page.locator("main.viewer")).to_have_attribute("data-step", str(step))


def choose_file(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a record…")
    chooser.value.set_files({"name": "game.jsonl", "mimeType": "text/plain", "buffer": content})


def watch(page, record):
    page.goto("/")
    choose_file(page, record.text().replace("\n", "\r\n").encode("utf-16"))
    expect_step(page, 0)


def scrolls_sideways(page):
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll("dialog")]
            .some((box) => box.scrollWidth > box.clientWidth)"""
    )
