"""Teachers are made by links, on a phone."""

from playwright.sync_api import expect

from facedown.i18n import LANGUAGES
from tests.browser.reading import press
from tests.browser.test_classes import check

PHONE = {"width": 360, "height": 740}
PASSWORD = "chalk and slate"


def create_account(page, name, repeated=PASSWORD):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("An id to sign in with").fill(name[:4].lower())
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("Repeat the new one").fill(repeated)
    press(page, "Create the account")


def invitation(page):
    press(page, "Invite a colleague")
    return page.get_by_label("Link for a colleague").input_value()


def test_the_first_teacher_invites_a_colleague(new_page, own_server, expected_errors):
    expected_errors.append("status of 403")
    tess, otto = (new_page(base_url=own_server.url, viewport=PHONE) for _ in range(2))
    first = own_server.teacher_link()
    tess.goto(first)
    create_account(tess, "Tess <b>of the long name</b>", repeated="a typing error")
    expect(tess.get_by_text("The two new passwords differ.")).to_be_visible()
    check(tess)
    create_account(tess, "Tess <b>of the long name</b>")
    expect(tess.locator("#classes")).to_be_visible()

    otto.goto(first)
    expect(otto.get_by_role("alert")).to_contain_text("used or expired")
    otto.goto(invitation(tess))
    check(tess)
    create_account(otto, "Otto")
    expect(otto.get_by_text("You have no class yet.")).to_be_visible()
    otto.locator("#me").click()
    press(otto, "Sign out")
    expect(otto.locator("#classes")).to_be_hidden()

    tess.locator("form").get_by_role("textbox").first.fill("Logic")
    press(tess, "Create the class")
    expect(tess.get_by_role("heading", name="Teachers")).to_be_visible()
    otto.goto(invitation(tess))
    expect(otto.get_by_text("</b> invites you to teach “Logic” together.")).to_be_visible()
    press(otto, "Sign in")
    otto.get_by_label("Student id").fill("otto")
    otto.get_by_label("Password").fill(PASSWORD)
    press(otto, "Sign in")
    press(otto, "Teach with this account")
    otto.get_by_role("link", name="Logic").click()
    press(otto.get_by_role("listitem").filter(has_text="Otto"), "Take off the class")
    press(otto.get_by_role("dialog"), "Take off the class")
    expect(otto.get_by_text("You have no class yet.")).to_be_visible()

    for language in LANGUAGES:
        tess.locator(".site-header select").select_option(language)
        expect(tess.locator("html")).to_have_attribute("lang", language)
        expect(tess.locator("#classes")).to_be_in_viewport(ratio=1)
        assert tess.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
