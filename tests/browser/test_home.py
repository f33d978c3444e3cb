"""The home screen: starting, setting up, resuming and clearing games."""

import re

import pytest
from playwright.sync_api import expect

from facedown import registry
from tests.browser.reading import MARKUP, PHONE, expect_state, press, scrolls_sideways


def set_up(page, title):
    page.goto("/")
    press(page, f"Set up {title}")
    return page.get_by_role("dialog")


def set_up_friends(page, title, first, second):
    form = set_up(page, title)
    form.get_by_label("A friend at this screen").check()
    form.get_by_label("Your name").fill(first)
    form.get_by_label("Your friend's name").fill(second)
    return form


def go_home(page):
    page.get_by_role("link", name="Facedown").click()


@pytest.mark.parametrize("game", registry.GAMES)
def test_one_click_starts_a_game_that_fits_a_phone(new_page, game):
    title = registry.spec(game).title
    page = new_page(viewport=PHONE)
    page.goto("/")
    press(page, f"Play {title}")

    expect_state(page, "your-turn")
    expect(page.locator(f".board-{game}")).to_be_visible()
    expect(page).to_have_title(f"Your turn · {title} · Facedown")
    assert not scrolls_sideways(page)


def test_home_and_every_form_fit_a_phone(new_page):
    page = new_page(viewport=PHONE)
    for game in registry.GAMES:
        set_up_friends(page, registry.spec(game).title, "Ada", "Ben")
        assert not scrolls_sideways(page), game


def test_impossible_options_are_refused_beside_the_form_and_nothing_typed_is_lost(
    page, expected_errors
):
    expected_errors.append("status of 422")
    form = set_up(page, "Sea Battle")
    form.locator("[name=size]").fill("5")
    press(form, "Play")

    expect(form.get_by_role("alert")).to_contain_text("fit")
    expect(form.locator("[name=size]")).to_have_value("5")

    form.locator("[name=fleet]").fill("3, 2")
    press(form, "Play")
    expect_state(page, "your-turn")


def test_choices_are_played_and_remembered_until_reset(page):
    form = set_up(page, "Hit & Blow")
    form.get_by_label("Random").check()
    form.get_by_label("Mastermind", exact=True).check()
    expect(form.locator("[name=symbols]")).to_have_value("6")
    form.locator("[name=tries]").fill("7")
    press(form, "Play")
    expect(page.locator("#prompt")).to_have_text("Make guess 1 of 7")

    page.goto("/")
    press(page, "Play Hit & Blow")
    expect(page.locator("#prompt")).to_have_text("Make guess 1 of 7")
    expect(page.locator("hgroup")).to_contain_text("Mastermind")
    expect(page.locator(".players")).to_contain_text("Random")

    form = set_up(page, "Hit & Blow")
    expect(form.locator("[name=tries]")).to_have_value("7")
    press(form, "Reset")
    expect(form.locator("[name=tries]")).to_have_value("10")
    expect(form.get_by_label("Classic")).to_be_checked()


def test_from_the_second_seat_the_computer_opens(page):
    form = set_up(page, "Pig's Tail")
    form.get_by_label("Move second").check()
    press(form, "Play")
    expect_state(page, "your-turn", step=1)
    expect(page.locator("#news")).to_contain_text("Classic drew", ignore_case=True)


def test_the_rules_are_one_click_away(page):
    page.goto("/")
    press(page, "Rules of Pig's Tail")
    expect(page.get_by_role("dialog")).to_contain_text("deck of 52 cards")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Rules of Pig's Tail")).to_be_focused()


@pytest.mark.parametrize("second", ["Ada", "  "])
def test_friends_need_a_name_each(page, second):
    form = set_up_friends(page, "Pig's Tail", "Ada", second)
    press(form, "Play")
    expect(form.get_by_role("alert")).to_have_text("Give each player a name of their own.")


def test_a_name_stays_text_on_every_screen(new_page):
    page = new_page(viewport=PHONE)

    def check(selector):
        expect(page.locator(selector)).to_contain_text(MARKUP)
        expect(page.locator("img[src=x]")).to_have_count(0)
        assert not scrolls_sideways(page)

    press(set_up_friends(page, "Hit & Blow", MARKUP, "Ben"), "Play")
    check("#pass-screen")
    go_home(page)
    check(".unfinished")
    check("[data-game=hitblow]")
    page.get_by_role("link", name="Resume Hit & Blow").click()
    press(page, "Resign")
    check("dialog")
    press(page.get_by_role("dialog"), "Resign")
    check("#result")


def test_a_game_in_progress_can_be_resumed_and_cleared(page):
    page.goto("/")
    press(page, "Play Pig's Tail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    go_home(page)
    page.get_by_role("link", name="Resume Pig's Tail").click()
    expect_state(page, "your-turn", step=2)

    go_home(page)
    press(page, "Clear this game of Pig's Tail")
    press(page, "Clear it")
    expect(page.locator(".unfinished")).to_be_hidden()
    page.go_back()
    expect(page.locator("#result")).to_contain_text("You left the game.")


def test_back_and_forward_move_between_home_and_the_table(page):
    page.goto("/")
    press(page, "Play Pig's Tail")
    expect_state(page, "your-turn")
    page.go_back()
    expect(page).to_have_title("Facedown")
    expect(page.locator(".game-card")).to_have_count(len(registry.GAMES))
    page.go_forward()
    expect_state(page, "your-turn")
    expect(page).to_have_url(re.compile("/play/"))


def test_a_guest_whom_the_server_has_forgotten_can_still_play(
    new_page, own_server, expected_errors
):
    # The home page may still be asking for the streak when the server is killed.
    expected_errors += ["status of 401", "WebSocket connection", "net::ERR_"]
    page = new_page(base_url=own_server.url)
    page.goto("/")
    press(page, "Play Pig's Tail")
    expect_state(page, "your-turn")
    go_home(page)
    expect(page.locator(".unfinished")).to_be_visible()

    own_server.kill()
    own_server.start(database="empty.db")
    press(page, "Play Pig's Tail")
    expect_state(page, "your-turn")


def test_the_theme_follows_the_system_until_it_is_switched(new_page):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page = new_page(color_scheme="light")
    page.goto("/")
    switch = page.get_by_role("switch", name="Dark theme")
    expect(switch).not_to_be_checked()
    light = paper()
    page.emulate_media(color_scheme="dark")
    expect(switch).to_be_checked()
    assert paper() != light

    switch.click()
    assert paper() == light
    # With the page's modules held back, only what runs before the first paint can set it.
    page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.reload()
    assert paper() == light


def test_the_form_names_seats_as_the_options_do_and_a_refused_option_by_its_label(
    page, expected_errors
):
    expected_errors.append("status of 422")
    form = set_up(page, "Hit & Blow")
    form.locator("[name=option-mode][value=race]").check()
    expect(form.locator(".seat label")).to_have_text(["Racer (seat 1)", "Racer (seat 2)"])
    tries = form.locator("[name=tries]")
    tries.fill("0")
    press(form, "Play")
    expect(form.get_by_role("alert")).to_contain_text("“Tries” must be a whole number")
    expect(tries).to_be_focused()
