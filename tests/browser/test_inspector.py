"""The inspector beside a table: its diagrams, its log, and pausing."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.reading import PHONE, confirm, expect_state, press, scrolls_sideways, type_code

NOON = datetime(2030, 1, 1, 12)
# A log of 5,000 steps in an inspector of its own, which moves to any step that is picked.
LONG_LOG = """async () => {
  const { createInspector } = await import("/static/inspector/inspector.js");
  const { serverPictures } = await import("/static/inspector/server-pictures.js");
  const automata = await (await fetch("/api/games/pigtail/automata")).json();
  const line = (kind, text) => ({ kind, text, depth: 0, automaton: null, row: null });
  const steps = Array.from({ length: 5000 }, (_, move) => ({
    move, title: "", states: {}, lines: [line("event", `<b>${move}</b>`), line("actions", "z1")],
  }));
  const inspector = createInspector({
    automata,
    picture: serverPictures("pigtail"),
    onSeek: (index) => inspector.show(steps, index),
  });
  document.body.replaceChildren(inspector.element);
  inspector.show(steps, 4999);
}"""


def inspect(page):
    press(page, "Inspector")
    expect(current_step(page)).to_be_visible()


def current_step(page):
    return page.locator(".log-step[aria-current]")


def log(page):
    return page.locator(".log-steps")


def tab(page, automaton):
    return page.locator(f"[role=tab][data-automaton={automaton}]")


def place_at_random(page):
    page.get_by_role("button", name="Random").click()
    page.get_by_role("button", name="Confirm fleet").click()


def test_it_asks_for_nothing_while_closed_and_is_remembered_when_open(page, open_table):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    open_table(page, "pigtail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    assert not [url for url in asked if re.search(r"/log\?|/automata$|/diagrams$", url)]

    inspect(page)
    page.reload()
    expect(log(page)).to_contain_text("# e1 the mover draws")
    board, inspector = (page.locator(part).bounding_box() for part in (".board", "#inspector"))
    assert board["x"] + board["width"] <= inspector["x"]
    assert inspector["y"] + inspector["height"] <= 800


def test_a_shot_is_followed_from_the_editor_to_the_opened_log(page, open_table):
    open_table(page, "seabattle")
    inspect(page)
    page.locator(".placing [data-cell=A1]").click()
    expect(tab(page, "A1")).to_have_attribute("aria-selected", "true")
    expect(page.locator(".viewport .taken").first).to_have_id(re.compile("^A1-row"))
    place_at_random(page)
    expect_state(page, "your-turn", step=2)

    press(page, "Pause")
    page.locator(".target [data-cell=E5]").click()
    expect(page.locator("#queue li").first).to_have_text("e2 a player shoots: E5")
    press(page, "Step")
    expect(page.locator(".target [data-cell=E5]")).not_to_have_attribute("data-state", "open")
    missed = page.locator(".target [data-cell=E5]").get_attribute("data-state") == "miss"
    expect(page.locator(".detail")).to_contain_text(
        f"x2 the shot hits a ship? {'no' if missed else 'yes'}"
    )
    state = "second_aims" if missed else "first_aims"
    expect(page.locator(".viewport .current")).to_have_id(f"A3-state-{state}")
    expect(page.locator("#A3-row-0-first_aims.taken")).to_have_count(int(missed))
    expect(log(page)).to_contain_text("e1 a player places a fleet: (secret)")

    confirm(page, "Resign")
    expect(page.locator("#inspector-status")).to_contain_text("the log shows everything")
    log(page).press("Home")
    expect(log(page)).to_contain_text("A2: ")
    expect(log(page)).not_to_contain_text("(secret)")


def test_a_pause_holds_the_board_until_its_move_is_stepped_to(page, open_table):
    open_table(page, "pigtail")
    inspect(page)
    press(page, "Pause")
    press(page, "Draw")
    expect(page.locator("#queue li")).to_contain_text(["e1", "e3", "e1", "e3"])
    expect_state(page, "waiting", step=0)
    expect(log(page)).not_to_contain_text("e1")

    for step, state in ((1, "drawing"), (1, "choosing"), (2, "drawing")):
        press(page, "Step")
        expect(page.locator(".viewport .current")).to_have_id(f"P1-state-{state}")
        expect(page.locator("main")).to_have_attribute("data-step", str(step))
    expect(page.locator("#queue li")).to_have_count(1)

    press(page, "Resume")
    expect(page.locator(".place")).to_have_text("Step 5 of 5")
    press(page, "Pause")
    press(page, "Draw")
    expect(page.locator("#queue")).to_be_visible()
    press(page, "Inspector")
    expect_state(page, "your-turn", step=4)


def test_the_log_never_runs_ahead_of_the_board(new_page, open_table):
    page = new_page(reduced_motion="no-preference")
    page.clock.install(time=NOON)
    open_table(page, "pigtail")
    inspect(page)
    page.clock.pause_at(NOON + timedelta(hours=1))
    press(page, "Draw")
    expect_state(page, "waiting", step=1)

    # The queue proves that the computer's move has come, though it is not on show.
    press(page, "Pause")
    expect(page.locator("#queue li")).to_have_count(2)
    expect(page.locator(".place")).to_have_text("Step 3 of 3")
    page.clock.run_for(5000)
    expect_state(page, "waiting", step=1)
    press(page, "Resume")
    expect_state(page, "your-turn", step=2)
    expect(page.locator(".place")).to_have_text("Step 5 of 5")


def test_friends_see_only_their_own_log_and_none_behind_the_pass_screen(page, open_table):
    page.clock.install(time=NOON)
    open_table(page, "hitblow", {"mode": "race"}, opponent="friend")
    press(page, "I am Ada")
    inspect(page)
    press(page, "Pause")
    page.locator(".board-host").focus()
    type_code(page, "7281")
    expect(page.locator("#queue")).to_contain_text("7281")
    press(page, "Step")
    expect(log(page)).to_contain_text("7281")
    expect(page.locator("#inspector-status")).to_contain_text("passes the screen")
    press(page, "Step")
    expect_state(page, "pass-screen")
    expect(page.locator(".log-step, .viewport .current")).to_have_count(0)

    press(page, "I am Ben")
    expect(log(page)).to_contain_text("(secret)")
    assert "7281" not in page.locator("#inspector").text_content()


def test_a_secret_choice_drops_the_pass_screen_at_once(page, open_table):
    page.clock.install(time=NOON)
    open_table(page, "hitblow", {"mode": "race"}, opponent="friend")
    press(page, "I am Ada")
    expect_state(page, "your-turn")
    page.clock.pause_at(NOON + timedelta(hours=1))
    type_code(page, "7281")
    expect_state(page, "pass-screen")


def test_an_arrow_tells_its_row_and_a_pinned_automaton_stays(page, open_table):
    open_table(page, "seabattle")
    inspect(page)
    tab(page, "A0").press("ArrowRight")
    page.locator("#A3-row-2-first_aims text").click()
    expect(page.locator(".row-card")).to_contain_text("z4 mark the ship as sunk")
    page.locator("#A3-row-0-first_aims").press("Enter")
    expect(page.locator(".row-card dd")).to_have_text(
        [
            "The first player aims",
            "e2 a player shoots",
            "x2 the shot hits a ship? no",
            "z2 mark a miss",
            "The second player aims",
        ]
    )

    page.locator(".placing [data-cell=A1]").click()
    expect(tab(page, "A1")).to_have_class(re.compile("acted"))
    expect(tab(page, "A3")).to_have_attribute("aria-selected", "true")
    press(page, "Enlarge")
    dialog = page.get_by_role("dialog")
    press(dialog, "Table")
    expect(dialog.get_by_role("table").locator("tbody tr")).to_have_count(12)
    press(dialog, "Links")
    expect(dialog.locator(".viewport")).to_contain_text("enemy board")
    press(dialog, "Nesting")
    expect(dialog.locator("#nest-A1.current")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Enlarge")).to_be_focused()


def test_on_a_phone_it_stands_below_the_board_and_each_switch_works(new_page, open_table):
    page = new_page(viewport=PHONE)
    open_table(page, "pigtail")
    inspect(page)
    for step in (2, 4):
        press(page, "Draw")
        expect_state(page, "your-turn", step=step)
    board, inspector = (page.locator(part).bounding_box() for part in (".board", "#inspector"))
    assert board["y"] + board["height"] <= inspector["y"]
    assert not scrolls_sideways(page)

    for kind in ("objects", "automata", "inputs", "actions"):
        expect(page.locator(f".line-{kind}").last).to_be_visible()
        expect(page.locator(".line-event").last).to_be_visible()
        page.get_by_role("checkbox", name=kind).uncheck()
        expect(page.locator(f".line-{kind}")).to_have_count(0)
    expect(log(page)).to_be_hidden()


def test_a_long_log_has_elements_only_near_the_eye(page):
    page.goto("/")
    page.wait_for_selector(".game-card")
    page.evaluate(LONG_LOG)
    expect(current_step(page)).to_contain_text("# <b>4999</b>")
    expect(current_step(page)).to_be_in_viewport()

    log(page).evaluate("(log) => (log.scrollTop = 0)")
    page.get_by_text("<b>1</b>").click()
    log(page).press("ArrowDown")
    expect(page.locator(".place")).to_have_text("Step 3 of 5000")
    assert page.locator(".log-step").count() < 200


def test_the_phones_news_starts_at_a_whole_move(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    page.wait_for_selector(".game-card")
    cut = page.evaluate(
        """async () => {
          const news = (await import("/static/pages/table/status.js")).newsFeed();
          document.querySelector("main").className = "table-page";
          document.querySelector("main").replaceChildren(news.element);
          const twoLines = "The computer drew the queen of hearts, and took the pile.";
          news.draw([[twoLines], [twoLines]]);
          const top = (part) => news.element.querySelector(part).getBoundingClientRect().top;
          return top("p:last-child") - top("#news");
        }"""
    )
    assert abs(cut) <= 1
