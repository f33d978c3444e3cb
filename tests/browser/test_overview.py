"""A teacher goes from the overview to a student's games, and on to a private game's review."""

from types import SimpleNamespace

import httpx
from playwright.sync_api import expect

from tests.browser.test_classes import MARKUP, PHONE, become_teacher, check, press
from tests.server.site import SHORT_GAMES, Guest, play_on


def join(client, name, code):
    token = client.post("/api/guests", json={"name": name}).json()["token"]
    guest = Guest(SimpleNamespace(client=client), token)
    assert guest.post(f"/join-codes/{code}").is_success
    return guest


def test_a_students_review_is_two_clicks_from_the_overview(own_server, new_page):
    page = new_page(base_url=own_server.url, viewport=PHONE)
    become_teacher(page, own_server.teacher_link())
    page.get_by_label("Name of the class").fill("Logic")
    press(page, "Create the class")
    code = page.locator(".joining .address").inner_text().split("/")[-1]
    with httpx.Client(base_url=own_server.url, trust_env=False, verify=False) as client:
        first, second, _idle = (join(client, name, code) for name in (MARKUP, "Bob", "Cy"))
        options = SHORT_GAMES["seabattle"]
        play_on(first.open("seabattle", second, options=options, private=True), first, second)
        second.open("pigtail", opponent="random")

    page.get_by_role("link", name="Overview").click()
    names = page.locator("tbody th bdi")
    expect(names).to_have_text([MARKUP, "Bob", "Cy"])
    press(page, "Games")
    expect(names).to_have_text(["Cy", MARKUP, "Bob"])
    # The reviews arrive with nobody asking, and the order stays.
    expect(page.locator(".common-mistakes li").first).to_contain_text("2 students", timeout=90_000)
    expect(names).to_have_text(["Cy", MARKUP, "Bob"])
    check(page)

    page.get_by_role("link", name="Bob").click()
    expect(page.locator("tbody tr").first.get_by_role("link")).to_have_text("Watch")
    check(page)
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator("#review .judged")).to_be_visible(timeout=90_000)
    expect(page.locator(".perspective [aria-pressed=true]")).to_have_text("Bob")
    expect(page.locator(".viewer > hgroup .guest-mark")).to_have_count(2)
