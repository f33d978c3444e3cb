"""The table page, around any board."""

import json
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.reading import confirm, expect_state, press, type_code

NOON = datetime(2030, 1, 1, 12)


def test_the_news_holds_every_move_from_the_players_own(page, open_table):
    open_table(page, "pigtail")
    for step in (2, 4):
        press(page, "Draw")
        expect_state(page, "your-turn", step=step)
        told = page.get_by_role("log").locator("p")
        expect(told).to_contain_text(["You drew", "Classic"], ignore_case=True)
        expect(page.get_by_role("log").locator("p")).to_have_count(2)


def test_the_computer_waits_so_that_its_move_can_be_followed(new_page, open_table):
    page = new_page(reduced_motion="no-preference")
    page.clock.install(time=NOON)
    steps = []
    page.on("websocket", lambda socket: socket.on("framereceived", steps.append))
    open_table(page, "pigtail")
    page.clock.pause_at(NOON + timedelta(hours=1))

    press(page, "Draw")
    while json.loads(steps[-1]).get("step", 0) < 2:
        page.wait_for_timeout(20)
    expect_state(page, "waiting", step=1)
    expect(page.locator("#turn")).to_have_text("Classic is to move")
    page.wait_for_timeout(300)
    expect(page.locator("#news")).not_to_contain_text("Classic", ignore_case=True)

    page.clock.resume()
    expect_state(page, "your-turn", step=2)


def test_a_refused_move_shows_its_cause_and_costs_nothing(page, open_table):
    open_table(page, "hitblow")
    type_code(page, "12")
    expect(page.locator("#refusal")).to_contain_text("4")
    expect_state(page, "your-turn", step=1)

    type_code(page, "34")
    expect(page.locator("#news")).to_contain_text("1234")
    expect(page.locator("#refusal")).to_be_empty()


def test_the_rules_are_those_of_this_table(page, open_table):
    open_table(page, "pigtail", {"ranks": 3})
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("deck of 12 cards")


def test_a_reload_returns_to_the_same_position(page, open_table):
    open_table(page, "pigtail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    position = page.locator(".board").aria_snapshot()
    page.reload()
    expect_state(page, "your-turn", step=2)
    assert page.locator(".board").aria_snapshot() == position


def test_play_goes_on_through_a_server_restart(new_page, own_server, expected_errors):
    expected_errors.append("WebSocket connection")
    page = new_page(base_url=own_server.url)
    page.goto("/")
    press(page, "Play Pig's Tail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    position = page.locator(".board").aria_snapshot()

    own_server.kill()
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    own_server.start()
    expect(page.locator("#connection")).to_be_empty()
    expect_state(page, "your-turn", step=2)
    assert page.locator(".board").aria_snapshot() == position

    own_server.kill()
    press(page, "Draw")
    expect_state(page, "waiting", step=2)
    own_server.start()
    expect_state(page, "your-turn", step=4)


def test_resigning_asks_first_and_leaves_the_board_and_a_record(page, open_table):
    open_table(page, "pigtail")
    press(page, "Resign")
    press(page, "Keep playing")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)

    confirm(page, "Resign")
    result = page.locator("#result")
    expect(result.get_by_role("heading", name="Classic wins", exact=True)).to_be_focused()
    expect(result).to_contain_text("You resigned.")
    expect(page.locator(".board")).to_be_in_viewport()
    with page.expect_download() as download:
        press(result, "Download record")
    header, *_, last = map(json.loads, download.value.path().read_text().splitlines())
    assert (header["game"], last) == ("pigtail", {"seat": 0, "move": "resign"})


def test_the_result_gives_the_winner_and_the_scores_and_another_game(page, open_table):
    open_table(page, "hitblow", {"length": 2, "symbols": 2}, opponent="friend")
    page.click("#take-screen")
    type_code(page, "21")
    page.click("#take-screen")
    type_code(page, "21")

    result = page.locator("#result")
    expect(result.get_by_role("heading")).to_have_text("Ada wins")
    expect(result.locator("#reason")).to_contain_text("21")
    expect(result.locator("dl div")).to_have_text(["Ada1", "Ben0"])
    press(result, "Play again")
    expect(page.locator("#pass-screen")).to_contain_text("Pass the screen to Ben")


def test_starting_again_asks_first_and_takes_other_tabs_along(page, open_table):
    old = open_table(page, "pigtail")
    press(page, "Draw")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect_state(other_tab, "your-turn", step=2)

    press(page, "Start again")
    press(page, "Keep playing")
    expect_state(page, "your-turn", step=2)
    confirm(page, "Start again")
    expect_state(page, "your-turn", step=0)
    expect_state(other_tab, "your-turn", step=0)
    assert old not in page.url
    assert other_tab.url == page.url


def test_an_unknown_table_says_so_and_leads_home(page):
    page.goto("/play/nowhere")
    expect(page.get_by_role("heading")).to_have_text("There is no such table")
    page.get_by_role("link", name="Choose a game").click()
    expect(page.locator(".game-list")).to_be_visible()


def test_friends_with_no_secrets_take_turns_with_no_pass_screen(page, open_table):
    open_table(page, "pigtail", opponent="friend")
    for name in ("Ada", "Ben", "Ada"):
        expect(page.locator("#turn")).to_have_text(f"Your turn, {name}")
        expect_state(page, "your-turn")
        press(page, "Draw")
    expect(page.locator("#turn")).to_have_text("Your turn, Ben")
    page.reload()
    expect_state(page, "your-turn", step=3)
    expect(page.locator("#turn")).to_have_text("Your turn, Ben")


def test_a_pass_screen_hides_everything_between_friends_with_secrets(page, open_table):
    def pass_to(name):
        expect(page.locator("#pass-screen")).to_contain_text(f"Pass the screen to {name}")
        expect(page.locator(".board")).to_have_count(0)
        expect(page.locator("#news")).to_be_empty()
        press(page, f"I am {name}")
        expect_state(page, "your-turn")

    page.clock.install(time=NOON)
    open_table(page, "hitblow", {"mode": "race"}, opponent="friend")
    pass_to("Ada")
    type_code(page, "7281")
    pass_to("Ben")
    page.reload()
    pass_to("Ben")
    type_code(page, "3569")
    expect_state(page, "your-turn", step=2)

    # Ben sees what his move did before the pass screen falls.
    page.clock.pause_at(NOON + timedelta(hours=1))
    type_code(page, "1234")
    expect_state(page, "waiting", step=3)
    expect(page.locator("#news")).to_contain_text("guess")
    expect(page.locator(".board")).to_be_visible()
    page.clock.resume()
    pass_to("Ada")
