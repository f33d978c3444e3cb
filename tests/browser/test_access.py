"""The page for people who use a keyboard, a screen reader or a small screen."""

import re

import pytest
from playwright.sync_api import expect

from facedown import registry
from tests.browser.meeting import host
from tests.browser.reading import PHONE, expect_state, expect_step, press, watch
from tests.browser.screens import BLUNDER, PHASES, Guide, enrol
from tests.browser.serving import Server
from tests.browser.tour import SIZES, access_faults, look, violations
from tests.replays.films import record_of

# Notes what is added to each live region around the board, as a screen reader would hear it.
LISTEN = """() => {
  window.heard = [];
  const live = "[role=log], [role=status], [role=alert], [aria-live=polite]";
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (!target.closest(live) || target.closest(".board")) continue;
      heard.push(...[...addedNodes].map((node) => node.textContent));
    }
  }).observe(document.querySelector("main"), { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    for game, (options, _) in PHASES.items():
        registry.coach(registry.open_game(game, options))  # No page then waits while it compiles.
    folder = tmp_path_factory.mktemp("school")
    enrol(folder)
    with Server(folder) as running:
        yield running.url


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("(wanted) => wanted === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {target}.")


@pytest.mark.parametrize("leg", Guide.LEGS)
def test_every_screen_is_reached_by_touch_meets_wcag_and_has_room_for_longer_words(
    new_page, server, tmp_path, leg
):
    page, faults = new_page(viewport=PHONE, has_touch=True), []
    page.set_default_timeout(90_000)
    for name in Guide(page, server, tmp_path, by_touch=True).walk(leg):
        for theme, size in (("light", "desktop"), ("dark", "phone")):
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size(SIZES[size])
            found = access_faults(page) + look(page, "doubledOverflows")
            faults += [f"{name}, {theme}, {size}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_the_tour_finds_faint_words_a_nameless_button_and_what_does_not_fit(new_page):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto("/paper")
    page.wait_for_selector(".which")
    page.evaluate("""() => {
      const style = (which, rules) => Object.assign(document.querySelector(which).style, rules);
      style("h1", { color: "#234" });
      style(".which a", { width: "30rem" });
      style("hgroup p", { width: "2rem", overflow: "hidden", whiteSpace: "nowrap" });
      document.querySelector(".theme-switch").removeAttribute("aria-label");
    }""")
    assert {fault.split()[0] for fault in violations(page)} >= {"color-contrast", "button-name"}
    sideways, clipped = look(page, "overflows")
    assert sideways == "html scrolls sideways"
    assert clipped.startswith('"Playing somewhere else?')


def test_the_first_tab_skips_the_header_and_a_new_screen_takes_the_focus(page):
    page.goto("/")
    expect(page.locator(".game-list")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Play Sea Battle")).to_be_focused()
    tab_to(page, page.get_by_role("link", name="Your games"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Your games")).to_be_focused()


def test_moves_and_turns_are_read_out_once_and_in_order(page, open_table):
    open_table(page, "pigtail")
    page.evaluate(LISTEN)
    for step in (2, 4):
        press(page, "Draw")
        expect_state(page, "your-turn", step=step)
    heard = [re.match(r"\w+", words)[0] for words in page.evaluate("heard") if words]
    assert heard == ["You", "Classic", "Your", "Draw"] * 2


def test_the_lobby_works_by_keyboard_while_it_changes(new_page, own_server):
    ada, ben, cy = (new_page(base_url=own_server.url) for _ in range(3))
    host(ada, "Pig's Tail")
    ben.goto("/online")
    join = ben.get_by_role("listitem").filter(has_text="Ada").get_by_role("button", name="Join")
    tab_to(ben, join)

    host(cy, "Arena", "Cy")
    expect(ben.locator("#tally")).to_have_text("2 tables are open.")
    expect(join).to_be_focused()
    press(ada, "Close the table")
    expect(ben.get_by_role("heading", name="Waiting for a player")).to_be_focused()

    ben.keyboard.press("Tab")
    ben.keyboard.press("Enter")
    expect(ben.get_by_role("heading", name="Cy Guest invites you to Arena")).to_be_focused()
    ben.keyboard.press("Tab")
    ben.keyboard.type("Ben\n")
    expect(ben.locator(".players")).to_contain_text("Ben (you)")


def test_the_review_and_another_try_work_by_keyboard(page):
    watch(page, record_of("hitblow", {}, *BLUNDER))
    card = page.locator("#move-card")
    tab_to(page, page.get_by_role("button", name="Review"))
    page.keyboard.press("Enter")
    expect(card.locator(".said")).to_have_text("5321")

    tab_to(page, page.get_by_role("slider", name="Graph of the game"))
    page.keyboard.press("ArrowLeft")
    expect(card.locator(".said")).to_have_text("4678")
    tab_to(page, page.locator(".moments button").first)
    page.keyboard.press("Space")
    expect_step(page, 3)

    again = card.get_by_role("button", name="Try again")
    tab_to(page, again)
    page.keyboard.press("Enter")
    expect(page.locator(".playable")).to_be_focused()
    page.keyboard.type("4690\n")
    expect(card.locator(".said")).to_have_text(["5321", "4690"])
    tab_to(page, card.get_by_role("button", name="Back to the review"))
    page.keyboard.press("Enter")
    expect(again).to_be_focused()
